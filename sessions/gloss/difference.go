package gloss

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// Differences says how another tree reads the same words otherwise than a parse does, the most
// telling way first: “with a telescope” goes with “saw”; it could go with “the man”.
func Differences(rules *heads.Rules, parse, other *trees.Tree) []string {
	if parse.HasArcs() && other.HasArcs() && parse.Len() == other.Len() {
		return arcDifferences(parse.Tokens(), parse.Arcs(), other.Arcs())
	}
	a, b := analyse(rules, parse), analyse(rules, other)
	if len(a.tokens) != len(b.tokens) {
		return nil
	}
	var said []string
	for i, token := range a.tokens {
		if tag := b.tokens[i].Tag; tag != token.Tag {
			said = append(said, fmt.Sprintf("“%s” is %s; it could be %s", token.Word, Tag(token.Tag), Tag(tag)))
		}
	}
	if a.root != b.root {
		const otherRoot = "the main word is “%s”; it could be “%s”"
		said = append(said, fmt.Sprintf(otherRoot, a.tokens[a.root].Word, a.tokens[b.root].Word))
	}
	return slices.Concat(said, moves(a, b), regroupings(a, b))
}

// arcDifferences puts a word's other head before its other relation, and punctuation last.
func arcDifferences(tokens []trees.Token, ours, theirs []trees.Arc) []string {
	var heads, labels, marks []string
	for i, arc := range ours {
		word, other := trees.QuoteWord(tokens, arc.Dependent), theirs[i]
		moved := fmt.Sprintf("%s goes with %s; it could go with %s", word, trees.QuoteWord(tokens, arc.Head), trees.QuoteWord(tokens, other.Head))
		switch {
		case arc.Head != other.Head && arc.Label == "punct":
			marks = append(marks, moved)
		case arc.Head != other.Head:
			heads = append(heads, moved)
		case arc != other:
			labels = append(labels, fmt.Sprintf("%s is %s; it could be %s", word, Relation(arc.Label), Relation(other.Label)))
		}
	}
	return slices.Concat(heads, labels, marks)
}

// An analysis is a tree read as which words go with which.
type analysis struct {
	tokens      []trees.Token
	root        int          // the head word of the whole
	attachments []attachment // by word
	phrases     []phrase     // children first
}

// An attachment joins the largest phrase that a word heads to the sibling that heads their parent.
type attachment struct {
	dependent, host trees.Span
	governor        int // the host's head word
}

type phrase struct {
	label string
	trees.Span
}

func analyse(rules *heads.Rules, tree *trees.Tree) *analysis {
	a := &analysis{tokens: tree.Tokens(), attachments: make([]attachment, tree.Len())}
	a.root = a.visit(rules, tree)
	return a
}

// visit returns a node's head word.
func (a *analysis) visit(rules *heads.Rules, node *trees.Tree) int {
	if node.IsLeaf() {
		return node.Start
	}
	var words []int
	for _, child := range node.Children {
		words = append(words, a.visit(rules, child))
	}
	head, _ := rules.Head(node)
	for i, child := range node.Children {
		if i != head {
			a.attachments[words[i]] = attachment{child.Span, node.Children[head].Span, words[head]}
		}
	}
	if node.Label != trees.Top {
		a.phrases = append(a.phrases, phrase{node.Label, node.Span})
	}
	return words[head]
}

func (a *analysis) quote(span trees.Span) string { return trees.Quote(a.tokens, span, 5) }

// hostOf names what an attachment is to. A long host is named by its head word.
func (a *analysis) hostOf(at attachment) string {
	if at.host.Len() > 3 {
		return "“" + a.tokens[at.governor].Word + "”"
	}
	return a.quote(at.host)
}

// moves lists the phrases that both trees have, and attach to different words, the longest first.
func moves(a, b *analysis) (said []string) {
	var moved []int
	for word, at := range a.attachments {
		other := b.attachments[word]
		isWord := strings.ContainsFunc(a.tokens[word].Word, func(r rune) bool { return !unicode.IsPunct(r) })
		if isWord && at.dependent.Len() > 0 && at.dependent == other.dependent && at.governor != other.governor {
			moved = append(moved, word)
		}
	}
	slices.SortStableFunc(moved, func(x, y int) int {
		return cmp.Compare(a.attachments[y].dependent.Len(), a.attachments[x].dependent.Len())
	})
	for _, word := range moved {
		at, other := a.attachments[word], b.attachments[word]
		const move = "%s goes with %s; it could go with %s"
		said = append(said, fmt.Sprintf(move, a.quote(at.dependent), a.hostOf(at), b.hostOf(other)))
	}
	return said
}

// regroupings lists the phrases that only one tree has.
func regroupings(a, b *analysis) (said []string) {
	lost, gained := lists.Without(a.phrases, b.phrases), lists.Without(b.phrases, a.phrases)
	for _, p := range gained {
		if at := slices.IndexFunc(lost, func(q phrase) bool { return q.Span == p.Span }); at >= 0 {
			const relabelled = "%s is %s; it could be %s"
			said = append(said, fmt.Sprintf(relabelled, a.quote(p.Span), Label(lost[at].label), Label(p.label)))
			lost = slices.Delete(lost, at, at+1)
			continue
		}
		grouping := "%s could be %s of its own"
		if slices.ContainsFunc(a.phrases, func(q phrase) bool { return q.Span == p.Span }) {
			grouping = "%s could have %s around it"
		}
		said = append(said, fmt.Sprintf(grouping, a.quote(p.Span), Label(p.label)))
	}
	for _, p := range lost {
		said = append(said, fmt.Sprintf("%s is %s of its own; it need not be", a.quote(p.Span), Label(p.label)))
	}
	return said
}

package readings

import (
	"hash/fnv"
	"io"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/trees/pattern"
)

// A shape is a reading with its words left out, and so something that a treebank can have many of.
// Phrases have two kinds, a grouping and an attachment, and so do arcs. Each case of one is found at a node, its anchor.
type shape interface {
	anchor() anchor
	key() hash
	sieve() sieve
	// at reports whether a node that has the anchor's labels is a case, and returns its context.
	at(n *node) (context, bool)
	// pattern returns what finds the anchors of the cases that have some context.
	pattern(within context) string
}

// An anchor is the label of a node, and that of its parent.
type anchor struct{ parent, label string }

func anchorOf(n *node) anchor { return anchor{n.parent.label, n.label} }

// A sieve is what stands round an anchor. It rules out most nodes with no look at the tree. A shape leaves 0 what may vary.
type sieve struct {
	before, after id // the sisters' labels, or nothing
	inside        id // the first child's label, or the word
}

func sieveOf(n *node) sieve {
	labelOr := func(n *node, otherwise id) id {
		if n == nil {
			return otherwise
		}
		return n.labelID
	}
	return sieve{labelOr(n.sister(left), nothing), labelOr(n.sister(right), nothing), labelOr(n.edge(left), n.wordID)}
}

func (s sieve) passes(node sieve) bool {
	return (s.after == 0 || s.after == node.after) && (s.inside == 0 || s.inside == node.inside) && (s.before == 0 || s.before == node.before)
}

// A context holds the nodes round a case that can narrow a count. Each may be nil.
type context [facts]*node

// The facts of a context, in the order in which a count takes them in.
const (
	firstWord  = iota // the head of a grouping's first piece, or of what is attached
	lastWord          // the head of its last piece, the word that a lone phrase opens with, or that beside an attachment
	parentWord        // the head of the phrase round it
	leftLabel         // of the sister before a grouping
	rightLabel        // and after it
	facts
)

// values has the label or the word for each fact of a context, or 0.
type values [facts]id

func (c context) values() (v values) {
	for fact, n := range c {
		if n != nil && fact >= leftLabel {
			v[fact] = n.labelID
		} else if n != nil {
			v[fact] = n.wordID
		}
	}
	return v
}

// has reports whether some values agree with all the facts of others.
func (v values) has(wanted values) bool {
	for fact, value := range wanted {
		if value != 0 && v[fact] != value {
			return false
		}
	}
	return true
}

// A hash stands for a shape and some facts. Models store these, so the functions below can never change.
type hash uint64

// An id is the hash of a label or a word.
type id = hash

func idOf(text string) id {
	sum := fnv.New64a()
	_, _ = io.WriteString(sum, text) // a hash takes all that it is given
	return id(sum.Sum64())
}

// startingWith begins a hash. An id alone would not do, since it could trade places with the next part, or cancel it.
func startingWith(part id) hash { return hash(0).with(part) }

func (h hash) with(part id) hash {
	h = (h ^ part) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

// The parts of a hash that are neither labels nor words.
const (
	opens id = iota + 1
	closes
	isFirst
	isLast
	isHigh
	hostsLeft
	nothing
	firstFact
)

func (h hash) withIf(condition bool, part id) hash {
	if condition {
		return h.with(part)
	}
	return h
}

func (h hash) withFact(fact int, value id) hash { return h.with(firstFact + id(fact)).with(value) }

// related writes a node of a pattern and its relations, in brackets if it has any.
func related(node string, relations ...string) string {
	if all := strings.Join(relations, ""); all != "" {
		return "(" + node + all + ")"
	}
	return node
}

// wordPattern matches a folded word, with or without a capital.
func wordPattern(word string) string {
	forms := pattern.Quote(word)
	if capital := capitalized(word); fold(capital) == word && capital != word {
		forms += "|" + pattern.Quote(capital)
	}
	if len(word) < 2 || !strings.ContainsFunc(word, unicode.IsLower) { // it may be a label too
		return related(forms, " !< __")
	}
	return forms
}

// headedBy writes the relation to a node's head word, or nothing if the node is nil.
func headedBy(n *node) string {
	if n == nil {
		return ""
	}
	return " <<# " + wordPattern(n.word)
}

package audit

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/pattern"
)

// variation has every use of each run of words that is, somewhere, a phrase of words alone.
type variation struct {
	bank    *trees.Treebank
	byWords map[id][]use
	byTree  [][]use
}

// A use is one place where some words come.
type use struct {
	tree int
	trees.Span
	words   id
	setting id     // their tags, and the tag on each side
	label   string // of the phrase that has just these words as its children, or ""
	sisters bool   // the words have one parent
}

const mostWords = 5

func findVariation(bank *trees.Treebank) variation {
	v := variation{bank, map[id][]use{}, make([][]use, len(bank.Trees))}
	isPhrase := map[id]bool{}
	for i, tree := range bank.Trees {
		eachRun(i, tree, func(u use) {
			if u.label != "" {
				isPhrase[u.words] = true
			}
		})
	}
	for i, tree := range bank.Trees {
		eachRun(i, tree, func(u use) {
			if isPhrase[u.words] {
				v.byWords[u.words], v.byTree[i] = append(v.byWords[u.words], u), append(v.byTree[i], u)
			}
		})
	}
	return v
}

// eachRun passes on each run of two words or more.
func eachRun(index int, tree *trees.Tree, found func(use)) {
	if tree == nil {
		return
	}
	// These have the edge of the sentence at each end.
	parents, words, tags := make([]*trees.Tree, tree.End+2), make([]id, tree.End+2), make([]id, tree.End+2)
	tree.Walk(func(parent *trees.Tree) {
		for _, child := range parent.Children {
			if at := child.Start + 1; child.IsLeaf() {
				parents[at], words[at], tags[at] = parent, idOf(strings.ToLower(child.Word)), idOf(child.Label)
			}
		}
	})
	for start := range tree.End {
		u, inside, parent := use{tree: index, sisters: true}, tags[start], parents[start+1]
		for end := start + 1; end <= min(tree.End, start+mostWords); end++ {
			u.Span, u.words, inside = trees.Span{Start: start, End: end}, u.words.with(words[end]), inside.with(tags[end])
			u.setting, u.sisters = inside.with(tags[end+1]), u.sisters && parents[end] == parent
			if u.label = ""; u.sisters && parent.Span == u.Span && parent != tree {
				u.label = parent.Label
			}
			if u.Len() > 1 {
				found(u)
			}
		}
	}
}

// placesIn returns the uses in a tree that other trees, between the same tags, more often bracket in another way.
func (v variation) placesIn(index int) (places []Place) {
	for _, u := range v.byTree[index] {
		alike := map[string]int{}
		var example use // of the commonest other way
		for _, other := range v.byWords[u.words] {
			if other.tree == index || other.setting != u.setting {
				continue
			}
			if alike[other.label]++; other.label != u.label && (example.Len() == 0 || alike[other.label] > alike[example.label]) {
				example = other
			}
		}
		if ours, theirs := alike[u.label], alike[example.label]; example.Len() > 0 && theirs > ours && theirs > 1 {
			places = append(places, v.describe(u, example, ours, theirs))
		}
	}
	return places
}

func (v variation) describe(u, example use, ours, theirs int) Place {
	const weight = 4
	tokens := v.bank.Trees[u.tree].Tokens()
	quoted := trees.Quote(tokens, u.Span, mostWords)
	// With no label, a way is to lack the other's.
	read := func(label, other string) (r Reading, way string) {
		for _, each := range v.byWords[u.words] {
			if each.tree != u.tree && (label != "" && each.label == label || label == "" && each.label != other) {
				r.Count++
			}
		}
		if r.Pattern = wayPattern(tokens[u.Start:u.End], label, other); label == "" {
			r.Text = fmt.Sprintf("does not make %s %s", quoted, prose.Article(other))
			return r, "no " + other
		}
		r.Text = fmt.Sprintf("makes %s %s", quoted, prose.Article(label))
		return r, prose.Article(label)
	}
	gold, goldWay := read(u.label, example.label)
	suggested, suggestedWay := read(example.label, u.label)
	at := v.bank.Places[example.tree]
	p := Place{
		Span: u.Span, Kind: Inconsistent, Gold: gold, Suggested: suggested,
		Suspicion: weight + math.Log(float64(theirs)/float64(ours+1)),
		Statement: fmt.Sprintf("Gold %s. The suggestion %s.", gold.Text, strings.Replace(suggested.Text, quoted, "it", 1)),
		Evidence: fmt.Sprintf("Elsewhere, between the same tags, these words are %s %s, and %s %s, as at %s:%d. "+
			"Between any tags, that is %s and %s.", goldWay, prose.Times(ours), suggestedWay, prose.Times(theirs), at.File, at.Line,
			prose.Times(gold.Count), prose.Times(suggested.Count)),
	}
	switch {
	case !u.sisters || !example.sisters: // the phrases round the words differ too
	case u.label == "":
		p.Edits = []string{command("add", example.label, u.Span)}
	case example.label == "":
		p.Edits = []string{command("remove", u.label, u.Span)}
	default:
		p.Edits = []string{command("label", u.label, u.Span) + " " + example.label}
	}
	return p
}

// wayPattern finds some words as a phrase with a label or, if that is empty, as anything but one with the other.
func wayPattern(tokens []trees.Token, label, other string) string {
	var words, children []string
	for _, token := range tokens {
		word := "/(?i)^" + strings.ReplaceAll(regexp.QuoteMeta(token.Word), "/", `\/`) + "$/ !< __"
		words, children = append(words, word), append(children, "__ < ("+word+")")
	}
	phrase := " <... {" + strings.Join(children, "; ") + "}"
	if label != "" {
		return pattern.Quote(label) + phrase
	}
	run := ""
	for _, word := range slices.Backward(words[1:]) {
		run = " . (" + word + run + ")"
	}
	return words[0] + run + " !> (__ >, (" + pattern.Quote(other) + phrase + "))"
}

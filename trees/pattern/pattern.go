// Package pattern finds the nodes of a tree that match a pattern in Tregex's
// syntax, such as "VP < (NP $+ (PP <<# in))". A word is the child of its tag.
//
// A pattern is compiled into a few kinds of test. Each relation is spelled out
// as moves to a neighbouring node, and a move that repeats remembers its
// answers, so a pattern with no back reference takes time linear in the tree.
package pattern

import (
	"regexp"
	"strings"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// NoPunctuation begins a pattern that is matched against the tree without its punctuation.
const NoPunctuation = "nopunct:"

// A Pattern is read-only, so goroutines may share it.
type Pattern struct {
	text             string
	test             *test
	chains, names    int
	skipsPunctuation bool
	usesHeads        bool
}

// Compile reads a pattern. A fault in it is an *Error.
func Compile(text string) (*Pattern, error) {
	// The first reading finds the names that are referred to. The others cost nothing to match.
	referred := map[string]int{}
	if _, err := parse(text, referred); err != nil {
		return nil, err
	}
	return parse(text, referred)
}

// String returns the pattern as it was written.
func (p *Pattern) String() string { return p.text }

// UsesHeads reports whether Find needs head rules.
func (p *Pattern) UsesHeads() bool { return p.usesHeads }

// Find returns the nodes of tree that match, each once, parents first and from
// left to right. They are tree's own nodes, even under NoPunctuation, except that a
// word comes as a leaf with no label. rules may be nil unless p uses heads, and
// isPunctuation unless p begins with NoPunctuation.
func (p *Pattern) Find(tree *trees.Tree, rules *heads.Rules, isPunctuation func(tag string) bool) []*trees.Tree {
	if !p.skipsPunctuation {
		isPunctuation = nil
	}
	m := newMatcher(p, tree, rules, isPunctuation)
	defer m.release()
	var found []*trees.Tree
	for at := range m.nodes {
		if !m.holds(p.test, at) {
			continue
		}
		match := m.nodes[at].source
		if m.nodes[at].first == none {
			match = &trees.Tree{Word: match.Word, Span: match.Span}
		}
		found = append(found, match)
	}
	return found
}

var (
	safeBare = regexp.MustCompile(`^-?\pL[\pL\pN-]*$`)
	quoter   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

// Quote returns a description of the nodes that have exactly this label or word.
func Quote(labelOrWord string) string {
	if safeBare.MatchString(labelOrWord) {
		return labelOrWord
	}
	return `"` + quoter.Replace(labelOrWord) + `"`
}

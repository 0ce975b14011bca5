package scored

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// Mistakes returns a sentence's wrong brackets in groups with one cause. A group's index is their CauseID.
func Mistakes(s *Sentence) [][]pane.Error {
	var mistakes [][]pane.Error
	for _, e := range s.Errors {
		if e.CauseID == len(mistakes) {
			mistakes = append(mistakes, nil)
		}
		mistakes[e.CauseID] = append(mistakes[e.CauseID], e.Error)
	}
	return mistakes
}

// Mended returns the numbers, from 1, of a parse's mistakes of which another parse has no bracket.
func Mended(s, other *Sentence) (numbers []int) {
	gone := map[int]int{} // brackets, by mistake
	for _, e := range s.Unshared(other) {
		gone[e.CauseID]++
	}
	for id, brackets := range Mistakes(s) {
		if gone[id] == len(brackets) && !other.Comparison.Failed {
			numbers = append(numbers, id+1)
		}
	}
	return numbers
}

// Repair returns the parse with one mistake mended: its extra brackets are taken out, its missing
// ones put in, and any other bracket that crosses those is dropped. No right bracket crosses one.
func Repair(s *Sentence, mistake []pane.Error) *trees.Tree {
	r := repairer{s, s.Tree.WithTokens(s.Tree.Tokens())}
	for _, e := range mistake {
		if e.Kind == pane.KindExtra {
			found := false
			drop(r.tree, func(node *trees.Tree) bool {
				first := !found && node.Label == e.Label && node.Span == e.Span
				found = found || first
				return first
			})
		}
	}
	for _, e := range mistake {
		if e.Kind == pane.KindMissing {
			core := r.core(e.Span)
			drop(r.tree, func(node *trees.Tree) bool { return r.core(node.Span).Crosses(core) })
			r.insert(e.Bracket)
		}
	}
	return r.tree
}

type repairer struct {
	parse *Sentence
	tree  *trees.Tree
}

func (r repairer) core(span trees.Span) trees.Span { return Core(span, r.parse.Tokens, r.parse.params) }

// drop takes out the unwanted phrases under parent, and leaves their children in their places.
func drop(parent *trees.Tree, unwanted func(*trees.Tree) bool) {
	var kept []*trees.Tree
	for _, child := range parent.Children {
		dropped := !child.IsLeaf() && unwanted(child)
		if drop(child, unwanted); dropped {
			kept = append(kept, child.Children...)
		} else {
			kept = append(kept, child)
		}
	}
	parent.Children = kept
}

// insert adds a bracket of the gold tree, which no phrase crosses. Scoring ignores
// punctuation, so it takes in only that which stands free at its edges.
func (r repairer) insert(b parseval.Bracket) {
	parent, core := r.parentFor(b), r.core(b.Span)
	belongs := func(child *trees.Tree) bool {
		own := r.core(child.Span)
		return b.Contains(child.Span) || own.Len() > 0 && core.Contains(own)
	}
	start := slices.IndexFunc(parent.Children, belongs)
	if start < 0 {
		return // the parse has failed, and has no words
	}
	end := start
	for end < len(parent.Children) && belongs(parent.Children[end]) {
		end++
	}
	phrase := trees.Phrase(b.Label, slices.Clone(parent.Children[start:end])...)
	parent.Children = slices.Replace(parent.Children, start, end, phrase)
}

// parentFor returns the node that a gold bracket goes under. Among phrases over the same words it keeps gold's order.
func (r repairer) parentFor(b parseval.Bracket) *trees.Tree {
	core := r.core(b.Span)
	var chain []string // gold's labels over these words, from the top
	r.parse.Gold.Walk(func(node *trees.Tree) {
		if !node.IsLeaf() && node != r.parse.Gold && r.core(node.Span) == core {
			chain = append(chain, node.Label)
		}
	})
	below := chain[slices.Index(chain, b.Label)+1:]
	goesOver := func(child *trees.Tree) bool {
		if own := r.core(child.Span); child.IsLeaf() || own != core {
			return !child.IsLeaf() && own.Contains(core)
		}
		return len(below) == 0 || slices.Contains(chain, child.Label) && !slices.Contains(below, child.Label)
	}
	for parent := r.tree; ; {
		at := slices.IndexFunc(parent.Children, goesOver)
		if at < 0 {
			return parent
		}
		parent = parent.Children[at]
	}
}

package content

import (
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

func newMarker(d *decoding.Decoding) scored.Marker {
	return scored.Marker{Params: d.Model.Params(), Tokens: d.Scored.Tokens, Gold: d.Gold}
}

// marked draws a tree that stands beside another, which may be nil, and lights the selected bracket.
func marked(d *decoding.Decoding, title string, tree, beside *trees.Tree, selected *why.Error) pane.Tree {
	marker, focus := newMarker(d), trees.Span{}
	if selected != nil {
		if target, err := d.Target(selected.Bracket); err == nil {
			marker.Lit, focus = target.Matches, selected.Span
		}
	}
	shown := marker.Mark(title, tree, beside)
	shown.Focus = focus
	return shown
}

// inParsersForm shows a tree as it stands on the stack at the end of its derivation.
func inParsersForm(shown pane.Tree, last contract.State) pane.Tree {
	stack := pane.StackOf(last).Items
	built := stack[len(stack)-1]
	built.Fresh = false
	copyMarks(shown.Root, built)
	shown.Title, shown.Root = shown.Title+", as built", built
	return shown
}

// copyMarks gives the nodes of one tree the marks of those in another that have their labels and spans.
func copyMarks(from, to *pane.Node) {
	bracketOf := func(n *pane.Node) parseval.Bracket { return parseval.Bracket{Label: n.Label, Span: n.Span} }
	sources := map[parseval.Bracket][]*pane.Node{}
	from.Walk(func(n *pane.Node) {
		sources[bracketOf(n)] = append(sources[bracketOf(n)], n)
	})
	to.Walk(func(n *pane.Node) {
		if same := sources[bracketOf(n)]; len(same) > 0 {
			n.Mark, n.Lit = same[0].Mark, same[0].Lit
			sources[bracketOf(n)] = same[1:]
		}
	})
}

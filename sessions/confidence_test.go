package sessions

import (
	"testing"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/pane"
)

func TestWithNoGoldWhyStartsAtTheLeastSureBracket(t *testing.T) {
	typed := must(input.FromText("I saw the man with a telescope.", input.Options{}))
	s := must(New(t.Context(), Config{Model: must(english.Model()), Options: parsing.Options{}, Sentences: typed}))
	defer s.Close()
	if err := s.now.prepareTrees(t.Context()); err != nil {
		t.Fatal(err)
	}
	var least *pane.Node
	s.now.trees.Parse(false).(pane.Tree).Root.Walk(func(n *pane.Node) {
		if n.Confidence != nil && (least == nil || *n.Confidence < *least.Confidence) {
			least = n
		}
	})
	if least == nil {
		t.Fatal("the Trees view has no confidences")
	}
	first := must(s.now.askWhy(t.Context(), "")).content.(pane.Why)
	if first.Label != least.Label || first.Span != least.Span {
		t.Errorf("why asked about %v, but the least sure is %s %v", first.Bracket, least.Label, least.Span)
	}
	second := must(s.now.askWhy(t.Context(), "+1")).content.(pane.Why)
	if back := must(s.now.askWhy(t.Context(), "-1")).content.(pane.Why); second.Bracket == first.Bracket || back.Bracket != first.Bracket {
		t.Errorf("from %v, +1 went to %v and -1 back to %v", first.Bracket, second.Bracket, back.Bracket)
	}
}

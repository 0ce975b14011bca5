package panes

import (
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/text"
)

func TestEveryViewAndPaneOfASessionHasARecord(t *testing.T) {
	for _, view := range pane.Views {
		if !slices.ContainsFunc(views, func(v View) bool { return v.Name == view }) {
			t.Errorf("the view %s has no record", view)
		}
		for _, name := range pane.Panes[view] {
			if all[name].Title == "" {
				t.Errorf("the pane %s has no record", name)
			}
		}
	}
}

func TestAPaneWithNoPlaceCoversTheViewWhileItHasTheFocus(t *testing.T) {
	bands := stepView.Arrange(State{Focus: "new"}, Room{Width: 80, Height: 20})
	if len(bands) != 1 || bands[0].Slots[0].Name != "new" {
		t.Errorf("got %v", bands)
	}
}

// A top-down parser opens phrases before it reads any of their words.
func TestEmptyOpenPhrases(t *testing.T) {
	open := func(label string, at int, children ...*pane.Node) *pane.Node {
		span := trees.Span{Start: at, End: at}
		return &pane.Node{Label: label, Span: span, Partial: true, Children: children}
	}
	word := &pane.Node{Label: "PRP", Word: "I", Span: trees.Span{End: 1}}
	stack := []*pane.Node{open("S", 0), word, open("VP", 1), open("NP", 1)}
	lattice := pane.Search{Unit: "step", Columns: [][]pane.Cell{{{}}, {{Actions: []string{"open-S"}, From: 1}}}, Stack: stack}
	nested := pane.Tree{Root: open("S", 0, open("NP", 0))}
	status := pane.Status{Tokens: []trees.Token{{Word: "I"}}}
	for _, test := range []struct {
		canvas  Canvas
		content pane.Content
		want    string // with single spaces between the words of the drawing
	}{
		{Canvas{Width: 40, Height: 8}, pane.Stack{Items: stack}, "s3 s2 s1 s0 S PRP VP NP │ │ │ │ … I … …"},
		{Canvas{Width: 8, Height: 8}, pane.Stack{Items: stack}, "s1 s0 VP NP │ │ … … s2 PRP I s3 S …"},
		{Printed(12, status), pane.Stack{Items: stack}, "s3 ─ S … s2 ─ PRP I s1 ─ VP … s0 ─ NP …"},
		{Printed(40, pane.Status{Legend: "… still open"}), pane.Stack{Items: []*pane.Node{open("NP", 0, word)}}, "NP… │ PRP │ I"},
		{Printed(40, status), nested, "S │ NP │ …"},
		{Printed(60, status), lattice, "stack [S …] [PRP I] [VP …] [NP …]"},
	} {
		drawn := text.NewPainter(nil, false).Paint(test.canvas.Draw(test.content).Lines...)
		if !strings.HasSuffix(strings.Join(strings.Fields(drawn), " "), test.want) {
			t.Errorf("got\n%s\nwant %s", drawn, test.want)
		}
	}
}

package draw_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
)

func ExampleArcFigure_Fold() {
	f := draw.ArcFigure{}
	for word := range strings.FieldsSeq("ROOT We ate the thick hot soup with dumplings") {
		f.Words = append(f.Words, draw.Word{Text: word})
	}
	for i, head := range []int{2, 0, 6, 6, 6, 2, 8, 2} {
		f.Strokes = append(f.Strokes, draw.Stroke{Arc: trees.Arc{Head: head, Dependent: i + 1}})
	}
	f.Strokes = append(f.Strokes, draw.Stroke{Arc: trees.Arc{Head: 6, Dependent: 8, Label: "nmod"}, Style: 1, Under: true})
	part := f.Fold(func(f draw.ArcFigure) bool { return f.Layout().Width <= 24 }, 8)
	for line := range part.Layout().Lines(0) {
		fmt.Println("|" + line)
	}
	// Output:
	// |  ┌───────────────┐
	// |  ├───┐    ┌─────┐│
	// |  │   ↓    ↓     │↓
	// | …  soup with dumplings
	// |       │          ↑
	// |       └───nmod───┘
}

func TestAFoldedFigureFitsAndEveryWordInItKeepsItsArc(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, words := draw.ArcFigure{Words: []draw.Word{{Text: "w0"}}}, rapid.IntRange(1, 40).Draw(t, "words")
		for word := 1; word <= words; word++ {
			f.Words = append(f.Words, draw.Word{Text: fmt.Sprint("w", word)})
			head := rapid.IntRange(0, words).Filter(func(head int) bool { return head != word }).Draw(t, "head")
			f.Strokes = append(f.Strokes, draw.Stroke{
				Arc: trees.Arc{Head: head, Dependent: word, Label: "dep"}, Style: rapid.IntRange(0, 1).Draw(t, "style"), Under: rapid.Bool().Draw(t, "under"),
			})
		}
		width, wanted := rapid.IntRange(16, 90).Draw(t, "width"), rapid.IntRange(0, words).Draw(t, "wanted")
		part := f.Fold(func(f draw.ArcFigure) bool { return f.Layout().Width <= width }, wanted)
		drawn := strings.Join(slices.Collect(part.Layout().Lines(0)), "\n")
		if part.Layout().Width > width || !slices.Contains(part.Words, f.Words[wanted]) {
			t.Fatalf("it is too wide, or lacks word %d:\n%s", wanted, drawn)
		}
		arcs := 0
		for _, stroke := range f.Strokes {
			dependent := slices.Index(part.Words, f.Words[stroke.Dependent])
			if dependent < 0 {
				continue
			}
			head, isShown := part.Words[part.Strokes[arcs].Head], slices.Contains(part.Words, f.Words[stroke.Head])
			if part.Strokes[arcs].Dependent != dependent || isShown && head != f.Words[stroke.Head] || !isShown && head.Text != "…" {
				t.Fatalf("word %d has another arc:\n%s", stroke.Dependent, drawn)
			}
			arcs++
		}
		if arrows := strings.Count(drawn, "↓") + strings.Count(drawn, "↑"); arrows != arcs {
			t.Fatalf("there are %d arrows for %d arcs:\n%s", arrows, arcs, drawn)
		}
	})
}

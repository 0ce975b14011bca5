package draw_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
)

func TestTextDrawsTopDownWhereThatFits(t *testing.T) {
	tree, err := trees.Parse("(S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .))")
	if err != nil {
		t.Fatal(err)
	}
	const want = `
         TOP
          │
          S
 ┌────────┼─────────┐
 NP       VP        .
 │     ┌──┴──┐      │
NNP   VBZ    NP     .
 │     │   ┌─┴──┐
John  has  DT   NN
           │    │
           a   dog`
	for _, width := range []int{0, 21} {
		if got := "\n" + draw.Text(tree, width); got != want {
			t.Errorf("width %d:%s\nwant:%s", width, got, want)
		}
	}
}

func randomNode(t *rapid.T, depth int, all *[]*draw.Node) *draw.Node {
	labels := rapid.SampledFrom([]string{"", "a", "NP", "telescope", "望遠鏡", "e\u0301", "🦉", "\x1b[2J", "a\nb", "\u009b\u202e"})
	node := &draw.Node{Label: labels.Draw(t, "label"), Style: len(*all) + 1}
	*all = append(*all, node)
	for range rapid.IntRange(0, depth).Draw(t, "children") {
		node.Children = append(node.Children, randomNode(t, depth-1, all))
	}
	return node
}

func TestPicturesAreRectanglesInWhichLinesMeetLabels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var all []*draw.Node
		picture := draw.Forest([]*draw.Node{randomNode(t, 4, &all), randomNode(t, 2, &all)}, 1)
		for row, segments := range picture.Rows {
			column := 0
			for _, s := range segments {
				if strings.ContainsFunc(s.Text, unicode.IsControl) {
					t.Fatalf("a control character in %q", s.Text)
				}
				if s.Line {
					checkLine(t, picture, row, column, s.Text, all[s.Style-1])
				} else if s.Style > 0 && picture.At(row, column) != all[s.Style-1] {
					t.Fatalf("%q is not in its place\n%s", s.Text, picture)
				}
				column += ansi.StringWidth(s.Text)
			}
			if column != picture.Width {
				t.Fatalf("row %d is %d wide, not %d\n%s", row, column, picture.Width, picture)
			}
		}
	})
}

// checkLine checks that line goes up once, to parent, and down to each child.
func checkLine(t *rapid.T, picture draw.Picture, row, column int, line string, parent *draw.Node) {
	ups, downs := 0, 0
	whole, _ := picture.Place(parent)
	for i, r := range []rune(line) {
		if strings.ContainsRune("│┴┼", r) && picture.At(row-1, column+i) == parent {
			ups++
		}
		if strings.ContainsRune("│┌┬┼┐", r) {
			child := parent.Children[downs]
			if part, _ := picture.Place(child); picture.At(row+1, column+i) != child || part.Left < whole.Left || part.Right > whole.Right {
				t.Fatalf("%q misses child %d\n%s", line, downs, picture)
			}
			downs++
		}
	}
	if ups != 1 || downs != len(parent.Children) {
		t.Fatalf("%q has %d ways up and %d down\n%s", line, ups, downs, picture)
	}
}

func TestDeepTreesAndNone(t *testing.T) {
	node := &draw.Node{Label: "oak"}
	for range 300 {
		node = &draw.Node{Label: "NP", Children: []*draw.Node{{Label: "oak"}, node}}
	}
	if picture := draw.Layout(node); len(picture.Rows) != 601 || picture.Width != 301*5-2 {
		t.Errorf("got %d rows of %d", len(picture.Rows), picture.Width)
	}
	if picture := draw.Forest(nil, 2); picture.Width != 0 || picture.String() != "" {
		t.Errorf("got %q", picture)
	}
}

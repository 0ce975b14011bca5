package text

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var anyText = rapid.StringOf(rapid.RuneFrom([]rune("ab 漢字é\x1b\t…")))

func TestLinesKeepToTheirWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := Concat(Of(Plain, anyText.Draw(t, "first")), Of(Dim, anyText.Draw(t, "second")))
		width, column := rapid.IntRange(0, 20).Draw(t, "width"), rapid.IntRange(0, 30).Draw(t, "column")
		if got := line.Fit(width).Width(); got != width {
			t.Errorf("Fit gives %d cells", got)
		}
		if got := line.Around(column, width).Width(); got > width {
			t.Errorf("Around gives %d cells", got)
		}
		if got, want := line.Cut(column, column+width).Width(), max(0, min(width, line.Width()-column)); got != want {
			t.Errorf("Cut gives %d cells, want %d", got, want)
		}
	})
}

func TestWrapLosesNoWord(t *testing.T) {
	lines := Wrap(Plain, "a beam of sixteen hypotheses", 8)
	if got, want := NewPainter(nil, false).Paint(lines...), "a beam\nof\nsixteen\nhypothes\nes"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTableGivesWayInOrder(t *testing.T) {
	columns := []Column{{Title: "action", Least: 6}, {Title: "sum", Right: true}, {Title: "a", Right: true, Drop: 1}, {Title: "b", Right: true, Drop: 1}}
	row := []Line{Of(Plain, "reduce-L-VP"), Of(Plain, "12.5"), Of(Plain, "10"), Of(Plain, "2.5")}
	for width, want := range map[int]string{
		30: "reduce-L-VP  12.5  10  2.5",
		23: "reduce-L-VP 12.5 10 2.5",
		19: "reduce… 12.5 10 2.5",
		17: "reduce-L-VP  12.5",
	} {
		if _, got, _ := strings.Cut(NewPainter(nil, false).Paint(Table(columns, [][]Line{row}, width)...), "\n"); got != want {
			t.Errorf("in %d cells: got %q, want %q", width, got, want)
		}
	}
}

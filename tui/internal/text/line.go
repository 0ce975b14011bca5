// Package text lays out styled lines and tables in a given number of cells.
package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

// A Span is a run of text in one style.
type Span struct {
	Text  string
	Style Style
	Click string // the commands, a line each, that a click on it runs
}

// A Line is a row of spans.
type Line []Span

// Of returns a line of one span. Whatever could steer the terminal is made harmless.
func Of(style Style, text string) Line {
	return Line{{Style: style, Text: strings.Map(func(r rune) rune {
		if prose.Unsafe(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)}}
}

// Format is Of with formatting.
func Format(style Style, format string, values ...any) Line {
	return Of(style, fmt.Sprintf(format, values...))
}

// Space returns blanks, or nothing if width is not positive.
func Space(width int) Line { return Repeat(Plain, " ", width) }

// Repeat returns a glyph a number of times.
func Repeat(style Style, glyph string, count int) Line {
	return Line{{Style: style, Text: strings.Repeat(glyph, max(count, 0))}}
}

// Concat joins lines into one.
func Concat(parts ...Line) Line { return slices.Concat(parts...) }

// Join joins the parts that are not empty, with a separator between them.
func Join(separator Line, parts ...Line) Line {
	var joined Line
	for _, part := range parts {
		if part.Width() == 0 {
			continue
		}
		if len(joined) > 0 {
			joined = append(joined, separator...)
		}
		joined = append(joined, part...)
	}
	return joined
}

// Width returns the number of cells that l takes.
func (l Line) Width() int {
	width := 0
	for _, span := range l {
		width += ansi.StringWidth(span.Text)
	}
	return width
}

// Cut returns the cells of l from one column up to another.
// A wide character that either edge would split becomes a space.
func (l Line) Cut(from, to int) Line {
	var cut Line
	at := 0
	for _, span := range l {
		width := ansi.StringWidth(span.Text)
		start, end := max(from-at, 0), min(to-at, width)
		at += width
		if start >= end {
			continue
		}
		if end-start < width {
			span.Text = ansi.Cut(span.Text, start, end)
			if ansi.StringWidth(span.Text) > end-start {
				span.Text = " " + ansi.TruncateLeft(span.Text, 2, "")
			}
			span.Text += strings.Repeat(" ", max(0, end-start-ansi.StringWidth(span.Text)))
		}
		cut = append(cut, span)
	}
	return cut
}

// Clip returns l, cut short with an ellipsis if it is wider than width.
func (l Line) Clip(width int) Line {
	switch {
	case l.Width() <= width:
		return l
	case width < 1:
		return nil
	}
	return Concat(l.Cut(0, width-1), Of(Dim, "…"))
}

// Fit returns l clipped or padded to just width.
func (l Line) Fit(width int) Line {
	l = l.Clip(width)
	return Concat(l, Space(width-l.Width()))
}

// Around returns width cells of l that have a column in view, with an ellipsis for each cut end.
func (l Line) Around(column, width int) Line {
	total := l.Width()
	from := min(max(column-width/2, 0), max(total-width, 0))
	if from == 0 || width < 2 {
		return l.Clip(width)
	}
	return Concat(Of(Dim, "…"), l.Cut(from+1, total)).Clip(width)
}

// Styled returns l all in one style.
func (l Line) Styled(style Style) Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].Style = style
	}
	return l
}

// OnClick returns l with commands for a click anywhere on it.
func (l Line) OnClick(commands string) Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].Click = commands
	}
	return l
}

// ClickAt returns the commands of the span at a column.
func (l Line) ClickAt(column int) string {
	if cell := l.Cut(column, column+1); len(cell) > 0 {
		return cell[0].Click
	}
	return ""
}

// Spread puts one line at the left and another at the right, which is left out if there is no room.
func Spread(left, right Line, width int) Line {
	gap := width - left.Width() - right.Width()
	if gap < 1 {
		return left.Clip(width)
	}
	return Concat(left, Space(gap), right)
}

// Wrap breaks text between words into lines no wider than width.
func Wrap(style Style, text string, width int) []Line { return Of(style, text).Wrap(width) }

// Wrap breaks l between words into lines no wider than width.
func (l Line) Wrap(width int) []Line {
	var lines []Line
	var line, gap Line
	used := 0 // the width of line
	for _, word := range l.words() {
		if used += 1 + word.text.Width(); line != nil && used <= width {
			line, gap = Concat(line, gap, word.text).merged(), word.gap
			continue
		}
		if line != nil {
			lines = append(lines, line)
		}
		for line, gap = word.text, word.gap; line.Width() > max(width, 2); line = line.Cut(max(width, 2), line.Width()) {
			lines = append(lines, line.Cut(0, max(width, 2)))
		}
		used = line.Width()
	}
	return append(lines, line)
}

// A word may change its style part of the way through. Its gap is the space after it.
type word struct{ text, gap Line }

func (l Line) words() []word {
	words := []word{{}}
	for _, span := range l {
		for i, part := range strings.Split(span.Text, " ") {
			if i > 0 {
				words[len(words)-1].gap = Line{{Text: " ", Style: span.Style}}
				words = append(words, word{})
			}
			last := &words[len(words)-1]
			last.text = append(last.text, Span{Text: part, Style: span.Style, Click: span.Click})
		}
	}
	return words
}

// merged joins neighbouring spans of one style.
func (l Line) merged() Line {
	var merged Line
	for _, span := range l {
		if last := len(merged) - 1; last >= 0 && merged[last].Style == span.Style && merged[last].Click == span.Click {
			merged[last].Text += span.Text
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

package text

import "strings"

// Wrap breaks text between words into lines no wider than width.
func Wrap(style Style, text string, width int) []Line { return Of(style, text).Wrap(width) }

// Wrap breaks l between words into lines no wider than width.
func (l Line) Wrap(width int) []Line {
	var lines []Line
	var line, gap Line
	for _, word := range l.words() {
		if line != nil && line.Width()+1+word.text.Width() <= width {
			line, gap = Concat(line, gap, word.text).merged(), word.gap
			continue
		}
		if line != nil {
			lines = append(lines, line)
		}
		for line, gap = word.text, word.gap; line.Width() > max(width, 2); line = line.Cut(max(width, 2), line.Width()) {
			lines = append(lines, line.Cut(0, max(width, 2)))
		}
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

// Package harmless keeps the text of users' files from commanding a terminal.
package harmless

import (
	"strings"
	"unicode"
)

// Line replaces the characters that would command a terminal, or reorder its
// line, with ones that it shows.
func Line(text string) string { return strings.Map(shown, text) }

// Lines is Line for text whose newlines and tabs are meant.
func Lines(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return shown(r)
	}, text)
}

func shown(r rune) rune {
	switch {
	case r < ' ':
		return '␀' + r // Unicode's picture of that control character
	case unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
		return unicode.ReplacementChar
	}
	return r
}

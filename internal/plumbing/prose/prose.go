// Package prose puts words, labels and numbers into the debugger's sentences.
package prose

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
)

// Unsafe reports whether a character would command a terminal, reorder a line or spoil an XML file.
func Unsafe(r rune) bool {
	return unicode.IsControl(r) ||
		unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
}

// Visible replaces each unsafe character with one that shows.
func Visible(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < ' ':
			return '␀' + r // Unicode's picture of that control character
		case Unsafe(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Article returns a label after "a" or "an", as it is read out: an NP, a VP.
func Article(label string) string {
	if strings.IndexAny(label, "AEFHILMNORSX") == 0 && !slices.Contains([]string{"FRAG", "HEADING", "META", "NAC", "REF", "ROOT"}, label) {
		return "an " + label
	}
	return "a " + label
}

// Number writes a count with commas: 1,402.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Signed writes a score with its sign and two decimals. What rounds to 0.00 has no sign.
func Signed(score float64) string {
	if math.Abs(score) < 0.005 {
		return "0.00"
	}
	return fmt.Sprintf("%+.2f", score)
}

// Count writes a count and a regular noun: 1 word, 2 words.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// List joins items as a sentence does: a, b and c.
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Some is List for at most so many items. If there are more, the last counts the rest: a, b and 3 more.
func Some(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most-1:most-1], fmt.Sprintf("%d more", len(items)-most+1))
	}
	return List(items)
}

// Strings returns names of any string type as plain strings.
func Strings[Name ~string](names []Name) []string {
	return lists.Map(names, func(name Name) string { return string(name) })
}

// Cell keeps a spreadsheet from reading a cell as a formula, and a terminal from obeying it.
func Cell(cell string) string {
	cell = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, cell))
	if strings.IndexAny(cell, "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}

// Times says how often: "once", "twice" or "1,200 times".
func Times(n int) string {
	switch n {
	case 1:
		return "once"
	case 2:
		return "twice"
	}
	return Count(n, "time")
}

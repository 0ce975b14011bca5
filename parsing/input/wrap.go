package input

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A wrapping says what the ends of a text's lines mean. Prose is wrapped wherever a
// line is full, but a list of sentences, a heading or an item ends with its line, full stop or no.
type wrapping struct {
	listed  bool // most lines hold whole sentences
	wrapped bool // sentences plainly run over the ends of lines
	width   int  // of a full line, in characters
}

// A lineBreak is the end of a line that has no full stop.
type lineBreak struct {
	width      int    // of the line
	last, next string // the chunks on either side
}

var (
	finalMark = regexp.MustCompile(`[.?!…。？！।؟][^\pL\s]*$`)
	bullet    = regexp.MustCompile(`^(?:[*+•◦▪‣·-]|#{1,6}|\(?(?:\d{1,2}|[a-z])[.)])$`)

	// danglers are English words with which a sentence seldom ends.
	danglers = strings.Fields(`a an the and or but nor of to in on at by for from with into as than that which who whose if because
		my our your their its is are was were has have had`)
)

func (b lineBreak) afterComma() bool { return strings.ContainsAny(b.last[len(b.last)-1:], ",;-") }

func (b lineBreak) dangles() bool { return b.afterComma() || slices.Contains(danglers, b.last) }

// isEarly reports whether the next word would have fitted, with room to spare, in a line of this width.
func (b lineBreak) isEarly(width int) bool {
	return 4*(b.width+1+utf8.RuneCountInString(b.next)) <= 3*width
}

// opensWith reports whether the first letter or digit of a chunk is of a kind.
func opensWith(chunk string, kind func(rune) bool) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(chunk, unicode.IsPunct))
	return kind(first)
}

// wrappingOf weighs the line breaks at the start of a text.
func wrappingOf(start string, t Tokenizer) *wrapping {
	const narrowest, widest = 50, 120 // the columns at which text is commonly wrapped
	var (
		w          wrapping
		breaks     []lineBreak
		open       lineBreak // after the line before
		punctuated bool
		fresh      int   // signs that a line holds whole sentences
		full       []int // the widths of the lines whose sentence goes on
	)
	for line := range strings.Lines(start + "\n\n") {
		chunks := strings.Fields(line)
		if len(chunks) == 0 {
			if open.last != "" && open.next != "" { // a paragraph of several lines ends with no stop
				fresh++
			}
			open = lineBreak{}
			continue
		}
		if open.next = ""; open.width > 0 {
			if open.next = chunks[0]; open.last != "" {
				breaks = append(breaks, open)
			} else {
				fresh++
			}
		}
		open.width, open.last = utf8.RuneCountInString(strings.Join(chunks, " ")), chunks[len(chunks)-1]
		w.width = max(w.width, open.width)
		if finalMark.MatchString(open.last) {
			punctuated, open.last = true, ""
		}
	}
	if w.width > widest {
		w.width = math.MaxInt16 // so that no line is full, unless its sentence is seen to go on
	}
	cased := opensWith(strings.TrimLeftFunc(start, func(r rune) bool { return !unicode.IsLetter(r) }), unicode.IsUpper)
	for _, b := range breaks {
		lower, early := opensWith(b.next, unicode.IsLower), b.isEarly(w.width)
		switch {
		case b.dangles() && !t.StartsSentence(b.next),
			lower && cased && (punctuated || len(breaks) == 1),
			lower && !early && (punctuated || cased && w.width >= narrowest):
			full = append(full, b.width)
		case !punctuated || early || t.StartsSentence(b.next) || bullet.MatchString(b.next):
			fresh++
		}
	}
	w.listed = fresh >= 2 && fresh > 2*len(full)
	if w.wrapped = len(full) > 0 && (punctuated || !w.listed); w.wrapped {
		slices.Sort(full)
		w.width = full[len(full)/2]
	}
	return &w
}

// ends reports whether a sentence, of these chunks so far, ends at a line break.
func (w *wrapping) ends(b lineBreak, chunks []string, t Tokenizer) bool {
	early := b.isEarly(w.width)
	switch {
	case finalMark.MatchString(b.last): // which the tokenizer has judged
		return false
	case bullet.MatchString(b.next) && (early || bullet.MatchString(chunks[0]) || !w.wrapped && !b.dangles()):
		return true
	case w.listed && (early || !w.wrapped):
		return !b.afterComma() || opensWith(b.next, unicode.IsUpper)
	case b.dangles() || !opensWith(b.next, unicode.IsUpper):
		return false
	case t.StartsSentence(b.next):
		return early || w.listed || !w.wrapped && !strings.ContainsAny(b.next, `"“`) // a quotation has a capital anywhere
	}
	// A name may follow, so the line must be a heading: short, and with no part of a sentence above it.
	return early && len(chunks) <= b.width && utf8.RuneCountInString(strings.Join(chunks, " ")) == b.width
}

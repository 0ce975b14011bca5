package input

import (
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/trees"
)

// readProse joins lines, but never across an empty one or a sentence mark, or at a terminal.
func (r *reader) readProse() error {
	var d draft
	width, above := 0, 0 // of this line so far, and of the one above until this has a word
	afterDigit := false
	separates := func(c rune) bool { // in prose, a no-break space joins only numbers
		space := isSpace(c) || unicode.IsSpace(c) && (!afterDigit || !r.digitFollows()) || c == '\u200b' || c == '\ufeff'
		afterDigit = unicode.IsDigit(c)
		return space
	}
	for {
		f, err := r.next(separates)
		if errors.Is(err, io.EOF) {
			return r.finish(&d)
		} else if err != nil {
			return err
		}
		f = r.clean(f)
		if f.text = trim(f.text); f.text != "" {
			if err := r.extend(&d, f, above); err != nil {
				return err
			}
			width, above = width+min(width, 1)+utf8.RuneCountInString(f.text), 0
		}
		if f.marked || f.endsLine && (width == 0 || r.terminal || len(d.chunks) > 0 && r.Tokenizer.EndsSentence(d.chunks, "")) {
			if err := r.finish(&d); err != nil {
				return err
			}
		}
		if f.endsLine {
			width, above = 0, width
		}
	}
}

// extend adds a chunk to the draft, or starts the next sentence with it. If
// the chunk is the first of its line, above is the width of the line before.
func (r *reader) extend(d *draft, f field, above int) error {
	if len(d.chunks) > 0 && (r.Tokenizer.EndsSentence(d.chunks, f.text) || above > 0 && r.endsWithLine(d, f, above)) {
		if err := r.finish(d); err != nil {
			return err
		}
	}
	d.add(f)
	return nil
}

// endsWithLine reports whether a sentence with no full stop ends where its line does, and counts the answers.
func (r *reader) endsWithLine(d *draft, next field, width int) bool {
	if r.wrapping == nil || r.marks > 0 {
		return false
	}
	b := lineBreak{width, d.chunks[len(d.chunks)-1], next.text}
	if r.wrapping.ends(b, d.chunks, r.Tokenizer) {
		r.unstopped++
		return true
	}
	if !r.wrapping.wrapped && !b.dangles() && !finalMark.MatchString(b.last) && opensWith(b.next, unicode.IsUpper) {
		r.runOn++
	}
	return false
}

func (r *reader) finish(d *draft) error {
	done := *d
	if *d = (draft{}); len(done.chunks) == 0 {
		return nil
	}
	s := Sentence{Line: done.places[0].line}
	if fault := r.admit(&s, done.excess); fault != nil {
		return r.skip(fault)
	}
	r.noteUnspaced(&done)
	if s.Tokens = r.tokenize(&done); len(s.Tokens) == 0 {
		return nil
	}
	return r.emit(s)
}

// tokenize spends no time on a sentence that will be refused.
func (r *reader) tokenize(d *draft) []trees.Token {
	if d.excess.cause != "" {
		return d.tokens()
	}
	var tokens []trees.Token
	for _, word := range r.Tokenizer.Tokenize(strings.Join(d.chunks, " ")) {
		tokens = append(tokens, trees.Token{Word: word})
	}
	return tokens
}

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

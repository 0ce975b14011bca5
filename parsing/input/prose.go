package input

import (
	"errors"
	"io"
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
		space := isSpace(c) || unicode.IsSpace(c) && !afterDigit || c == '\u200b' || c == '\ufeff'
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

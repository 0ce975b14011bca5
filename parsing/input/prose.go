package input

import (
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/trees"
)

// readProse joins lines, but never across an empty one or at a terminal.
func (r *reader) readProse() error {
	var d draft
	blank := true // so far, on this line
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
		f = r.withoutInvisible(f)
		if f.text = trim(f.text); f.text != "" {
			if err := r.extend(&d, f); err != nil {
				return err
			}
			blank = false
		}
		if !f.endsLine {
			continue
		}
		if len(d.chunks) > 0 && (blank || r.terminal || r.Tokenizer.EndsSentence(d.chunks, "")) {
			if err := r.finish(&d); err != nil {
				return err
			}
		}
		blank = true
	}
}

// extend adds a chunk to the draft, or starts the next sentence with it.
func (r *reader) extend(d *draft, f field) error {
	if len(d.chunks) > 0 && r.Tokenizer.EndsSentence(d.chunks, f.text) {
		if err := r.finish(d); err != nil {
			return err
		}
	}
	d.add(f)
	return nil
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

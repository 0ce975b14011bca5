package input

import (
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/trees"
)

// A draft is a sentence of prose whose end is yet to be found.
type draft struct {
	chunks []string
	line   int
	fault  error
}

// readProse joins lines, but never across an empty one or at a terminal.
func (r *reader) readProse() error {
	var d draft
	blank := true // so far, on this line
	afterDigit := false
	separates := func(c rune) bool { // in prose, a no-break space joins only numbers
		space := isSpace(c) || unicode.IsSpace(c) && !afterDigit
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
		if f.fault != nil && !r.SkipBad {
			return f.fault
		}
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
	if len(d.chunks) == 0 {
		d.line = f.line
	}
	if d.fault == nil {
		d.fault = f.fault
	}
	d.chunks = append(d.chunks, f.text)
	return nil
}

func (r *reader) finish(d *draft) error {
	done := *d
	*d = draft{}
	if done.fault != nil {
		return r.skip(done.fault)
	}
	if tokens := r.tokenize(done.chunks); len(tokens) > 0 {
		return r.emit(Sentence{Tokens: tokens, Line: done.line})
	}
	return nil
}

func (r *reader) tokenize(chunks []string) []trees.Token {
	var tokens []trees.Token
	for _, word := range r.Tokenizer.Tokenize(strings.Join(chunks, " ")) {
		tokens = append(tokens, trees.Token{Word: word})
	}
	return tokens
}

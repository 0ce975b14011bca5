package input

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
)

// mostChunks bounds the memory that one sentence takes. No beam could parse more.
const (
	mostChunks = 250_000
	tooMany    = "this sentence is longer than the limit of 250,000 words"
)

// A draft is a sentence's text between spaces, before it becomes tokens.
type draft struct {
	chunks []string
	places []position
	excess excess
}

// An excess is the first thing that put a sentence past a limit.
type excess struct {
	position
	cause   string // empty if there is none
	dropped int    // chunks
}

func (e *excess) check(f field) {
	if f.tooLong && e.cause == "" {
		e.position, e.cause = f.position, limit.TooLong
	}
}

// add appends a field, unless it is blank. A full draft gives up its last
// chunk, since the sentence's end is found by the newest.
func (d *draft) add(f field) {
	if f.text = trim(f.text); f.text == "" {
		return
	}
	d.excess.check(f)
	if last := len(d.chunks) - 1; last == mostChunks-1 {
		d.chunks[last], d.excess = f.text, excess{d.places[0], tooMany, d.excess.dropped + 1}
		return
	}
	d.chunks, d.places = append(d.chunks, f.text), append(d.places, f.position)
}

// tokens returns each chunk as a word.
func (d *draft) tokens() []trees.Token {
	var tokens []trees.Token
	for _, chunk := range d.chunks {
		tokens = append(tokens, trees.Token{Word: trees.Unescape(chunk)})
	}
	return tokens
}

// admit marks a sentence that is past a limit as cut, or returns its fault if none may be.
func (r *reader) admit(s *Sentence, e excess) error {
	switch {
	case e.cause == "":
	case !r.CutLarge:
		return e.errorf("%s", e.cause)
	case e.dropped > 0:
		s.Cut = fmt.Errorf("%s, and has lost %s more", e.cause, prose.Number(e.dropped))
	default:
		s.Cut = fmt.Errorf("%s (line %d, column %d)", e.cause, e.line, e.column)
	}
	return nil
}

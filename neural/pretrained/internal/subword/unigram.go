package subword

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"
)

// unigram is XLM-R's model. Each piece has a log-probability, and the Viterbi
// algorithm finds the pieces with the highest sum.
type unigram struct {
	charsmap charsmap
	pieces   map[string]piece
	longest  int // piece, in bytes
	unknown  piece
}

type piece struct {
	id    int
	score float64
}

const spaceMark = "▁"

func newUnigram(f *file, table []byte, unknown int) (*unigram, error) {
	var entries [][2]json.RawMessage
	if err := json.Unmarshal(f.Model.Vocab, &entries); err != nil {
		return nil, err
	}
	u := &unigram{pieces: make(map[string]piece, len(entries))}
	lowest := 0.0
	for id, entry := range entries {
		var text string
		var score float64
		if err := json.Unmarshal(entry[0], &text); err != nil {
			return nil, err
		}
		if err := json.Unmarshal(entry[1], &score); err != nil {
			return nil, err
		}
		u.pieces[text] = piece{id, score}
		u.longest, lowest = max(u.longest, len(text)), min(lowest, score)
	}
	for _, token := range f.Added {
		delete(u.pieces, token.Content)
	}
	const unknownPenalty = 10
	u.unknown = piece{unknown, lowest - unknownPenalty}
	var err error
	u.charsmap, err = parseCharsmap(table)
	return u, err
}

func (u *unigram) cut(word string, afterSpace bool) []int {
	var ids []int
	text := strings.ReplaceAll(u.charsmap.normalize(word), spaceMark, " ")
	for i, part := range strings.Fields(text) {
		if afterSpace || i > 0 {
			part = spaceMark + part
		}
		ids = append(ids, u.viterbi(part)...)
	}
	return ids
}

func (u *unigram) viterbi(text string) []int {
	// best[end] is the best way to cut text[:end], by its last piece.
	type path struct {
		found     bool
		score     float64
		start, id int
	}
	best := make([]path, len(text)+1)
	offer := func(start, end int, p piece) {
		if score := best[start].score + p.score; !best[end].found || score > best[end].score {
			best[end] = path{true, score, start, p.id}
		}
	}
	for start := range text {
		for end := start + 1; end <= min(start+u.longest, len(text)); end++ {
			if p, ok := u.pieces[text[start:end]]; ok {
				offer(start, end, p)
			}
		}
		_, size := utf8.DecodeRuneInString(text[start:])
		offer(start, start+size, u.unknown)
	}
	var ids []int
	for end := len(text); end > 0; end = best[end].start {
		ids = append(ids, best[end].id)
	}
	slices.Reverse(ids)
	return slices.CompactFunc(ids, func(a, b int) bool { return a == u.unknown.id && b == a })
}

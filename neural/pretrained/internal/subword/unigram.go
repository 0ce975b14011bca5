package subword

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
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

// A charsmap is SentencePiece's table of replacements, which is close to NFKC.
type charsmap struct {
	trie         []byte // a double array of 32-bit nodes, whose leaves point into replacements
	replacements string // each ends in a zero byte
}

func parseCharsmap(table []byte) (charsmap, error) {
	if len(table) < 4 || int64(binary.LittleEndian.Uint32(table)) > int64(len(table)-4) {
		return charsmap{}, errors.New("its table of characters is cut off")
	}
	end := 4 + binary.LittleEndian.Uint32(table)
	return charsmap{table[4:end], string(table[end:])}, nil
}

// normalize follows the tokenizers library, which tries a short grapheme whole
// before it tries each character.
func (c charsmap) normalize(word string) string {
	var text strings.Builder
	for graphemes := uniseg.NewGraphemes(word); graphemes.Next(); {
		grapheme := graphemes.Str()
		if replacement, ok := c.lookUp(grapheme); ok && len(grapheme) < 6 {
			text.WriteString(replacement)
			continue
		}
		for _, r := range grapheme {
			replacement, _ := c.lookUp(string(r))
			text.WriteString(replacement)
		}
	}
	return text.String()
}

// lookUp returns the replacement of the shortest prefix of key that has one, or else key.
func (c charsmap) lookUp(key string) (string, bool) {
	at := c.node(0).offset()
	for _, b := range []byte(key) {
		at ^= uint32(b)
		n := c.node(at)
		if b == 0 || n.label() != uint32(b) {
			break
		}
		at ^= n.offset()
		if start := c.node(at).value(); n.hasLeaf() && start < len(c.replacements) {
			replacement, _, _ := strings.Cut(c.replacements[start:], "\x00")
			return replacement, true
		}
	}
	return key, false
}

// A node's children are at its own index ^ its offset ^ their labels.
type node uint32

func (c charsmap) node(index uint32) node {
	if int64(index) >= int64(len(c.trie)/4) {
		return 0
	}
	return node(binary.LittleEndian.Uint32(c.trie[4*index:]))
}

func (n node) label() uint32  { return uint32(n & (1<<31 | 0xff)) }
func (n node) hasLeaf() bool  { return n&(1<<8) != 0 }
func (n node) value() int     { return int(n &^ (1 << 31)) }
func (n node) offset() uint32 { return uint32(n>>10) << (n & (1 << 9) >> 6) }

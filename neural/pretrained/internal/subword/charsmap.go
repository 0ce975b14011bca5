package subword

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/rivo/uniseg"
)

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

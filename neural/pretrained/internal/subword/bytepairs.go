package subword

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// bytePairs is RoBERTa's model. It starts from a word's bytes, and joins
// neighbours in the order in which its training did.
type bytePairs struct {
	byteIDs [256]int
	merges  map[[2]int]merge
}

type merge struct{ rank, id int }

// No piece spans two runs. A run is a clitic, or letters, digits or other signs.
var runs = regexp.MustCompile(`'s|'t|'re|'ve|'m|'ll|'d| ?\pL+| ?\pN+| ?[^ \pL\pN]+`)

func newBytePairs(f *file, unknown int) (*bytePairs, error) {
	var ids map[string]int
	if err := json.Unmarshal(f.Model.Vocab, &ids); err != nil {
		return nil, err
	}
	pairs, err := readMerges(f.Model.Merges)
	if err != nil {
		return nil, err
	}
	b := &bytePairs{merges: make(map[[2]int]merge, len(pairs))}
	for i, spelling := range byteSpellings() {
		id, ok := ids[string(spelling)]
		if !ok {
			id = unknown
		}
		b.byteIDs[i] = id
	}
	for rank, pair := range pairs {
		left, hasLeft := ids[pair[0]]
		right, hasRight := ids[pair[1]]
		joined, hasJoined := ids[pair[0]+pair[1]]
		if !hasLeft || !hasRight || !hasJoined {
			return nil, fmt.Errorf("the merge %q is of pieces that the vocabulary lacks", pair)
		}
		b.merges[[2]int{left, right}] = merge{rank, joined}
	}
	return b, nil
}

// readMerges takes both forms of the list: ["a b"] and the newer [["a", "b"]].
func readMerges(list json.RawMessage) ([][2]string, error) {
	var pairs [][2]string
	var lines []string
	if json.Unmarshal(list, &lines) != nil {
		err := json.Unmarshal(list, &pairs)
		return pairs, err
	}
	for _, line := range lines {
		left, right, _ := strings.Cut(line, " ")
		pairs = append(pairs, [2]string{left, right})
	}
	return pairs, nil
}

// byteSpellings is how the vocabulary writes each byte: as itself if it is
// visible in Latin-1, or else as the next character from U+0100.
func byteSpellings() (spellings [256]rune) {
	next := rune(0x100)
	for r := range rune(256) {
		spellings[r] = r
		if r == ' ' || !unicode.IsPrint(r) {
			spellings[r] = next
			next++
		}
	}
	return spellings
}

func (b *bytePairs) cut(word string, afterSpace bool) []int {
	text := strings.Join(strings.Fields(word), " ")
	if afterSpace {
		text = " " + text
	}
	var ids []int
	for _, run := range runs.FindAllString(text, -1) {
		ids = append(ids, b.join(run)...)
	}
	return ids
}

func (b *bytePairs) join(run string) []int {
	ids := make([]int, len(run))
	for i := range ids {
		ids[i] = b.byteIDs[run[i]]
	}
	for {
		best, at := merge{}, -1
		for i := range len(ids) - 1 {
			if m, ok := b.merges[[2]int{ids[i], ids[i+1]}]; ok && (at < 0 || m.rank < best.rank) {
				best, at = m, i
			}
		}
		if at < 0 {
			return ids
		}
		ids = slices.Replace(ids, at, at+2, best.id)
	}
}

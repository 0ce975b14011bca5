package subword

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
)

const specials = `"added_tokens": [{"id": 0, "content": "<s>"}, {"id": 1, "content": "</s>"},
	{"id": 2, "content": "<mask>"}, {"id": 3, "content": "<unk>"}]`

// check cuts each word, as coming after a space if it starts with one.
func check(t *testing.T, fields string, cases map[string][]int) {
	t.Helper()
	tokenizer, err := Parse([]byte("{" + specials + "," + fields + "}"))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range cases {
		word, afterSpace := strings.CutPrefix(text, " ")
		if got := tokenizer.Cut(word, afterSpace); !slices.Equal(got, want) {
			t.Errorf("%q is cut as %v, want %v", text, got, want)
		}
	}
}

func TestWordPieceTakesTheLongestPiece(t *testing.T) {
	check(t, `"normalizer": {"type": "BertNormalizer", "lowercase": true, "handle_chinese_chars": true},
		"pre_tokenizer": {"type": "BertPreTokenizer"},
		"model": {"continuing_subword_prefix": "##", "max_input_chars_per_word": 6,
		"vocab": {"o": 4, "owl": 5, "##w": 6, "##s": 7, "$": 8, "東": 9}}`,
		map[string][]int{
			"Öwls": {5, 7}, "ow": {4, 6}, "o\u00adwl": {5}, "o$東o": {4, 8, 9, 4},
			"owlx": {3}, "owlsss": {5, 7, 7, 7}, "owlssss": {3}, "": {3},
		})
}

func TestBytePairsJoinInOrder(t *testing.T) {
	for _, merges := range []string{`["b c", "a b", "Ġ a", "a !"]`, `[["b", "c"], ["a", "b"], ["Ġ", "a"], ["a", "!"]]`} {
		check(t, `"pre_tokenizer": {"type": "ByteLevel"}, "model": {"merges": `+merges+`, "vocab":
			{"a": 4, "b": 5, "c": 6, "Ġ": 7, "bc": 8, "ab": 9, "Ġa": 10, "!": 11, "a!": 12, "Ã": 13, "Ń": 14}}`,
			map[string][]int{"abc": {4, 8}, " abc": {10, 8}, " ab": {7, 9}, "a!": {4, 11}, "í": {13, 14}})
	}
}

// replacingX is a table of characters that turns "X" into "ab".
func replacingX() string {
	var trie [256]uint32
	trie[0] = 1 << 10
	trie[1^'X'] = 2<<10 | 1<<8 | 'X'
	trie[1^'X'^2] = 1<<31 | 1
	table := binary.LittleEndian.AppendUint32(nil, uint32(4*len(trie)))
	for _, n := range trie {
		table = binary.LittleEndian.AppendUint32(table, n)
	}
	return base64.StdEncoding.EncodeToString(append(table, "\x00ab\x00"...))
}

func TestUnigramFindsTheLikeliestPieces(t *testing.T) {
	check(t, fmt.Sprintf(`"normalizer": {"type": "Precompiled", "precompiled_charsmap": %q},
		"pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, {"type": "Metaspace"}]},
		"model": {"vocab": [["<s>", 0], ["</s>", 0], ["<mask>", 0], ["<unk>", 0],
		["▁a", -1], ["a", -2], ["b", -2], ["ab", -3], ["c", -5], ["bc", -1]]}`, replacingX()),
		map[string][]int{"abc": {5, 9}, "ab": {7}, " ab": {4, 6}, "Xc": {5, 9}, "aüüb": {5, 3, 6}, "<s>": {3}}) //nolint:gocritic // the space is the test
}

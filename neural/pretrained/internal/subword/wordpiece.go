package subword

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// wordPiece is BERT's model. It takes the longest known piece, again and again:
// "hooting" is "ho", "##oting".
type wordPiece struct {
	ids          map[string]int
	unknown      int
	continuation string // marks a piece that does not start a word
	longestWord  int    // in characters; a longer one is unknown

	lowercase, stripAccents, splitChinese bool
}

func newWordPiece(f *file, normalizer step, unknown int) (*wordPiece, error) {
	w := &wordPiece{
		unknown: unknown, continuation: f.Model.Continuation, longestWord: f.Model.LongestWord,
		lowercase: normalizer.Lowercase, stripAccents: normalizer.Lowercase, splitChinese: normalizer.SplitChinese,
	}
	if normalizer.StripAccents != nil {
		w.stripAccents = *normalizer.StripAccents
	}
	return w, json.Unmarshal(f.Model.Vocab, &w.ids)
}

func (w *wordPiece) cut(word string, _ bool) []int {
	var ids []int
	for part := range strings.FieldsSeq(w.normalize(word)) {
		ids = append(ids, w.longestFirst(part)...)
	}
	return ids
}

// normalize drops control characters, and puts spaces round those that stand alone.
func (w *wordPiece) normalize(word string) string {
	if w.stripAccents {
		word = norm.NFD.String(word)
	}
	var text strings.Builder
	for _, r := range word {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			text.WriteByte(' ')
		case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
		case w.stripAccents && unicode.Is(unicode.Mn, r):
		case isPunctuation(r) || w.splitChinese && unicode.Is(chinese, r):
			text.WriteString(" " + string(r) + " ")
		case w.lowercase:
			text.WriteRune(unicode.ToLower(r))
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// chinese is the blocks of ideographs that BERT reads one by one.
var chinese = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x3400, Hi: 0x4dbf, Stride: 1}, {Lo: 0x4e00, Hi: 0x9fff, Stride: 1}, {Lo: 0xf900, Hi: 0xfaff, Stride: 1}},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2a6df, Stride: 1}, {Lo: 0x2a700, Hi: 0x2b81f, Stride: 1},
		{Lo: 0x2b920, Hi: 0x2ceaf, Stride: 1}, {Lo: 0x2f800, Hi: 0x2fa1f, Stride: 1},
	},
}

func (w *wordPiece) longestFirst(part string) []int {
	if utf8.RuneCountInString(part) > w.longestWord {
		return []int{w.unknown}
	}
	var ids []int
	for prefix := ""; part != ""; prefix = w.continuation {
		id, size := w.longestPiece(prefix, part)
		if size == 0 {
			return []int{w.unknown}
		}
		ids, part = append(ids, id), part[size:]
	}
	return ids
}

func (w *wordPiece) longestPiece(prefix, text string) (id, size int) {
	for size := len(text); size > 0; size-- {
		if id, ok := w.ids[prefix+text[:size]]; ok {
			return id, size
		}
	}
	return 0, 0
}

// Package vocab numbers the words, tags and tokens that a model knows.
package vocab

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
)

// Unknown is the id of everything that a Vocabulary does not hold.
const Unknown = 0

// A Vocabulary numbers strings from 1, most frequent first.
type Vocabulary struct {
	names []string
	ids   map[string]int32
}

// Counts says how often each string was seen.
type Counts map[string]int

// Vocabulary numbers the strings seen at least atLeast times, or only the
// commonest atMost of them if atMost is not 0.
func (c Counts) Vocabulary(atLeast, atMost int) *Vocabulary {
	names := slices.SortedFunc(maps.Keys(c), func(a, b string) int {
		return cmp.Or(cmp.Compare(c[b], c[a]), cmp.Compare(a, b))
	})
	names = slices.DeleteFunc(names, func(name string) bool { return c[name] < atLeast })
	if atMost > 0 {
		names = names[:min(atMost, len(names))]
	}
	return Of(names...)
}

// With returns v, followed by the new strings that c has at least atLeast times, up to atMost in all if that is not 0.
func (v *Vocabulary) With(c Counts, atLeast, atMost int) *Vocabulary {
	added := slices.DeleteFunc(c.Vocabulary(atLeast, 0).names, func(name string) bool { return v.ID(name) != Unknown })
	if atMost > 0 {
		added = added[:min(len(added), max(0, atMost-len(v.names)))]
	}
	return Of(append(append([]string{}, v.names...), added...)...) // never nil, which would be stored as no vocabulary
}

// Of numbers names in the order given.
func Of(names ...string) *Vocabulary {
	v := &Vocabulary{names: names, ids: make(map[string]int32, len(names))}
	for i, name := range names {
		v.ids[name] = int32(i + 1)
	}
	return v
}

// Size returns the number of ids, Unknown included.
func (v *Vocabulary) Size() int { return len(v.names) + 1 }

// ID returns the id of name, or Unknown.
func (v *Vocabulary) ID(name string) int32 { return v.ids[name] }

// Name is the inverse of ID.
func (v *Vocabulary) Name(id int32) string {
	if id <= Unknown || int(id) > len(v.names) {
		return "<unk>"
	}
	return v.names[id-1]
}

// MarshalJSON writes the names in order.
func (v *Vocabulary) MarshalJSON() ([]byte, error) { return json.Marshal(v.names) }

// UnmarshalJSON reads what MarshalJSON wrote.
func (v *Vocabulary) UnmarshalJSON(data []byte) error {
	var names []string
	err := json.Unmarshal(data, &names)
	*v = *Of(names...)
	return err
}

// Form returns the spelling under which a word is looked up.
func Form(word string) string { return strings.ToLower(tokenizer.Fold(word)) }

// Suffix returns the last three letters of a Form.
func Suffix(form string) string {
	start := len(form)
	for range 3 {
		_, size := utf8.DecodeLastRuneInString(form[:start])
		start -= size
	}
	return form[start:]
}

// Shape returns the first few runs of character classes in a word:
// Xx for "John", d.d for "3.14".
func Shape(word string) string {
	const longest = 4
	shape := make([]byte, 0, longest)
	for _, r := range word {
		class := byte('.')
		switch {
		case unicode.IsUpper(r):
			class = 'X'
		case unicode.IsLetter(r):
			class = 'x'
		case unicode.IsDigit(r):
			class = 'd'
		}
		if len(shape) < longest && (len(shape) == 0 || shape[len(shape)-1] != class) {
			shape = append(shape, class)
		}
	}
	return string(shape)
}

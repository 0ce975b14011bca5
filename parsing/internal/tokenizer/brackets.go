package tokenizer

import (
	"cmp"
	"slices"
)

// Treebanks write a square or curly bracket as itself, or by one of Penn's escapes.
var bracketSpellings = [...]struct{ plain, escaped, round string }{
	{"[", "-LSB-", "("}, {"]", "-RSB-", ")"}, {"{", "-LCB-", "("}, {"}", "-RCB-", ")"},
}

// Brackets says how a treebank writes square and curly brackets. The zero value leaves them as they are.
type Brackets struct {
	written, known map[string]string // by either spelling
}

// LearnBrackets goes by how many times a treebank has each word.
func LearnBrackets(uses func(word string) int) Brackets {
	b := Brackets{map[string]string{}, map[string]string{}}
	escapes := 0 // less the plain brackets
	for _, s := range bracketSpellings {
		escapes += uses(s.escaped) - uses(s.plain)
	}
	for _, s := range bracketSpellings {
		written := s.plain
		if cmp.Or(uses(s.escaped)-uses(s.plain), escapes) > 0 {
			written = s.escaped
		}
		for _, word := range []string{s.plain, s.escaped} {
			b.written[word] = written
			choices := []string{word, written, s.round}
			if at := slices.IndexFunc(choices, func(choice string) bool { return uses(choice) > 0 }); at > 0 {
				b.known[word] = choices[at]
			}
		}
	}
	return b
}

// Spell returns a word as the treebank would write it.
func (b Brackets) Spell(word string) string { return cmp.Or(b.written[word], word) }

// Known returns the word under which a model looks one up. A bracket that its
// treebank lacks is looked up in the other spelling, or else as a round one.
func (b Brackets) Known(word string) string { return cmp.Or(b.known[word], word) }

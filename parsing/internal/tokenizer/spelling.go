package tokenizer

import (
	"cmp"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
)

// variants lists each spelling with its plain form, longer spellings first.
var variants = strings.NewReplacer(
	"``", `"`, "''", `"`, "“", `"`, "”", `"`, "„", `"`, "‟", `"`, "«", `"`, "»", `"`,
	"`", "'", "‘", "'", "’", "'", "‚", "'", "‛", "'", "‹", "'", "›", "'", "´", "'", "ʼ", "'",
	"RSQUO", "'", // what some treebanks have left of HTML's &rsquo;
	"‐", "-", "‑", "-", "−", "-",
	"‒", "--", "–", "--", "—", "--", "―", "--",
	"…", "...",
)

// Fold gives one spelling to the variants of each quote, apostrophe, dash and
// ellipsis, so that a model knows “ and ’s if it has seen " and 's.
//
// Stored models hold folded words: changing Fold changes what they mean.
func Fold(word string) string {
	if isPlain(word) {
		return word
	}
	word = variants.Replace(word)
	switch {
	case len(word) > 2 && strings.Trim(word, "-") == "":
		return "--"
	case len(word) > 1 && strings.Trim(word, ".") == "":
		return "..."
	}
	return word
}

// isPlain reports whether word is sure to hold no variant, as most words are.
func isPlain(word string) bool {
	for i := range len(word) {
		if c := word[i]; c >= 0x80 || c == '`' || c == '\'' || c == '-' || c == '.' || c == 'Q' {
			return false
		}
	}
	return true
}

// Treebanks write a square or curly bracket as itself, or by one of Penn's escapes.
var bracketSpellings = [...]struct{ plain, escaped, round string }{
	{"[", "-LSB-", "("}, {"]", "-RSB-", ")"}, {"{", "-LCB-", "("}, {"}", "-RCB-", ")"},
}

// Brackets says how a treebank writes square and curly brackets. The zero value leaves them as they are.
type Brackets struct {
	written, known, likest map[string]string // by either spelling
}

// LearnBrackets goes by how many times a treebank has each word.
func LearnBrackets(uses func(word string) int) Brackets {
	b := Brackets{map[string]string{}, map[string]string{}, map[string]string{}}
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
			switch b.written[word] = written; {
			case uses(word) > 0:
			case uses(written) > 0:
				b.known[word], b.likest[word] = written, written
			case uses(s.round) > 0:
				b.likest[word] = s.round
			}
		}
	}
	return b
}

// spell returns a word as the treebank would write it.
func (b Brackets) spell(word string) string { return cmp.Or(b.written[word], word) }

// Known returns a word in the spelling that the treebank has, if it has only the other.
func (b Brackets) Known(word string) string { return cmp.Or(b.known[word], word) }

// ToTag returns words as a tagger should see them: as Known gives them, and with
// a round bracket for one that the treebank lacks, so that it gets a bracket's tag.
func (b Brackets) ToTag(words []string) []string {
	return lists.Map(words, func(word string) string { return cmp.Or(b.likest[word], word) })
}

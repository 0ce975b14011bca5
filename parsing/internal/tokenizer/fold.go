package tokenizer

import "strings"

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

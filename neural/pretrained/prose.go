package pretrained

import (
	"regexp"
	"strings"
)

// A proseWord is a word as running text has it.
type proseWord struct {
	text       string
	afterSpace bool
}

var (
	plainSpelling = strings.NewReplacer(
		"``", `"`, "''", `"`, "“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "`", "'", "‘", "'", "’", "'",
		"-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}")
	leansLeft  = regexp.MustCompile(`(?i)^([.,;:?!%)\]}…]+|'(s|m|d|t|re|ve|ll)|n't)$`)
	leansRight = regexp.MustCompile(`^[(\[{$£#]$`)
)

// asProse undoes a treebank's spelling and spacing, since the encoders learnt from running text:
//
//	`` I do n't know , '' she said .   →   "I don't know," she said.
//
// Trained models depend on these rules: changing them changes the vectors.
func asProse(words []string) []proseWord {
	prose := make([]proseWord, len(words))
	inQuotes := map[string]bool{}
	joinNext := false
	for i, word := range words {
		text := plainSpelling.Replace(word)
		left, right := leansLeft.MatchString(text), leansRight.MatchString(text)
		if text == `"` || text == "'" {
			left = inQuotes[text] || i > 0 && closesUnopened(text, prose[i-1].text, i == len(words)-1)
			left = left && word != "`" && word != "``" // these can only open
			right = !left
			inQuotes[text] = right
		}
		if i > 0 && strings.EqualFold(text, "n't") && prose[i-1].text != Mask {
			prose[i-1].text += text[:1] // the encoders know "don" and "'t"
			text = text[1:]
		}
		prose[i] = proseWord{text, i == 0 || !left && !joinNext}
		joinNext = right
	}
	return prose
}

// closesUnopened reports whether a quote ends what began in an earlier sentence, or is a plural's apostrophe.
func closesUnopened(quote, before string, isLast bool) bool {
	return isLast || before == "." || before == "?" || before == "!" || quote == "'" && strings.HasSuffix(before, "s")
}

package tokenizer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// initials matches U.S, e.g and Ph.D, less their last stop.
	initials = regexp.MustCompile(`^\pL{1,2}(?:\.-?\pL)+$`)
	// contraction matches a capitalised word with no vowel, such as Rt or Bldg.
	contraction = regexp.MustCompile(`^[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,4}$`)
	// number matches the start of 4, #4, S4 and B-12.
	number = regexp.MustCompile(`^(?:#|\p{Lu}-?)?\p{Nd}`)
	// partName matches what else may number a part of a text: (4), [3], IV and B.
	partName = regexp.MustCompile(`^(?:[(\[]\p{Nd}|(?:[IVXL]{2,}|\p{Lu})[.,:;)]*$)`)
	// footnotes matches what may follow a full stop with no space: [3][12].
	footnotes = regexp.MustCompile(`(?:\[\d+\])+$`)
)

// A place is where in its sentence a word with a full stop stands.
type place struct {
	before    []string // the chunks of the sentence so far
	lowerCase bool     // the sentence began in lower case, so the next may too
	next      string   // the chunk after it, or nothing at the end
}

// keepsStop reports whether the full stop after a word is part of the word.
func (c Conventions) keepsStop(word string, at place) bool {
	word = word[strings.LastIndexAny(word, "/-")+1:] // ex-Gov.
	lower, length := strings.ToLower(word), utf8.RuneCountInString(word)
	switch {
	case c.lists(c.Abbreviations, englishAbbreviations, lower) || initials.MatchString(word):
		return true
	case at.next == "":
		return false
	case at.numbersAnItem(word) || c.namesAPart(word, at):
		return true
	case isDigits(word):
		return length <= 2 && (c.Ordinals || at.goesOn())
	case !isLetters(word):
		return false
	case length == 1:
		return true
	case number.MatchString(at.next) && (c.lists(c.BeforeNumbers, englishBeforeNumbers, lower) || contraction.MatchString(word)):
		return true
	}
	// An abbreviation that nobody listed is short, and the sentence goes on.
	const longest = 5
	return length <= longest && (at.goesOn() || strings.ContainsAny(at.next[:1], ",;:"))
}

// namesAPart reports whether a word begins a reference such as "Vol. II" or "Eq. (4)". "No. I won't" is none.
func (c Conventions) namesAPart(word string, at place) bool {
	return word != "No" && unicode.IsUpper(firstRune(word)) && partName.MatchString(at.next) &&
		c.lists(c.BeforeNumbers, englishBeforeNumbers, strings.ToLower(word))
}

// lists reports whether a word is in a learnt list or, for English, in the one that
// comes with the program, which may have grown since the model was trained.
func (c Conventions) lists(learnt, english []string, word string) bool {
	return slices.Contains(learnt, word) || c.SplitClitics && slices.Contains(english, word)
}

// goesOn reports whether the next word's lower case shows that no sentence starts there.
func (at place) goesOn() bool {
	return !at.lowerCase && isLetters(strings.TrimRight(at.next, ".,")) && startsLower(at.next) && at.next == strings.ToLower(at.next)
}

// EndsSentence reports whether a sentence ends after the given chunks, which
// are its text so far, split at spaces. It looks ahead only to the next chunk,
// so text can be split as it streams in. If next is empty, since it has yet to
// arrive, the answer is true only where there is little doubt.
func (c Conventions) EndsSentence(chunks []string, next string) bool {
	if closes(chunks, next) {
		return false
	}
	// In tokenized text, closing quotes and brackets are chunks of their own.
	const maxClosers = 4
	last, body := len(chunks), ""
	for body == "" {
		if last--; last < max(0, len(chunks)-1-maxClosers) {
			return false
		}
		body = chunks[last]
		if strings.HasSuffix(body, "]") {
			body = footnotes.ReplaceAllString(body, "")
		}
		body = strings.TrimRight(body, closers)
	}
	stem := strings.TrimRight(body, ".?!…。？！")
	mark := body[len(stem):]
	at := place{before: chunks[:last], lowerCase: startsLower(chunks[0]), next: next}
	switch {
	case mark == "" || strings.ContainsRune(",;:.", firstRune(next)):
		return false
	case Fold(mark) == "..." || body == "." && last > 0 && chunks[last-1] == ".":
		return c.isStarter(next)
	case mark == ".":
		return c.stopEnds(stem, at)
	case body != chunks[len(chunks)-1]: // "Why?" she asked.
		return next != "" && !startsLower(next)
	}
	return at.lowerCase || !startsLower(next)
}

// stopEnds reports whether the full stop after stem ends a sentence.
func (c Conventions) stopEnds(stem string, at place) bool {
	pieces := piecesOf(stem)
	if len(pieces) == 0 || pieces[len(pieces)-1].whole {
		return true
	}
	word := pieces[len(pieces)-1].text
	if at.next == "" {
		at.next = "1" // before which the most words are abbreviations
		return !c.keepsStop(word, at)
	}
	if !c.keepsStop(word, at) {
		return true
	}
	leadsIn := at.numbersAnItem(word) || c.namesAPart(word, at) || slices.Contains(leadIns, strings.ToLower(word))
	return len(at.before) > 0 && !leadsIn && c.isStarter(at.next)
}

// isStarter reports whether a chunk's capital shows that it starts a sentence.
func (c Conventions) isStarter(chunk string) bool {
	word := strings.TrimRight(strings.TrimLeft(chunk, openers), ",")
	if at := cliticAt(word); at > 0 {
		word = word[:at]
	}
	return unicode.IsUpper(firstRune(word)) && slices.Contains(c.Starters, strings.ToLower(word))
}

// closes reports whether next only closes a quotation or a bracket.
func closes(chunks []string, next string) bool {
	if next != `"` {
		return next == "-RRB-" || next != "" && strings.Trim(next, ")]}'”’»›") == ""
	}
	const lookBack = 200
	quotes := 0
	for _, chunk := range chunks[max(0, len(chunks)-lookBack):] {
		quotes += strings.Count(chunk, `"`)
	}
	return quotes%2 == 1
}

// heading matches the number of an item or a section: 12, 2.1, b or iv.
var heading = regexp.MustCompile(`^(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})$`)

// numbersAnItem reports whether a word with a full stop numbers an item of a list. It does if it
// begins the sentence, if it is the first item after a colon, or if the item before it has been seen.
func (at place) numbersAnItem(word string) bool {
	const lookBack = 200
	switch {
	case !heading.MatchString(word):
		return false
	case len(at.before) == 0:
		return true
	}
	last := at.before[len(at.before)-1]
	if slices.Contains([]string{"1", "a", "A", "i"}, word) {
		return strings.HasSuffix(last, ":")
	}
	recent := at.before[max(0, len(at.before)-lookBack):]
	for i, chunk := range slices.Backward(recent) {
		if earlier, ok := strings.CutSuffix(chunk, "."); ok && follows(word, earlier) {
			// A sentence that is one item may well end in the next number: 1. Count to 2.
			return i > 0 || strings.ContainsAny(last[len(last)-1:], ",;") || last == "and" || last == "or"
		}
	}
	return false
}

var romanNumerals = strings.Fields("i ii iii iv v vi vii viii ix x xi xii")

// follows reports whether one item's number comes just after another's.
func follows(number, earlier string) bool {
	if n, err := strconv.Atoi(number); err == nil {
		return earlier == strconv.Itoa(n-1)
	}
	if at := slices.Index(romanNumerals, strings.ToLower(number)); at > 0 && strings.EqualFold(earlier, romanNumerals[at-1]) {
		return true
	}
	return len(number) == 1 && len(earlier) == 1 && number[0] == earlier[0]+1
}

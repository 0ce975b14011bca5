package tokenizer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const noteNumbers = `[1-9]\d{0,2}(?:[,–-][1-9]\d{0,2})*`

var (
	// initials matches U.S, e.g and Ph.D, less their last stop.
	initials = regexp.MustCompile(`^\pL{1,2}(?:\.-?\pL)+$`)
	// contraction matches a capitalised word with no vowel, such as Rt or Bldg.
	contraction = regexp.MustCompile(`^[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,4}$`)
	// number matches the start of 4, #4, S4 and B-12.
	number = regexp.MustCompile(`^(?:#|\p{Lu}-?)?\p{Nd}`)
	// partName matches what else may number a part of a text: (4), [3], IV and B.
	partName = regexp.MustCompile(`^(?:[(\[]\p{Nd}|(?:[IVXL]{2,}|\p{Lu})[.,:;)]*$)`)
	// verse matches the start of a chapter and verse, or a volume and page: 4:8.
	verse = regexp.MustCompile(`^\d{1,4}:\d`)
	// footnote matches the call of a note after a sentence's last mark: 4, 5,6, ⁴, [3][12], [^a] or †.
	footnote = regexp.MustCompile(`[.?!…][)\]"'”’»]*(` + noteNumbers + `|\^\{?` + noteNumbers + `\}?|\(` + noteNumbers + `\)` +
		`|(?:\[\^?(?:` + noteNumbers + `|[a-z]{1,2})\][,–-]?)+|[⁰¹²³⁴-⁹†‡][⁰¹²³⁴-⁹†‡,˒⁻–-]*)$`)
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
	case length == 1 || c.citesAWork(word, at.next):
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

// citesAWork reports whether a word is a short title before a place in that work: "Ps. 23", "Matt. 5:3".
func (c Conventions) citesAWork(word, next string) bool {
	const longest = 5
	return unicode.IsUpper(firstRune(word)) && unicode.IsDigit(firstRune(next)) &&
		(len(word) <= longest && verse.MatchString(next) || c.lists(nil, citedWorks, strings.ToLower(word)))
}

// cutFootnote parts a chunk from the call of a note that follows its final mark. The note is empty if there is none.
func (c Conventions) cutFootnote(chunk, next string) (body, note string) {
	if !strings.ContainsAny(chunk, ".?!…") || strings.HasSuffix(chunk, ".") {
		return chunk, ""
	}
	match := footnote.FindStringSubmatchIndex(chunk)
	if match == nil {
		return chunk, ""
	}
	body, note = chunk[:match[2]], chunk[match[2]:]
	bare := isDigit(firstRune(note)) && match[2] == match[0]+1 // so it may be the end of 3.5 or Fig.2
	if bare && !c.endsBeforeNumber(body, next) || isDigit(firstRune(note)) && strings.Contains(body, "://") {
		return chunk, ""
	}
	return body, note
}

// endsBeforeNumber reports whether a sentence ends with body, though a number follows with no space.
func (c Conventions) endsBeforeNumber(body, next string) bool {
	pieces := piecesOf(body[:len(body)-1])
	if len(pieces) == 0 || startsLower(next) || strings.Contains(body, "www.") {
		return false
	}
	word := pieces[len(pieces)-1].text
	if !isWord(word) {
		return strings.ContainsAny(word, ")]\"'”’»%") && len(pieces) > 1
	}
	word = word[strings.LastIndexAny(word, "/-")+1:]
	lower, length := strings.ToLower(word), utf8.RuneCountInString(word)
	shortName := unicode.IsUpper(firstRune(word)) && length <= 3 && word != strings.ToUpper(word)
	switch {
	case !strings.HasSuffix(body, "."):
		return !isDigits(word)
	case slices.Contains(englishBeforeNumbers, lower) || slices.Contains(c.BeforeNumbers, lower) || contraction.MatchString(word):
		return lower == word && length > 2 && c.StartsSentence(next) // the state of the art.4 The
	case initials.MatchString(word) || shortName || c.lists(c.Abbreviations, englishAbbreviations, lower) || c.citesAWork(word, "1"):
		return c.StartsSentence(next)
	}
	return length > 1 && isLetters(strings.ReplaceAll(Fold(word), "'", ""))
}

// lists reports whether a word is in a learnt list or, for English, in the program's own.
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
	last, whole, body := len(chunks), "", ""
	for body == "" {
		if last--; last < max(0, len(chunks)-1-maxClosers) {
			return false
		}
		whole, _ = c.cutFootnote(chunks[last], next)
		body = strings.TrimRight(whole, closers)
	}
	stem := strings.TrimRight(body, ".?!…。？！")
	mark := body[len(stem):]
	at := place{before: chunks[:last], lowerCase: startsLower(chunks[0]), next: next}
	switch {
	case mark == "" || strings.ContainsRune(",;:.", firstRune(next)):
		return false
	case Fold(mark) == "..." || body == "." && last > 0 && chunks[last-1] == ".":
		return c.StartsSentence(next)
	case mark == ".":
		return !at.bracketsAnItem(stem) && c.stopEnds(stem, at)
	case body != whole || last < len(chunks)-1: // "Why?" she asked.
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
	return len(at.before) > 0 && !leadsIn && c.StartsSentence(at.next)
}

// StartsSentence reports whether a chunk's capital shows that it starts a sentence.
func (c Conventions) StartsSentence(chunk string) bool {
	word := strings.TrimRight(strings.TrimLeft(chunk, openers), ",")
	if at := cliticAt(word); at > 0 {
		word = word[:at]
	}
	return unicode.IsUpper(firstRune(word)) && c.lists(c.Starters, englishStarters, strings.ToLower(word))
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
		if earlier, ok := strings.CutSuffix(chunk, "."); ok && follows(word, strings.Trim(earlier, "()[]")) {
			// A sentence that is one item may well end in the next number: 1. Count to 2.
			return i > 0 || strings.ContainsAny(last[len(last)-1:], ",;") || last == "and" || last == "or"
		}
	}
	return false
}

// bracketsAnItem reports whether a stem such as "(a)" or "2)" numbers an item, so that its full stop ends nothing.
func (at place) bracketsAnItem(stem string) bool {
	inner := strings.TrimLeft(strings.TrimRight(stem, ")]"), "([")
	if inner == stem || !heading.MatchString(inner) {
		return false
	}
	if at.next == "" { // it has yet to come
		return true
	}
	return at.numbersAnItem(inner) || isLetters(strings.TrimRight(at.next, ".,")) && at.next == strings.ToLower(at.next)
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

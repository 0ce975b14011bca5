// Package tokenizer cuts running text into sentences, and sentences into words,
// the way that a model's own treebank does.
package tokenizer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
)

// run is letters and digits, with the marks that numbers hold: 1,000, 9:30, 7 3/8.
const run = `(?:\d+(?:(?:[,:/]|\x{A0})\d+)+|[\pL\pN\pM_\x{200C}\x{200D}])+`

var (
	// unbreakable matches what stays whole, whatever marks it holds.
	unbreakable = regexp.MustCompile(strings.Join([]string{
		`(?:(?:https?|ftp)://|www\.)[^<>"“”]*[\pL\pN/#=]`, // web address
		`\w[\w.+-]*@\w[\w-]*(?:\.[\w-]+)+`,                // e-mail address
		`-[LR][RSC]B-`,                                    // escaped bracket
		`\x1b\[[\d;]*[A-Za-z]`,                            // terminal colour code
		`^[:;]-?[()DP]$`,                                  // emoticon
	}, "|"))

	// anyPiece matches a word, with its inner marks, or one piece of punctuation.
	anyPiece = regexp.MustCompile(strings.Join([]string{
		`[A-Z]{1,3}\$|C\+\+|[CF]#`,
		`^(?:[-−+]\.?|\.)\d+(?:[.,]\d+)*`, // -5, .5
		`(?:^[#@]\pL)?` + run + `(?:[.&/` + apostrophes + `\` + hyphens + `]` + run + `)*`,
		`\.{2,}|[?!]+|-+|\*+|=+|#+|\$+|''|` + "``",
		`.(?:[\pM\x{1F3FB}-\x{1F3FF}\x{1F1E6}-\x{1F1FF}\x{E0020}-\x{E007F}]|\x{200D}.)*`, // an emoji may be several runes
	}, "|"))

	// code matches telephone numbers and dates, whose hyphens join no words.
	code   = regexp.MustCompile(`^(?:\d{3}-\d{4}|\d+(?:-\d+){2,})$`)
	decade = regexp.MustCompile(`^'\d\ds?$`)
)

// Tokenize cuts one sentence into words. Quotes, apostrophes and brackets are respelled
// as the treebank spells them. Text that is already cut up is left as it is.
func (c Conventions) Tokenize(sentence string) []string {
	chunks := chunksOf(sentence)
	last := len(chunks) - 1 // of those with a word: its full stop ends the sentence
	for last > 0 && !strings.ContainsFunc(strings.TrimRight(chunks[last], closers), func(r rune) bool { return r == '.' || isAlphanumeric(r) }) {
		last--
	}
	var words []string
	quoted := false
	for i, chunk := range chunks {
		if isLetters(chunk) {
			words = c.appendWord(words, chunk)
			continue
		}
		place := place{before: chunks[:i], lowerCase: startsLower(chunks[0])}
		if i < last {
			place.next = chunks[i+1]
		}
		body, note := c.cutFootnote(chunk, place.next)
		if note != "" {
			place.next = ""
		}
		pieces := c.rejoin(piecesOf(body), place)
		c.respellQuotes(pieces, &quoted)
		if note != "" {
			pieces = append(pieces, piecesOf(note)...)
		}
		for _, p := range pieces {
			if p.whole {
				words = append(words, c.Brackets.spell(p.text))
			} else {
				words = c.appendWord(words, p.text)
			}
		}
	}
	return words
}

var zeroWidthSpaces = strings.NewReplacer("\u200b", " ", "\ufeff", " ")

// chunksOf splits text at spaces, but for a no-break space between digits.
func chunksOf(text string) []string {
	runes := []rune(textfile.Visible(zeroWidthSpaces.Replace(text)))
	for i, r := range runes {
		inNumber := r == '\u00a0' && i > 0 && i+1 < len(runes) && isDigit(runes[i-1]) && isDigit(runes[i+1])
		if !inNumber && unicode.IsSpace(r) {
			runes[i] = ' '
		}
	}
	return strings.FieldsFunc(string(runes), func(r rune) bool { return r == ' ' })
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// A piece is a word or a mark of a chunk. Unless it is whole, it may yet be split at
// slashes, hyphens and clitics.
type piece struct {
	text  string
	whole bool
}

func piecesOf(chunk string) []piece {
	var pieces []piece
	done := 0
	for _, span := range append(unbreakable.FindAllStringIndex(chunk, -1), []int{len(chunk), len(chunk)}) {
		for _, text := range anyPiece.FindAllString(chunk[done:span[0]], -1) {
			pieces = append(pieces, piece{text, !isWord(text)})
		}
		if done = span[1]; span[0] < done {
			done += closersOf(chunk[span[0]:done], chunk[done:])
			pieces = append(pieces, piece{trees.Unescape(chunk[span[0]:done]), true})
		}
	}
	return pieces
}

// closersOf returns how many of the bytes after a web address close brackets that it has opened, as in /wiki/Owl_(bird).
func closersOf(address, after string) int {
	if !strings.Contains(address, ".") {
		return 0
	}
	open := func(pair string) int { return strings.Count(address, pair[:1]) - strings.Count(address, pair[1:]) }
	unclosed := map[byte]int{')': open("()"), ']': open("[]"), '}': open("{}")}
	size := 0
	for size < len(after) && unclosed[after[size]] > 0 {
		unclosed[after[size]]--
		size++
	}
	return size
}

// rejoin gives words back the marks that belong to them.
func (c Conventions) rejoin(pieces []piece, at place) []piece {
	text := func(i int) string {
		if i < len(pieces) {
			return pieces[i].text
		}
		return ""
	}
	var joined []piece
	for i := 0; i < len(pieces); i++ {
		p, next, after := pieces[i], text(i+1), text(i+2)
		here := at
		if after == "," || after == ";" || after == ":" {
			here.next = after
		}
		switch {
		case !p.whole && next == "." && c.keepsStop(p.text, here):
		case !p.whole && next == "-" && !c.SplitHyphens && !isWord(after): // Ein- und Ausgang
		case !p.whole && c.elides(p.text+next): // l'«arbre», or text that is cut already
		case c.SplitClitics && Fold(p.text) == "'" && Fold(after) != "'" && startsWithApostrophe(plain(p.text+next)):
			p.whole = false
		default:
			joined = append(joined, p)
			continue
		}
		joined = append(joined, piece{p.text + next, p.whole})
		i++
	}
	return joined
}

func startsWithApostrophe(word string) bool {
	return slices.Contains(clitics, word) || slices.Contains(clipped, word) || decade.MatchString(word)
}

// respellQuotes writes a chunk's quotes as the treebank does. One that touches
// a word faces it; one that stands alone goes by its looks, or else by whether
// a double quote is open.
func (c Conventions) respellQuotes(pieces []piece, quoted *bool) {
	lastWord := -1
	for i, p := range pieces {
		if isWord(p.text) {
			lastWord = i
		}
	}
	for i, p := range pieces {
		kind := Fold(p.text)
		if kind != `"` && kind != "'" {
			continue
		}
		opens := i < lastWord && (i == 0 || !isWord(pieces[i-1].text))
		if lastWord < 0 && i == 0 {
			opens = strings.ContainsAny(p.text, "`“‘„‚«‹") || p.text == `"` && !*quoted
		}
		quotes := c.SingleQuotes
		if kind == `"` {
			quotes, *quoted = c.DoubleQuotes, opens
		}
		if opens {
			pieces[i].text = cmp.Or(quotes.Open, p.text)
		} else {
			pieces[i].text = cmp.Or(quotes.Close, p.text)
		}
	}
}

// appendWord appends a word, split at slashes, hyphens, elisions and clitics.
func (c Conventions) appendWord(words []string, word string) []string {
	if c.Apostrophe != "" && strings.ContainsAny(word, apostrophes) {
		for _, mark := range apostrophes {
			word = strings.ReplaceAll(word, string(mark), c.Apostrophe)
		}
	}
	for at := c.elisionEnd(word); at > 0; at = c.elisionEnd(word) {
		words, word = append(words, word[:at]), word[at:]
	}
	parts := []string{word}
	if c.SplitClitics {
		parts = splitClitics(word)
	}
	return append(append(words, c.splitCompound(parts[0])...), parts[1:]...)
}

func (c Conventions) splitCompound(word string) []string {
	if !strings.ContainsAny(word, "/"+hyphens) || code.MatchString(word) || slices.Contains(c.JoinedWords, plain(word)) {
		return []string{word}
	}
	var parts []string
	start, segment := 0, 0 // of the word being built, and of its last part
	for i, r := range word {
		end := i + len(string(r))
		var split bool
		switch {
		case i == 0 || end == len(word):
			continue
		case r == '/':
			split = c.SplitSlashes && (!isDigit(rune(word[i-1])) || !isDigit(rune(word[end])))
		case strings.ContainsRune(hyphens, r):
			split = c.SplitHyphens && !slices.Contains(c.JoinedPrefixes, plain(word[segment:i]))
		default:
			continue
		}
		if segment = end; split {
			parts, start = append(parts, word[start:i], word[i:end]), end
		}
	}
	return append(parts, word[start:])
}

const (
	apostrophes = "'’‘´`ʼ"
	hyphens     = "-‐‑"
	openers     = "([{\"'`“‘„‚«‹»¿¡*_"
	closers     = ")]}\"'”’“»›«*_"
)

// plain is the form in which words are listed.
func plain(word string) string { return strings.ToLower(Fold(word)) }

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func isLetters(s string) bool { return s != "" && strings.TrimLeftFunc(s, unicode.IsLetter) == "" }
func isDigits(s string) bool  { return s != "" && strings.TrimLeftFunc(s, unicode.IsDigit) == "" }

// isWord tells words and numbers from punctuation.
func isWord(s string) bool { return isAlphanumeric(firstRune(s)) }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// startsLower reports whether s, less its opening quotes, is in lower case.
func startsLower(s string) bool { return unicode.IsLower(firstRune(strings.TrimLeft(s, openers))) }

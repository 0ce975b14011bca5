package tokenizer

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/trees"
)

// Conventions are a treebank's choices of where words begin and end. Words in
// the lists are in lower case, and abbreviations lack their last full stop.
type Conventions struct {
	SplitClitics bool `json:"split_clitics"` // is n't, Lee 's, gon na
	SplitSlashes bool `json:"split_slashes"` // and / or
	SplitHyphens bool `json:"split_hyphens"` // well - known
	Ordinals     bool `json:"ordinals"`      // am 3. Mai

	JoinedPrefixes []string `json:"joined_prefixes,omitempty"` // that keep their hyphen: anti
	JoinedWords    []string `json:"joined_words,omitempty"`    // that keep theirs: know-how

	Elisions     []string `json:"elisions,omitempty"`      // split from the next word: l'
	UnsplitWords []string `json:"unsplit_words,omitempty"` // that only seem to begin with one: d'abord

	// Brackets is not stored, since a model's lexicon shows it.
	Brackets Brackets `json:"-"`

	// How quotes and apostrophes are written. If empty, they stay as typed.
	DoubleQuotes Quotes `json:"double_quotes,omitzero"`
	SingleQuotes Quotes `json:"single_quotes,omitzero"`
	Apostrophe   string `json:"apostrophe,omitempty"`

	Abbreviations []string `json:"abbreviations,omitempty"`
	BeforeNumbers []string `json:"before_numbers,omitempty"` // abbreviations only there: No. 5
	Starters      []string `json:"starters,omitempty"`       // capitalised only to start a sentence
}

// Quotes are the marks that open and close a quotation.
type Quotes struct {
	Open  string `json:"open"`
	Close string `json:"close"`
}

// Learn returns the conventions that most of a treebank follows. If it splits
// English clitics, English's usual abbreviations and prefixes fill its gaps.
func Learn(sentences [][]trees.Token) Conventions {
	s := newSurvey()
	for _, sentence := range sentences {
		s.add(sentence)
	}
	// A habit that shows in fewer than one in so many cases is a slip, or a foreign name.
	const sentencesPerClitic, numbersPerOrdinal = 250, 50
	c := Conventions{
		SplitClitics:  s.clitics.split > max(s.clitics.joined, len(sentences)/sentencesPerClitic),
		SplitSlashes:  s.slashes.split > s.slashes.joined,
		SplitHyphens:  s.hyphens.split > s.hyphens.joined,
		Ordinals:      s.ordinals*numbersPerOrdinal > s.numbers,
		DoubleQuotes:  commonestQuotes(s.quotes[`"`]),
		SingleQuotes:  commonestQuotes(s.quotes["'"]),
		Abbreviations: s.dotted.keep(func(word string, n int) bool { return n > 1 && n > s.words[word] }),
		Starters:      s.first.keep(func(word string, n int) bool { return n*1000 >= len(sentences) && n > 5*s.capitalised[word]+1 }),
	}
	if len(s.apostrophes) > 0 {
		c.Apostrophe = s.apostrophes.commonest()
	}
	c.BeforeNumbers = s.numbered.keep(func(word string, n int) bool { return n > 1 && !slices.Contains(c.Abbreviations, word) })
	if c.SplitHyphens {
		c.JoinedPrefixes, c.JoinedWords = s.joined()
	}
	if !c.SplitClitics {
		c.Elisions, c.UnsplitWords = s.elisions(len(sentences) / sentencesPerClitic)
	} else {
		english := English()
		c.Abbreviations = union(c.Abbreviations, english.Abbreviations)
		c.BeforeNumbers = union(c.BeforeNumbers, english.BeforeNumbers)
		c.Starters = union(c.Starters, english.Starters)
		if c.SplitHyphens {
			c.JoinedPrefixes = union(c.JoinedPrefixes, slices.DeleteFunc(english.JoinedPrefixes, func(p string) bool { return s.splitPrefixes[p] > 0 }))
		}
	}
	return c
}

// A survey counts what a treebank does wherever it has a choice.
type survey struct {
	clitics, slashes, hyphens struct{ split, joined int }
	numbers, ordinals         int

	words, dotted, numbered   counter // with no full stop; with one; with one and then a number
	first, capitalised        counter // with a capital: first in a sentence; later
	hyphenated, splitPrefixes counter
	splitPairs, apostrophes   counter
	elided, elidedPairs       counter            // l' as a word; with the word after it
	withApostrophe            counter            // words that have one inside
	quotes                    map[string]counter // pairs as written, by their folded form
}

func newSurvey() *survey {
	s := &survey{quotes: map[string]counter{`"`: {}, "'": {}}}
	for _, c := range []*counter{
		&s.words, &s.dotted, &s.numbered, &s.first, &s.capitalised,
		&s.hyphenated, &s.splitPrefixes, &s.splitPairs, &s.apostrophes,
		&s.elided, &s.elidedPairs, &s.withApostrophe,
	} {
		*c = counter{}
	}
	return s
}

func (s *survey) add(sentence []trees.Token) {
	words := make([]string, len(sentence)+2) // with an empty word at each end
	quotes := map[string][]string{}
	started := false
	for i, token := range sentence {
		word := strings.ToLower(Fold(token.Word))
		words[i+1] = word
		switch {
		case s.quotes[word] != nil:
			quotes[word] = append(quotes[word], token.Word)
		case strings.Contains(word, "'"):
			s.apostrophes["'"] += strings.Count(token.Word, "'")
			s.apostrophes["’"] += strings.Count(token.Word, "’")
		case unicode.IsUpper(firstRune(token.Word)) && started:
			s.capitalised[word]++
		case unicode.IsUpper(firstRune(token.Word)) && isLetters(word):
			s.first[word]++
		}
		started = started || isWord(word)
	}
	for kind, marks := range quotes {
		if len(marks) == 2 {
			s.quotes[kind][marks[0]+" "+marks[1]]++
		}
	}
	for i := range sentence {
		s.addWord(words[i], words[i+1], words[i+2])
		s.addElision(words[i+1], words[i+2])
	}
}

func (s *survey) addWord(before, word, after string) {
	stem, dotted := strings.CutSuffix(word, ".")
	between := isLetters(before) && isLetters(after)
	switch {
	case isDigits(stem) && isWord(before) && after != "":
		s.numbers++
		if dotted {
			s.ordinals++
		}
	case isLetters(word):
		s.words[word]++
	case dotted && len(stem) > 1 && isLetters(stem) && after != "":
		s.dotted[stem]++
		if unicode.IsDigit(firstRune(after)) {
			s.numbered[stem]++
		}
	case slices.Contains(clitics, word):
		s.clitics.split++
	case cliticAt(word) > 0:
		s.clitics.joined++
	case word == "/" && between:
		s.slashes.split++
	case word == "-" && between:
		s.hyphens.split++
		s.splitPrefixes[before]++
		s.splitPairs[before+"-"+after]++
	case joins(word, "/"):
		s.slashes.joined++
	case joins(word, "-"):
		s.hyphens.joined++
		s.hyphenated[word]++
	}
}

// joins reports whether word is two runs of letters around the mark.
func joins(word, mark string) bool {
	left, right, _ := strings.Cut(word, mark)
	return isLetters(left) && isLetters(right)
}

// joined returns the exceptions to splitting at hyphens.
func (s *survey) joined() (prefixes, words []string) {
	const minKinds, minUses = 3, 3
	uses, kinds := counter{}, counter{}
	for word, n := range s.hyphenated {
		prefix, _, _ := strings.Cut(word, "-")
		uses[prefix] += n
		kinds[prefix]++
	}
	prefixes = uses.keep(func(prefix string, n int) bool { return kinds[prefix] >= minKinds && n > 3*s.splitPrefixes[prefix] })
	words = s.hyphenated.keep(func(word string, n int) bool {
		prefix, _, _ := strings.Cut(word, "-")
		return n >= minUses && n > s.splitPairs[word] && !slices.Contains(prefixes, prefix)
	})
	return prefixes, words
}

type counter map[string]int

// keep returns the words that pass a test, sorted.
func (c counter) keep(test func(word string, count int) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c)), func(word string) bool { return !test(word, c[word]) })
}

func (c counter) commonest() string {
	return slices.MaxFunc(slices.Sorted(maps.Keys(c)), func(a, b string) int { return cmp.Compare(c[a], c[b]) })
}

func commonestQuotes(pairs counter) Quotes {
	if len(pairs) == 0 {
		return Quotes{}
	}
	opening, closing, _ := strings.Cut(pairs.commonest(), " ")
	return Quotes{opening, closing}
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// An elision is a word that has lost its last vowel, and is written against the
// next: French l'oiseau, Italian dell'acqua. Their treebanks split them after the apostrophe.

func (s *survey) addElision(word, after string) {
	stem, rest, found := strings.Cut(word, "'")
	switch {
	case !found || !isLetters(stem):
	case rest != "":
		s.withApostrophe[word]++
	case after != "":
		s.elided[word]++
		s.elidedPairs[word+after]++
	}
}

// elisions returns the elisions that the treebank splits, and the words in which it does
// not. A treebank with no more than a few has them only in foreign names.
func (s *survey) elisions(few int) (elided, unsplit []string) {
	total, joined := 0, counter{}
	for word, n := range s.withApostrophe {
		joined[word[:strings.Index(word, "'")+1]] += n
	}
	elided = s.elided.keep(func(word string, n int) bool { return n > joined[word] })
	for _, word := range elided {
		total += s.elided[word]
	}
	if total <= few {
		return nil, nil
	}
	c := Conventions{Elisions: elided}
	return elided, s.withApostrophe.keep(func(word string, n int) bool { return n > s.elidedPairs[word] && c.elisionEnd(word) > 0 })
}

// likeAnElision matches those that a small treebank may happen to lack.
var likeAnElision = regexp.MustCompile(`^(?:[cdjlmnst]|\pL*qu)'$`)

func (c Conventions) elides(word string) bool {
	if len(c.Elisions) == 0 {
		return false
	}
	word = plain(word)
	return slices.Contains(c.Elisions, word) || likeAnElision.MatchString(word)
}

// elisionEnd returns the size of the elision that begins a longer word, or 0 if none does.
func (c Conventions) elisionEnd(word string) int {
	at := strings.IndexAny(word, apostrophes)
	if at <= 0 {
		return 0
	}
	_, size := utf8.DecodeRuneInString(word[at:])
	if end := at + size; end < len(word) && c.elides(word[:end]) && !slices.Contains(c.UnsplitWords, plain(word)) {
		return end
	}
	return 0
}

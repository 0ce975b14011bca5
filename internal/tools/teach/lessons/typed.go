package lessons

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/gloss"
)

// This file reads answers as people type them.

// read returns the index of the option that a typed answer amounts to, or -1. If the answer
// cannot be judged as it is written, advice says how to write it.
func (q *Question) read(given string) (at int, advice string) {
	if at = q.match(given); at >= 0 {
		return at, ""
	}
	words := wordsOf(given)
	if at = q.find(func(wanted string) bool { return sameWords(words, wanted) || isNameOf(words, wanted) }); at >= 0 {
		return at, ""
	}
	if q.numeric() {
		return q.readNumber(given)
	}
	isNumber := func(text string) bool { _, ok := numberOf(text); return ok }
	if isNumber(given) && q.find(isNumber) < 0 {
		return -1, "The answer is not a number."
	}
	return q.readWords(words)
}

// readChoice returns the index of the one choice that has the words of an answer.
func (q *Question) readChoice(given string) (int, error) {
	words := wordsOf(given)
	if at := q.find(func(wanted string) bool { return normal(given) == normal(wanted) || sameWords(words, wanted) }); at >= 0 {
		return at, nil
	}
	var fitting []string
	for _, words := range [][]string{words, slices.DeleteFunc(slices.Clone(words), isFiller)} {
		at := 0
		for i, o := range q.Options {
			if len(words) > 0 && lists.Without(words, wordsOf(o.Text.String())) == nil {
				at, fitting = i, append(fitting, strconv.Itoa(i+1))
			}
		}
		if len(fitting) == 1 {
			return at, nil
		} else if fitting != nil {
			return -1, fmt.Errorf("that fits choices %s; give the number of one", prose.List(fitting))
		}
	}
	return -1, fmt.Errorf("the choices run from 1 to %d; give the number of one, or its words", len(q.Options))
}

// find returns the index of an option that passes a test, a right one if it can, or else -1.
func (q *Question) find(test func(wanted string) bool) int {
	found := -1
	for i, o := range slices.Backward(q.Options) {
		if test(o.Text.String()) && (found < 0 || o.Right) {
			found = i
		}
	}
	return found
}

// match finds the option that an answer spells, whatever its case and spacing.
func (q *Question) match(answer string) int {
	return q.find(func(wanted string) bool {
		number, isNumber := numberOf(answer)
		if _, wantsNumber := numberOf(wanted); isNumber && wantsNumber && q.Kind != Choice {
			return q.near(number, wanted)
		}
		return normal(answer) == normal(wanted)
	})
}

var spellings = strings.NewReplacer("−", "-", "–", "-", ",", ".", "“", "", "”", "", `"`, "")

func normal(answer string) string {
	answer = width.Fold.String(answer) // a Chinese or Japanese keyboard types ４ for 4
	return strings.TrimSuffix(strings.Join(strings.Fields(spellings.Replace(strings.ToLower(answer))), " "), "%")
}

func numberOf(text string) (float64, bool) {
	number, err := strconv.ParseFloat(normal(text), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

// near lets a number with decimals be off by one in its last place, as a sum of rounded figures can be.
func (q *Question) near(given float64, wanted string) bool {
	number, isNumber := numberOf(wanted)
	slack := 0.0
	if _, decimals, found := strings.Cut(normal(wanted), "."); found {
		slack = 1.5 * math.Pow10(-len(decimals))
	}
	return isNumber && math.Abs(given-number) <= cmp.Or(q.within, slack)
}

// numeric reports whether every right answer is a number.
func (q *Question) numeric() bool {
	return !slices.ContainsFunc(q.Options, func(o Option) bool {
		_, isNumber := numberOf(o.Text.String())
		return o.Right && !isNumber
	})
}

var (
	// A figure has no letter before it, so that s0 and F1 are not numbers.
	figures   = regexp.MustCompile(`(?:^|[^\pL\d.])((?:-|minus |negative )?(?:\d+(?:\.\d+)*|\.\d+))`)
	thousands = regexp.MustCompile(`\b\d{1,3}(,\d{3})+\b`)
	// hedges turn an answer into another, or into several.
	hedges = regexp.MustCompile(`\b(not|no|isn['’]t|or|more|less|fewer|over|under|least|most|between|half|thousand)\b|[<>]`)
	// formulas are in terms of something else, as 2n and "two for each word" are.
	formulas = regexp.MustCompile(`(?:^|[^\pL'’])[b-hj-z](?:$|[^\pL\d])|[*/^×√²]|\w\s*\+|\b(per word|each|every|twice|squared)\b`)
)

func (q *Question) readNumber(given string) (at int, advice string) {
	numbers := numbersIn(given)
	switch {
	case len(numbers) == 0:
		return -1, "The answer is a number."
	case len(numbers) > 1 || hedges.MatchString(strings.ToLower(given)) || formulas.MatchString(normal(given)):
		return -1, "Give just one number, worked out."
	}
	if grouped := thousands.FindString(given); grouped != "" { // elsewhere a comma is a decimal point
		numbers = append(numbers, numbersIn(strings.ReplaceAll(given, ",", ""))...)
	}
	at = q.find(func(wanted string) bool {
		return slices.ContainsFunc(numbers, func(number float64) bool { return q.near(number, wanted) })
	})
	asked := strings.ToLower(q.Text.String())
	inPercent := strings.Contains(asked, "percent") || strings.Contains(asked, "%")
	if at < 0 && inPercent && 0 < numbers[0] && numbers[0] < 1 && !strings.Contains(given, "%") {
		return -1, "Give it in percent, from 0 to 100."
	}
	return at, ""
}

// numbersIn returns the numbers of a text, in figures or in words.
func numbersIn(text string) (numbers []float64) {
	text = inFigures(normal(text))
	for _, match := range figures.FindAllStringSubmatch(text, -1) {
		signed := strings.NewReplacer("minus ", "-", "negative ", "-").Replace(match[1])
		if number, ok := numberOf(signed); ok {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

var (
	cardinals = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve " +
		"thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	ordinals = strings.Fields("zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
	tens     = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")

	numberWords = regexp.MustCompile(`\b(?:(?:one |a )?hundred|(` + strings.Join(tens, "|") + `)(?:[ -](` +
		strings.Join(cardinals[1:10], "|") + `))?|(` + strings.Join(slices.Concat(cardinals, ordinals), "|") + `))\b`)
)

// inFigures rewrites the number words from zero to a hundred.
func inFigures(text string) string {
	return numberWords.ReplaceAllStringFunc(text, func(spelt string) string {
		switch parts := numberWords.FindStringSubmatch(spelt); {
		case parts[1] != "":
			return strconv.Itoa(20 + 10*slices.Index(tens, parts[1]) + max(slices.Index(cardinals, parts[2]), 0))
		case parts[3] != "":
			return strconv.Itoa(max(slices.Index(cardinals, parts[3]), slices.Index(ordinals, parts[3])))
		}
		return "100"
	})
}

// synonyms has what people say for the labels, the tags and the parts of an action's name.
var synonyms = [][2]string{
	{"noun phrase", "np"}, {"verb phrase", "vp"}, {"prepositional phrase", "pp"}, {"preposition phrase", "pp"},
	{"adjective phrase", "adjp"}, {"adverb phrase", "advp"}, {"subordinate clause", "sbar"}, {"sentence", "s"},
	{"proper noun", "nnp"}, {"plural noun", "nns"}, {"noun", "nn"}, {"determiner", "dt"}, {"article", "dt"},
	{"adjective", "jj"}, {"adverb", "rb"}, {"pronoun", "prp"},
	{"left", "l"}, {"right", "r"}, {"star", "*"},
}

// fillers are words that may stand round an answer without changing it.
var fillers = strings.Fields("the a an it it's its is was i think word action label tag token column answer system to")

func isFiller(word string) bool { return slices.Contains(fillers, word) }

var (
	separators = strings.NewReplacer("-", " ", "_", " ", "·", " ", "*", " * ", "(", " ( ", ")", " ) ")
	apostrophe = strings.NewReplacer("’", "'", "‘", "'")
)

// wordsOf cuts an answer into words, with no punctuation round them, and with one spelling for synonyms.
func wordsOf(answer string) []string {
	var words []string
	for _, word := range strings.Fields(separators.Replace(apostrophe.Replace(normal(answer)))) {
		if word = strings.Trim(word, ".!?;:'`"); word != "" {
			words = append(words, word)
		}
	}
	text := " " + strings.Join(words, " ") + " "
	for _, pair := range synonyms {
		text = strings.ReplaceAll(text, " "+pair[0]+" ", " "+pair[1]+" ")
	}
	return strings.Fields(text)
}

// sameWords leaves numbers alone, whose signs and points are not mere punctuation.
func sameWords(given []string, wanted string) bool {
	_, isNumber := numberOf(wanted)
	joined := []string{strings.Join(strings.Fields(separators.Replace(normal(wanted))), "")} // as in leftarc
	return len(given) > 0 && !isNumber && (slices.Equal(given, wordsOf(wanted)) || slices.Equal(given, joined))
}

// isNameOf reports whether some words are what the debugger calls a label or a tag.
func isNameOf(words []string, category string) bool {
	if category != strings.ToUpper(category) || strings.ToLower(category) == category {
		return false
	}
	name := gloss.Category(category)
	return slices.Equal(words, wordsOf(name)) || slices.Equal(words, wordsOf(gloss.Bare(name)))
}

func (q *Question) readWords(words []string) (at int, advice string) {
	matters := func(word string) bool { return !isFiller(word) || q.match(word) >= 0 }
	var bare []int // the options that the answer holds, with only fillers round them
	for i, o := range q.Options {
		wanted := wordsOf(o.Text.String())
		rest, holds := without(words, wanted)
		switch {
		case holds && !slices.ContainsFunc(rest, matters):
			bare = append(bare, i)
		case holds && !slices.Contains(rest, "*"): // which makes another action
			advice = "Give the answer alone, with no other words."
		case o.Right && len(wanted) > 1 && slices.Equal(sorted(words), sorted(wanted)):
			advice = "It has the right parts, but not in the right order."
		case o.Right && len(words) > 0 && lists.Without(words, wanted) == nil && len(words) < len(lists.Without(wanted, []string{"*"})):
			advice = "That is only a part of an answer. Give the whole of it."
		}
	}
	switch {
	case len(bare) == 1:
		return bare[0], ""
	case len(bare) > 1:
		return -1, "That could be read as two answers. Give just one."
	}
	return -1, advice
}

func sorted(words []string) []string { return slices.Sorted(slices.Values(words)) }

// without takes a run of words out of some others, and reports whether it was there.
func without(words, run []string) (rest []string, found bool) {
	for start := 0; len(run) > 0 && start+len(run) <= len(words); start++ {
		if slices.Equal(words[start:start+len(run)], run) {
			return slices.Concat(words[:start], words[start+len(run):]), true
		}
	}
	return words, false
}

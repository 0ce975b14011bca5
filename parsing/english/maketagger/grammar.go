package main

import (
	_ "embed" // for the grammar
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/trees"
)

//go:embed grammar.txt
var grammarText string

// A choice draws one of some strings, each as often as its weight says.
type choice struct {
	options []string
	upTo    []float64 // the running sum of the weights
}

func newChoice(weights map[string]float64) (c choice) {
	sum := 0.0
	for _, option := range slices.Sorted(maps.Keys(weights)) {
		sum += weights[option]
		c.options, c.upTo = append(c.options, option), append(c.upTo, sum)
	}
	return c
}

func (c choice) draw(random *rand.Rand) string {
	i, _ := slices.BinarySearch(c.upTo, random.Float64()*c.upTo[len(c.upTo)-1])
	return c.options[i]
}

// A grammar makes up sentences. They mean nothing, but use each word in a way that WordNet allows.
type grammar struct {
	rules, classes map[string]choice
	inflector      inflector
	random         *rand.Rand
}

func readRules(text string) map[string]choice {
	rules := map[string]choice{}
	for line := range strings.Lines(text) {
		name, alternatives, isRule := strings.Cut(strings.TrimSpace(line), " → ")
		if !isRule {
			continue
		}
		weights := map[string]float64{}
		for alternative := range strings.SplitSeq(alternatives, " | ") {
			first, rest, _ := strings.Cut(alternative, " ")
			if weight, err := strconv.ParseFloat(first, 64); err == nil {
				weights[rest] = weight
			} else {
				weights[alternative] = 1
			}
		}
		rules[name] = newChoice(weights)
	}
	return rules
}

var (
	plainWord   = regexp.MustCompile(`^[a-z]{3,}$`)
	fullName    = regexp.MustCompile(`^([A-Z][a-z]{2,})_[A-Z][a-z]+$`)
	phrasalVerb = regexp.MustCompile(`^([a-z]{3,})_(up|out|down|off)$`)
	participle  = regexp.MustCompile(`..(ed|ing)$`)
)

// classesOf returns the classes that a sense belongs to, and its word there.
func classesOf(s sense) (word string, classes []string) {
	if m := fullName.FindStringSubmatch(s.lemma); m != nil && s.file == people {
		return m[1], []string{"name"}
	}
	if m := phrasalVerb.FindStringSubmatch(s.lemma); m != nil && s.part == "verb" {
		return m[1], []string{"phrasal"}
	}
	switch {
	case !plainWord.MatchString(s.lemma):
	case s.part == "noun":
		classes = []string{fmt.Sprint("noun.", s.file)}
	case s.part == "adv" && strings.HasSuffix(s.lemma, "ly"):
		classes = []string{"adv"}
	case s.part == "adj" && !participle.MatchString(s.lemma):
		if classes = []string{"adj"}; len(s.lemma) <= len("heavy") && s.uses > 1 {
			classes = append(classes, "short-adj")
		}
	}
	for _, frame := range s.frames {
		if plainWord.MatchString(s.lemma) {
			classes = append(classes, fmt.Sprint("verb.", frame))
		}
	}
	return s.lemma, classes
}

// wordClasses favours common words, but less than text does. It leaves out a word that tagged text
// often has and hardly ever in that way, such as the noun "will" and the adjective "many".
func wordClasses(w *wordNet, in inflector, common func(word string) bool) map[string]choice {
	all, asPart := map[string]int{}, map[[2]string]int{}
	for token, n := range in.uses {
		all[token.Word] += n
		asPart[[2]string{token.Word, token.Tag[:1]}] += n
	}
	initials := map[string]string{"noun": "N", "verb": "V", "adj": "J", "adv": "R"}
	uses := map[string]map[string]float64{}
	for _, s := range w.senses {
		word, classes := classesOf(s)
		often := map[string]int{"adj": 10, "adv": 10, "noun": 100, "verb": 200}[s.part]
		if lower := strings.ToLower(word); all[lower] > often && 20*asPart[[2]string{lower, initials[s.part]}] < all[lower] || word == "have" {
			continue
		}
		for _, class := range classes {
			if uses[class] == nil {
				uses[class] = map[string]float64{}
			}
			uses[class][word] += 0.3 + float64(s.uses)
		}
	}
	classes := map[string]choice{}
	for class, weights := range uses {
		for word, n := range weights {
			if weights[word] = math.Sqrt(n); !common(word) {
				weights[word] /= 4
			}
		}
		classes[class] = newChoice(weights)
	}
	return classes
}

// sentence returns one of at most 12 words.
func (g grammar) sentence() []trees.Token {
	for {
		tokens := g.expand(nil, "TOP")
		if len(tokens) > 12 {
			continue
		}
		for i, token := range tokens[1:] {
			if tokens[i].Word == "a" && strings.ContainsAny(token.Word[:1], "aeiou") {
				tokens[i].Word = "an"
			}
		}
		tokens[0].Word = capitalized(tokens[0].Word)
		return tokens
	}
}

func (g grammar) expand(tokens []trees.Token, symbol string) []trees.Token {
	word, tag, isWord := strings.Cut(symbol, "/")
	if !isWord {
		name, given, _ := strings.Cut(symbol, ":")
		for _, child := range strings.Fields(g.rules[name].draw(g.random)) {
			if strings.HasSuffix(child, ":$") || strings.HasSuffix(child, "/$") {
				child = strings.TrimSuffix(child, "$") + given
			}
			tokens = g.expand(tokens, child)
		}
		return tokens
	}
	if lemma := strings.Trim(word, "<>"); lemma != word {
		if class, ok := g.classes[lemma]; ok {
			lemma = class.draw(g.random)
		}
		word = g.inflector.inflect(lemma, map[byte]string{'N': "noun", 'V': "verb", 'J': "adj"}[tag[0]], tag)
	}
	return append(tokens, trees.Token{Word: word, Tag: tag})
}

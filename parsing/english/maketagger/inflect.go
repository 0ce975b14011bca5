package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/trees"
)

// An inflector gives a lemma the form that a tag calls for.
type inflector struct {
	irregular map[string]map[string][]string
	uses      map[trees.Token]int // in tagged text, in lower case
}

var (
	endsInY       = regexp.MustCompile(`[^aeiou]y$`)
	endsInHiss    = regexp.MustCompile(`(s|x|z|ch|sh)$`)
	endsInSilentE = regexp.MustCompile(`[^eoy]e$`)
	endings       = map[string]string{"NNS": "s", "VBZ": "s", "VBG": "ing", "VBD": "ed", "VBN": "ed", "JJR": "er", "JJS": "est"}
)

func regular(lemma, ending string) string {
	cut := lemma[:len(lemma)-1]
	switch {
	case ending == "s" && endsInY.MatchString(lemma):
		return cut + "ies"
	case ending == "s" && endsInHiss.MatchString(lemma):
		return lemma + "es"
	case ending[0] == 'e' && endsInY.MatchString(lemma):
		return cut + "i" + ending
	case ending[0] == 'e' && strings.HasSuffix(lemma, "e"), ending == "ing" && endsInSilentE.MatchString(lemma):
		return cut + ending
	}
	return lemma + ending
}

// inflect chooses among the forms that might do by their use with the tag, since WordNet
// does not say which irregular form is which, nor that "sheep" and "put" need no ending.
func (in inflector) inflect(lemma, part, tag string) string {
	ending := endings[tag]
	if ending == "" {
		return lemma
	}
	forms := slices.DeleteFunc(slices.Clone(in.irregular[part][lemma]), func(form string) bool {
		if part == "verb" && ending == "ed" {
			return strings.HasSuffix(form, "ing") || strings.HasSuffix(form, "s")
		}
		return part != "noun" && !strings.HasSuffix(form, ending)
	})
	if tag == "VBD" {
		slices.Reverse(forms) // "took" before "taken"
	}
	if forms = append(forms, regular(lemma, ending)); tag == "NNS" || ending == "ed" {
		forms = append(forms, lemma)
	}
	const chance = 1 // one use may be a slip
	return slices.MaxFunc(forms, func(a, b string) int {
		return max(chance, in.uses[trees.Token{Word: a, Tag: tag}]) - max(chance, in.uses[trees.Token{Word: b, Tag: tag}])
	})
}

// Package gloss says in English what the debugger's notation stands for: labels, tags,
// actions, features, tokens and the parts of a score. It reads only their names, so it
// serves any parser, and any template that a user writes.
package gloss

import (
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

// phrases has the labels of the Penn Treebank and its kin, and then those of the German treebanks.
var phrases = map[string]string{
	"TOP": "the root of the tree", "ROOT": "the root of the tree",
	"S": "a clause", "SBAR": "a subordinate clause", "SBARQ": "a wh-question", "SQ": "a yes-or-no question",
	"SINV": "an inverted clause", "RRC": "a reduced relative clause",
	"NP": "a noun phrase", "VP": "a verb phrase", "PP": "a prepositional phrase",
	"ADJP": "an adjective phrase", "ADVP": "an adverb phrase", "QP": "a quantity phrase",
	"NML": "a modifier made of nouns", "NX": "the core of a noun phrase", "NAC": "a modifier that is no true phrase",
	"WHNP": "a wh-noun phrase", "WHPP": "a wh-prepositional phrase",
	"WHADJP": "a wh-adjective phrase", "WHADVP": "a wh-adverb phrase",
	"PRT": "a particle phrase", "PRN": "a parenthetical", "INTJ": "an interjection phrase", "FRAG": "a fragment",
	"CONJP": "a conjunction of several words", "UCP": "a coordination of unlike phrases",
	"LST": "a list marker phrase", "X": "a phrase of unknown kind", "EDITED": "a false start",
	"CAPTION": "a caption", "HEADING": "a heading", "TITLE": "a title", "CIT": "a citation",

	"AP": "an adjective phrase", "AVP": "an adverb phrase", "PN": "a name", "NM": "a number of several words",
	"VZ": "an infinitive with zu", "CS": "a coordination of clauses", "CNP": "a coordination of noun phrases",
	"CVP": "a coordination of verb phrases", "CPP": "a coordination of prepositional phrases",
	"CAP": "a coordination of adjective phrases",
}

// tags has those of the Penn Treebank and its kin, and then those of the German STTS.
var tags = map[string]string{
	"NN": "a noun", "NNS": "a plural noun", "NNP": "a proper noun", "NNPS": "a plural proper noun",
	"VB": "a verb in its base form", "VBD": "a past-tense verb", "VBG": "an -ing verb", "VBN": "a past participle",
	"VBP": "a present-tense verb", "VBZ": "a present-tense verb in -s", "MD": "a modal verb",
	"JJ": "an adjective", "JJR": "a comparative adjective", "JJS": "a superlative adjective",
	"RB": "an adverb", "RBR": "a comparative adverb", "RBS": "a superlative adverb",
	"DT": "a determiner", "PDT": "a predeterminer", "IN": "a preposition", "TO": "the word “to”", "RP": "a particle",
	"PRP": "a personal pronoun", "PRP$": "a possessive pronoun", "POS": "a possessive ending",
	"WDT": "a wh-determiner", "WP": "a wh-pronoun", "WP$": "a possessive wh-pronoun", "WRB": "a wh-adverb",
	"CC": "a conjunction", "CD": "a number", "EX": "an existential “there”", "FW": "a foreign word",
	"UH": "an interjection", "LS": "a list marker", "SYM": "a symbol", "AFX": "an affix", "HYPH": "a hyphen",
	"ADD": "an address", "NFP": "a decorative mark", "GW": "a piece of a word", "XX": "an unreadable word",
	".": "a sentence-final mark", ",": "a comma", ":": "a colon or dash", "$": "a currency sign", "#": "a number sign",
	"``": "an opening quote", "''": "a closing quote", `"`: "a quotation mark",
	"-LRB-": "an opening bracket", "-RRB-": "a closing bracket",
	"-LSB-": "an opening bracket", "-RSB-": "a closing bracket",

	"NE": "a proper noun", "ART": "an article", "ADJA": "an attributive adjective", "ADJD": "a predicative adjective",
	"ADV": "an adverb", "APPR": "a preposition", "APPRART": "a preposition with an article", "CARD": "a number",
	"KON": "a conjunction", "KOUS": "a subordinating conjunction", "KOKOM": "a comparing conjunction",
	"PPER": "a personal pronoun", "PRF": "a reflexive pronoun", "PRELS": "a relative pronoun",
	"PPOSAT": "a possessive determiner", "PDS": "a demonstrative pronoun", "PDAT": "a demonstrative determiner",
	"PIS": "an indefinite pronoun", "PIAT": "an indefinite determiner",
	"PTKZU": "the word “zu”", "PTKNEG": "a negation", "PTKVZ": "a separated verb prefix",
	"VVFIN": "a finite verb", "VVINF": "an infinitive", "VVPP": "a past participle",
	"VAFIN": "a finite auxiliary", "VAINF": "an auxiliary's infinitive", "VMFIN": "a finite modal verb",
	"$.": "a sentence-final mark", "$,": "a comma", "$(": "a bracket, quote or dash",
}

// leaf is the label that features and tokens give to a word.
const leaf = "LEAF"

// Label names a phrase's label, with its article: NP is "a noun phrase".
// It reads the * of a temporary node, and the + of one label that stands for several.
func Label(label string) string {
	if stem, temporary := strings.CutSuffix(label, "*"); temporary && !strings.HasSuffix(stem, `\`) {
		return "part of " + Label(stem)
	}
	if upper, lower, chained := strings.Cut(label, "+"); chained && upper != "" && lower != "" {
		return Label(upper) + " over " + Label(lower)
	}
	if label == leaf {
		return "a single word"
	}
	if name, known := phrases[label]; known {
		return name
	}
	return prose.Article(label) + " phrase"
}

// Tag names a word's tag, with its article: IN is "a preposition".
func Tag(tag string) string {
	if name, known := tags[tag]; known {
		return name
	}
	return "a word tagged " + tag
}

// IsTag reports whether a category is known as a word's tag, and not as a phrase's label.
func IsTag(category string) bool { return tags[category] != "" && phrases[category] == "" }

// Category names what may be a label or a tag.
func Category(category string) string {
	if _, isTag := tags[category]; isTag {
		return Tag(category)
	}
	if _, isLabel := phrases[category]; isLabel || category == leaf || strings.ContainsAny(category, "*+") {
		return Label(category)
	}
	return "of the category " + category
}

// Bare takes the article from a name, for a table or a key: "noun phrase".
func Bare(name string) string {
	for _, article := range []string{"a ", "an ", "the "} {
		if rest, found := strings.CutPrefix(name, article); found {
			return rest
		}
	}
	return name
}

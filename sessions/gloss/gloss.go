// Package gloss says in English what the debugger's notation stands for: labels, tags,
// actions, features, tokens and the parts of a score. It reads only their names, so it
// serves any parser, and any template that a user writes.
package gloss

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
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

// tags has those of the Penn Treebank and its kin, those of the German STTS, and then the universal ones.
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

	"NOUN": "a noun", "PROPN": "a proper noun", "PRON": "a pronoun", "VERB": "a verb", "AUX": "an auxiliary", "ADJ": "an adjective",
	"ADP": "an adposition", "DET": "a determiner", "NUM": "a number", "PART": "a particle", "PUNCT": "a punctuation mark",
	"CCONJ": "a conjunction", "SCONJ": "a subordinating conjunction",
}

// relations has those of Universal Dependencies.
var relations = map[string]string{
	"root": "the main word", "nsubj": "a subject", "obj": "an object", "iobj": "an indirect object", "obl": "an oblique nominal",
	"csubj": "a clausal subject", "ccomp": "a clausal complement", "xcomp": "an open clausal complement",
	"advcl": "an adverbial clause", "acl": "a clause that modifies a noun", "advmod": "an adverbial modifier",
	"amod": "an adjectival modifier", "nmod": "a nominal modifier", "nummod": "a numeric modifier", "appos": "an apposition",
	"det": "a determiner", "case": "a preposition or the like", "mark": "a subordinator", "aux": "an auxiliary", "cop": "a copula",
	"conj": "a conjunct", "cc": "a conjunction", "compound": "part of a compound", "flat": "part of a name", "fixed": "part of a fixed expression",
	"punct": "punctuation", "expl": "a dummy subject or object", "discourse": "an interjection or filler", "vocative": "someone addressed",
	"parataxis": "a loosely joined clause", "list": "an item of a list", "dep": "a dependent of unknown kind",
	"orphan": "a dependent of a missing word", "goeswith": "the rest of a split word", "reparandum": "a false start",
	"dislocated": "a displaced phrase", "clf": "a classifier",
	"nmod:poss": "a possessor", "nsubj:pass": "a passive's subject", "aux:pass": "a passive's auxiliary", "obl:agent": "a passive's agent",
	"acl:relcl": "a relative clause", "compound:prt": "a verb's particle",
}

// Relation names a relation, with its article: nsubj is "a subject". It keeps a subtype, and reads the ^ of a lifted arc.
func Relation(relation string) string {
	if own, head, lifted := strings.Cut(relation, trees.LiftMark); lifted {
		return Relation(own) + " of " + Relation(head) + " below it"
	}
	universal, subtype, hasSubtype := strings.Cut(relation, ":")
	if hasSubtype && relations[relation] == "" && relations[universal] != "" {
		return relations[universal] + " (" + subtype + ")"
	}
	return cmp.Or(relations[relation], prose.Article(relation))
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

// A Scene names what an action would work on, such as “the man”. What it leaves empty is named by its place.
type Scene struct {
	Top, Under string // the top two items of the stack
	Next       string // the front of the queue
	Open       string // the label of the innermost open phrase

	Arcs        bool   // the parser builds dependencies
	Left, Right string // the two words that an arc would join
}

// Action says what an action would do, as an order: "move “saw” onto the stack".
func Action(action string, scene Scene) string {
	top, both := cmp.Or(scene.Top, "the top item"), "the top two items"
	if scene.Top != "" && scene.Under != "" {
		both = scene.Under + " and " + scene.Top
	}
	verb, label, _ := strings.Cut(action, "-")
	side, joined, _ := strings.Cut(label, "-")
	left, right := cmp.Or(scene.Left, "the earlier word"), cmp.Or(scene.Right, "the later word")
	switch {
	case verb == "left" && side == "arc":
		return fmt.Sprintf("hang %s on %s as %s", left, right, Relation(joined))
	case verb == "right" && side == "arc":
		return fmt.Sprintf("hang %s on %s as %s", right, left, Relation(joined))
	case action == "reduce" && scene.Arcs:
		return "remove " + top + " from the stack"
	case action == "shift":
		return "move " + cmp.Or(scene.Next, "the next word") + " onto the stack"
	case action == "finish":
		return "declare the tree complete"
	case action == "idle":
		return "wait, with the tree complete, for longer derivations"
	case action == "attach":
		return "make " + top + " a child of the phrase beneath it"
	case action == "modify":
		return "make " + top + " a modifier of the phrase beneath it"
	case action == "reduce" && scene.Open != "":
		return "close the open " + Bare(Label(scene.Open))
	case action == "reduce":
		return "close the innermost open phrase"
	case verb == "reduce" && side == "L":
		return fmt.Sprintf("join %s into %s, headed by the left one", both, Label(joined))
	case verb == "reduce" && side == "R":
		return fmt.Sprintf("join %s into %s, headed by the right one", both, Label(joined))
	case verb == "unary":
		return fmt.Sprintf("make %s %s on its own", top, Label(label))
	case verb == "project":
		return fmt.Sprintf("open %s that starts with %s", Label(label), top)
	case verb == "open":
		return fmt.Sprintf("open %s, to start with %s", Label(label), cmp.Or(scene.Next, "the next word"))
	}
	return "take the action " + action
}

// These tokens say more than their actions do.
var (
	withChildren = regexp.MustCompile(`^REDUCE-([LR])-(.+)-\((.+),(.+)\)$`)
	withCount    = regexp.MustCompile(`^REDUCE-(.+)-(\d+)$`)
	intoPhrase   = regexp.MustCompile(`^(?:SHIFT|REDUCE-(.+))-INTO-(.+)$`)
	withChild    = regexp.MustCompile(`^UNARY-([^-]+)-(.+)$`)
)

// Token says what one of a network's tokens stands for, as an order. Most are actions, in capitals.
func Token(token string) string {
	if m := intoPhrase.FindStringSubmatch(token); m != nil && m[1] == "" {
		return "move the next word into the open " + Bare(Label(m[2]))
	} else if m != nil {
		return fmt.Sprintf("close the open %s, and go on with the %s round it", Bare(Label(m[1])), Bare(Label(m[2])))
	}
	if m := withChildren.FindStringSubmatch(token); m != nil {
		return Action("reduce-"+m[1]+"-"+m[2], Scene{Under: Label(m[3]), Top: Label(m[4])})
	}
	if m := withCount.FindStringSubmatch(token); m != nil {
		return fmt.Sprintf("join the top %s items into %s", m[2], Label(m[1]))
	}
	if m := withChild.FindStringSubmatch(token); m != nil {
		return fmt.Sprintf("put %s over %s", Label(m[1]), Label(m[2]))
	}
	if label, opens := strings.CutPrefix(token, "("); opens {
		return "open " + Label(label)
	}
	if label, closes := strings.CutPrefix(token, ")"); closes {
		return "close " + Label(label)
	}
	if name, isTag := tags[token]; isTag {
		return "read " + name
	}
	verb, _, _ := strings.Cut(token, "-")
	return Action(strings.ToLower(verb)+token[len(verb):], Scene{})
}

var parts = map[string]string{
	"perceptron": "the features' weights",
	"bo1":        "the network that reads the actions",
	"bo2":        "the network that reads actions and children",
	"nb":         "the network that reads whole phrases",
	"td":         "the network that reads the finished tree",
	"ssn":        "the network that predicts each decision and word",
	"type":       "the kinds of action",
	"label":      "the phrases' labels",
	"tag":        "the words' tags",
	"word":       "the words themselves",
}

// Part says where one part of a score comes from.
func Part(name string) string { return cmp.Or(parts[name], "the scorer "+name) }

var reads = map[string]string{"bo2": "children", "nb": "phrases", "td": "trees", "ssn": "decisions"}

// Reads says in a word what sets a network's tokens apart.
func Reads(network string) string { return cmp.Or(reads[network], "actions") }

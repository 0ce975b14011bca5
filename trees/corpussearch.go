package trees

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/trees/treeformat"
)

// A psdFile applies the conventions of CorpusSearch, in whose .psd files the
// historical treebanks come. They write traces as words, and may add lemmas:
//
//	( (IP-MAT (NP-SBJ *pro*) (VBPI fljúga-fljúga)) (ID OWLS,.1))
//
// Elsewhere * and 0 are words, so this waits for a sign that the file is one of them.
type psdFile struct {
	found     bool
	annotated bool    // some word has had annotations inside its bracket
	settled   bool    // the lemma mark is known
	lemmaMark string  // empty if the file has no lemmas
	ahead     []entry // read in order to settle that
	err       error   // that follows them
	counts    *tally
}

// next returns the next entry that read gives, without empty categories and lemmas.
func (f *psdFile) next(read func() (entry, error)) (entry, error) {
	if len(f.ahead) == 0 {
		if f.err != nil {
			return entry{}, f.err
		}
		e, err := read()
		if err != nil || !f.found {
			return e, err
		}
		f.ahead = append(f.ahead, f.withoutEmpties(e))
	}
	if !f.settled {
		f.settle(read)
	}
	e := f.ahead[0]
	f.ahead = f.ahead[1:]
	if f.lemmaMark != "" {
		for _, leaf := range e.psdWords() {
			if word, lemma := cutLemma(leaf.Word, f.lemmaMark); lemma != "" {
				leaf.Word = strings.ReplaceAll(word, "<dash/>", "-")
				f.counts.add(lemmas, 1)
			}
		}
	}
	return e, nil
}

// settle reads ahead until it has enough words to tell lemmas from hyphenated words.
func (f *psdFile) settle(read func() (entry, error)) {
	const enoughWords, mostTrees = 300, 300
	words := f.ahead[0].psdWords()
	for len(words) < enoughWords && len(f.ahead) < mostTrees {
		var e entry
		if e, f.err = read(); f.err != nil {
			break
		}
		f.ahead = append(f.ahead, f.withoutEmpties(e))
		words = append(words, e.psdWords()...)
	}
	f.lemmaMark, f.settled = lemmaMarkOf(words), true
}

// psdWords returns the leaves that may have lemmas.
func (e entry) psdWords() []*Tree {
	if e.tree == nil || e.tree.Label == Top {
		return nil
	}
	return slices.DeleteFunc(e.tree.leaves(), isMarkup)
}

func isMarkup(leaf *Tree) bool { return leaf.Label == "ID" || leaf.Label == "CODE" }

func (f *psdFile) withoutEmpties(e entry) entry {
	if e.tree == nil || e.tree.Label == Top {
		return e
	}
	f.counts.add(annotations, prune(e.tree, func(_, node *Tree) bool {
		return node.IsLeaf() && (node.Label == "LB" || strings.HasPrefix(node.Label, "CODING") || strings.HasPrefix(node.Label, "RMV:"))
	}))
	e.tree.Walk(func(node *Tree) { // Keyaki marks who is meant after the label: NP;{OWL}
		if end := strings.IndexByte(node.Label, ';'); end > 0 {
			node.Label = node.Label[:end]
		}
	})
	f.counts.add(emptyCategories, prune(e.tree, func(_, node *Tree) bool { return isEmptyCategory(node) }))
	return e
}

var (
	trace          = regexp.MustCompile(`^\*(?:.*\*)?(?:[-=]\d+)*$`)
	traceWithLemma = regexp.MustCompile(`^\*\pL+\*[-=]\S+$`)
	// literalTag matches the tags under which 0 and * are words: those of numerals and symbols.
	literalTag = regexp.MustCompile(`^(?:(?:NUM|CD|CARD|ORD|SYM|LS|PU|PUNC|FW)(?:$|[^A-Z])|CARD|\p{Ll})`)
)

// isTrace reports whether a word is *, *-1, *T*-1, *pro* or the like, but not a star with its lemma.
func isTrace(word string) bool {
	return strings.HasPrefix(word, "*") && word != "*-*" && word != "*=*" && trace.MatchString(word)
}

func isEmptyCategory(node *Tree) bool {
	switch {
	case isEmptyElement(node) || isMarkup(node):
		return false // cleaning drops these
	case node.Word == "0" || node.Word == "*" || node.Word == "0-0" && (node.Label == "C" || strings.HasPrefix(node.Label, "W")):
		return !literalTag.MatchString(node.Label)
	}
	return isTrace(node.Word) || traceWithLemma.MatchString(node.Word)
}

// isPSDSign reports whether a node is one that only a CorpusSearch file has.
func isPSDSign(parent, node *Tree) bool {
	if node.IsLeaf() {
		emptyPhrase := isTrace(node.Word) && node.Word != "*" && treeformat.IsPhraseLabel(node.Label)
		return node.Label == "ID" && parent.Label == "" || emptyPhrase && !isUntaggedParent(parent)
	}
	return strings.HasPrefix(node.Label, "IP-MAT") || strings.HasPrefix(node.Label, "IP-SUB")
}

// isUntaggedParent reports whether none of a phrase's own words has a tag.
func isUntaggedParent(parent *Tree) bool {
	const mostLookedAt = 10
	return !slices.ContainsFunc(parent.Children[:min(len(parent.Children), mostLookedAt)], func(child *Tree) bool {
		return child.IsLeaf() && child.Label != "" && !treeformat.IsPhraseLabel(child.Label)
	})
}

// dropAnnotations removes what is said about a sentence or a word, and looks for signs of CorpusSearch.
func (f *psdFile) dropAnnotations(tree *Tree) {
	f.counts.add(annotations, prune(tree, func(parent, node *Tree) bool {
		if isMetadata(parent, node) {
			return true
		}
		f.unwrapWord(node)
		f.found = f.found || isPSDSign(parent, node)
		return false
	}))
}

// metadataKey matches the labels that show a META to be about its sentence.
// In OntoNotes and the Penn historical corpora, a META with other children is words of the text.
var metadataKey = regexp.MustCompile(`^(?:ID-|(?:ID|URL|COMMENT|AUTHOR|TITLE|DATE|YEAR|GENRE|SOURCE|LEMMA|INDEX)$)`)

func isMetadata(parent, node *Tree) bool {
	switch node.Label {
	case "METADATA", "COMMENT":
		return true
	case "AUTHOR", "RECIPIENT", "LETTER": // in the corpus of Early English correspondence
		return parent.Label == "" && node.IsLeaf()
	case "VERSION":
		return parent.Label == "" && !node.IsLeaf()
	case "META":
		isSentence := func(sibling *Tree) bool { return sibling.Label != "META" && !sibling.IsLeaf() }
		isKey := func(child *Tree) bool { return metadataKey.MatchString(child.Label) }
		beside := parent.Label == "" && slices.ContainsFunc(parent.Children[:min(len(parent.Children), 4)], isSentence)
		return beside || slices.ContainsFunc(node.Children, isKey)
	}
	return false
}

// unwrapWord makes a leaf of a word's bracket that holds annotations too. It may
// be written (N Uglur (lemma ugla)), or (N (ORTHO Uglur) (META (LEMMA ugla))).
func (f *psdFile) unwrapWord(node *Tree) {
	at := slices.IndexFunc(node.Children, func(child *Tree) bool {
		return child.IsLeaf() && (child.Label == "" || child.Label == "ORTHO" || child.Label == "ALT-ORTHO")
	})
	if at < 0 || node.Label == "" {
		return
	}
	word, others := node.Children[at], slices.Delete(slices.Clone(node.Children), at, at+1)
	known := word.Label != "" || slices.ContainsFunc(others, isWordAnnotation)
	alike := f.annotated && !slices.ContainsFunc(others, func(other *Tree) bool { return !other.IsLeaf() || !hasLowerCase(other.Label) })
	if !known && !alike || slices.ContainsFunc(others, func(other *Tree) bool { return other.Label == "" }) {
		return
	}
	f.annotated, f.found = true, f.found || word.Label != ""
	f.counts.add(annotations, len(others))
	node.Word, node.Children = word.Word, nil
}

func isWordAnnotation(node *Tree) bool {
	label := strings.ToLower(node.Label)
	return label == "lemma" || label == "meta" || label == "metadata" ||
		strings.HasPrefix(label, "exp_") || strings.HasPrefix(label, "exp-")
}

// withoutNodeNumbers drops the numbers that CorpusSearch can print before labels: (0 (1 IP-MAT (2 VB Go))).
func withoutNodeNumbers(symbols line, counts *tally) line {
	numbered := false
	for i, s := range symbols {
		if s.text != "(" || symbols[i+1].isBracket() {
			continue
		}
		if !isNumber(symbols[i+1].text) {
			return symbols
		}
		// A tree whose labels are numbers, such as sentiment scores, has no second label.
		numbered = numbered || !symbols[i+2].isBracket() && symbols[i+3].text == "("
	}
	if !numbered {
		return symbols
	}
	counts.add(nodeNumbers, 1)
	var kept line
	for i, s := range symbols {
		if i == 0 || s.isBracket() || symbols[i-1].text != "(" {
			kept = append(kept, s)
		}
	}
	return kept
}

func isNumber(text string) bool { return text != "" && strings.TrimLeft(text, "0123456789") == "" }

// lemmaMarkOf returns the mark that puts a lemma after most of the words, if any does.
func lemmaMarkOf(leaves []*Tree) string {
	for _, mark := range []string{"@l=", "=", "-"} {
		words, marked, alike := 0, 0, 0
		for _, leaf := range leaves {
			word, lemma := cutLemma(leaf.Word, mark)
			if lemma != "" || strings.ContainsFunc(word, unicode.IsLetter) { // punctuation may have none
				words++
			}
			if lemma != "" {
				marked++
			}
			if sharedStart(word, lemma) > 0 {
				alike++
			}
		}
		// The halves of hyphenated words, unlike words and their lemmas, seldom begin alike.
		if 2*marked > words && (mark != "-" || 3*alike > marked) {
			return mark
		}
	}
	return ""
}

// cutLemma parts a word from its lemma. Both may hold the mark too, so it cuts
// where the two sides begin most alike, and then where they are most even:
// Norður-Ameríku-norður-ameríka is cut in the middle.
func cutLemma(text, mark string) (word, lemma string) {
	word = text
	best, unevenness := -1, 0
	for at := 1; at+len(mark) < len(text); at++ {
		if !strings.HasPrefix(text[at:], mark) {
			continue
		}
		left, right := text[:at], text[at+len(mark):]
		shared, uneven := sharedStart(left, right), max(len(left)-len(right), len(right)-len(left))
		if shared > best || shared == best && uneven <= unevenness {
			word, lemma, best, unevenness = left, right, shared, uneven
		}
	}
	return word, lemma
}

// sharedStart returns how many bytes two words share at their start, whatever their case.
func sharedStart(a, b string) int {
	const longest = 32
	a, b = strings.ToLower(a[:min(len(a), longest)]), strings.ToLower(b[:min(len(b), longest)])
	for i, r := range a {
		if !strings.HasPrefix(b[i:], string(r)) {
			return i
		}
	}
	return len(a)
}

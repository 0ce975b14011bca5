package feature

import (
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// An attribute gives a node a small number. 0 always means that the node is absent.
type attribute uint8

// Those before attributeLabel are read from the head word.
const (
	attributeWord attribute = iota
	attributeTag
	attributeSuffix
	attributeShape
	attributeLabel
	attributeCategory
	attributeLength
	attributeChildren
	attributePunctuation
	attributeRelation
	attributeDistance
	attributeLefts
	attributeRights
	attributeLeftRelations
	attributeRightRelations
)

var attributeNames = []string{
	"word", "tag", "suffix", "shape", "label", "cat", "length", "children", "punct",
	"rel", "distance", "lefts", "rights", "leftrels", "rightrels",
}

// A Lexicon numbers the values of the attributes of words.
type Lexicon [attributeLabel]*vocab.Vocabulary

func spellings(token trees.Token) [attributeLabel]string {
	form := vocab.Form(token.Word)
	return [...]string{form, token.Tag, vocab.Suffix(form), vocab.Shape(token.Word)}
}

// LearnLexicon numbers what the sentences hold. Words seen once stay unknown,
// so that the perceptron learns what to do with unknown words.
func LearnLexicon(sentences [][]trees.Token) Lexicon {
	return Lexicon{vocab.Of(), vocab.Of(), vocab.Of(), vocab.Of()}.With(sentences)
}

// With returns the lexicon, followed by what is new in more sentences.
func (l Lexicon) With(sentences [][]trees.Token) Lexicon {
	counts := [attributeLabel]vocab.Counts{{}, {}, {}, {}}
	for _, tokens := range sentences {
		for _, token := range tokens {
			for a, spelling := range spellings(token) {
				counts[a][spelling]++
			}
		}
	}
	const words, suffixes = 1<<16 - 2, 1<<12 - 2 // so that two or three fit in a key
	return Lexicon{l[0].With(counts[0], 2, words), l[1].With(counts[1], 1, 0), l[2].With(counts[2], 3, suffixes), l[3].With(counts[3], 1, 0)}
}

var (
	lengthClass = [...]uint8{1: 0, 1, 2, 3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 7} // by length
	lengthNames = []string{"1", "2", "3", "4", "5-6", "7-10", "11-20", "21+"}
)

const manyChildren = 5

// Kinds of punctuation, each a bit of the punct attribute.
const (
	markComma = iota
	markColon
	markConjunction
	markQuote
	markBracket
	marks
)

var markNames = [marks]string{",", ":", "CC", `"`, "("}

// markCounts counts each mark before a gap in the sentence. Closing brackets count against opening ones.
type markCounts [marks]int32

func (c markCounts) after(token trees.Token) markCounts {
	switch vocab.Form(token.Word) {
	case ",":
		c[markComma]++
	case ":", ";", "--":
		c[markColon]++
	case `"`, "``", "''":
		c[markQuote]++
	case "(", "[", "{":
		c[markBracket]++
	case ")", "]", "}":
		c[markBracket]--
	}
	if token.Tag == "CC" || token.Tag == "KON" {
		c[markConjunction]++
	}
	return c
}

// between returns a bit for each mark that stands, or stays open, between two gaps.
func between(start, end *markCounts) uint64 {
	var bits uint64
	for mark := range marks {
		n := end[mark] - start[mark]
		if mark == markQuote {
			n %= 2
		}
		if n != 0 {
			bits |= 1 << mark
		}
	}
	return bits
}

// labelCount is the number of values of the label attribute: absent, word, and
// each label whole and temporary. The cat attribute numbers tags after these.
func (s *Set) labelCount() uint64 { return 2 + 2*uint64(len(s.system.Actions().Labels)) }

// count returns the number of values that an attribute can have.
func (s *Set) count(a attribute) uint64 {
	switch a {
	case attributeLabel:
		return s.labelCount()
	case attributeCategory:
		return s.labelCount() + s.count(attributeTag)
	case attributeLength, attributeDistance:
		return 1 + uint64(len(lengthNames))
	case attributeRelation:
		return 1 + uint64(len(s.system.Actions().Labels))
	case attributeLefts, attributeRights:
		return 2 + manyDependents
	case attributeLeftRelations, attributeRightRelations:
		return 1 + 1<<listedRelations
	case attributeChildren:
		return 2 + manyChildren
	case attributePunctuation:
		return 1 + 1<<marks
	}
	return 1 + uint64(s.Lexicon[a].Size())
}

// value reads an attribute of a phrase from a node that is present.
func (e *Extractor) value(a attribute, node *transition.Node) uint64 {
	switch a {
	case attributeLabel, attributeCategory:
		switch {
		case node.Partial:
			return 3 + 2*uint64(node.Label)
		case node.Label != transition.Leaf:
			return 2 + 2*uint64(node.Label)
		case a == attributeLabel:
			return 1
		}
		return e.set.labelCount() + uint64(e.words[node.Head][attributeTag])
	case attributeLength:
		return 1 + uint64(lengthClass[min(int(node.End-node.Start), len(lengthClass)-1)])
	case attributeChildren:
		return 1 + uint64(min(node.Children, manyChildren))
	case attributePunctuation:
		return 1 + between(&e.marks[node.Start], &e.marks[node.End])
	}
	return e.arcValue(a, node)
}

// spell is the inverse of value.
func (s *Set) spell(a attribute, value uint64) string {
	switch {
	case value == 0:
		return "∅"
	case a < attributeLabel:
		return s.Lexicon[a].Name(int32(value - 1))
	case a >= attributeRelation:
		return s.spellArcValue(a, value)
	case a == attributeLength:
		return lengthNames[value-1]
	case a == attributeChildren && value > manyChildren:
		return strconv.Itoa(manyChildren) + "+"
	case a == attributeChildren:
		return strconv.Itoa(int(value - 1))
	case a == attributePunctuation:
		return spellMarks(value - 1)
	case value >= s.labelCount():
		return s.spell(attributeTag, value-s.labelCount())
	case value == 1:
		return "LEAF"
	}
	return s.system.LabelName(transition.Label(value/2-1), value%2 == 1)
}

func spellMarks(bits uint64) string {
	if bits == 0 {
		return "none"
	}
	var spelt strings.Builder
	for mark, name := range markNames {
		if bits&(1<<mark) != 0 {
			spelt.WriteString(name)
		}
	}
	return spelt.String()
}

package tagger

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
)

// An attribute is one thing that can be known about a word in a sentence.
type attribute uint8

const (
	word       attribute = iota // in lower case; all unknown words are alike
	spelling                    // as written, where folding changes it: “ against ”
	shape                       // Xx-d for Covid-19
	class                       // its usual tags in the training data
	likely                      // the most frequent of them
	exactClass                  // the same two, for the word in this very case
	exactLikely
	stem1 // the last letter, and the class of what comes before it
	stem2
	stem3
	tail // the class of the longest known word that ends an unknown one
	prefix1
	prefix2
	prefix3
	prefix4
	suffix1
	suffix2
	suffix3
	suffix4
	suffix5
	casing // whether the sentence is all in lower case, in Title Case, or neither
	draft  // the tag from the first pass
	tag    // the tag from this pass
	attributes
)

// A template joins attributes of the words at given offsets into one feature.
type template []struct {
	attribute attribute
	offset    int
}

// reach is the largest offset in any template.
const reach = 3

// A templateSet has an id, to keep its features apart from those of the others.
type templateSet struct {
	id        uint32
	templates []template
}

// wordTemplates look at no tag, so both passes share them.
var wordTemplates = templateSet{1, []template{
	{{word, 0}}, {{spelling, 0}}, {{shape, 0}, {casing, 0}},
	{{class, 0}}, {{likely, 0}}, {{exactClass, 0}, {shape, 0}}, {{exactLikely, 0}},
	{{stem1, 0}}, {{stem2, 0}}, {{stem3, 0}}, {{tail, 0}},
	{{prefix1, 0}}, {{prefix2, 0}}, {{prefix3, 0}}, {{prefix4, 0}},
	{{suffix1, 0}}, {{suffix2, 0}}, {{suffix3, 0}}, {{suffix4, 0}}, {{suffix5, 0}},

	{{word, -2}}, {{word, -1}}, {{word, 1}}, {{word, 2}},
	{{word, -1}, {word, 0}}, {{word, 0}, {word, 1}},
	{{shape, -1}, {shape, 0}}, {{shape, 0}, {shape, 1}},
	{{suffix2, -1}}, {{suffix2, 1}},
	{{class, 1}}, {{class, 0}, {exactLikely, 1}},
}}

// draftTemplates serve the first pass, which runs from right to left.
var draftTemplates = templateSet{2, []template{
	{{draft, 1}}, {{draft, 1}, {draft, 2}}, {{word, 0}, {draft, 1}},
	{{class, -1}}, {{exactLikely, -1}, {draft, 1}}, {{exactLikely, -2}, {exactLikely, -1}}, {{class, 0}, {exactLikely, -1}},
}}

// finalTemplates serve the second pass, which runs from left to right.
var finalTemplates = templateSet{3, []template{
	{{tag, -1}}, {{tag, -2}, {tag, -1}}, {{tag, -1}, {word, 0}}, {{tag, -1}, {class, 0}},
	{{tag, -2}, {word, -1}}, {{word, -2}, {tag, -1}}, {{tag, -3}, {tag, -2}, {tag, -1}},
	{{draft, 1}}, {{draft, 1}, {draft, 2}}, {{tag, -1}, {draft, 1}},
	{{word, 0}, {draft, 1}}, {{word, 0}, {draft, 1}, {draft, 2}}, {{tag, -1}, {class, 0}, {draft, 1}},
}}

// A description holds a hash of each of a word's attributes. Zero stands for
// an attribute that the word lacks, which yields no feature.
type description [attributes]uint32

// rows appends the row of each feature of word i, in a table of the given bits.
func (set templateSet) rows(rows []uint32, s sentence, i, bits int) []uint32 {
next:
	for n, parts := range set.templates {
		key := uint64(set.id)<<48 + uint64(n)<<32
		for _, part := range parts {
			value := s.words[reach+i+part.offset][part.attribute]
			if value == 0 {
				continue next
			}
			key = (key + uint64(value)) * golden
		}
		rows = append(rows, uint32((key^key>>32)*golden>>(64-bits)))
	}
	return rows
}

// A sentence is what the passes work on.
type sentence struct {
	words      []description // between margins of width reach
	candidates [][]int       // the tags that each word may take
}

func (l lexicon) describe(words []string) sentence {
	described := make([]description, len(words)+2*reach)
	candidates := make([][]int, len(words))
	for i := range reach {
		for a := range attributes {
			described[i][a], described[len(described)-1-i][a] = 1, 1
		}
	}
	style := casingOf(words)
	for i, w := range words {
		d := &described[reach+i]
		candidates[i] = l.describeWord(d, w)
		d[casing] = style
	}
	return sentence{described, candidates}
}

// describeWord fills in d, and returns the tags that the word may take.
func (l lexicon) describeWord(d *description, written string) []int {
	const unknown = 2
	folded := tokenizer.Fold(written)
	lower := strings.ToLower(folded)
	if folded != written {
		d[spelling] = hash(written)
	}
	d[shape] = shapeOf(folded)
	d[word], d[class], d[likely], d[exactClass], d[exactLikely] = unknown, unknown, unknown, unknown, d[shape]
	known, ok := l.caseless[lower]
	if ok {
		d[word], d[class], d[likely] = hash(lower), known.class, known.likely
	}
	exact, ok := l.exact[folded]
	if ok {
		d[exactClass], d[exactLikely] = exact.class, exact.likely
	}
	if known.uses < commonUses {
		l.describeLetters(d, lower, known.uses < fewUses)
	}
	return l.candidates(known, exact.uses >= sureUses)
}

func (l lexicon) describeLetters(d *description, lower string, rare bool) {
	start, end := 0, len(lower)
	for n := attribute(0); n < 5 && end > 0; n++ {
		_, first := utf8.DecodeRuneInString(lower[start:])
		_, last := utf8.DecodeLastRuneInString(lower[:end])
		start, end = start+first, end-last
		d[suffix1+n] = hash(lower[end:])
		if n < 4 {
			d[prefix1+n] = hash(lower[:start])
		}
		if n < 3 && end >= minStem {
			if stem, ok := l.caseless[lower[:end]]; ok {
				d[stem1+n] = mix(d[suffix1+n], stem.class)
			}
		}
	}
	for i := max(1, len(lower)-maxTail); rare && i < len(lower)-minStem; i++ {
		if e, ok := l.caseless[lower[i:]]; ok {
			d[tail] = e.class
			break
		}
	}
}

// The lengths in bytes of the parts of a word that are looked up as words.
const minStem, maxTail = 3, 20

func shapeOf(word string) uint32 {
	var shape uint32
	var previous rune
	for _, r := range word {
		switch {
		case unicode.IsUpper(r):
			r = 'X'
		case unicode.IsLetter(r):
			r = 'x'
		case unicode.IsDigit(r):
			r = 'd'
		}
		if r != previous {
			shape = mix(shape, uint32(r))
		}
		previous = r
	}
	return shape
}

// casingOf tells how much a capital letter means in a sentence: in a heading,
// next to nothing.
func casingOf(words []string) uint32 {
	var upper, lower int
	for _, w := range words {
		switch first, _ := utf8.DecodeRuneInString(w); {
		case unicode.IsUpper(first):
			upper++
		case unicode.IsLower(first) && len(w) > 3:
			lower++
		}
	}
	switch {
	case upper == 0:
		return 1
	case lower == 0:
		return 2
	}
	return 3
}

// tagValue is a tag as an attribute, clear of the values for none and margin.
func tagValue(id int) uint32 { return uint32(id) + 2 }
func tagID(value uint32) int { return int(value) - 2 }

// hash is FNV-1a. Hashes are stored, so they must be the same in every run.
func hash(s string) uint32 {
	h := uint32(2166136261)
	for i := range len(s) {
		h = (h ^ uint32(s[i])) * 16777619
	}
	return h
}

// golden is 2⁶⁴ over the golden ratio, which scatters what it multiplies.
const golden = 0x9E3779B97F4A7C15

func mix(h, value uint32) uint32 {
	x := (uint64(h)<<32 + uint64(value) + 1) * golden
	return uint32((x ^ x>>32) * golden >> 32)
}

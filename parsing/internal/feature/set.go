package feature

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A Key is a template's number and its atoms' values, packed with no loss. It is never 0.
type Key uint64

const valueBits = 64 - templateBits

// Template returns the index of the key's template.
func (k Key) Template() int { return int(k>>valueBits) - 1 }

// A Set is a list of templates, compiled for one lexicon and transition system.
type Set struct {
	Templates []Template
	Lexicon   Lexicon
	system    transition.System
	program
}

// A program finds each slot once, reads each value once, and then packs the keys.
type program struct {
	slots  []slot
	reads  []read
	groups [Groups]compiledGroup
}

type compiledGroup struct {
	packs       []pack
	fingerprint []field // each value that the packs read, with a random scale
}

// A slot is a stack or queue position if from is negative, or else one step from an earlier slot.
type slot struct {
	from  int
	step  step
	queue bool
	depth int
}

type read struct {
	slot      int
	attribute attribute
}

// A pack makes one template's key, as a sum of values times powers of two.
// Its loop has a fixed length, since one that varies costs more in wrong branch
// predictions than the unused fields do. Longer templates go on in more.
type pack struct {
	base   Key
	fields [usualAtoms]field
	more   []field
}

const usualAtoms = 4

type field struct {
	read  int
	scale uint64
}

// Compile prepares templates for extraction. It refuses one whose values cannot fit in a Key.
func Compile(templates []Template, lexicon Lexicon, system transition.System) (*Set, error) {
	if slices.Contains(lexicon[:], nil) {
		return nil, errors.New("the lexicon is incomplete")
	}
	s := &Set{Templates: templates, Lexicon: lexicon, system: system}
	for i, template := range templates {
		group, packed, shift := &s.groups[template.group()], pack{base: Key(i+1) << valueBits}, 0
		for n, a := range template.atoms {
			at := intern(&s.slots, slot{from: -1, queue: a.queue, depth: a.depth})
			for _, step := range a.path {
				at = intern(&s.slots, slot{from: at, step: step})
			}
			value := intern(&s.reads, read{at, a.attribute})
			intern(&group.fingerprint, field{value, rand.NewPCG(uint64(value), uint64(template.group())).Uint64() | 1})
			if f := (field{value, 1 << shift}); n < usualAtoms {
				packed.fields[n] = f
			} else {
				packed.more = append(packed.more, f)
			}
			shift += s.width(a.attribute)
		}
		if shift > valueBits {
			return nil, fmt.Errorf("%s: %s needs %d bits and a feature has %d; drop an atom (a word takes %d)",
				template.where, template.Name, shift, valueBits, s.width(attributeWord))
		}
		group.packs = append(group.packs, packed)
	}
	return s, nil
}

func (s *Set) width(a attribute) int { return bits.Len64(s.count(a) - 1) }

// intern returns the index of item in list, adding it if need be.
func intern[T comparable](list *[]T, item T) int {
	if i := slices.Index(*list, item); i >= 0 {
		return i
	}
	*list = append(*list, item)
	return len(*list) - 1
}

// Value spells out the values in a key that an Extractor made, as in "man·with".
func (s *Set) Value(key Key) string {
	var values []string
	for _, a := range s.Templates[key.Template()].atoms {
		width := s.width(a.attribute)
		values = append(values, s.spell(a.attribute, uint64(key)&(1<<width-1)))
		key >>= width
	}
	return strings.Join(values, "·")
}

// KeysFrom returns what turns a key of old into the key of s for the same feature.
// The two must have the same templates, and the words and labels of s must begin with those of old.
func (s *Set) KeysFrom(old *Set) func(Key) Key {
	was, is := make([]int, len(attributeNames)), make([]int, len(attributeNames))
	for a := range attribute(len(attributeNames)) {
		was[a], is[a] = old.width(a), s.width(a)
	}
	oldLabels, labels := old.labelCount(), s.labelCount()
	return func(key Key) Key {
		repacked, shift := key>>valueBits<<valueBits, 0
		for _, a := range s.Templates[key.Template()].atoms {
			value := uint64(key) & (1<<was[a.attribute] - 1)
			if a.attribute == attributeCategory && value >= oldLabels { // a tag
				value += labels - oldLabels
			}
			repacked |= Key(value) << shift
			key, shift = key>>was[a.attribute], shift+is[a.attribute]
		}
		return repacked
	}
}

// Index returns the index of the template with a name, or -1.
func (s *Set) Index(name string) int {
	name = separator.ReplaceAllString(name, "·")
	return slices.IndexFunc(s.Templates, func(t Template) bool { return t.Name == name })
}

// Text returns the templates as a file that Parse reads.
func (s *Set) Text() string {
	var text strings.Builder
	for _, template := range s.Templates {
		text.WriteString(template.Name + "\n")
	}
	return text.String()
}

// Facts are things about a state that fix the value of an atom.
type facts uint16

const (
	queueFront facts = 1 << iota // also where s0 ends
	s0Category
	s0Head
	s0Start // also where s1 ends
	s1Category
	s1Head
	s1Node // s1 itself, and so everything under s0
	s0Inside
)

// A Group holds the templates that depend on the same few facts. The hypotheses
// of a beam agree on much, and those that agree on these share the group's scores.
// Any grouping gives the same scores: it decides only how often they are shared.
type Group int

// A template belongs to the first group that has all the facts that it needs.
var groups = [...]facts{
	queueFront,
	s1Node | s1Category | s1Head | s0Start,
	queueFront | s0Category | s0Head,
	queueFront | s0Category | s0Start,
	queueFront | s0Category | s0Head | s1Category | s1Head,
	s1Node | s1Category | s1Head | s0Category | s0Head,
	^s0Inside,
	^facts(0),
}

// Groups is the number of groups.
const Groups = Group(len(groups))

func (t Template) group() Group {
	var needed facts
	for _, a := range t.atoms {
		needed |= a.needs()
	}
	group := Group(0)
	for needed&^groups[group] != 0 {
		group++
	}
	return group
}

func (a atom) needs() facts {
	own := len(a.path) == 0
	category := a.attribute == attributeLabel || a.attribute == attributeCategory
	switch {
	case a.queue:
		return queueFront
	case a.depth == 1 && own && category:
		return s1Category
	case a.depth == 1 && own && a.attribute < attributeLabel:
		return s1Head
	case a.depth > 0:
		return s1Node
	case own && category:
		return s0Category
	case own && a.attribute < attributeLabel:
		return s0Head
	case own && a.attribute != attributeChildren:
		return s0Start | queueFront
	case !own && (a.path[0] == stepFirst || a.path[0] == stepBefore):
		return s0Start
	case !own && (a.path[0] == stepLast || a.path[0] == stepAfter):
		return queueFront
	}
	return s0Inside
}

package feature

import "github.com/beamscope/beamscope/parsing/internal/transition"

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
	anything
)

// A Group holds the templates that depend on the same few facts. The hypotheses
// of a beam agree on much, and those that agree on these share the group's scores.
type Group int

// A template belongs to the first group that has all the facts that it needs.
var groups = [...]facts{
	queueFront,
	s1Node | s1Category | s1Head | s0Start,
	queueFront | s0Category | s0Head,
	queueFront | s0Category | s0Start,
	queueFront | s0Category | s0Head | s1Category | s1Head,
	^facts(0),
}

const (
	// Groups is the number of groups.
	Groups = Group(len(groups))
	// Rest is the group that no two states share.
	Rest = Groups - 1
)

// A Signature is equal for states in which a group has the same keys.
type Signature struct {
	s1     *transition.Node
	values [6]int32
}

// Signature returns the facts of a state that a group other than Rest depends on.
func (e *Extractor) Signature(group Group, state *transition.State) Signature {
	wanted, s0, s1 := groups[group], state.S0, state.S1()
	if wanted&s1Node != 0 {
		return Signature{s1: s1, values: [6]int32{-int32(group), min(state.Step, 1)}}
	}
	signature := Signature{values: [6]int32{int32(group), state.Next()}}
	if wanted&s0Category != 0 && s0 != nil {
		signature.values[2], signature.values[3] = int32(e.value(attributeCategory, s0)), s0.Head
		if wanted&s0Start != 0 {
			signature.values[3] = s0.Start
		}
	}
	if wanted&s1Category != 0 && s1 != nil {
		signature.values[4], signature.values[5] = int32(e.value(attributeCategory, s1)), s1.Head
	}
	return signature
}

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
	return anything
}

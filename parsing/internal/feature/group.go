package feature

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

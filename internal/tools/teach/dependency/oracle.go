package dependency

import "slices"

// An oracle knows how far each word's gold arcs reach.
type oracle struct {
	*Tree
	leftmost, rightmost []int // by word, the furthest that it has an arc with
}

func newOracle(gold *Tree) oracle {
	o := oracle{gold, slices.Repeat([]int{gold.Len()}, gold.Len()+1), make([]int, gold.Len()+1)}
	for _, arc := range gold.Arcs() {
		o.leftmost[arc.right()] = min(o.leftmost[arc.right()], arc.left())
		o.rightmost[arc.left()] = max(o.rightmost[arc.left()], arc.right())
	}
	return o
}

// Oracle returns the usual derivation of a projective tree, with no labels.
func (s System) Oracle(gold *Tree) []string {
	actions, _ := newOracle(gold).complete(s.Start(gold.Len()))
	return actions
}

// usual returns the action of the static oracle, which makes each gold arc as early as it safely can.
func (o oracle) usual(s State) string {
	switch left, right, paired := s.Pair(); {
	case !paired:
	case o.links(right, left):
		return LeftArc
	case o.links(left, right) && (s.system == ArcEager || o.rightmost[right] < s.Front):
		return RightArc
	case s.system == ArcEager && o.leftmost[right] < left:
		return Reduce
	}
	return Shift
}

// complete follows the static oracle to the end, and reports whether that is the gold tree.
// If any actions lead there, the oracle's do: to make a safe arc early never costs another.
func (o oracle) complete(s State) (actions []string, exact bool) {
	for !s.Finished() {
		action := o.usual(s)
		if s.Barred(action) != "" {
			return actions, false
		}
		actions, s = append(actions, action), s.After(action)
	}
	return actions, s.Matches(o.Tree) == o.Len()
}

// Matches counts the arcs so far that a tree has too.
func (s State) Matches(gold *Tree) int {
	return len(slices.DeleteFunc(s.Arcs(), func(arc Arc) bool { return !gold.Has(arc) }))
}

// Rights returns every action after which the whole gold tree is still within reach, the usual one first.
// An arc is listed with no label, and with each label that counts as gold's.
func (s State) Rights(gold *Tree) []string {
	var rights []string
	o := newOracle(gold)
	for _, action := range slices.Concat([]string{o.usual(s)}, s.system.Actions()) {
		if s.Barred(action) != "" || slices.Contains(rights, action) {
			continue
		}
		next := s.After(action)
		if _, exact := o.complete(next); !exact {
			continue
		}
		rights = append(rights, action)
		if next.last != s.last {
			for _, label := range spellings(gold.ArcTo(next.last.Dependent).Label)[1:] {
				rights = append(rights, action+" "+label)
			}
		}
	}
	return rights
}

// Lost returns the gold arcs that no later action can make.
func (s State) Lost(gold *Tree) []Arc {
	stack, made := s.Stack(), map[int]Arc{}
	for _, arc := range s.Arcs() {
		made[arc.Dependent] = arc
	}
	return slices.DeleteFunc(gold.Arcs(), func(arc Arc) bool {
		if own, attached := made[arc.Dependent]; attached {
			return gold.Has(own)
		}
		_, stacked := slices.BinarySearch(stack, arc.Head)
		bothRead := s.system == ArcEager && arc.right() < s.Front // it makes no arc within the stack
		return (stacked || arc.Head >= s.Front) && !bothRead
	})
}

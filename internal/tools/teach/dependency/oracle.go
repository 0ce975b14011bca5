package dependency

import "slices"

// Oracle returns the usual derivation of a projective tree, with no labels.
func (s System) Oracle(gold *Tree) []string {
	actions, _ := s.Start(gold.Len()).complete(gold)
	return actions
}

// usual returns the action of the static oracle, which makes each gold arc as early as it safely can.
func (s State) usual(gold *Tree) string {
	left, right, paired := s.Pair()
	waitsFor := func(word int) bool { return gold.links(word, right) || gold.links(right, word) && !s.hasHead(word) }
	switch {
	case !paired:
	case gold.links(right, left):
		return LeftArc
	case gold.links(left, right) && (s.system == ArcEager || !slices.Contains(gold.Heads[s.Front-1:], right)):
		return RightArc
	case s.system == ArcEager && slices.ContainsFunc(s.Stack, waitsFor):
		return Reduce
	}
	return Shift
}

// complete follows the static oracle to the end, and reports whether that is the gold tree.
// If any actions lead there, the oracle's do: to make a safe arc early never costs another.
func (s State) complete(gold *Tree) (actions []string, exact bool) {
	for !s.Finished() {
		action := s.usual(gold)
		if s.Barred(action) != "" {
			return actions, false
		}
		actions, s = append(actions, action), s.After(action)
	}
	return actions, len(s.Arcs) == gold.Len() && !slices.ContainsFunc(s.Arcs, func(arc Arc) bool { return !gold.Has(arc) })
}

// Rights returns every action after which the whole gold tree is still within reach, the usual one first.
// An arc is listed with no label, and with each label that counts as gold's.
func (s State) Rights(gold *Tree) []string {
	var rights []string
	for _, action := range slices.Concat([]string{s.usual(gold)}, s.system.Actions()) {
		if s.Barred(action) != "" || slices.Contains(rights, action) {
			continue
		}
		next := s.After(action)
		if _, exact := next.complete(gold); !exact {
			continue
		}
		rights = append(rights, action)
		if len(next.Arcs) > len(s.Arcs) {
			for _, label := range spellings(gold.ArcTo(next.Arcs[len(s.Arcs)].Dependent).Label)[1:] {
				rights = append(rights, action+" "+label)
			}
		}
	}
	return rights
}

// Lost returns the gold arcs that no later action can make.
func (s State) Lost(gold *Tree) []Arc {
	gone := func(word int) bool { return word < s.Front && !slices.Contains(s.Stack, word) }
	made := map[int]Arc{}
	for _, arc := range s.Arcs {
		made[arc.Dependent] = arc
	}
	return slices.DeleteFunc(gold.Arcs(), func(arc Arc) bool {
		if own, attached := made[arc.Dependent]; attached {
			return gold.Has(own)
		}
		bothRead := s.system == ArcEager && arc.right() < s.Front // it makes no arc within the stack
		return !gone(arc.Head) && !bothRead
	})
}

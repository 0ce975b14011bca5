package feature

import (
	"iter"
	"math/bits"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// This file has the steps and attributes that read a dependency parser's state.

const (
	manyDependents = 6
	// listedRelations is how many of the commonest relations a set tells apart. It leaves room in a key for a word.
	listedRelations = 36
)

// dependents yields the nodes that joined a word's dependents on one side to it, the outermost first.
func dependents(node *transition.Node, onRight bool) iter.Seq[*transition.Node] {
	return func(yield func(*transition.Node) bool) {
		for node.Right != nil && (node.HeadLeft != onRight || yield(node)) {
			if node.HeadLeft {
				node = node.Left
			} else {
				node = node.Right
			}
		}
	}
}

// dependent returns a word's outermost dependent on one side, after it skips some.
// That is a copy with its relation set, which lasts until the next Read.
func (e *Extractor) dependent(node *transition.Node, onRight bool, skip int) *transition.Node {
	for joined := range dependents(node, onRight) {
		if skip--; skip >= 0 {
			continue
		}
		dependent := joined.Left
		if onRight {
			dependent = joined.Right
		}
		e.copies = append(e.copies, *dependent)
		copied := &e.copies[len(e.copies)-1]
		copied.Relation, copied.Below = joined.Label, node
		return copied
	}
	return nil
}

// arcValue is value for the attributes from attributeRelation on.
func (e *Extractor) arcValue(a attribute, node *transition.Node) uint64 {
	switch a {
	case attributeRelation:
		return 1 + uint64(node.Relation)
	case attributeDistance:
		next := e.state.Next()
		for item := e.state.S0; item != nil && item.Head > node.Head; item = item.Below {
			next = item.Head
		}
		return 1 + uint64(lengthClass[min(max(int(next-node.Head), 1), len(lengthClass)-1)])
	}
	var count, relations uint64
	for joined := range dependents(node, a == attributeRights || a == attributeRightRelations) {
		if count++; joined.Label > 0 && joined.Label <= listedRelations {
			relations |= 1 << (joined.Label - 1)
		}
	}
	if a == attributeLefts || a == attributeRights {
		return 1 + min(count, manyDependents)
	}
	return 1 + relations
}

// spellArcValue is the inverse of arcValue, for a node that is present.
func (s *Set) spellArcValue(a attribute, value uint64) string {
	labels := s.system.Actions().Labels
	switch value--; {
	case a == attributeDistance:
		return lengthNames[value]
	case (a == attributeLefts || a == attributeRights) && value == manyDependents:
		return strconv.Itoa(manyDependents) + "+"
	case a == attributeLefts || a == attributeRights:
		return strconv.Itoa(int(value))
	case value == 0:
		return "none"
	case a == attributeRelation:
		return labels[value]
	}
	var names []string
	for ; value != 0; value &= value - 1 {
		names = append(names, labels[1+bits.TrailingZeros64(value)])
	}
	return strings.Join(names, ",")
}

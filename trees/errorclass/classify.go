// Package errorclass groups a parse's wrong brackets by their cause, after
// Kummerfeld et al. (2012).
//
// One bad attachment can cost a dozen brackets. To find such causes, the parse
// is turned into the gold tree by edits, each time the one that mends most
// brackets: relabel a node, add one, remove one, or move adjacent siblings.
// Each edit is named, and credited with the brackets that it mended.
package errorclass

import (
	"slices"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Class is a kind of parsing error.
type Class string

// The classes of error.
const (
	PPAttachment       Class = "PP attachment"
	NPAttachment       Class = "NP attachment"
	VPAttachment       Class = "VP attachment"
	ClauseAttachment   Class = "clause attachment"
	ModifierAttachment Class = "modifier attachment"
	Coordination       Class = "coordination"
	NPInternal         Class = "NP-internal structure"
	SingleWordPhrase   Class = "single-word phrase"
	DifferentLabel     Class = "different label"
	Unary              Class = "unary"
	Other              Class = "other"
)

// Classes returns every class.
func Classes() []Class {
	return []Class{
		PPAttachment, NPAttachment, VPAttachment, ClauseAttachment, ModifierAttachment,
		Coordination, NPInternal, SingleWordPhrase, DifferentLabel, Unary, Other,
	}
}

// A Cause is one mistake, and the brackets that it cost.
type Cause struct {
	Class       Class              `json:"class"`
	Description string             `json:"description"` // such as: PP "with a telescope" belongs under the VP, not the NP
	Missing     []parseval.Bracket `json:"missing"`
	Extra       []parseval.Bracket `json:"extra"`
}

// Cost returns the number of brackets that c got wrong.
func (c Cause) Cost() int { return len(c.Missing) + len(c.Extra) }

// Classify returns the causes of the errors in the parse test, costliest
// first. Each bracket that params.Compare finds missing or extra is in exactly
// one of them.
func Classify(gold, test *trees.Tree, params parseval.Params) ([]Cause, error) {
	comparison, err := params.Compare(gold, test)
	switch {
	case err != nil || len(comparison.Missing)+len(comparison.Extra) == 0:
		return nil, err
	case comparison.Failed:
		return []Cause{{Class: Other, Description: "the sentence has no parse", Missing: comparison.Missing}}, nil
	}
	r := newRepair(gold, test, comparison, params)
	var causes []Cause
	for len(r.missing)+len(r.extra) > 0 && r.effort > 0 {
		causes = append(causes, r.editOnce())
	}
	causes = append(causes, r.explainRest()...)
	slices.SortStableFunc(causes, func(a, b Cause) int { return b.Cost() - a.Cost() })
	return causes, nil
}

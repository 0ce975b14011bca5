// Package reasons looks for the cause of a mistake. Each reason has a test, and the tests run in the
// order of pane.Reasons. A test that finds nothing says nothing: a mistake may well stay unexplained.
package reasons

import (
	"context"
	"maps"
	"slices"

	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/internal/training"
	"github.com/beamscope/beamscope/sessions/pane"
)

// An Examiner tests the mistakes of one decoding. It belongs to one goroutine.
type Examiner struct {
	Decoding *decoding.Decoding
	Sentence *sentence.Sentence // that was decoded, with its branch
	Training *training.Data
	Report   func(pane.Progress)

	// Expected has an answer for each mistake that will be examined. Scoring their repairs together saves time.
	Expected []pane.Why
	margins  map[retrial]float64
}

// A Depth says how much of the work is wanted.
type Depth struct {
	Influence bool // of each word
	// Everything asks for all the reasons that hold, all the evidence, and what comes of trying the first reason.
	Everything bool
}

// A stage is one piece of the work. It adds to a diagnosis that has a RepairSplit.
type stage struct {
	task string
	run  func(ctx context.Context, why *pane.Why) error
	test bool // it is the test of a reason
}

// Examine adds the reason for a mistake to the answer for one of its brackets.
// After each stage it calls progress, which may be nil, with what is known so far.
func (e *Examiner) Examine(ctx context.Context, why pane.Why, depth Depth, progress func(pane.Why)) (pane.Why, error) {
	why.File, why.Line = e.Sentence.File, e.Sentence.Line
	for _, stage := range e.stages(why, depth) {
		if stage.test && why.Reason != "" && !depth.Everything {
			continue
		}
		e.Report(pane.Progress{Task: stage.task})
		why.Panes = maps.Collect(maps.All(why.Panes)) // the last answer may be on screen
		if err := stage.run(ctx, &why); err != nil {
			return why, err
		}
		if progress != nil {
			progress(decoding.Worded(e.Decoding, why))
		}
	}
	return decoding.Worded(e.Decoding, why), nil
}

func (e *Examiner) stages(why pane.Why, depth Depth) []stage {
	if why.RepairSplit == nil {
		return []stage{
			{"reading the training data", e.testAnnotation, true},
			{"summing up", e.admitIgnorance, false},
		}
	}
	quick := []stage{
		{"trying other tags", e.testTags, true},
		{"reading the training data", e.testAnnotation, true},
		{"trying common words", e.testRareWords, true},
		{"weighing the margin", e.testCloseness, true},
	}
	last := []stage{{"looking for precedents", e.testPrecedents, true}, {"summing up", e.admitIgnorance, false}}
	var remedy, influence []stage
	if depth.Everything {
		remedy = []stage{{"trying a remedy", e.tryRemedy, false}}
	}
	if depth.Everything || depth.Influence {
		influence = []stage{{"hiding each word", e.measureInfluence, false}}
	}
	if !e.Training.Given() {
		return slices.Concat(quick, last, remedy, influence)
	}
	// The first search for precedents is slow, so all that can come before it does. A remedy is tried only once.
	return slices.Concat(quick, remedy, influence, last, remedy)
}

// found records a reason that holds.
func found(why *pane.Why, finding pane.Finding) {
	why.Findings = append(slices.Clip(why.Findings), finding)
	why.Reason = why.Findings[0].Reason
}

// Share gives the answer for one bracket all that was found of its mistake through another.
func Share(d *decoding.Decoding, examined, why pane.Why) pane.Why {
	examined.Error, examined.Verdict, examined.Contest, examined.NoRival = why.Error, why.Verdict, why.Contest, why.NoRival
	return decoding.Worded(d, examined)
}

// bracketsOf returns the brackets of a mistake, or else the one that was asked about.
func bracketsOf(why *pane.Why) []pane.Error {
	if why.Mistake == 0 {
		return []pane.Error{why.Error}
	}
	return why.Brackets
}

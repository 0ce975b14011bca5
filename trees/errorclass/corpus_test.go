package errorclass_test

import (
	"slices"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/errorclass"
	"github.com/beamscope/beamscope/trees/parseval"
)

func zparsParses(tb testing.TB) (gold, test []*trees.Tree) {
	read := func(name string) []*trees.Tree {
		bank, err := trees.ReadTreebank(corpora.Path(tb, name), trees.ReadOptions{})
		if err != nil {
			tb.Fatal(err)
		}
		return bank.Trees
	}
	return read("treebanks/craft/test.mrg"), read("reference/craft-test.zpar.mrg")
}

// With -v, this prints the table in docs/reference/scoring.md.
func TestZParsErrorsRankAsInTheBerkeleyAnalyser(t *testing.T) {
	gold, test := zparsParses(t)
	errors, brackets := map[errorclass.Class]int{}, map[errorclass.Class]int{}
	for i := range gold {
		for _, cause := range checkedCauses(t, gold[i], test[i], parseval.Collins()) {
			if gold[i].Len() <= 40 {
				errors[cause.Class]++
				brackets[cause.Class] += cause.Cost()
			}
		}
	}
	ranked := errorclass.Classes()
	slices.SortStableFunc(ranked, func(a, b errorclass.Class) int { return brackets[b] - brackets[a] })
	for _, class := range ranked {
		t.Logf("%-22s %5d errors %5d brackets", class, errors[class], brackets[class])
	}
	named := slices.DeleteFunc(ranked, func(c errorclass.Class) bool { return c == errorclass.Other })
	for _, class := range []errorclass.Class{errorclass.PPAttachment, errorclass.NPInternal, errorclass.Coordination} {
		if !slices.Contains(named[:3], class) {
			t.Errorf("the costliest classes are %q, without %s", named[:3], class)
		}
	}
	if got, theirs := brackets[errorclass.Other], 2637; got > theirs {
		t.Errorf("%d brackets are left as other, against the analyser's %d", got, theirs)
	}
}

func BenchmarkClassifyZParsParses(b *testing.B) {
	gold, test := zparsParses(b)
	for b.Loop() {
		for i := range gold {
			if _, err := errorclass.Classify(gold[i], test[i], parseval.Collins()); err != nil {
				b.Fatal(err)
			}
		}
	}
}

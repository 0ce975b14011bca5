package sweep_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/internal/tools/study/sweep"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/trees"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// beamsNarrowAndWide sweeps a model with one faulty weight over its one sentence.
func beamsNarrowAndWide(t *testing.T, fault testmodel.Weight) (narrow, wide sweep.Point) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.model")
	if err := testmodel.Write(path, fault); err != nil {
		t.Fatal(err)
	}
	plan := must(sweep.OverBeams(must(parsing.Load(path)), parsing.Options{}, []int{1, 8}))
	report := must(plan.Run(t.Context(), []*trees.Tree{must(trees.Parse(testmodel.Gold))}, func(int) {}))
	return report.Points[0], report.Points[1]
}

func TestAWiderBeamMendsASearchError(t *testing.T) {
	narrow, wide := beamsNarrowAndWide(t, testmodel.Hasty)
	if narrow.F1 == 100 || narrow.OracleF1 != narrow.F1 || narrow.Wrong != 1 || narrow.SearchShare != 100 {
		t.Errorf("at beam 1: %+v", narrow)
	}
	if wide.F1 != 100 || wide.Wrong != 0 || wide.SearchErrors != 0 {
		t.Errorf("at beam 8: %+v", wide)
	}
}

func TestAModelErrorIsNoSearchError(t *testing.T) {
	if _, wide := beamsNarrowAndWide(t, testmodel.Misled); wide.F1 == 100 || wide.Wrong != 1 || wide.SearchErrors != 0 {
		t.Errorf("at beam 8: %+v", wide)
	}
}

func TestTheOracleTakesTheBestOfTheNBestList(t *testing.T) {
	model, options, gains := must(english.Model()), parsing.Options{Scorers: []string{"bo1"}, Beam: 8}, 0
	parser := must(model.Parser(options))
	for _, example := range examples.All()[:12] {
		best := 0.0
		for _, result := range must(parser.NBest(t.Context(), must(parser.TagSentence(t.Context(), input.Sentence{Tokens: example.Tree.Tokens(), Gold: example.Tree})), 8)) {
			best = max(best, must(model.Params().Compare(example.Tree, result.Tree)).F1())
		}
		point := must(must(sweep.OverBeams(model, options, []int{8})).Run(t.Context(), []*trees.Tree{example.Tree}, func(int) {})).Points[0]
		if math.Abs(point.OracleF1-best) > 1e-9 {
			t.Errorf("the oracle F1 is %v, and the list's best is %v", point.OracleF1, best)
		}
		if point.OracleF1 > point.F1 {
			gains++
		}
	}
	if gains == 0 {
		t.Error("no list held a better tree than its first")
	}
}

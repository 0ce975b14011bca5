package confidence

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

func tree(t *testing.T, text string) *trees.Tree {
	t.Helper()
	parsed, err := trees.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestBracketsMatchAsInScoring(t *testing.T) {
	parse := tree(t, "(TOP (S (NP (NP (NNS Owls))) (VP (VBP hoot) (. .))))")
	other := tree(t, "(TOP (S (NP (NNS Owls)) (VP (VBP hoot)) (. .)))")
	evidence := Gather(parse, []Opinion{{[]*trees.Tree{parse, other}, []float64{0.25, 0.75}}}, parseval.Collins())
	var shares []float64
	var right []bool
	for _, c := range Judge(evidence, parse, other, parseval.Collins()) {
		shares, right = append(shares, c.features[3]), append(right, c.Right)
	}
	// The VPs differ only in punctuation, and the other tree has just one copy of the NP.
	if !slices.Equal(shares, []float64{1, 1, 0.25, 1}) || !slices.Equal(right, []bool{true, true, false, true}) {
		t.Errorf("got the shares %v, and the judgements %v", shares, right)
	}
}

// drawn returns cases that are right with just the chances that a regression gives them.
func drawn(truth Regression, n int) []Case {
	random, cases := rand.New(rand.NewPCG(1, 2)), make([]Case, n)
	for i := range cases {
		e := Evidence{features: []float64{1, random.NormFloat64(), 2 * random.NormFloat64(), random.NormFloat64()}}
		cases[i] = Case{e, random.Float64() < truth.chance(e)}
	}
	return cases
}

func TestFitRecoversTheWeights(t *testing.T) {
	truth := Regression{featureNames([]string{"a"}), []float64{1.5, -0.5, 1.2, 0.3}}
	cases := drawn(truth, 10_000)
	fit, err := Fit([]string{"a"}, cases)
	if near := func(a, b float64) bool { return math.Abs(a-b) < 0.12 }; err != nil || !slices.EqualFunc(fit.weights, truth.weights, near) {
		t.Errorf("got %v and the error %v, want about %v", fit.weights, err, truth.weights)
	}
	if fitted, guessed := fit.CalibrationError(cases), guess([]string{"a"}).CalibrationError(cases); fitted > 0.02 || guessed < 0.1 {
		t.Errorf("the calibration error is %v once fitted, and %v for the guess", fitted, guessed)
	}
	if _, known := NewRegression([]string{"b"}, fit.Weights()); known {
		t.Error("weights for one opinion were taken for another's")
	}
}

func TestAUROCCountsEveryPair(t *testing.T) {
	r := Regression{weights: []float64{0, 0, 9, 0}} // steep, so that many chances tie at 0 and 1
	cases, wins, pairs := drawn(guess([]string{"a"}), 200), 0.0, 0.0
	for _, a := range cases {
		for _, b := range cases {
			if !a.Right || b.Right {
				continue
			}
			if pairs++; r.Chance(a.Evidence) > r.Chance(b.Evidence) {
				wins++
			} else if r.Chance(a.Evidence) == r.Chance(b.Evidence) {
				wins += 0.5
			}
		}
	}
	if got := r.AUROC(cases); math.Abs(got-wins/pairs) > 1e-4 {
		t.Errorf("got %v, want %v", got, wins/pairs)
	}
}

package significance_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/significance"
)

func ExampleMcNemar() {
	test := significance.McNemar(10, 25)
	fmt.Printf("χ² = %.2f, p = %.3f\n", test.Statistic, test.P)
	// Output: χ² = 5.60, p = 0.018
}

// Agresti's survey in Categorical Data Analysis has 150 and 86 changes of mind,
// so χ² is 63²/236. With one degree of freedom, p is erfc(√(χ²/2)).
func TestMcNemarOnAWorkedExample(t *testing.T) {
	for _, test := range []significance.ChiSquared{significance.McNemar(150, 86), significance.McNemar(86, 150)} {
		if math.Abs(test.Statistic-16.818) > 1e-3 || math.Abs(test.P-math.Erfc(math.Sqrt(3969.0/236/2))) > 1e-12 {
			t.Errorf("got %+v", test)
		}
	}
}

func TestMcNemarFindsNothingInEvenCounts(t *testing.T) {
	for _, counts := range [][2]int{{0, 0}, {7, 7}, {0, 1}} {
		if test := significance.McNemar(counts[0], counts[1]); test.Statistic != 0 || test.P != 1 {
			t.Errorf("got %+v", test)
		}
	}
}

// parses returns sentences of ten brackets, each of which is right by some chance.
func parses(sentences int, chance float64, seed uint64) []parseval.Comparison {
	random, all := rand.New(rand.NewPCG(seed, 1)), make([]parseval.Comparison, sentences)
	for i := range all {
		for c := &all[i]; len(c.Matched)+len(c.Missing) < 10; {
			if random.Float64() < chance {
				c.Matched = append(c.Matched, parseval.Bracket{})
			} else {
				c.Missing, c.Extra = append(c.Missing, parseval.Bracket{}), append(c.Extra, parseval.Bracket{})
			}
		}
	}
	return all
}

func bootstrap(t *testing.T, a, b []parseval.Comparison, seed uint64) significance.Difference {
	t.Helper()
	difference, err := significance.Bootstrap(t.Context(), a, b, 999, seed)
	if err != nil {
		t.Fatal(err)
	}
	return difference
}

func TestEqualOutputsDoNotDiffer(t *testing.T) {
	a := parses(100, 0.8, 1)
	if got := bootstrap(t, a, a, 1); got != (significance.Difference{P: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestPlainlyDifferentOutputsDo(t *testing.T) {
	a, b := parses(200, 0.7, 1), parses(200, 0.9, 2)
	got := bootstrap(t, a, b, 1)
	want := parseval.Params{}.Summarize(b).F1 - parseval.Params{}.Summarize(a).F1
	// Each F1 is a share of 2,000 independent brackets.
	width := 2 * 1.96 * 100 * math.Sqrt((0.7*0.3+0.9*0.1)/2000)
	if got.F1 != want || got.Low > want || got.High < want || math.Abs(got.High-got.Low-width) > width/5 || got.P != 2.0/1000 {
		t.Errorf("got %+v, want %g in an interval about %.2f wide", got, want, width)
	}
	if swapped := bootstrap(t, b, a, 1); swapped.F1 != -got.F1 || swapped.High >= 0 || swapped.P != got.P {
		t.Errorf("swapped, got %+v", swapped)
	}
	if bootstrap(t, a, b, 1) != got || bootstrap(t, a, b, 2) == got {
		t.Error("the result does not follow from the seed")
	}
}

func TestEquallyGoodParsersSeldomDiffer(t *testing.T) {
	alarms := 0
	for seed := range uint64(200) {
		if bootstrap(t, parses(60, 0.8, 2*seed), parses(60, 0.8, 2*seed+1), seed).P < 0.05 {
			alarms++
		}
	}
	if alarms < 3 || alarms > 20 {
		t.Errorf("p was under 0.05 in %d of 200 trials, want about 10", alarms)
	}
}

func TestBootstrapRefusesAndStops(t *testing.T) {
	a := parses(3, 0.8, 1)
	if _, err := significance.Bootstrap(t.Context(), a, a[1:], 10, 1); err == nil {
		t.Error("unpaired parses were accepted")
	}
	if _, err := significance.Bootstrap(t.Context(), a, a, 0, 1); err == nil {
		t.Error("no resamples were accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := significance.Bootstrap(ctx, a, a, 10, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

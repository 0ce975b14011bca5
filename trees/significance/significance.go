// Package significance says whether two parsers differ by more than chance.
//
// [McNemar] is the test of Ma et al. (2017). It sees only recall, and takes
// brackets to be independent, which those of one sentence are not. [Bootstrap]
// tests F1 itself, and keeps each sentence's brackets together.
package significance

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/beamscope/beamscope/trees/parseval"
)

// MaxResamples is the most that Bootstrap draws.
const MaxResamples = 10_000_000

// A Difference is B's F1 less A's, in points, with its 95% interval.
type Difference struct {
	F1   float64 `json:"difference"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// P is two-sided, and never under 2/(resamples+1).
	P float64 `json:"p"`
}

// Bootstrap is the paired bootstrap for a[i] and b[i], two parses of sentence i.
// Each resample draws as many sentences as there are, with replacement, and
// scores both parsers on the same ones. The interval holds the middle 95% of the
// differences, and P is twice the share of them on the rarer side of 0.
func Bootstrap(ctx context.Context, a, b []parseval.Comparison, resamples int, seed uint64) (Difference, error) {
	switch {
	case len(a) != len(b) || len(a) == 0:
		return Difference{}, errors.New("the bootstrap needs two parses of each sentence, and at least one sentence")
	case resamples < 1 || resamples > MaxResamples:
		return Difference{}, fmt.Errorf("the bootstrap draws from 1 to %d resamples, not %d", MaxResamples, resamples)
	}
	var whole pair
	sentences := make([]pair, len(a))
	for i := range sentences {
		sentences[i] = pair{tallyOf(a[i]), tallyOf(b[i])}
		whole = whole.plus(sentences[i])
	}
	random, differences := rand.New(rand.NewPCG(seed, 0)), make([]float64, resamples)
	for i := range differences {
		if err := ctx.Err(); err != nil {
			return Difference{}, err
		}
		var sample pair
		for range sentences {
			sample = sample.plus(sentences[random.IntN(len(sentences))])
		}
		differences[i] = sample.difference()
	}
	slices.Sort(differences)
	return Difference{
		F1:   whole.difference(),
		Low:  stat.Quantile(0.025, stat.Empirical, differences, nil),
		High: stat.Quantile(0.975, stat.Empirical, differences, nil),
		P:    twoSided(differences),
	}, nil
}

// twoSided counts a tie on both sides, and adds one to each so that p is never 0.
func twoSided(differences []float64) float64 {
	atMostZero, atLeastZero := 1, 1
	for _, difference := range differences {
		if difference <= 0 {
			atMostZero++
		}
		if difference >= 0 {
			atLeastZero++
		}
	}
	return min(1, 2*float64(min(atMostZero, atLeastZero))/float64(len(differences)+1))
}

// A tally is all that F1 depends on.
type tally struct{ matched, wrong int }

func tallyOf(c parseval.Comparison) tally {
	return tally{len(c.Matched), len(c.Missing) + len(c.Extra)}
}

func (t tally) f1() float64 { return float64(200*t.matched) / float64(max(1, 2*t.matched+t.wrong)) }

type pair struct{ a, b tally }

func (p pair) plus(q pair) pair {
	return pair{tally{p.a.matched + q.a.matched, p.a.wrong + q.a.wrong}, tally{p.b.matched + q.b.matched, p.b.wrong + q.b.wrong}}
}

func (p pair) difference() float64 { return p.b.f1() - p.a.f1() }

// A ChiSquared is the outcome of McNemar's test.
type ChiSquared struct {
	OnlyA     int     `json:"only_a"`
	OnlyB     int     `json:"only_b"`
	Statistic float64 `json:"chi_squared"`
	P         float64 `json:"p"` // two-sided
}

// McNemar tests the counts of gold brackets that only A found, and only B.
// It applies Edwards' continuity correction, which stops at 0:
//
//	χ² = (|onlyA − onlyB| − 1)² / (onlyA + onlyB)
func McNemar(onlyA, onlyB int) ChiSquared {
	test := ChiSquared{OnlyA: onlyA, OnlyB: onlyB, P: 1}
	if gap := math.Abs(float64(onlyA-onlyB)) - 1; gap > 0 {
		test.Statistic = gap * gap / float64(onlyA+onlyB)
		test.P = distuv.ChiSquared{K: 1}.Survival(test.Statistic)
	}
	return test
}

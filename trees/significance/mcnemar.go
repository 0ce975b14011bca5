// Package significance says whether two parsers differ by more than chance.
//
// [McNemar] is the test of Ma et al. (2017). It sees only recall, and takes
// brackets to be independent, which those of one sentence are not. [Bootstrap]
// tests F1 itself, and keeps each sentence's brackets together.
package significance

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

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

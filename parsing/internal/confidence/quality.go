package confidence

import (
	"math"
	"slices"
)

// AUROC returns how often a right bracket gets a higher chance than a wrong one. A tie counts half.
func (r Regression) AUROC(cases []Case) float64 {
	var right, wrong []float64
	for _, c := range cases {
		if c.Right {
			right = append(right, r.Chance(c.Evidence))
		} else {
			wrong = append(wrong, r.Chance(c.Evidence))
		}
	}
	if len(right) == 0 || len(wrong) == 0 {
		return 0.5
	}
	slices.Sort(wrong)
	wins := 0.0
	for _, chance := range right {
		below, _ := slices.BinarySearch(wrong, chance)
		notAbove, _ := slices.BinarySearch(wrong, math.Nextafter(chance, 2))
		wins += float64(below+notAbove) / 2
	}
	return round(wins / float64(len(right)) / float64(len(wrong)))
}

// CalibrationError sorts the cases into ten equal ranges of chance. It returns the gap between
// a range's mean chance and its share of right brackets, averaged over all the cases.
func (r Regression) CalibrationError(cases []Case) float64 {
	var gaps [10]float64
	for _, c := range cases {
		chance := r.Chance(c.Evidence)
		gaps[min(int(chance*10), 9)] += chance - c.outcome()
	}
	total := 0.0
	for _, gap := range gaps {
		total += math.Abs(gap)
	}
	return round(total / float64(len(cases)))
}

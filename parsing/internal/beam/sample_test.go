package beam

import (
	"math"
	"testing"
)

func TestSharesAreWholeAndFairOnAverage(t *testing.T) {
	const count, offsets = 5, 1000
	weights, means := []float64{0, 3, 0.1, 0, 6.9}, make([]float64, 5)
	for i := range offsets {
		total := 0
		shareOut(count, weights, float64(i)/offsets, func(index, share int) {
			total, means[index] = total+share, means[index]+float64(share)/offsets
		})
		if total != count {
			t.Fatalf("at offset %d, %d of %d were given out", i, total, count)
		}
	}
	for i, mean := range means {
		if want := count * weights[i] / 10; math.Abs(mean-want) > 0.01 {
			t.Errorf("share %d averages %v, want %v", i, mean, want)
		}
	}
}

package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random(rng *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(rng.NormFloat64())
	}
	return x
}

// portably runs f without the assembly.
func portably(f func()) {
	defer func(was bool) { useSIMD = was }(useSIMD)
	useSIMD = false
	f()
}

func onBothPaths(t *testing.T, test func(*testing.T)) {
	t.Run("native", test)
	portably(func() { t.Run("portable", test) })
}

func checkClose(t *testing.T, name string, got, want []float32, tolerance float64) {
	t.Helper()
	for i, w := range want {
		if !(math.Abs(float64(got[i]-w)) <= tolerance*(1+math.Abs(float64(w)))) {
			t.Fatalf("%s: element %d of %d is %v, want %v", name, i, len(want), got[i], w)
		}
	}
}

// Each case gets four vectors of length n and two of 3n, cut from one buffer
// with gaps, so that a write out of bounds shows as a difference too.
func TestAssemblyAgreesWithPlainGo(t *testing.T) {
	if !useSIMD {
		t.Skip("no assembly in use")
	}
	cases := map[string]func(v [][]float32){
		"Add":          func(v [][]float32) { Add(v[0], v[1]) },
		"Axpy":         func(v [][]float32) { Axpy(v[0], 0.3, v[1]) },
		"Scale":        func(v [][]float32) { Scale(v[0], -1.7) },
		"Dot":          func(v [][]float32) { Scale(v[2], Dot(v[0], v[1])/8) },
		"Dropout":      func(v [][]float32) { Dropout(v[0], 0.25, math.MaxUint32-20) },
		"Relu":         func(v [][]float32) { Relu(v[0], v[1]) },
		"ReluBackward": func(v [][]float32) { Relu(v[1], v[1]); ReluBackward(v[0], v[1]) },
		"Tanh":         func(v [][]float32) { Tanh(v[0], v[1]) },
		"Sigmoid":      func(v [][]float32) { Sigmoid(v[0], v[1]) },
		"Exp":          func(v [][]float32) { Exp(v[0], v[1]) },
		"Gelu":         func(v [][]float32) { Scale(v[1], 5); Gelu(v[0], v[1]) },
		"LayerNorm":    func(v [][]float32) { LayerNorm(v[0], v[1], v[2], 0.1) },
		"LogSoftmax":   func(v [][]float32) { Scale(v[1], 50); LogSoftmax(v[0]); LogSoftmax(v[1]) },
		"GRU":          func(v [][]float32) { GRU(v[0], v[1], v[4], v[5]) },
		"GRUBackward":  func(v [][]float32) { GRUBackward(v[0], v[1], v[4], v[5]) },
		"Factor":       func(v [][]float32) { Scale(v[0], 30); Factor(v[0]) },
		"Score":        func(v [][]float32) { Factor(v[1]); Factor(v[2]); Scale(v[3], Score(v[0], v[1], v[2])/8) },
		"ScoreBackward": func(v [][]float32) {
			Factor(v[4])
			key, query, _ := thirds(v[4], len(v[0]))
			ScoreBackward(v[0], v[1], v[2], v[3], key, query, 0.7)
		},
		"Maxout":         func(v [][]float32) { Maxout(v[0], v[4][:2*len(v[0])]) },
		"MaxoutBackward": func(v [][]float32) { MaxoutBackward(v[0], v[4][:2*len(v[0])]) },
		"Adam": func(v [][]float32) {
			Exp(v[3], v[3])
			Adam(v[0], v[1], v[2], v[3], AdamStep{Gain: 0.5, Beta1: 0.9, Beta2: 0.98, Rate: 0.1, Epsilon: 1e-3})
		},
	}
	for name, run := range cases {
		for _, n := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 64, 131} {
			got := random(rand.New(rand.NewPCG(1, uint64(n))), 10*n+6*8)
			want := slices.Clone(got)
			cut := func(buffer []float32) (vectors [][]float32) {
				for _, size := range []int{n, n, n, n, 3 * n, 3 * n} {
					vectors, buffer = append(vectors, buffer[:size]), buffer[size+8:]
				}
				return vectors
			}
			run(cut(got))
			portably(func() { run(cut(want)) })
			checkClose(t, name, got, want, 1e-5)
		}
	}
}

func TestActivationsAreAccurateEverywhere(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		x := []float32{-1e30, 1e30}
		for v := float32(-100); v < 100; v += 0.0137 {
			x = append(x, v)
		}
		tanhs, sigmoids, exps := slices.Clone(x), slices.Clone(x), slices.Clone(x)
		Tanh(tanhs, x)
		Sigmoid(sigmoids, x)
		Exp(exps, x)
		gelus := slices.Clone(x)
		Gelu(gelus, x)
		for i, v := range x {
			v := float64(v)
			wantExp := math.Exp(min(v, 88))
			if v <= -46 {
				wantExp = 0
			}
			if math.Abs(float64(tanhs[i])-math.Tanh(v)) > 1e-6 ||
				math.Abs(float64(sigmoids[i])-1/(1+math.Exp(-v))) > 1e-6 ||
				math.Abs(float64(gelus[i])-v*math.Erfc(-v/math.Sqrt2)/2) > 1e-6 ||
				math.Abs(float64(exps[i])-wantExp) > 1e-6*wantExp {
				t.Fatalf("at %v: tanh %v, sigmoid %v, exp %v, gelu %v", v, tanhs[i], sigmoids[i], exps[i], gelus[i])
			}
		}
	})
}

func TestScoreIsTheTanhOfASum(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		for k := float32(-43); k < 43; k += 0.7 {
			for q := float32(-43); q < 43; q += 0.9 {
				factors := []float32{k, q}
				Factor(factors)
				got, want := Score([]float32{1}, factors[:1], factors[1:]), math.Tanh(float64(k)+float64(q))
				if !(math.Abs(float64(got)-want) < 1e-6) {
					t.Fatalf("tanh(%v + %v) is %v, want %v", k, q, got, want)
				}
			}
		}
	})
}

func TestLogSoftmaxOfVeryLowScores(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		x := []float32{-5000, -5000, -6000}
		LogSoftmax(x)
		checkClose(t, "LogSoftmax", x, []float32{-math.Ln2, -math.Ln2, -1000 - math.Ln2}, 1e-6)
	})
}

func TestDropoutKeepsItsRateAndTheMean(t *testing.T) {
	x := slices.Repeat([]float32{3}, 100_000)
	Dropout(x, 0.25, 7)
	var dropped, pairs float32
	for i, v := range x {
		switch {
		case v == 0 && i > 0 && x[i-1] == 0:
			pairs++
			dropped++
		case v == 0:
			dropped++
		case v != 4:
			t.Fatalf("a kept 3 became %v, want 4", v)
		}
	}
	checkClose(t, "shares dropped, alone and in pairs", []float32{dropped / 1e5, pairs / 1e5}, []float32{0.25, 0.0625}, 0.004)
}

func TestAdamLeavesNoDenormals(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		w, mean, square := []float32{1}, []float32{1}, []float32{1}
		for range 6000 {
			Adam(w, []float32{1e-21}, mean, square, AdamStep{Gain: 1, Beta1: 0.9, Beta2: 0.98, Rate: 0.1, Epsilon: 1e-8})
		}
		if mean[0] != 0 || square[0] != 0 {
			t.Errorf("moments are %v and %v, want 0", mean[0], square[0])
		}
	})
}

func TestSumRows(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(2, 0))
		table := random(rng, 2000)
		for width := range 300 {
			offsets := make([]int32, width%13)
			got := random(rng, width+8)
			want := slices.Clone(got)
			for i := range offsets {
				offsets[i] = rng.Int32N(int32(len(table) - width + 1))
				for j := range width {
					want[j] += table[int(offsets[i])+j]
				}
			}
			SumRows(got[:width], table, offsets)
			checkClose(t, "SumRows", got, want, 0)
		}
	})
}

func TestSizesThatDoNotFitPanic(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		x := make([]float32, 16)
		for name, call := range map[string]func(){
			"an offset past the end": func() { SumRows(x[:8], x, []int32{0, 9}) },
			"a negative offset":      func() { SumRows(x[:8], x, []int32{-1}) },
			"a short vector":         func() { Add(x, x[:15]) },
			"a wrong shape":          func() { AddAB(NewMatrix(2, 2), NewMatrix(2, 3), NewMatrix(2, 2)) },
		} {
			t.Run(name, func(t *testing.T) {
				defer func() {
					if recover() == nil {
						t.Error("no panic")
					}
				}()
				call()
			})
		}
	})
}

func BenchmarkSumRows(b *testing.B) {
	rng := rand.New(rand.NewPCG(3, 0))
	table, dst, offsets := random(rng, 1<<16), make([]float32, 160), make([]int32, 40)
	for i := range offsets {
		offsets[i] = 160 * rng.Int32N(400)
	}
	for b.Loop() {
		SumRows(dst, table, offsets)
	}
}

package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas"
)

// randomView has spare columns on its right, as a view into a wider matrix has.
func randomView(rng *rand.Rand, rows, cols int) Matrix {
	return Shape(random(rng, rows*(cols+3)), rows, cols+3).ColRange(0, cols)
}

func clone(m Matrix) Matrix {
	m.Data = slices.Clone(m.Data)
	return m
}

func transposed(m Matrix) Matrix {
	t := NewMatrix(m.Cols, m.Rows)
	portably(func() { transpose(t, m) })
	return t
}

func TestProductsAgreeWithGonum(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(4, 0))
		shapes := [][3]int{{0, 5, 5}, {16, 512, 48}, {101, 259, 35}, {200, 7, 16}, {9, 530, 120}, {13, 260, 277}}
		for range 150 {
			shapes = append(shapes, [3]int{1 + rng.IntN(20), 1 + rng.IntN(40), 1 + rng.IntN(50)})
		}
		var packed Packed
		for _, shape := range shapes {
			m, k, n := shape[0], shape[1], shape[2]
			a, b, c := randomView(rng, m, k), randomView(rng, k, n), randomView(rng, m, n)
			check := func(name string, start Matrix, product func(c Matrix)) {
				t.Helper()
				got, want := clone(c), clone(start)
				product(got)
				gemm(blas.NoTrans, want, a, b)
				checkClose(t, fmt.Sprint(name, shape), got.Data, want.Data, 1e-4)
			}
			check("AddAB", c, func(c Matrix) { AddAB(c, a, b) })
			check("AddAtB", c, func(c Matrix) { AddAtB(c, transposed(a), b) })
			packed.PackTransposed(transposed(b))
			for _, bias := range [][]float32{nil, random(rng, n)} {
				start := clone(c)
				for i := range m {
					clear(start.Row(i))
					copy(start.Row(i), bias)
				}
				check("Mul", start, func(c Matrix) { packed.Mul(c, a, bias) })
			}
		}
	})
}

func TestARowDoesNotDependOnItsBatch(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(5, 0))
		const k, n = 301, 139
		a, bias := randomView(rng, 130, k), random(rng, n)
		var packed Packed
		packed.Pack(randomView(rng, k, n))
		alone := NewMatrix(a.Rows, n)
		for i := range a.Rows {
			packed.Mul(alone.RowRange(i, 1), a.RowRange(i, 1), bias)
		}
		for _, rows := range []int{2, 3, 4, 5, 6, 7, 11, 16, 17, 130} {
			together := NewMatrix(rows, n)
			packed.Mul(together, a.RowRange(0, rows), bias)
			checkClose(t, fmt.Sprint(rows, " rows"), together.Data, alone.Data[:rows*n], 0)
		}
	})
}

// This is what makes a product the same to the bit on amd64 and arm64.
func TestAssemblyMultipliesByOneChainOfFusedSteps(t *testing.T) {
	if !useSIMD {
		t.Skip("no assembly in use")
	}
	rng := rand.New(rand.NewPCG(8, 0))
	const k, n = 270, 85
	for m := 1; m <= 7; m++ {
		a, b, got := randomView(rng, m, k), randomView(rng, k, n), randomView(rng, m, n)
		want := clone(got)
		for i := range m {
			for step, x := range a.Row(i) {
				for j, y := range b.Row(step) {
					want.Row(i)[j] = float32(math.FMA(float64(x), float64(y), float64(want.Row(i)[j])))
				}
			}
		}
		AddAB(got, a, b)
		checkClose(t, fmt.Sprint(m, " rows"), got.Data, want.Data, 0)
	}
}

func TestAVX512GivesTheSameBitsAsAVX2(t *testing.T) {
	if !useAVX512 {
		t.Skip("this processor or build has no AVX-512")
	}
	defer func() { useAVX512 = true }()
	rng := rand.New(rand.NewPCG(7, 0))
	for range 200 {
		m, k, n := 1+rng.IntN(20), 1+rng.IntN(300), 60+rng.IntN(240)
		a, b, wide := randomView(rng, m, k), randomView(rng, k, n), randomView(rng, m, n)
		narrow := clone(wide)
		useAVX512 = true
		AddAB(wide, a, b)
		useAVX512 = false
		AddAB(narrow, a, b)
		checkClose(t, fmt.Sprint(m, k, n), wide.Data, narrow.Data, 0)
	}
}

// Run with -cpu 1: gonum spreads a product over every core it is given.
func BenchmarkProduct(b *testing.B) {
	for _, shape := range [][3]int{{1, 128, 384}, {16, 512, 768}, {1024, 256, 384}} {
		m, k, n := shape[0], shape[1], shape[2]
		rng := rand.New(rand.NewPCG(6, 0))
		x, w, y := Shape(random(rng, m*k), m, k), Shape(random(rng, k*n), k, n), Shape(random(rng, m*n), m, n)
		out, dw := NewMatrix(m, n), NewMatrix(k, n)
		var packed Packed
		packed.Pack(w)
		run := func(name string, product func()) {
			b.Run(fmt.Sprintf("%dx%dx%d/%s", m, k, n, name), func(b *testing.B) {
				for b.Loop() {
					product()
				}
				b.ReportMetric(2*float64(m*k*n)*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
			})
		}
		run("gonum", func() { gemm(blas.NoTrans, out, x, w) })
		run("packed", func() { packed.MulAdd(out, x) })
		if m > 16 {
			run("AB", func() { AddAB(out, x, w) })
			run("AtB", func() { AddAtB(dw, x, y) })
		}
	}
}

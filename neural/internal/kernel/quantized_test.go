package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func quantize(weights Matrix) *Quantized {
	return QuantizeTransposed(make([]byte, QuantizedBytes(weights.Cols, weights.Rows)), weights)
}

// quantizedProduct leaves a gap after each row, so that a write out of bounds shows.
func quantizedProduct(a, weights Matrix, bias []float32) Matrix {
	var rows QuantizedRows
	rows.Set(a, make([]float32, a.Cols))
	c := NewMatrix(a.Rows, weights.Rows+3).ColRange(0, weights.Rows)
	quantize(weights).Mul(c, &rows, bias)
	return c
}

func TestQuantizedIsTheSameOnEveryPathAndInAnyBatch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 60 {
		rows, depth, cols := 1+trial%14, 1+rng.IntN(400), 1+rng.IntN(150)
		a, weights, bias := Shape(random(rng, rows*depth), rows, depth), Shape(random(rng, cols*depth), cols, depth), random(rng, cols)
		switch trial % 4 {
		case 1: // every input is the largest, and weights of one sign make the largest sums
			for i := range a.Data {
				a.Data[i] = 1
			}
			for i, w := range weights.Data {
				weights.Data[i] = (1 + w/50) * float32(1-i/depth%2*2)
			}
		case 2:
			clear(a.Row(0))
			clear(weights.Row(0))
		}
		got := quantizedProduct(a, weights, bias)
		check := func(path string) {
			if !slices.Equal(got.Data, quantizedProduct(a, weights, bias).Data) {
				t.Fatalf("%d×%d×%d differs %s", rows, depth, cols, path)
			}
		}
		portably(func() { check("in plain Go") })
		if useVNNI {
			useVNNI = false
			check("without VNNI")
			useVNNI = true
		}
		for i := range rows {
			if !slices.Equal(got.Row(i), quantizedProduct(a.RowRange(i, 1), weights, bias).Row(0)) {
				t.Fatalf("row %d of %d differs on its own", i, rows)
			}
		}
	}
}

func TestQuantizedIsNearTheProductOfFloats(t *testing.T) {
	const rows, depth, cols = 7, 700, 70
	rng := rand.New(rand.NewPCG(3, 4))
	a, weights, bias := Shape(random(rng, rows*depth), rows, depth), Shape(random(rng, cols*depth), cols, depth), random(rng, cols)
	a.Row(0)[5] = 40 // as in RoBERTa
	Scale(a.Row(1), 1000)
	var packed Packed
	packed.PackTransposed(weights)
	got, want := quantizedProduct(a, weights, bias), NewMatrix(rows, cols)
	packed.Mul(want, a, bias)
	for i := range rows {
		Axpy(got.Row(i), -1, want.Row(i))
		if noise, signal := Dot(got.Row(i), got.Row(i)), Dot(want.Row(i), want.Row(i)); !(noise < 0.03*0.03*signal) {
			t.Errorf("row %d is over 3%% out: the squares of its errors come to %v, and its own to %v", i, noise, signal)
		}
	}
}

func BenchmarkQuantized(b *testing.B) {
	const depth, cols = 768, 3072
	rng := rand.New(rand.NewPCG(1, 2))
	weights, bias := quantize(Shape(random(rng, cols*depth), cols, depth)), random(rng, cols)
	for _, rows := range []int{36, 384} {
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			var a QuantizedRows
			a.Set(Shape(random(rng, rows*depth), rows, depth), make([]float32, depth))
			c := NewMatrix(rows, cols)
			for b.Loop() {
				weights.Mul(c, &a, bias)
			}
			b.ReportMetric(2*float64(b.N*rows*depth*cols)/b.Elapsed().Seconds()/1e9, "Gop/s")
		})
	}
}

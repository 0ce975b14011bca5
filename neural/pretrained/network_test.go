package pretrained

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/tinybert"
	"github.com/beamscope/beamscope/neural/internal/safetensors"
)

// textbook is the tiny BERT as the paper has it, in float64.
type textbook struct {
	t       *testing.T
	tensors *safetensors.Reader
}

func (b textbook) tensor(name string, shape ...int) []float64 {
	stored, err := b.tensors.Find("bert."+name, shape...)
	must(b.t, err)
	size := 1
	for _, n := range shape {
		size *= n
	}
	single, double := make([]float32, size), make([]float64, size)
	must(b.t, stored.Read(single, 0))
	for i, v := range single {
		double[i] = float64(v)
	}
	return double
}

func (b textbook) linear(name string, x *mat.Dense, out int) *mat.Dense {
	_, in := x.Dims()
	y, bias := new(mat.Dense), b.tensor(name+".bias", out)
	y.Mul(x, mat.NewDense(out, in, b.tensor(name+".weight", out, in)).T())
	y.Apply(func(_, j int, v float64) float64 { return v + bias[j] }, y)
	return y
}

func (b textbook) norm(owner string, x *mat.Dense) {
	rows, cols := x.Dims()
	gain, bias := b.tensor(owner+".LayerNorm.weight", cols), b.tensor(owner+".LayerNorm.bias", cols)
	for i := range rows {
		mean, deviation := stat.PopMeanStdDev(x.RawRowView(i), nil)
		for j := range cols {
			x.Set(i, j, (x.At(i, j)-mean)/deviation*gain[j]+bias[j])
		}
	}
}

func (b textbook) layer(name string, x *mat.Dense) {
	const width, size = tinybert.Width, tinybert.Width / tinybert.Heads
	rows, _ := x.Dims()
	self := name + "attention.self."
	q, k, v := b.linear(self+"query", x, width), b.linear(self+"key", x, width), b.linear(self+"value", x, width)
	attended := mat.NewDense(rows, width, nil)
	for first := 0; first < width; first += size {
		head := func(m *mat.Dense) *mat.Dense { return m.Slice(0, rows, first, first+size).(*mat.Dense) }
		var weights mat.Dense
		weights.Mul(head(q), head(k).T())
		weights.Apply(func(_, _ int, score float64) float64 { return math.Exp(score / math.Sqrt(size)) }, &weights)
		for i := range rows {
			floats.Scale(1/floats.Sum(weights.RawRowView(i)), weights.RawRowView(i))
		}
		head(attended).Mul(&weights, head(v))
	}
	x.Add(x, b.linear(name+"attention.output.dense", attended, width))
	b.norm(name+"attention.output", x)
	inner := b.linear(name+"intermediate.dense", x, tinybert.InnerWidth)
	inner.Apply(func(_, _ int, v float64) float64 { return v * math.Erfc(-v/math.Sqrt2) / 2 }, inner)
	x.Add(x, b.linear(name+"output.dense", inner, width))
	b.norm(name+"output", x)
}

func TestVectorsAreThoseOfATextbookBERT(t *testing.T) {
	const width = tinybert.Width
	folder := tinybert.Write(t, 1)
	e := mustOpen(t, folder)
	data, err := os.ReadFile(filepath.Join(folder, weightsFile))
	must(t, err)
	tensors, err := safetensors.NewReader(bytes.NewReader(data), len(data))
	must(t, err)
	b := textbook{t, tensors}

	words := []string{"Owls", "do", "hoot", "."} // a piece for each letter
	ids := e.enclose(e.cut(words).ids)
	pieces := b.tensor("embeddings.word_embeddings.weight", e.network.config.Pieces, width)
	positions := b.tensor("embeddings.position_embeddings.weight", tinybert.Positions, width)
	segments := b.tensor("embeddings.token_type_embeddings.weight", 2, width)
	x := mat.NewDense(len(ids), width, nil)
	x.Apply(func(i, j int, _ float64) float64 { return pieces[ids[i]*width+j] + positions[i*width+j] + segments[j] }, x)
	b.norm("embeddings", x)
	for i := range tinybert.Layers {
		b.layer(fmt.Sprintf("encoder.layer.%d.", i), x)
	}
	var want []float32
	row := 1
	for _, word := range words {
		for j := range width {
			want = append(want, float32(stat.Mean(mat.Col(nil, j, x)[row:row+len(word)], nil)))
		}
		row += len(word)
	}
	if d := distance(t, encodeOne(t, e, words...), want); !(d < 1e-5) {
		t.Errorf("the vectors differ by %v", d)
	}
}

package pretrained

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/safetensors"
)

// A network is the transformer of Devlin et al. (2019), which RoBERTa and XLM-R share.
type network struct {
	config              *config
	pieces              safetensors.Stored // left on disk: the table is large, and a sentence needs few rows
	positions, segments []float32
	norm                norm
	layers              []*layer
}

type layer struct {
	query, key, value, mix    *linear
	widen, narrow             *linear
	attentionNorm, outputNorm norm
}

type norm struct {
	gain, bias []float32
	epsilon    float32
}

func (n norm) apply(x kernel.Matrix) {
	for i := range x.Rows {
		kernel.LayerNorm(x.Row(i), n.gain, n.bias, n.epsilon)
	}
}

// A workspace holds a batch on its way through the network. Its sequences lie
// one under another, a row for each piece, so there is no padding.
type workspace struct {
	states, change        kernel.Matrix
	queries, keys, values kernel.Matrix
	attended, inner       kernel.Matrix
	scores                kernel.Matrix
	packed                kernel.Packed
	input                 input
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func resize(m *kernel.Matrix, rows, cols int) {
	*m = kernel.Matrix{Rows: rows, Cols: cols, Stride: cols, Data: slices.Grow(m.Data[:0], rows*cols)[:rows*cols]}
}

// run shows visit the states of the sequences' pieces: first the embeddings, as
// layer 0, and then after each layer.
func (n *network) run(ctx context.Context, sequences [][]int, visit func(layer int, states kernel.Matrix)) error {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	rows := 0
	for _, ids := range sequences {
		rows += len(ids)
	}
	for _, m := range []*kernel.Matrix{&w.states, &w.change, &w.queries, &w.keys, &w.values, &w.attended} {
		resize(m, rows, n.config.Width)
	}
	resize(&w.inner, rows, n.config.InnerWidth)

	if err := n.embed(w.states, sequences); err != nil {
		return err
	}
	visit(0, w.states)
	for i, l := range n.layers {
		if err := ctx.Err(); err != nil {
			return err
		}
		l.attend(w, sequences, n.config.Heads)
		l.feedForward(w)
		visit(i+1, w.states)
	}
	return nil
}

func (n *network) embed(states kernel.Matrix, sequences [][]int) error {
	c, row := n.config, 0
	positions := kernel.Shape(n.positions, c.Positions, c.Width)
	for _, ids := range sequences {
		for i, id := range ids {
			if id < 0 || id >= c.Pieces {
				return fmt.Errorf("%s has a piece %d, which %s lacks; use files of the same model", tokenizerFile, id, weightsFile)
			}
			state := states.Row(row)
			if err := n.pieces.Read(state, id*c.Width); err != nil {
				return err
			}
			kernel.Add(state, n.segments[:c.Width])
			kernel.Add(state, positions.Row(c.firstPosition()+i))
			row++
		}
	}
	n.norm.apply(states)
	return nil
}

func (l *layer) attend(w *workspace, sequences [][]int, heads int) {
	w.input.set(w.states)
	l.query.apply(w.queries, &w.input)
	l.key.apply(w.keys, &w.input)
	l.value.apply(w.values, &w.input)
	first, size := 0, w.states.Cols/heads
	for _, ids := range sequences {
		for head := range heads {
			part := func(m kernel.Matrix) kernel.Matrix { return m.RowRange(first, len(ids)).ColRange(head*size, size) }
			w.attention(part(w.attended), part(w.queries), part(w.keys), part(w.values))
		}
		first += len(ids)
	}
	l.mix.apply(w.change, w.input.set(w.attended))
	kernel.Add(w.states.Data, w.change.Data)
	l.attentionNorm.apply(w.states)
}

// attention sets out to softmax(q·kᵀ/√d)·v, for one head and one sequence.
func (w *workspace) attention(out, q, k, v kernel.Matrix) {
	resize(&w.scores, q.Rows, k.Rows)
	w.packed.PackTransposed(k)
	w.packed.Mul(w.scores, q, nil)
	kernel.Scale(w.scores.Data, float32(1/math.Sqrt(float64(q.Cols))))
	for i := range w.scores.Rows {
		kernel.LogSoftmax(w.scores.Row(i))
	}
	kernel.Exp(w.scores.Data, w.scores.Data)
	w.packed.Pack(v)
	w.packed.Mul(out, w.scores, nil)
}

func (l *layer) feedForward(w *workspace) {
	l.widen.apply(w.inner, w.input.set(w.states))
	kernel.Gelu(w.inner.Data, w.inner.Data)
	l.narrow.apply(w.change, w.input.set(w.inner))
	kernel.Add(w.states.Data, w.change.Data)
	l.outputNorm.apply(w.states)
}

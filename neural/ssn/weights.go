package ssn

import (
	"fmt"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// weights are the layers of a network.
type weights struct {
	layer.Stack
	config     Config
	firstWords []int // the id of each tag's first word, and then the number of words

	bias, symbols       *param.Param
	links               []*layer.Linear
	types, labels, tags *layer.Linear
	// A row of words goes through wordIn to the hidden layer, and the hidden
	// vector through wordOut to meet the rows of predicted, which is the same
	// table. With a WordSize of 0 there are two tables, and neither map.
	words, predicted, predictedBias *param.Param
	wordIn, wordOut                 *layer.Linear
	tagWords                        []kernel.Packed // each tag's rows of predicted
}

// declare returns a network's layers, with no memory for their weights yet.
func declare(c Config) *weights {
	w := &weights{config: c, firstWords: []int{0}, tagWords: make([]kernel.Packed, len(c.TagWords))}
	for tag, n := range c.TagWords {
		w.firstWords = append(w.firstWords, w.firstWords[tag]+n)
	}
	words, hidden, small := w.firstWords[len(c.TagWords)], c.Hidden, param.Normal(0.1)

	w.bias = w.Params.Dense("bias", 1, hidden, small)
	w.symbols = w.Params.Dense("symbols", c.Symbols, hidden, small)
	for i := range c.Links {
		w.links = append(w.links, w.Linear(fmt.Sprint("link", i), hidden, hidden, hidden))
	}
	w.types = w.Affine("types", hidden, c.Types, hidden)
	w.labels = w.Affine("labels", hidden, c.Labels, hidden)
	w.tags = w.Affine("tags", hidden, len(c.TagWords), hidden)
	if c.WordSize == 0 {
		w.words = w.Params.Dense("words", words, MaxWords*hidden, small)
		w.predicted = w.Params.Dense("predicted", words, hidden, small)
	} else {
		w.words = w.Params.Dense("words", words, c.WordSize, small)
		w.predicted = w.words
		w.wordIn = w.Linear("words.in", c.WordSize, MaxWords*hidden, c.WordSize)
		w.wordOut = w.Linear("words.out", hidden, c.WordSize, hidden)
	}
	w.predictedBias = w.Params.Dense("predicted.bias", 1, words, small)
	return w
}

// pack must come between a change of the weights and a forward pass.
func (w *weights) pack() {
	w.PackForward()
	for tag := range w.tagWords {
		w.tagWords[tag].PackTransposed(w.rowsOf(tag, w.predicted.Matrix))
	}
}

// rowsOf and biasOf view one tag's part of predicted and its bias, or of their gradients.
func (w *weights) rowsOf(tag int, m kernel.Matrix) kernel.Matrix {
	return m.RowRange(w.firstWords[tag], w.config.TagWords[tag])
}

func (w *weights) biasOf(tag int, m kernel.Matrix) []float32 {
	return m.Data[w.firstWords[tag]:w.firstWords[tag+1]]
}

// scoreWords returns the scores of a tag's words, for each row of x.
func (w *weights) scoreWords(a *layer.Arena, tag int, x kernel.Matrix) kernel.Matrix {
	scores := a.Matrix(x.Rows, w.config.TagWords[tag])
	w.tagWords[tag].Mul(scores, x, w.biasOf(tag, w.predictedBias.Matrix))
	return scores
}

// addSymbols sets sum to the bias plus the rows of a step's symbols.
func (w *weights) addSymbols(sum []float32, in *Input) {
	copy(sum, w.bias.Data)
	var offsets [MaxSymbols]int32
	n := 0
	for _, symbol := range in.Symbols {
		if symbol != None {
			offsets[n] = symbol * int32(len(sum))
			n++
		}
	}
	kernel.SumRows(sum, w.symbols.Data, offsets[:n])
}

// gather returns a copy of the given rows of m.
func gather(a *layer.Arena, m kernel.Matrix, rows []int) kernel.Matrix {
	picked := a.Matrix(len(rows), m.Cols)
	for i, row := range rows {
		copy(picked.Row(i), m.Row(row))
	}
	return picked
}

// scatter is the backward pass of gather: it adds each row of picked to its row of m.
func scatter(m kernel.Matrix, rows []int, picked kernel.Matrix) {
	for i, row := range rows {
		kernel.Add(m.Row(row), picked.Row(i))
	}
}

// Package ssn is the Simple Synchrony Network of Henderson (2003): one hidden
// layer, run once for each step of a derivation.
//
// Where a simple recurrent network reads the hidden vector of the step before,
// a [Step] here reads those of up to four earlier steps of the caller's choice,
// each through a weight matrix of its own:
//
//	hidden = f(bias + Σ link[i]·hidden(Links[i]) + Σ symbols + Σ words)
//
// Four softmaxes read the hidden vector: over the types of decision, the
// labels, the tags, and the words of one tag. All of these are integer ids.
//
// A [Trainer] fits a [Network] by backpropagation through the links, and an
// [Evaluator] runs it on many steps at once.
package ssn

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// The most inputs of each sort that a step can have.
const (
	MaxLinks   = 4
	MaxSymbols = 4
	MaxWords   = 2
)

// None is the id of an input or an output that a step does not have.
const None = -1

// Config gives the sizes of a network.
type Config struct {
	Hidden  int  `json:"hidden"`
	Sigmoid bool `json:"sigmoid"` // in place of tanh
	Links   int  `json:"links"`   // how many of a step's Links are read
	Symbols int  `json:"symbols"`
	Types   int  `json:"types"`
	Labels  int  `json:"labels"`
	// TagWords has the number of words of each tag. Words are numbered through,
	// one tag after another.
	TagWords []int `json:"tag_words"`
	// WordSize is the length of the one vector that stands for a word, as either
	// input and as output. With 0, a word has weights of its own for each use.
	WordSize int `json:"word_size"`
}

// maxSize bounds the sizes in a Config, so that no product or offset overflows.
const maxSize = 1 << 24

func (c Config) check() error {
	fits := func(size, least, most int) bool { return least <= size && size <= most }
	ok := fits(c.Hidden, 1, 1<<12) && fits(c.WordSize, 0, 1<<12) && fits(c.Links, 1, MaxLinks) &&
		fits(c.Types, 1, 8) && fits(c.Symbols, 1, maxSize>>6) && fits(c.Labels, 1, maxSize) && len(c.TagWords) > 0
	words := 0
	for _, n := range c.TagWords {
		ok = ok && fits(n, 1, maxSize-words)
		words += n
	}
	if !ok {
		return errors.New("the network's sizes are out of range")
	}
	return nil
}

func (c Config) activate(x []float32) {
	if c.Sigmoid {
		kernel.Sigmoid(x, x)
	} else {
		kernel.Tanh(x, x)
	}
}

// Input is all that the network is told about one step.
type Input struct {
	Links   [MaxLinks]*Step // earlier steps, or nil
	Symbols [MaxSymbols]int32
	Words   [MaxWords]int32
	// The softmaxes leave out each type t whose bit 1<<t is set in BarredTypes,
	// and the last BarredLabels labels.
	BarredTypes  uint8
	BarredLabels int32
}

// A Step is one run of the hidden layer.
type Step struct {
	Input
	hidden []float32
	// sent[i] is link[i]·hidden. It is worked out when a step first links here,
	// and shared by all that do so later.
	sent [MaxLinks][]float32
	row  int // its place in a Trainer's batch
}

// Reset empties a step that nothing links to any more, and keeps its memory for another use.
func (s *Step) Reset() {
	s.Input = Input{}
	for link := range s.sent {
		s.sent[link] = s.sent[link][:0]
	}
}

// A Decision is what a step should predict. Label may be None, and so may Tag
// and Word together.
type Decision struct{ Type, Label, Tag, Word int32 }

var impossible = float32(math.Inf(-1))

// typeSoftmax and labelSoftmax turn a step's scores into log-probabilities.
func (in *Input) typeSoftmax(scores []float32) {
	for t := range scores {
		if in.BarredTypes>>t&1 != 0 {
			scores[t] = impossible
		}
	}
	kernel.LogSoftmax(scores)
}

func (in *Input) labelSoftmax(scores []float32) {
	allowed := len(scores) - int(in.BarredLabels)
	kernel.LogSoftmax(scores[:allowed])
	for l := allowed; l < len(scores); l++ {
		scores[l] = impossible
	}
}

// A Network is a trained SSN. It is read-only, and safe for many goroutines.
type Network struct {
	weights *weights

	// Laying the weights out for speed waits for the first Evaluator, since a
	// model may be loaded and its SSN never used.
	prepare    sync.Once
	wordInputs kernel.Matrix // what each word adds to the hidden layer, as each input
}

// Config returns the network's sizes. The caller must not change TagWords.
func (n *Network) Config() Config { return n.weights.config }

// Size returns the number of weights.
func (n *Network) Size() int64 { return n.weights.Params.Size() }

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

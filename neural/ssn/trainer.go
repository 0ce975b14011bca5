package ssn

import (
	"math/rand/v2"
	"slices"

	"github.com/x448/float16"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/optimize"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// An Example is a derivation: its steps in order, and the decision taken at
// each. Steps link only to earlier steps of the same Example.
type Example struct {
	Steps     []*Step
	Decisions []Decision
}

// Pace holds the settings of one update, which a schedule may vary.
type Pace struct {
	Rate    float64
	Decay   float64 // each weight shrinks by Rate·Decay of itself
	Dropout float64 // of hidden units, as the softmaxes read them
	// WordDiscount is the share of the word softmaxes' loss to leave out, so
	// that the hidden layer serves the other decisions first.
	WordDiscount float64
}

// Adam's coefficients, and the length to which the gradient of the mean loss is clipped.
const (
	beta1, beta2 = 0.9, 0.99
	maxNorm      = 1.0
)

// A Trainer fits a network with Adam, on one core. The same calls give the same bits.
type Trainer struct {
	weights   *weights
	gradient  *param.Gradient
	optimizer *optimize.Optimizer
	rate      float64 // of the update under way
	graph     graph
	memory    layer.Arena // for one layer at a time
}

// NewTrainer starts from random weights.
func NewTrainer(c Config, seed uint64) (*Trainer, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	w := declare(c)
	w.Params.Randomize(rand.New(rand.NewPCG(seed, 0)))
	return trainerOf(w), nil
}

// Sources gives, for each id of a network, the id of an older one whose weights it starts with.
type Sources struct{ Symbols, Labels, Tags, Words []int }

// Continue starts from the network's weights. The Config may differ from its own only in having more ids.
func (n *Network) Continue(c Config, s Sources) (*Trainer, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	w := declare(c)
	rows := map[*param.Param][]int{w.symbols: s.Symbols, w.words: s.Words}
	rows[w.predicted] = s.Words // it may be the same table
	cols := map[*param.Param][]int{
		w.labels.Weights: s.Labels, w.labels.Bias: s.Labels, w.tags.Weights: s.Tags, w.tags.Bias: s.Tags, w.predictedBias: s.Words,
	}
	for i, p := range w.Params {
		p.Inherit(n.weights.Params[i], rows[p], cols[p])
	}
	return trainerOf(w), nil
}

func trainerOf(w *weights) *Trainer {
	t := &Trainer{weights: w, gradient: param.NewGradient(w.Params)}
	t.optimizer = t.newOptimizer()
	w.pack()
	return t
}

func (t *Trainer) newOptimizer() *optimize.Optimizer {
	return optimize.NewAdam(t.weights.Params, beta1, beta2, func(int) float64 { return t.rate })
}

// Network returns a copy of the network as it stands, with its weights rounded
// to 16 bits as they are in a file.
func (t *Trainer) Network() *Network {
	w := declare(t.weights.config)
	for i, p := range w.Params {
		p.Data = slices.Clone(t.weights.Params[i].Data)
		for j, x := range p.Data {
			p.Data[j] = float16.Fromfloat32(x).Float32()
		}
	}
	return &Network{weights: w}
}

// Loss returns the negative log-probability of all the decisions in a batch.
func (t *Trainer) Loss(batch []Example) float64 {
	t.graph.unroll(batch, t.weights)
	t.graph.forward(t.weights)
	return t.outputs(Pace{}, false)
}

// Update takes one step down the gradient of a batch's loss.
func (t *Trainer) Update(batch []Example, pace Pace) {
	t.backpropagate(batch, pace)
	for _, p := range t.weights.Params {
		kernel.Scale(p.Data, float32(1-pace.Rate*pace.Decay))
	}
	t.rate = pace.Rate
	steps := float64(max(len(t.graph.steps), 1))
	t.optimizer.Update(t.gradient, float32(1/max(steps, t.gradient.Norm()/maxNorm)))
	t.weights.pack()
}

// backpropagate sets t.gradient to the gradient of a batch's loss.
func (t *Trainer) backpropagate(batch []Example, pace Pace) {
	t.gradient.Clear()
	t.weights.PackBackward()
	t.graph.unroll(batch, t.weights)
	t.graph.forward(t.weights)
	t.outputs(pace, true)
	t.graph.backward(t.weights, t.gradient, &t.memory)
}

// questions are what a batch asks of one softmax: the rows of its input to
// read, and the right answer for each.
type questions struct{ rows, answers []int }

func (q *questions) add(row, answer int) {
	q.rows, q.answers = append(q.rows, row), append(q.answers, answer)
}

// crossEntropy returns the loss of the answers, and turns their scores into its gradient.
func (q *questions) crossEntropy(scores kernel.Matrix, softmax func(row int, scores []float32)) (loss float64) {
	for i, answer := range q.answers {
		row := scores.Row(i)
		softmax(q.rows[i], row)
		loss -= float64(row[answer])
		kernel.Exp(row, row)
		row[answer]--
	}
	return loss
}

func plainSoftmax(_ int, scores []float32) { kernel.LogSoftmax(scores) }

// outputs returns the loss of the graph's decisions. If learn is set, it adds
// the gradient of the output layers to t.gradient, and leaves that of the
// hidden vectors in the graph.
func (t *Trainer) outputs(pace Pace, learn bool) (loss float64) {
	g, w := &t.graph, t.weights
	var types, labels, tags questions
	words := make([]questions, len(w.tagWords)) // their rows count among those of tags
	for row, d := range g.decisions {
		types.add(row, int(d.Type))
		if d.Label != None {
			labels.add(row, int(d.Label))
		}
		if d.Tag != None {
			words[d.Tag].add(len(tags.rows), int(d.Word)-w.firstWords[d.Tag])
			tags.add(row, int(d.Tag))
		}
	}

	read := gather(&g.memory, g.hidden, types.rows)
	seed := uint32(t.optimizer.Updates()) * 0x9e3779b1 // far apart for successive updates
	kernel.Dropout(read.Data, float32(pace.Dropout), seed)
	g.dHidden = g.memory.Zeros(read.Rows, read.Cols)

	output := func(l *layer.Linear, q questions, softmax func(row int, scores []float32)) {
		t.memory.Reset()
		x := gather(&t.memory, read, q.rows)
		scores := l.Apply(&t.memory, x)
		loss += q.crossEntropy(scores, softmax)
		if learn {
			scatter(g.dHidden, q.rows, l.Backward(&t.memory, t.gradient, x, scores))
		}
	}
	output(w.types, types, func(row int, scores []float32) { g.steps[row].typeSoftmax(scores) })
	output(w.labels, labels, func(row int, scores []float32) { g.steps[row].labelSoftmax(scores) })
	output(w.tags, tags, plainSoftmax)

	hidden := gather(&g.memory, read, tags.rows)
	x := hidden
	if w.wordOut != nil {
		x = w.wordOut.Apply(&g.memory, hidden)
	}
	dx := g.memory.Zeros(x.Rows, x.Cols)
	for tag, q := range words {
		loss += t.wordOutput(tag, q, x, dx, 1-pace.WordDiscount, learn)
	}
	if learn {
		if w.wordOut != nil {
			dx = w.wordOut.Backward(&g.memory, t.gradient, hidden, dx)
		}
		scatter(g.dHidden, tags.rows, dx)
		kernel.Dropout(g.dHidden.Data, float32(pace.Dropout), seed)
	}
	return loss
}

// wordOutput returns the weighted loss of one tag's words, predicted from rows
// of all. If learn is set, it adds to t.gradient and dAll.
func (t *Trainer) wordOutput(tag int, q questions, all, dAll kernel.Matrix, weight float64, learn bool) float64 {
	w := t.weights
	if len(q.rows) == 0 || w.config.TagWords[tag] == 1 {
		return 0
	}
	t.memory.Reset()
	x := gather(&t.memory, all, q.rows)
	scores := w.scoreWords(&t.memory, tag, x)
	loss := q.crossEntropy(scores, plainSoftmax)
	if learn {
		kernel.Scale(scores.Data, float32(weight))
		kernel.AddAtB(w.rowsOf(tag, t.gradient.Of(w.predicted)), scores, x)
		for i := range scores.Rows {
			kernel.Add(w.biasOf(tag, t.gradient.Of(w.predictedBias)), scores.Row(i))
		}
		dx := t.memory.Zeros(x.Rows, x.Cols)
		kernel.AddAB(dx, scores, w.rowsOf(tag, w.predicted.Matrix))
		scatter(dAll, q.rows, dx)
	}
	return loss * weight
}

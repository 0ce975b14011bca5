package ssn

import (
	"slices"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
)

// An Evaluator runs a Network, and belongs to one goroutine. It is fastest on
// several steps at once, but a step's results are the same, bit for bit,
// whichever steps it is run with.
//
// Types, Labels, Tags and Words take steps that are active, and return a row of
// log-probabilities for each. The rows last until the Evaluator's next call.
type Evaluator struct {
	network *Network
	memory  layer.Arena
	senders []*Step
	rows    [][]float32
}

// NewEvaluator returns an Evaluator for n.
func (n *Network) NewEvaluator() *Evaluator {
	n.prepare.Do(func() {
		w := n.weights
		w.pack()
		n.wordInputs = w.words.Matrix
		if w.wordIn != nil {
			n.wordInputs = kernel.NewMatrix(w.words.Rows, MaxWords*w.config.Hidden)
			w.wordIn.Set(n.wordInputs, w.words.Matrix)
		}
	})
	return &Evaluator{network: n}
}

// Activate works out the hidden vectors of steps whose links are all active.
// The first step to read another through one of its links leaves a result
// there, so only links that have been followed may be shared between goroutines.
func (e *Evaluator) Activate(steps []*Step) {
	n, size := e.network, e.network.weights.config.Hidden
	for link := range n.weights.links {
		e.send(steps, link)
	}
	for _, step := range steps {
		sum := slices.Grow(step.hidden[:0], size)[:size]
		n.weights.addSymbols(sum, &step.Input)
		for i, word := range step.Words {
			if word != None {
				kernel.Add(sum, n.wordInputs.Row(int(word))[i*size:][:size])
			}
		}
		for link := range n.weights.links {
			if from := step.Links[link]; from != nil {
				kernel.Add(sum, from.sent[link])
			}
		}
		n.weights.config.activate(sum)
		step.hidden = sum
	}
}

// send works out what steps will read through one link, where that is not yet known.
func (e *Evaluator) send(steps []*Step, link int) {
	e.senders = e.senders[:0]
	size := e.network.weights.config.Hidden
	for _, step := range steps {
		if from := step.Links[link]; from != nil && len(from.sent[link]) == 0 {
			from.sent[link] = slices.Grow(from.sent[link], size)[:size]
			e.senders = append(e.senders, from)
		}
	}
	for i, row := range e.apply(e.network.weights.links[link], e.senders) {
		copy(e.senders[i].sent[link], row)
	}
	clear(e.senders)
}

// hidden starts a computation from the hidden vectors of steps.
func (e *Evaluator) hidden(steps []*Step) kernel.Matrix {
	e.memory.Reset()
	m := e.memory.Matrix(len(steps), e.network.weights.config.Hidden)
	for i, step := range steps {
		copy(m.Row(i), step.hidden)
	}
	return m
}

func (e *Evaluator) apply(l *layer.Linear, steps []*Step) [][]float32 {
	return e.split(l.Apply(&e.memory, e.hidden(steps)))
}

func (e *Evaluator) split(out kernel.Matrix) [][]float32 {
	e.rows = e.rows[:0]
	for i := range out.Rows {
		e.rows = append(e.rows, out.Row(i))
	}
	return e.rows
}

// Types scores the types of decision. A barred type has −∞.
func (e *Evaluator) Types(steps []*Step) [][]float32 {
	rows := e.apply(e.network.weights.types, steps)
	for i, row := range rows {
		steps[i].typeSoftmax(row)
	}
	return rows
}

// Labels scores the labels. A barred label has −∞.
func (e *Evaluator) Labels(steps []*Step) [][]float32 {
	rows := e.apply(e.network.weights.labels, steps)
	for i, row := range rows {
		steps[i].labelSoftmax(row)
	}
	return rows
}

// Tags scores the tags.
func (e *Evaluator) Tags(steps []*Step) [][]float32 {
	return softmaxes(e.apply(e.network.weights.tags, steps))
}

// Words scores the words of a tag, from the tag's first.
func (e *Evaluator) Words(steps []*Step, tag int) [][]float32 {
	w, in := e.network.weights, e.hidden(steps)
	if w.wordOut != nil {
		in = w.wordOut.Apply(&e.memory, in)
	}
	return softmaxes(e.split(w.scoreWords(&e.memory, tag, in)))
}

func softmaxes(rows [][]float32) [][]float32 {
	for _, row := range rows {
		kernel.LogSoftmax(row)
	}
	return rows
}

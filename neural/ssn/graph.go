package ssn

import (
	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// A graph is a batch of derivations, unrolled for backpropagation. Its steps
// are ordered by time, so that one product serves all the derivations at once.
type graph struct {
	steps     []*Step
	decisions []Decision
	firstStep []int // of each time, and then the number of steps
	links     [MaxLinks]messages

	words     []int // the distinct input words
	wordPlace []int // of each word id in words, plus 1

	hidden, dHidden        kernel.Matrix // a row for each step
	wordVectors, wordInput kernel.Matrix // a row for each of words
	memory                 layer.Arena
}

// messages are what steps send through one link. A step that several others
// read sends once, at the time of the first.
type messages struct {
	senders    []int // steps, in the order in which they are first read
	first      []int // sender of each time, and then the number of senders
	place      []int // of each step in senders, plus 1
	from, sent kernel.Matrix
}

// at returns the range of the messages that are sent at a time.
func (m *messages) at(time int) (first, n int) { return m.first[time], m.first[time+1] - m.first[time] }

// zeroed returns n zeros, in s if it has room.
func zeroed(s []int, n int) []int { return append(s[:0], make([]int, n)...) }

func (g *graph) unroll(batch []Example, w *weights) {
	g.steps, g.decisions, g.firstStep = g.steps[:0], g.decisions[:0], append(g.firstStep[:0], 0)
	for time := 0; ; time++ {
		for _, example := range batch {
			if time < len(example.Steps) {
				example.Steps[time].row = len(g.steps)
				g.steps, g.decisions = append(g.steps, example.Steps[time]), append(g.decisions, example.Decisions[time])
			}
		}
		if len(g.steps) == g.firstStep[time] {
			break
		}
		g.firstStep = append(g.firstStep, len(g.steps))
	}

	for link := range w.links {
		m := &g.links[link]
		m.senders, m.first, m.place = m.senders[:0], append(m.first[:0], 0), zeroed(m.place, len(g.steps))
		for time := range g.times() {
			for _, step := range g.stepsAt(time) {
				if from := step.Links[link]; from != nil && m.place[from.row] == 0 {
					m.senders = append(m.senders, from.row)
					m.place[from.row] = len(m.senders)
				}
			}
			m.first = append(m.first, len(m.senders))
		}
	}

	g.words, g.wordPlace = g.words[:0], zeroed(g.wordPlace, w.words.Rows)
	for _, step := range g.steps {
		for _, word := range step.Words {
			if word != None && g.wordPlace[word] == 0 {
				g.words = append(g.words, int(word))
				g.wordPlace[word] = len(g.words)
			}
		}
	}
}

func (g *graph) times() int { return len(g.firstStep) - 1 }

func (g *graph) stepsAt(time int) []*Step { return g.steps[g.firstStep[time]:g.firstStep[time+1]] }

// eachInput visits the vectors that a step's words and links add to its hidden layer.
func (g *graph) eachInput(step *Step, links int, visit func([]float32)) {
	size := g.hidden.Cols
	for i, word := range step.Words {
		if word != None {
			visit(g.wordInput.Row(g.wordPlace[word] - 1)[i*size:][:size])
		}
	}
	for link, from := range step.Links[:links] {
		if from != nil {
			m := &g.links[link]
			visit(m.sent.Row(m.place[from.row] - 1))
		}
	}
}

// forward works out every hidden vector.
func (g *graph) forward(w *weights) {
	c := w.config
	g.memory.Reset()
	g.hidden = g.memory.Matrix(len(g.steps), c.Hidden)
	g.wordVectors = gather(&g.memory, w.words.Matrix, g.words)
	g.wordInput = g.wordVectors
	if w.wordIn != nil {
		g.wordInput = w.wordIn.Apply(&g.memory, g.wordVectors)
	}
	for link := range w.links {
		m := &g.links[link]
		m.from, m.sent = g.memory.Matrix(len(m.senders), c.Hidden), g.memory.Matrix(len(m.senders), c.Hidden)
	}

	for time := range g.times() {
		for link, l := range w.links {
			m := &g.links[link]
			first, n := m.at(time)
			for i := first; i < first+n; i++ {
				copy(m.from.Row(i), g.hidden.Row(m.senders[i]))
			}
			l.Set(m.sent.RowRange(first, n), m.from.RowRange(first, n))
		}
		for _, step := range g.stepsAt(time) {
			sum := g.hidden.Row(step.row)
			w.addSymbols(sum, &step.Input)
			g.eachInput(step, c.Links, func(input []float32) { kernel.Add(sum, input) })
			c.activate(sum)
		}
	}
}

// backward takes dHidden, as the softmaxes left it, back through the links and
// into gradient. The inputs' values are not needed again, so their gradients
// take their place.
func (g *graph) backward(w *weights, gradient *param.Gradient, scratch *layer.Arena) {
	clear(g.wordInput.Data)
	for link := range w.links {
		clear(g.links[link].sent.Data)
	}
	dBias, dSymbols := gradient.Of(w.bias).Data, gradient.Of(w.symbols)

	for time := g.times() - 1; time >= 0; time-- {
		for _, step := range g.stepsAt(time) {
			dSum := g.dHidden.Row(step.row)
			w.config.activateBackward(dSum, g.hidden.Row(step.row))
			kernel.Add(dBias, dSum)
			for _, symbol := range step.Symbols {
				if symbol != None {
					kernel.Add(dSymbols.Row(int(symbol)), dSum)
				}
			}
			g.eachInput(step, len(w.links), func(dInput []float32) { kernel.Add(dInput, dSum) })
		}
		// Every reader of the messages sent at this time has now been seen.
		for link, l := range w.links {
			m := &g.links[link]
			first, n := m.at(time)
			scratch.Reset()
			dFrom := scratch.Zeros(n, g.hidden.Cols)
			l.Propagate(dFrom, m.sent.RowRange(first, n))
			scatter(g.dHidden, m.senders[first:first+n], dFrom)
		}
	}

	for link, l := range w.links {
		l.Learn(gradient, g.links[link].from, g.links[link].sent)
	}
	dVectors := g.wordInput
	if w.wordIn != nil {
		dVectors = w.wordIn.Backward(scratch, gradient, g.wordVectors, g.wordInput)
	}
	scatter(gradient.Of(w.words), g.words, dVectors)
}

// activateBackward multiplies grad by the slope of the activation that gave y.
func (c Config) activateBackward(grad, y []float32) {
	grad = grad[:len(y)]
	if c.Sigmoid {
		for i, v := range y {
			grad[i] *= v * (1 - v)
		}
		return
	}
	for i, v := range y {
		grad[i] *= 1 - v*v
	}
}

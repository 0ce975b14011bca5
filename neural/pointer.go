package neural

import (
	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
)

// pointerReader reads the encoder at the three gaps that the caller points to:
//
//	c = Σₖ mapₖ(gap at pointer k)
//	h = GRU(h, previous token, relu(c))
//	features = relu(mix(h) + c)
//
// The context c does not depend on h, so all but the GRU is a few large products.
type pointerReader struct {
	maps  *layer.Linear // the three maps, side by side
	gates *layer.Linear
	gru   layer.GRU
	mix   *layer.Linear
}

type pointerTrace struct {
	firstGap       []int // each sentence's first row in gaps and mapped
	gaps, mapped   kernel.Matrix
	active         kernel.Matrix // relu(c)
	steps          layer.Steps
	states, result kernel.Matrix
	sharedRows     []int // by query, within one step
}

func newPointerReader(s *layer.Stack, prefix string, c HeadConfig, encoder int) *pointerReader {
	return &pointerReader{
		maps:  s.Affine(prefix+"pointer.maps", 2*encoder, len(Pointers{})*c.ContextWidth, 2*encoder),
		gates: s.Linear(prefix+"pointer.gates", c.ContextWidth, 3*c.Decoder, c.Decoder),
		gru:   s.GRU(prefix+"pointer.gru", c.Decoder),
		mix:   s.Affine(prefix+"pointer.mix", c.Decoder, c.ContextWidth, c.Decoder),
	}
}

func (r *pointerReader) width() int { return r.gru.Width }

// eachGapHalf pairs each half of each row of gaps with the half of a state
// that it is: the forward state on the gap's left, and the backward state on its right.
func eachGapHalf(p *headPass, gaps, states kernel.Matrix, visit func(gap, state []float32)) {
	left, right := layer.Halves(gaps)
	forward, backward := layer.Halves(states)
	for i, words := range p.encoding.lengths {
		for gap := range words + 1 {
			row := p.pointer.firstGap[i] + gap
			visit(left.Row(row), forward.Row(p.encoding.words.Row(i, gap)))
			visit(right.Row(row), backward.Row(p.encoding.words.Row(i, gap+1)))
		}
	}
}

// eachPointed visits the part of mapped that each present pointer selects.
func eachPointed(p *headPass, mapped kernel.Matrix, example int, pointers Pointers, visit func(part []float32)) {
	width := mapped.Cols / len(pointers)
	for k, gap := range pointers {
		if gap != -1 {
			visit(mapped.Row(p.pointer.firstGap[example] + int(gap))[k*width:][:width])
		}
	}
}

func (r *pointerReader) prepare(p *headPass) {
	t, states, rows := &p.pointer, p.encoding.states, 0
	t.firstGap = t.firstGap[:0]
	for _, words := range p.encoding.lengths {
		t.firstGap = append(t.firstGap, rows)
		rows += words + 1
	}
	t.gaps = p.arena.Matrix(rows, states.Cols)
	eachGapHalf(p, t.gaps, states, func(gap, state []float32) { copy(gap, state) })
	t.mapped = r.maps.Apply(&p.arena, t.gaps)
}

// context sets c for one token of one example.
func (r *pointerReader) context(p *headPass, c []float32, example int, pointers Pointers) {
	clear(c)
	eachPointed(p, p.pointer.mapped, example, pointers, func(part []float32) { kernel.Add(c, part) })
}

// features turns contexts into features, in place.
func (r *pointerReader) features(contexts, states kernel.Matrix) kernel.Matrix {
	r.mix.Add(contexts, states)
	kernel.Relu(contexts.Data, contexts.Data)
	return contexts
}

func (r *pointerReader) forward(p *headPass, recalled kernel.Matrix) kernel.Matrix {
	t, a := &p.pointer, &p.arena
	r.prepare(p)
	contexts := a.Matrix(recalled.Rows, r.mix.Weights.Cols)
	p.eachToken(func(i, step, row int) { r.context(p, contexts.Row(row), i, p.sequences[i].Pointers[step]) })
	t.active = a.Matrix(contexts.Rows, contexts.Cols)
	kernel.Relu(t.active.Data, contexts.Data)
	r.gates.Add(recalled, t.active)
	t.states = a.Matrix(contexts.Rows, r.gru.Width)
	t.steps = r.gru.Run(a, &p.tokens, t.states, recalled)
	t.result = r.features(contexts, t.states)
	return t.result
}

func (r *pointerReader) backward(p *headPass, dFeatures kernel.Matrix) (dStates, dRecalled kernel.Matrix) {
	t, a, g := &p.pointer, &p.arena, p.gradient
	kernel.ReluBackward(dFeatures.Data, t.result.Data)
	dGates := r.gru.Backward(g, &p.tokens, t.steps, r.mix.Backward(a, g, t.states, dFeatures))
	dContexts := r.gates.Backward(a, g, t.active, dGates)
	kernel.ReluBackward(dContexts.Data, t.active.Data)
	kernel.Add(dContexts.Data, dFeatures.Data)

	dMapped := t.mapped
	clear(dMapped.Data)
	p.eachToken(func(i, step, row int) {
		eachPointed(p, dMapped, i, p.sequences[i].Pointers[step], func(part []float32) { kernel.Add(part, dContexts.Row(row)) })
	})
	dGaps := r.maps.Backward(a, g, t.gaps, dMapped)
	dStates = a.Zeros(p.encoding.words.Rows(), dGaps.Cols)
	eachGapHalf(p, dGaps, dStates, func(gap, state []float32) { copy(state, gap) })
	return dStates, dGates
}

func (r *pointerReader) step(p *headPass, a *layer.Arena, queries []Query, recalled kernel.Matrix) kernel.Matrix {
	// Hypotheses in a beam often differ only in their labels. Those with the
	// same pointers share a row of the largest product.
	t, width := &p.pointer, r.mix.Weights.Cols
	contexts, active := a.Matrix(len(queries), width), a.Matrix(len(queries), width)
	t.sharedRows = t.sharedRows[:0]
	rows, first := 0, 0 // first is the first query about the same sentence
	for i, q := range queries {
		r.context(p, contexts.Row(i), q.Sentence, q.Pointers)
		if q.Sentence != queries[first].Sentence {
			first = i
		}
		twin := first
		for queries[twin].Pointers != q.Pointers {
			twin++
		}
		if twin < i {
			t.sharedRows = append(t.sharedRows, t.sharedRows[twin])
			continue
		}
		kernel.Relu(active.Row(rows), contexts.Row(i))
		t.sharedRows, rows = append(t.sharedRows, rows), rows+1
	}
	shared := a.Matrix(len(queries), recalled.Cols).RowRange(0, rows)
	r.gates.Set(shared, active.RowRange(0, rows))

	steps := r.gru.NewSteps(a, recalled)
	for i, q := range queries {
		kernel.Add(recalled.Row(i), shared.Row(t.sharedRows[i]))
		before := steps.Before.Row(i)
		clear(before[copy(before, q.Hidden):])
	}
	states := a.Matrix(len(queries), r.gru.Width)
	r.gru.Advance(states, steps)
	for i, q := range queries {
		copy(q.Next, states.Row(i))
	}
	return r.features(contexts, states)
}

package neural

import (
	"math"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// attentionReader chooses for itself which words to read (Bahdanau et al. 2015):
//
//	s = tanh(start(backward state of the first word))   at first
//	s = GRU(s, previous token, previous c)              after each token
//	c = Σⱼ softmax(v·tanh(key(hⱼ) + query(s)))ⱼ · hⱼ
//	features = maxout(mix(s, c) + recall(previous token))
//
// A hidden state is s and c side by side, since the next step needs both.
type attentionReader struct {
	start, key, query *layer.Linear
	v                 *param.Param
	gates             *layer.Linear
	gru               layer.GRU
	mix               *layer.Linear
}

type attentionTrace struct {
	firstWord      []int         // each sentence's first row in words and keys, then the end
	words, keys    kernel.Matrix // keys, like queries, are in the form of kernel.Factor
	firsts, starts kernel.Matrix // a row for each sentence: what start reads, and the first s

	// These have a row for each token.
	recalled, before, hidden, queries, weights kernel.Matrix
	steps                                      layer.Steps
	// The backward pass sums into these.
	dWords, dKeys kernel.Matrix
}

func newAttentionReader(s *layer.Stack, prefix string, c HeadConfig, encoder int) *attentionReader {
	word := 2 * encoder
	return &attentionReader{
		start: s.Affine(prefix+"attention.start", encoder, c.Decoder, encoder),
		key:   s.Affine(prefix+"attention.key", word, c.ContextWidth, word),
		query: s.Linear(prefix+"attention.query", c.Decoder, c.ContextWidth, c.Decoder),
		v:     s.Params.Dense(prefix+"attention.v", 1, c.ContextWidth, param.Uniform(1/math.Sqrt(float64(c.ContextWidth)))),
		gates: s.Linear(prefix+"attention.gates", word, 3*c.Decoder, c.Decoder),
		gru:   s.GRU(prefix+"attention.gru", c.Decoder),
		mix:   s.Linear(prefix+"attention.mix", c.Decoder+word, 2*c.Maxout, c.Decoder+word),
	}
}

func (r *attentionReader) width() int { return r.mix.Weights.Rows }

// split cuts the columns of m after the first n.
func split(m kernel.Matrix, n int) (left, right kernel.Matrix) {
	return m.ColRange(0, n), m.ColRange(n, m.Cols-n)
}

// parts splits hidden states into s and c.
func (r *attentionReader) parts(hidden kernel.Matrix) (s, c kernel.Matrix) {
	return split(hidden, r.gru.Width)
}

// shares splits the recall of tokens into what goes to the GRU and to the maxout.
func (r *attentionReader) shares(recalled kernel.Matrix) (gates, sums kernel.Matrix) {
	return split(recalled, 3*r.gru.Width)
}

// sentence is the rows of m for the words of one example.
func (t *attentionTrace) sentence(m kernel.Matrix, example int) kernel.Matrix {
	return m.RowRange(t.firstWord[example], t.firstWord[example+1]-t.firstWord[example])
}

// eachRead pairs each row of words and of firsts with the state that it is.
func eachRead(p *headPass, words, firsts, states kernel.Matrix, visit func(read, state []float32)) {
	_, backward := layer.Halves(states)
	for i, length := range p.encoding.lengths {
		visit(firsts.Row(i), backward.Row(p.encoding.words.Row(i, 1)))
		for j := range length {
			visit(words.Row(p.attention.firstWord[i]+j), states.Row(p.encoding.words.Row(i, j+1)))
		}
	}
}

func (r *attentionReader) prepare(p *headPass) {
	t, a, states := &p.attention, &p.arena, p.encoding.states
	t.firstWord = append(t.firstWord[:0], 0)
	for i, words := range p.encoding.lengths {
		t.firstWord = append(t.firstWord, t.firstWord[i]+words)
	}
	sentences := len(p.encoding.lengths)
	t.words, t.firsts = a.Matrix(t.firstWord[sentences], states.Cols), a.Matrix(sentences, states.Cols/2)
	eachRead(p, t.words, t.firsts, states, func(read, state []float32) { copy(read, state) })
	t.keys, t.starts = r.key.Apply(a, t.words), r.start.Apply(a, t.firsts)
	kernel.Factor(t.keys.Data)
	kernel.Tanh(t.starts.Data, t.starts.Data)
}

// advance sets s from the hidden states before, of which steps.Before is a part.
func (r *attentionReader) advance(s, before kernel.Matrix, steps layer.Steps) {
	_, c := r.parts(before)
	r.gates.Add(steps.Gates, c)
	r.gru.Advance(s, steps)
}

// attend sets c and the words' weights for one query about one example.
func (r *attentionReader) attend(t *attentionTrace, example int, query, weights, c []float32) {
	words, keys := t.sentence(t.words, example), t.sentence(t.keys, example)
	weights = weights[:words.Rows]
	kernel.Factor(query)
	for j := range weights {
		weights[j] = kernel.Score(r.v.Data, keys.Row(j), query)
	}
	kernel.LogSoftmax(weights)
	kernel.Exp(weights, weights)
	clear(c)
	for j, weight := range weights {
		kernel.Axpy(c, weight, words.Row(j))
	}
}

// attendBackward takes the gradient of c to the words, the keys, v and the query.
func (r *attentionReader) attendBackward(p *headPass, example, row int, dc, dQuery []float32) {
	t := &p.attention
	words, keys := t.sentence(t.words, example), t.sentence(t.keys, example)
	dWords, dKeys := t.sentence(t.dWords, example), t.sentence(t.dKeys, example)
	// The softmax needs Σⱼ weightⱼ·(dc·hⱼ), which is dc·c.
	mean := kernel.Dot(dc, t.hidden.Row(row)[r.gru.Width:])
	dv, query := p.gradient.Of(r.v).Data, t.queries.Row(row)
	for j, weight := range t.weights.Row(row)[:words.Rows] {
		if weight > 0 {
			kernel.Axpy(dWords.Row(j), weight, dc)
			dScore := weight * (kernel.Dot(dc, words.Row(j)) - mean)
			kernel.ScoreBackward(dv, dKeys.Row(j), dQuery, r.v.Data, keys.Row(j), query, dScore)
		}
	}
}

func (r *attentionReader) features(a *layer.Arena, hidden, recalled kernel.Matrix) kernel.Matrix {
	_, sums := r.shares(recalled)
	r.mix.Add(sums, hidden)
	features := a.Matrix(sums.Rows, sums.Cols/2)
	for i := range features.Rows {
		kernel.Maxout(features.Row(i), sums.Row(i))
	}
	return features
}

// newSteps makes room for the hidden states before some steps of the GRU.
func (r *attentionReader) newSteps(a *layer.Arena, recalled kernel.Matrix) (before kernel.Matrix, steps layer.Steps) {
	before = a.Matrix(recalled.Rows, r.width())
	steps.Before, _ = r.parts(before)
	steps.Gates, _ = r.shares(recalled)
	steps.Recurrent = a.Matrix(recalled.Rows, steps.Gates.Cols)
	return before, steps
}

func (r *attentionReader) forward(p *headPass, recalled kernel.Matrix) kernel.Matrix {
	t, a, line := &p.attention, &p.arena, &p.tokens
	r.prepare(p)
	t.recalled = recalled
	t.before, t.steps = r.newSteps(a, recalled)
	t.hidden = a.Matrix(recalled.Rows, t.before.Cols)
	t.queries = a.Matrix(recalled.Rows, r.v.Cols)
	t.weights = a.Matrix(recalled.Rows, p.encoding.words.Steps())
	for step := range line.Steps() {
		s, c := r.parts(line.At(t.hidden, step))
		if step == 0 {
			for i := range s.Rows {
				copy(s.Row(i), t.starts.Row(line.Sequence(i)))
			}
		} else {
			before := line.At(t.before, step)
			kernel.Copy(before, line.At(t.hidden, step-1).RowRange(0, s.Rows))
			r.advance(s, before, t.steps.At(line, step))
		}
		queries, weights := line.At(t.queries, step), line.At(t.weights, step)
		r.query.Set(queries, s)
		for i := range s.Rows {
			r.attend(t, line.Sequence(i), queries.Row(i), weights.Row(i), c.Row(i))
		}
	}
	return r.features(a, t.hidden, recalled)
}

func (r *attentionReader) backward(p *headPass, dFeatures kernel.Matrix) (dStates, dRecalled kernel.Matrix) {
	t, a, g, line := &p.attention, &p.arena, p.gradient, &p.tokens
	dGates, dSums := r.shares(t.recalled)
	for i := range dSums.Rows {
		kernel.MaxoutBackward(dFeatures.Row(i), dSums.Row(i))
	}
	dHidden := r.mix.Backward(a, g, t.hidden, dSums)
	r.backThroughTime(p, dHidden)

	// A first token has no step of the GRU: its s comes from the encoder.
	dFirstS, _ := r.parts(line.At(dHidden, 0))
	dStarts := a.Zeros(t.starts.Rows, t.starts.Cols)
	for i := range dFirstS.Rows {
		clear(dGates.Row(i))
		example := line.Sequence(i)
		for k, s := range t.starts.Row(example) {
			dStarts.Row(example)[k] = dFirstS.Row(i)[k] * (1 - s*s)
		}
	}
	later := func(m kernel.Matrix) kernel.Matrix { return m.RowRange(dFirstS.Rows, m.Rows-dFirstS.Rows) }
	s, c := r.parts(later(t.before))
	r.gru.Recurrent.Learn(g, s, later(t.steps.Recurrent))
	r.gates.Learn(g, c, later(dGates))

	r.key.Learn(g, t.words, t.dKeys)
	r.key.Propagate(t.dWords, t.dKeys)
	dFirsts := r.start.Backward(a, g, t.firsts, dStarts)
	dStates = a.Zeros(p.encoding.words.Rows(), t.words.Cols)
	eachRead(p, t.dWords, dFirsts, dStates, func(read, state []float32) { kernel.Add(state, read) })
	return dStates, t.recalled
}

// backThroughTime walks from the last tokens to the first, through the
// attention and the GRU of each step.
func (r *attentionReader) backThroughTime(p *headPass, dHidden kernel.Matrix) {
	t, a, line := &p.attention, &p.arena, &p.tokens
	t.dWords, t.dKeys = a.Zeros(t.words.Rows, t.words.Cols), a.Zeros(t.keys.Rows, t.keys.Cols)
	dQueries := a.Zeros(t.queries.Rows, t.queries.Cols)
	for step := line.Steps() - 1; step >= 0; step-- {
		ds, dc := r.parts(line.At(dHidden, step))
		for i := range ds.Rows {
			example := line.Sequence(i)
			row := line.Row(example, step)
			r.attendBackward(p, example, row, dc.Row(i), dQueries.Row(row))
		}
		r.query.Propagate(ds, line.At(dQueries, step))
		if step > 0 {
			steps := t.steps.At(line, step)
			r.gru.Retreat(ds, steps)
			dsBefore, dcBefore := r.parts(line.At(dHidden, step-1).RowRange(0, ds.Rows))
			for i := range ds.Rows {
				kernel.Add(dsBefore.Row(i), ds.Row(i))
			}
			r.gates.Propagate(dcBefore, steps.Gates)
		}
	}
	s, _ := r.parts(t.hidden)
	r.query.Learn(p.gradient, s, dQueries)
}

func (r *attentionReader) step(p *headPass, a *layer.Arena, queries []Query, recalled kernel.Matrix) kernel.Matrix {
	t := &p.attention
	before, steps := r.newSteps(a, recalled)
	for i, q := range queries {
		row := before.Row(i)
		clear(row[copy(row, q.Hidden):])
	}
	hidden := a.Matrix(before.Rows, before.Cols)
	s, c := r.parts(hidden)
	r.advance(s, before, steps)
	for i, q := range queries {
		if len(q.Hidden) == 0 {
			copy(s.Row(i), t.starts.Row(0))
		}
	}
	asked, weights := r.query.Apply(a, s), a.Matrix(1, t.words.Rows).Data
	for i, q := range queries {
		r.attend(t, 0, asked.Row(i), weights, c.Row(i))
		copy(q.Attention, weights)
		copy(q.Next, hidden.Row(i))
	}
	return r.features(a, hidden, recalled)
}

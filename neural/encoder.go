package neural

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// embeddingScale is the deviation of new embeddings. Larger ones leave a rare word
// mostly noise, since it gets few updates.
const embeddingScale = 0.3

// encoder turns sentences into a state for each word. Position 0 of a
// sentence is its start mark, word i is at i+1, and the end mark follows.
type encoder struct {
	tables []*param.Param // the last two rows of each are the marks
	width  int            // of a word's vector
	layers []layer.BiGRU
}

type encoderTrace struct {
	ids      []int // the row of each table that each row of the batch read
	steps    []layer.BiSteps
	dropouts []dropout // before each layer, and after the last
}

func newEncoder(s *layer.Stack, c Config) encoder {
	var e encoder
	for i, in := range c.Inputs {
		e.tables = append(e.tables, s.Params.Table(fmt.Sprint("encoder.input", i), in.Vocabulary+2, in.Width, param.Normal(embeddingScale)))
		e.width += in.Width
	}
	in := e.width
	for i := range c.Layers {
		e.layers = append(e.layers, s.BiGRU(fmt.Sprint("encoder.layer", i), in, c.Encoder))
		in = 2 * c.Encoder
	}
	return e
}

// id is the row of table k for one position of a sentence.
func (e encoder) id(p *pass, words [][]int32, position, k int) int {
	switch position {
	case 0:
		return e.tables[k].Rows - 2
	case len(words) + 1:
		return e.tables[k].Rows - 1
	}
	id := int(words[position-1][k])
	if k == 0 && id < len(p.forget) && p.noise.Float32() < p.forget[id] {
		return 0
	}
	return id
}

// forward returns the last layer's states, with the rows of p.words.
func (e encoder) forward(p *pass) kernel.Matrix {
	t, c, inputs := &p.encoder, p.model.config, len(e.tables)
	x := p.arena.Matrix(p.words.Rows(), e.width)
	t.ids = slices.Grow(t.ids[:0], x.Rows*inputs)[:x.Rows*inputs]
	for i, example := range p.examples {
		for position := range len(example.Words) + 2 {
			row := p.words.Row(i, position)
			vector := x.Row(row)
			for k, table := range e.tables {
				id := e.id(p, example.Words, position, k)
				t.ids[row*inputs+k] = id
				vector = vector[copy(vector, table.Row(id)):]
			}
		}
	}
	t.steps, t.dropouts = t.steps[:0], append(t.dropouts[:0], p.drop(x, c.InputDropout))
	for _, l := range e.layers {
		states, steps := l.Run(&p.arena, &p.words, x)
		t.steps, t.dropouts = append(t.steps, steps), append(t.dropouts, p.drop(states, c.EncoderDropout))
		x = states
	}
	return x
}

// backward takes the gradient of the states down to the embeddings.
func (e encoder) backward(p *pass, grad kernel.Matrix) {
	t := &p.encoder
	for i, l := range slices.Backward(e.layers) {
		t.dropouts[i+1].apply(grad)
		grad = l.Backward(&p.arena, p.gradient, &p.words, t.steps[i], grad)
	}
	t.dropouts[0].apply(grad)
	for row := range grad.Rows {
		vector := grad.Row(row)
		for k, table := range e.tables {
			kernel.Add(p.gradient.Row(table, t.ids[row*len(e.tables)+k]), vector[:table.Cols])
			vector = vector[table.Cols:]
		}
	}
}

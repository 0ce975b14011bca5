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
	config EncoderConfig
	tables []*param.Param // the last two rows of each are the marks
	views  []view
	width  int // of a word's vector
	layers []layer.BiGRU
}

// A view is a part of each word's vector that is worked out, and not looked up.
// Its matrices have the rows of the encoding's words.
type view interface {
	width() int
	// forward fills x. What the view cannot see, such as a mark, is all zeros.
	forward(p *encoderPass, x kernel.Matrix)
	backward(p *encoderPass, dx kernel.Matrix)
}

// encoderPass is the encoder's pass: see [workspace].
type encoderPass struct {
	workspace
	forget, withhold []float32 // from Training

	sentences []Sentence
	encoding  Encoding

	ids      []int // the row of each table that each row of the batch read
	letters  lettersTrace
	vectors  kernel.Matrix // the given vectors, as the projection read them
	steps    []layer.BiSteps
	dropouts []dropout // before each layer, and after the last
}

func newEncoder(s *layer.Stack, c EncoderConfig) encoder {
	e := encoder{config: c}
	for i, in := range c.Inputs {
		table := s.Params.Table(fmt.Sprint("encoder.input", i), in.Vocabulary+2, in.Width, param.Normal(embeddingScale))
		e.tables = append(e.tables, table)
		e.width += in.Width
	}
	if c.Letters != nil {
		e.views = append(e.views, newLettersView(s, *c.Letters))
	}
	if c.Vectors != nil {
		e.views = append(e.views, newVectorsView(s, *c.Vectors, c.InputDropout))
	}
	for _, v := range e.views {
		e.width += v.width()
	}
	in := e.width
	for i := range c.Layers {
		e.layers = append(e.layers, s.BiGRU(fmt.Sprint("encoder.layer", i), in, c.Width))
		in = 2 * c.Width
	}
	return e
}

// forward returns the last layer's states, with the rows of the encoding's words.
func (e encoder) forward(p *encoderPass) kernel.Matrix {
	words := &p.encoding.words
	x := p.arena.Matrix(words.Rows(), e.width)
	e.embed(p, x)
	e.eachView(x, func(v view, part kernel.Matrix) { v.forward(p, part) })
	p.steps, p.dropouts = p.steps[:0], append(p.dropouts[:0], p.drop(x, e.config.InputDropout))
	for i, l := range e.layers {
		run := l.Run
		if i == 0 && p.noise == nil {
			run = l.RunOnWords
		}
		states, steps := run(&p.arena, words, x)
		p.steps, p.dropouts = append(p.steps, steps), append(p.dropouts, p.drop(states, e.config.Dropout))
		x = states
	}
	return x
}

// embed fills the first columns of x from the tables.
func (e encoder) embed(p *encoderPass, x kernel.Matrix) {
	inputs := len(e.tables)
	p.ids = slices.Grow(p.ids[:0], x.Rows*inputs)[:x.Rows*inputs]
	for i, sentence := range p.sentences {
		var withheld [maxCount]bool
		for k, chance := range p.withhold[:min(inputs, len(p.withhold))] {
			withheld[k] = p.noise.Float32() < chance
		}
		for position := range len(sentence.Words) + 2 {
			row := p.encoding.words.Row(i, position)
			vector := x.Row(row)
			for k, table := range e.tables {
				id := e.id(p, sentence.Words, position, k, withheld[k])
				p.ids[row*inputs+k] = id
				vector = vector[copy(vector, table.Row(id)):]
			}
		}
	}
}

// id is the row of table k for one position of a sentence.
func (e encoder) id(p *encoderPass, words [][]int32, position, k int, withheld bool) int {
	switch position {
	case 0:
		return e.tables[k].Rows - 2
	case len(words) + 1:
		return e.tables[k].Rows - 1
	}
	id := int(words[position-1][k])
	if withheld || k == 0 && id < len(p.forget) && p.noise.Float32() < p.forget[id] {
		return 0
	}
	return id
}

// eachView visits each view with its columns of x, which come after the embeddings.
func (e encoder) eachView(x kernel.Matrix, visit func(v view, part kernel.Matrix)) {
	end := x.Cols
	for _, v := range slices.Backward(e.views) {
		end -= v.width()
		visit(v, x.ColRange(end, v.width()))
	}
}

// backward takes the gradient of the states down to the embeddings and the views.
func (e encoder) backward(p *encoderPass, grad kernel.Matrix) {
	for i, l := range slices.Backward(e.layers) {
		p.dropouts[i+1].apply(grad)
		grad = l.Backward(&p.arena, p.gradient, &p.encoding.words, p.steps[i], grad)
	}
	p.dropouts[0].apply(grad)
	e.eachView(grad, func(v view, part kernel.Matrix) { v.backward(p, part) })
	for row := range grad.Rows {
		vector := grad.Row(row)
		for k, table := range e.tables {
			kernel.Add(p.gradient.Row(table, p.ids[row*len(e.tables)+k]), vector[:table.Cols])
			vector = vector[table.Cols:]
		}
	}
}

// LettersConfig gives the sizes of the encoder's view of a word's spelling.
type LettersConfig struct {
	// Vocabulary is the number of different letters, and Embedding the width of each.
	Vocabulary int `json:"vocabulary"`
	Embedding  int `json:"embedding"`
	// Width is the width, each way, of the GRU that reads them.
	Width int `json:"width"`
}

// lettersView reads each word's letters with a bidirectional GRU (Ling et al.
// 2015). It joins the forward state after the last letter with the backward
// state after the first.
type lettersView struct {
	table  *param.Param // small, and most rows are in every batch, so it is not sparse
	gru    layer.BiGRU
	config LettersConfig
}

type lettersTrace struct {
	spellings [][]int32      // by row of the encoding's words
	line      layer.Timeline // a row for each letter
	steps     layer.BiSteps
}

func newLettersView(s *layer.Stack, c LettersConfig) *lettersView {
	return &lettersView{
		table:  s.Params.Dense("encoder.letters.table", c.Vocabulary, c.Embedding, param.Normal(embeddingScale)),
		gru:    s.BiGRU("encoder.letters", c.Embedding, c.Width),
		config: c,
	}
}

func (v *lettersView) width() int { return 2 * v.config.Width }

// eachLetter visits every letter of the batch, with its row in t.line.
func (t *lettersTrace) eachLetter(visit func(letter, row int)) {
	for word, letters := range t.spellings {
		for i, letter := range letters {
			visit(int(letter), t.line.Row(word, i))
		}
	}
}

// eachEnd pairs each half of each word's row of x with the half of a state that it is.
func (t *lettersTrace) eachEnd(x, states kernel.Matrix, visit func(half, state []float32)) {
	left, right := layer.Halves(x)
	forward, backward := layer.Halves(states)
	for word, letters := range t.spellings {
		if len(letters) > 0 {
			visit(left.Row(word), forward.Row(t.line.Row(word, len(letters)-1)))
			visit(right.Row(word), backward.Row(t.line.Row(word, 0)))
		}
	}
}

func (v *lettersView) forward(p *encoderPass, x kernel.Matrix) {
	t := &p.letters
	t.spellings = t.spellings[:0]
	for row := range x.Rows {
		t.spellings = append(t.spellings, nil)
		clear(x.Row(row))
	}
	p.encoding.eachWord(func(i, word, row int) {
		if letters := p.sentences[i].Letters; letters != nil {
			t.spellings[row] = letters[word]
		}
	})
	t.line.Arrange(x.Rows, func(word int) int { return len(t.spellings[word]) })
	embedded := p.arena.Matrix(t.line.Rows(), v.table.Cols)
	t.eachLetter(func(letter, row int) { copy(embedded.Row(row), v.table.Row(letter)) })
	states, steps := v.gru.Run(&p.arena, &t.line, embedded)
	t.steps = steps
	t.eachEnd(x, states, func(half, state []float32) { copy(half, state) })
}

func (v *lettersView) backward(p *encoderPass, dx kernel.Matrix) {
	t := &p.letters
	dStates := p.arena.Zeros(t.line.Rows(), v.width())
	t.eachEnd(dx, dStates, func(half, state []float32) { copy(state, half) })
	dEmbedded := v.gru.Backward(&p.arena, p.gradient, &t.line, t.steps, dStates)
	t.eachLetter(func(letter, row int) { kernel.Add(p.gradient.Row(v.table, letter), dEmbedded.Row(row)) })
}

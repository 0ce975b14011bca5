package neural

import (
	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/param"
)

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

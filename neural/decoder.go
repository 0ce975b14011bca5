package neural

import (
	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
)

// Decoder runs a [Seq2Seq] one token at a time. It belongs to one goroutine,
// and reuses its memory from step to step and from sentence to sentence.
type Decoder struct {
	batch   []Sentence
	encoder encoderPass // for Encode and EncodeBatch
	pass    headPass    // holds what the head has worked out about the sentence
	scratch layer.Arena // lasts for one step
}

// Query asks for the distribution of one hypothesis's next token. The caller
// owns all its slices.
type Query struct {
	// Sentence is an index into those given to [Decoder.EncodeBatch], and otherwise 0.
	Sentence int
	// Hidden is the Next of the query that predicted Previous, and nil at the start.
	Hidden []float32
	// Previous is the last token, and −1 at the start.
	Previous int32
	// Pointers are those in force after Previous. Attention ignores them.
	Pointers Pointers

	// Next receives the new hidden state, and must be [Decoder.Width] long.
	// It may be any query's Hidden.
	Next []float32
	// LogProbs receives each token's log-probability, and must be Config.Tokens long.
	LogProbs []float32
	// Attention may be nil. Otherwise a model with that context fills it with
	// a weight for each word.
	Attention []float32
}

// NewDecoder returns a decoder for m.
func (m *Seq2Seq) NewDecoder() *Decoder { return &Decoder{pass: headPass{head: m}} }

// Width is the length of a hidden state.
func (d *Decoder) Width() int { return d.pass.head.reader.width() }

// Encode starts a sentence, given as in [Example].
func (d *Decoder) Encode(words [][]int32) { d.EncodeBatch([][][]int32{words}) }

// EncodeBatch starts several sentences, each given as in [Example], for a head with
// the Pointer context. A query names its sentence, and gets the same answer, to
// the bit, as if that had been encoded alone.
//
// A recurrent layer reads all its weights to take one step. In a batch, that one
// reading serves every sentence, so the processor no longer waits for memory.
func (d *Decoder) EncodeBatch(sentences [][][]int32) {
	m := d.pass.head
	if len(sentences) > 1 && m.config.Context != Pointer {
		panic("neural: only a head with pointers decodes several sentences")
	}
	d.batch = d.batch[:0]
	for i, words := range sentences {
		d.batch = append(d.batch, Sentence{Words: words})
		must(m.network.architecture.Encoder.checkSentence(d.batch[i]))
	}
	d.Begin(m.network.encode(&d.encoder, d.batch))
}

// Begin starts a sentence that the head's network has encoded already.
func (d *Decoder) Begin(encoding *Encoding) {
	d.pass.begin(encoding)
	d.pass.head.reader.prepare(&d.pass)
}

// Step answers queries about the encoded sentence, with one matrix product a
// layer for all of them. An answer is the same, to the bit, whatever other
// queries come with it.
func (d *Decoder) Step(queries []Query) {
	m, a := d.pass.head, &d.scratch
	if d.pass.encoding == nil {
		panic("neural: Step before Encode or Begin")
	}
	a.Reset()
	recalled := a.Matrix(len(queries), m.recalled.Cols)
	for i, q := range queries {
		if len(q.Next) != d.Width() || len(q.LogProbs) != m.config.Tokens || len(q.Hidden) != 0 && len(q.Hidden) != d.Width() {
			panic("neural: a query's Hidden, Next or LogProbs has the wrong length")
		}
		copy(recalled.Row(i), m.recalled.Row(m.tokenRow(q.Previous)))
	}
	scores := m.output.Apply(a, m.reader.step(&d.pass, a, queries, recalled))
	for i, q := range queries {
		copy(q.LogProbs, scores.Row(i))
		kernel.LogSoftmax(q.LogProbs)
	}
}

package neural

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
)

// Network is an encoder, and the heads that read it. It is safe for many
// goroutines, except while a [Trainer] is changing it.
//
// An id outside the sizes of its [Architecture] is a bug in the caller, and panics.
type Network struct {
	architecture Architecture
	layers       layer.Stack
	encoder      encoder
	heads        []*Seq2Seq
	tagger       *layer.Linear // from a word's state to its tags' scores; may be nil
}

// NewNetwork returns an untrained network, with weights drawn from seed.
func NewNetwork(a Architecture, seed uint64) (*Network, error) {
	n, err := declare(a)
	if err != nil {
		return nil, err
	}
	n.layers.Params.Randomize(rand.New(rand.NewPCG(seed, 0)))
	n.refresh()
	return n, nil
}

// declare builds the network without allocating its weights.
func declare(a Architecture) (*Network, error) {
	if err := a.check(); err != nil {
		return nil, err
	}
	n := &Network{architecture: a.clone()}
	n.encoder = newEncoder(&n.layers, n.architecture.Encoder)
	var size int64
	for i, config := range a.Heads {
		prefix := ""
		if len(a.Heads) > 1 {
			prefix = fmt.Sprintf("head%d.", i)
		}
		head := newHead(n, prefix, config)
		n.heads = append(n.heads, head)
		size += int64(config.Tokens) * int64(head.recall.Weights.Cols)
	}
	if state := 2 * a.Encoder.Width; a.Tags > 0 {
		n.tagger = n.layers.Affine("tagger", state, a.Tags, state)
	}
	if size += n.layers.Params.Size(); size > maxWeights {
		return nil, fmt.Errorf("the network needs %d numbers, but at most %d are allowed: choose smaller sizes", size, maxWeights)
	}
	return n, nil
}

// refresh works out, from new weights, all that scoring and decoding read.
func (n *Network) refresh() {
	n.layers.PackForward()
	for _, head := range n.heads {
		head.refresh()
	}
}

// Round makes the network multiply by its weights in 8 bits, wherever that is faster on this processor.
// Its scores change a little, but still do not depend on their batch. Nothing else may be using it.
func (n *Network) Round() { n.layers.Round() }

// Architecture returns the network's sizes.
func (n *Network) Architecture() Architecture { return n.architecture.clone() }

// VectorLength is the length of each word's vector in [Sentence.Vectors], and 0 if the network reads none.
func (n *Network) VectorLength() int {
	if vectors := n.architecture.Encoder.Vectors; vectors != nil {
		return len(vectors.Mean)
	}
	return 0
}

// Heads returns the heads that predict sequences, in the order of the architecture.
func (n *Network) Heads() []*Seq2Seq { return slices.Clone(n.heads) }

// Encoding is what the encoder has made of a sentence. It is read-only, so any
// number of heads and goroutines may share it.
type Encoding struct {
	network *Network
	// Within the package, an encoding holds a whole batch.
	lengths []int          // of each sentence, in words
	words   layer.Timeline // a row for each word, and for each start and end mark
	states  kernel.Matrix
}

// encoderPasses lends Encode its scratch memory.
var encoderPasses = sync.Pool{New: func() any { return new(encoderPass) }}

// Encode reads a sentence, once for all the heads.
func (n *Network) Encode(sentence Sentence) *Encoding { return n.EncodeAll([]Sentence{sentence})[0] }

// EncodeAll is Encode for each of some sentences, to the bit. It is faster, since one reading of the weights serves them all.
func (n *Network) EncodeAll(sentences []Sentence) []*Encoding {
	for _, sentence := range sentences {
		must(n.architecture.Encoder.checkSentence(sentence))
	}
	p := encoderPasses.Get().(*encoderPass)
	defer encoderPasses.Put(p)
	batch, encodings := n.encode(p, sentences), make([]*Encoding, len(sentences))
	for i, length := range batch.lengths {
		e := &Encoding{network: n, lengths: []int{length}, states: kernel.NewMatrix(length+2, batch.states.Cols)}
		e.words.Arrange(1, func(int) int { return e.states.Rows })
		for row := range e.states.Rows {
			copy(e.states.Row(row), batch.states.Row(batch.words.Row(i, row)))
		}
		encodings[i] = e
	}
	p.sentences = nil
	return encodings
}

// encode reads a batch. The encoding lasts until p is used again.
func (n *Network) encode(p *encoderPass, sentences []Sentence) *Encoding {
	e := &p.encoding
	p.sentences, e.network, e.lengths = sentences, n, e.lengths[:0]
	for _, sentence := range sentences {
		e.lengths = append(e.lengths, len(sentence.Words))
	}
	e.words.Arrange(len(sentences), func(i int) int { return e.lengths[i] + 2 })
	p.arena.Reset()
	e.states = n.encoder.forward(p)
	return e
}

// eachWord visits every word of every sentence, with its row in e.words.
func (e *Encoding) eachWord(visit func(sentence, word, row int)) {
	for i, length := range e.lengths {
		for word := range length {
			visit(i, word, e.words.Row(i, word+1))
		}
	}
}

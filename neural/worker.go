package neural

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// A worker takes about so many words at a time, which bounds its memory
// however long the sentences of a batch are.
const wordsAtOnce = 1024

// worker finds the loss and gradient of its share of a batch.
type worker struct {
	network  *Network
	source   rand.PCG
	share    []JointExample
	loss     float64
	gradient *param.Gradient
	running  sync.WaitGroup

	encoder   encoderPass
	head      headPass // each head uses it in turn, so its memory stays in the cache
	sentences []Sentence
	sequences []Sequence
}

func newWorker(n *Network, training Training) *worker {
	w := &worker{network: n, gradient: param.NewGradient(n.layers.Params)}
	shared := workspace{noise: rand.New(&w.source), gradient: w.gradient}
	w.encoder = encoderPass{workspace: shared, forget: training.Forget, withhold: training.Withhold}
	w.head = headPass{workspace: shared}
	return w
}

func (w *worker) run() {
	w.loss = 0
	if len(w.share) == 0 {
		return
	}
	words := 1
	for _, e := range w.share {
		words += len(e.Words)
	}
	size := divideUp(len(w.share), divideUp(words, wordsAtOnce))
	for piece := range slices.Chunk(w.share, size) {
		w.loss += w.learn(piece)
	}
}

// learn returns the loss of some examples, and adds its gradient to w.gradient.
// The encoder runs once each way, whatever the number of heads.
func (w *worker) learn(examples []JointExample) (loss float64) {
	n := w.network
	w.sentences = w.sentences[:0]
	for _, e := range examples {
		w.sentences = append(w.sentences, e.Sentence)
	}
	encoding := n.encode(&w.encoder, w.sentences)
	dStates := w.encoder.arena.Zeros(encoding.states.Rows, encoding.states.Cols)
	for h, head := range n.heads {
		w.head.head, w.sequences = head, w.sequences[:0]
		for _, e := range examples {
			w.sequences = append(w.sequences, e.Sequences[h])
		}
		loss += w.head.forward(encoding, w.sequences)
		kernel.Add(dStates.Data, w.head.backward().Data)
	}
	if n.tagger != nil {
		loss += learnTags(&w.head.workspace, encoding, examples, dStates)
	}
	n.encoder.backward(&w.encoder, dStates)
	return loss
}

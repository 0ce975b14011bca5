package neural

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/optimize"
	"github.com/beamscope/beamscope/neural/internal/param"
)

const (
	batchSize     = 32
	defaultEpochs = 12
	leastUpdates  = 2000
	mostEpochs    = 60
	warmUpdates   = 100
	maxNorm       = 1
)

// Training holds the settings of one run. The same examples and settings
// train the same model.
type Training struct {
	// Epochs is the number of passes over the examples. 0 means 12, or as
	// many more, up to 60, as make 2,000 updates.
	Epochs int
	Seed   uint64
	// Threads is the number of goroutines that share each batch. 0 means 1.
	Threads int
	// Forget gives, for each id of the first input, the probability that it
	// is replaced by id 0, the unknown word. It may be nil.
	Forget []float32
	// Withhold gives, for each input, the probability that all its ids in a
	// sentence are replaced by 0. A network that reads tags learns to tag from
	// the sentences in which they are withheld. It may be nil.
	Withhold []float32
	// Pace multiplies Adam's learning rate, up to its usual limit. 0 means 1.
	Pace float64
	// Rate, unless it is 0, is the peak learning rate for a network that is trained already.
	// The optimizer is then Adam, whichever it had.
	Rate float64
	// Dealt gives each pass only its own share of the examples, in turn. Epochs must divide their number.
	Dealt bool
}

// Trainer fits a [Network] to examples, one pass at a time. Between calls to
// Epoch the model is ready for use.
type Trainer struct {
	network   *Network
	examples  []JointExample
	tokens    int // in an average pass, for all the heads
	training  Training
	optimizer *optimize.Optimizer
	workers   []*worker
	done      int
	loss      float64 // of the current pass so far
	err       error   // why training cannot go on
}

// NewTrainer returns a trainer that changes m in place. If the examples do
// not fit the model, Epoch says so.
func NewTrainer(m *Seq2Seq, examples []Example, training Training) *Trainer {
	joint := make([]JointExample, len(examples))
	for i, e := range examples {
		joint[i] = JointExample{Sentence: Sentence{Words: e.Words}, Sequences: []Sequence{{e.Tokens, e.Pointers}}}
	}
	return NewJointTrainer(m.network, joint, training)
}

// NewJointTrainer is [NewTrainer] for an encoder and all its heads together.
// The loss is the sum of the heads' losses.
func NewJointTrainer(n *Network, examples []JointExample, training Training) *Trainer {
	t := &Trainer{network: n, examples: examples, training: training}
	if t.training.Dealt && (t.training.Epochs <= 0 || len(examples)%t.training.Epochs != 0) {
		t.err = fmt.Errorf("%d examples cannot be dealt to %d passes", len(examples), t.training.Epochs)
		return t
	}
	if t.training.Epochs <= 0 {
		t.training.Epochs = min(max(defaultEpochs, divideUp(leastUpdates, max(t.batches(), 1))), mostEpochs)
	}
	for i, e := range examples {
		if err := n.architecture.checkExample(e); err != nil {
			t.err = fmt.Errorf("training example %d: %w", i, err)
			return t
		}
		t.tokens += len(e.Tags)
		for _, sequence := range e.Sequences {
			t.tokens += len(sequence.Tokens)
		}
	}
	if t.tokens == 0 {
		t.err = errors.New("there are no tokens to train on")
		return t
	}
	if training.Dealt {
		t.tokens = divideUp(t.tokens, t.Epochs())
	}
	if n.architecture.Optimizer == Adadelta && training.Rate == 0 {
		t.optimizer = optimize.NewAdadelta(n.layers.Params, 0.95, 1e-6)
	} else {
		t.optimizer = optimize.NewAdam(n.layers.Params, 0.9, 0.98, t.rate)
	}
	for range min(max(training.Threads, 1), batchSize) {
		t.workers = append(t.workers, newWorker(n, training))
	}
	return t
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// Epochs is the number of passes planned.
func (t *Trainer) Epochs() int { return t.training.Epochs }

// Done is the number of passes finished.
func (t *Trainer) Done() int { return t.done }

// batches is the number of updates in a pass.
func (t *Trainer) batches() int { return divideUp(len(t.share(0)), batchSize) }

// share returns the examples of a pass.
func (t *Trainer) share(pass int) []JointExample {
	if !t.training.Dealt {
		return t.examples
	}
	size := len(t.examples) / t.Epochs()
	return t.examples[pass*size:][:size]
}

// rate is Adam's learning rate for one update.
func (t *Trainer) rate(update int) float64 {
	total := float64(t.Epochs() * t.batches())
	rising := float64(update+1) / min(warmUpdates, total/10)
	falling := 1.5 * (1 - float64(update)/total)
	return cmp.Or(t.training.Rate, peakRate(total, cmp.Or(t.training.Pace, 1))) * min(rising, 1, falling)
}

// peakRate is the highest learning rate in a run of so many updates. At 0.003 a
// long run's loss stalls in its own noise, but a short one needs larger steps.
func peakRate(updates, pace float64) float64 {
	const longRun, gentle, boldest = 8000, 0.0008, 0.003
	return min(pace*gentle*math.Sqrt(max(1, longRun/updates)), boldest)
}

// Epoch makes the next pass, and returns its mean loss in nats a token. After
// each batch it calls progress, unless that is nil, with the number of examples
// done in this pass. If ctx ends the pass early, the next call finishes it.
func (t *Trainer) Epoch(ctx context.Context, progress func(examplesDone int)) (meanLoss float64, err error) {
	if t.err != nil {
		return 0, t.err
	}
	if t.done == t.Epochs() {
		return 0, fmt.Errorf("all %d passes are done", t.done)
	}
	defer t.network.refresh()
	examplesDone := 0
	for i, batch := range t.plan() {
		examplesDone += len(batch)
		if t.done*t.batches()+i < t.optimizer.Updates() {
			continue
		}
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if t.err = t.update(batch); t.err != nil {
			return 0, t.err
		}
		if progress != nil {
			progress(examplesDone)
		}
	}
	t.optimizer.Settle()
	meanLoss = t.loss / float64(t.tokens)
	t.done, t.loss = t.done+1, 0
	return meanLoss, nil
}

// plan deals the examples into this pass's batches, each of like lengths.
func (t *Trainer) plan() [][]JointExample {
	rng := rand.New(rand.NewPCG(t.training.Seed, ^uint64(t.done)))
	examples := slices.Clone(t.share(t.done))
	shuffle(rng, examples)
	slices.SortStableFunc(examples, func(a, b JointExample) int { return cmp.Compare(len(a.Words), len(b.Words)) })
	batches := slices.Collect(slices.Chunk(examples, batchSize))
	shuffle(rng, batches)
	return batches
}

func shuffle[T any](rng *rand.Rand, s []T) {
	rng.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}

// update takes one step down the gradient of one batch.
func (t *Trainer) update(batch []JointExample) error {
	t.catchUp(batch)
	t.network.layers.PackForward()
	t.network.layers.PackBackward()
	for i, w := range t.workers {
		w.source.Seed(t.training.Seed, uint64(1+t.optimizer.Updates())<<8|uint64(i))
		w.share = w.share[:0]
		for j := i; j < len(batch); j += len(t.workers) {
			w.share = append(w.share, batch[j])
		}
	}
	first, others := t.workers[0], t.workers[1:]
	for _, w := range others {
		w.running.Go(w.run)
	}
	first.run()
	t.loss += first.loss
	for _, w := range others { // in a fixed order, so that sums round alike
		w.running.Wait()
		first.gradient.Absorb(w.gradient)
		t.loss += w.loss
	}

	// Dividing by the tokens of an average batch, rather than of this one,
	// gives a token of a short sentence no more say than one of a long sentence.
	gain := float64(t.batches()) / float64(t.tokens)
	norm := first.gradient.Norm()
	if math.IsNaN(norm) || math.IsInf(norm, 0) {
		return fmt.Errorf("training diverged at update %d: try another seed", t.optimizer.Updates())
	}
	t.optimizer.Update(first.gradient, float32(min(gain, maxNorm/norm)))
	first.gradient.Clear()
	return nil
}

// catchUp brings up to date the embeddings that a batch will read. The marks
// are read by every batch, so they are never behind.
func (t *Trainer) catchUp(batch []JointExample) {
	tables := t.network.encoder.tables
	for k, table := range tables {
		if k == 0 || k < len(t.training.Withhold) {
			t.optimizer.CatchUp(table, 0)
		}
	}
	for _, e := range batch {
		for _, ids := range e.Words {
			for k, id := range ids {
				t.optimizer.CatchUp(tables[k], int(id))
			}
		}
		for h, sequence := range e.Sequences {
			for _, token := range sequence.Tokens {
				t.optimizer.CatchUp(t.network.heads[h].tokens, int(token))
			}
		}
	}
}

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

package perceptron

import (
	"cmp"
	"context"
	"encoding/gob"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// An Example is a tagged sentence and its gold derivation.
type Example struct {
	Tokens []trees.Token
	Gold   []transition.Action
}

// Training holds the choices that a Trainer follows.
type Training struct {
	Beam    int
	Early   bool // update where gold leaves the beam, not where it is furthest behind
	Seed    uint64
	Threads int
}

// batchSize sentences are decoded with the same weights, at once if there are
// threads for it. The model therefore does not depend on the thread count.
const batchSize = 8

// A Trainer learns a Model, one pass at a time.
type Trainer struct {
	Training
	examples []Example
	current  *Model // the weights that change, not their average
	start    *Model // what those are added to; nil unless training goes on from a model
	learner  learner
	workers  []*worker
}

// NewTrainer returns a Trainer whose weights are all 0.
func NewTrainer(set *feature.Set, system transition.System, examples []Example, training Training) *Trainer {
	actions := 0
	for _, example := range examples {
		actions += len(example.Gold)
	}
	current := &Model{Set: set, system: system, weights: newTable(len(set.Templates), system.Actions().Width(), 1)}
	t := &Trainer{Training: training, examples: examples, current: current}
	t.learner = learner{table: t.current.weights, missed: make([]uint8, 1+64*actions)}
	for range max(1, min(training.Threads, batchSize)) {
		t.workers = append(t.workers, newWorker(t))
	}
	return t
}

// Done returns the number of finished passes.
func (t *Trainer) Done() int { return t.learner.ticks / len(t.examples) }

// Epoch makes one pass over the examples, and returns the share that needed an update.
func (t *Trainer) Epoch(ctx context.Context, progress func(examplesDone int)) (float64, error) {
	order := rand.New(rand.NewPCG(t.Seed, uint64(t.Done()))).Perm(len(t.examples))
	var updates [batchSize]update
	done, wrong := 0, 0
	for batch := range slices.Chunk(order, batchSize) {
		if err := t.findUpdates(ctx, batch, updates[:]); err != nil {
			return 0, err
		}
		for _, u := range updates[:len(batch)] {
			wrong += min(1, len(u))
			t.apply(u)
		}
		done += len(batch)
		progress(done)
	}
	return float64(wrong) / float64(done), nil
}

// findUpdates decodes a batch of examples on all the workers, and sets an update for each.
func (t *Trainer) findUpdates(ctx context.Context, batch []int, updates []update) error {
	// Longest first, so that the threads finish together.
	slices.SortStableFunc(batch, func(a, b int) int { return len(t.examples[b].Gold) - len(t.examples[a].Gold) })
	var taken atomic.Int32
	work := func(w *worker) error {
		for i := int(taken.Add(1)) - 1; i < len(batch); i = int(taken.Add(1)) - 1 {
			v, err := w.findViolation(ctx, t.examples[batch[i]])
			if err != nil {
				return err
			}
			updates[i] = w.appendUpdate(updates[i][:0], v)
		}
		return nil
	}
	var others errgroup.Group
	for _, w := range t.workers[1:] {
		others.Go(func() error { return work(w) })
	}
	return cmp.Or(work(t.workers[0]), others.Wait())
}

func (t *Trainer) apply(u update) {
	// A feature sits out its first few updates. That halves the table at no cost
	// in F1, unless the treebank is so small that every update counts.
	patience := min(4, len(t.examples)/1000)
	var keys [64]feature.Key
	for changes := range slices.Chunk(u, len(keys)) {
		for i, c := range changes {
			keys[i] = c.key
		}
		t.learner.expect(keys[:len(changes)])
		for _, c := range changes {
			t.learner.change(c, patience)
		}
	}
	t.learner.ticks++
}

// Averaged returns the model so far, less the weights smaller than floor.
func (t *Trainer) Averaged(floor float64) *Model {
	weights := t.learner.averaged(floor)
	if t.start != nil {
		weights = t.start.weights.plus(weights)
	}
	return &Model{Set: t.current.Set, system: t.current.system, weights: weights}
}

// A worker decodes examples and works out their updates.
type worker struct {
	*Trainer
	scorer *Scorer
	search beam.Search
	keys   []feature.Key
	best   []*beam.Item // at each step
	gold   []*beam.Item // at each step until it left the beam
}

func newWorker(t *Trainer) *worker {
	w := &worker{Trainer: t, scorer: t.current.newScorer()}
	w.search = beam.Search{System: t.current.system, Scorers: []beam.Weighted{{Scorer: w.scorer, Lambda: 1}}, Width: t.Beam}
	return w
}

// Checkpoint writes all that Restore needs to go on after this pass.
func (t *Trainer) Checkpoint(to *gob.Encoder) error {
	l := &t.learner
	return cmp.Or(
		to.Encode(l.ticks), putPieces(to, l.regions), putPieces(to, l.marks),
		putPieces(to, l.buckets), putPieces(to, l.sparse), putPieces(to, l.dense),
		putPieces(to, l.sparseLag), putPieces(to, l.denseLag), putPieces(to, l.missed),
	)
}

// Restore takes up from a checkpoint of the same training.
func (t *Trainer) Restore(from *gob.Decoder) error {
	l := &t.learner
	return cmp.Or(
		from.Decode(&l.ticks), getPieces(from, &l.regions), getPieces(from, &l.marks),
		getPieces(from, &l.buckets), getPieces(from, &l.sparse), getPieces(from, &l.dense),
		getPieces(from, &l.sparseLag), getPieces(from, &l.denseLag), getPieces(from, &l.missed),
	)
}

// putPieces writes a long slice a piece at a time, since gob copies each value whole.
func putPieces[T element](to *gob.Encoder, items []T) error {
	err := to.Encode(len(items))
	for piece := range slices.Chunk(items, 1<<16) {
		err = cmp.Or(err, to.Encode(piece))
	}
	return err
}

func getPieces[T element](from *gob.Decoder, items *[]T) error {
	var length int
	if err := from.Decode(&length); err != nil {
		return err
	}
	for *items = roomFor[T](length + longestSparse); len(*items) < length; {
		var piece []T
		if err := from.Decode(&piece); err != nil {
			return err
		}
		*items = append(*items, piece...)
	}
	return nil
}

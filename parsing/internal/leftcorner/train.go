package leftcorner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/neural/ssn"
	"github.com/beamscope/beamscope/trees"
)

// TagsOnly is the Threshold of a model that knows no words.
const TagsOnly = -1

// Options says what to train. The zero value is the default recipe.
type Options struct {
	// Tag-word pairs rarer than Threshold become an unknown word of their tag.
	// 0 is the default, and TagsOnly keeps none.
	Threshold  int
	Paper      bool // the paper's 80 sigmoid units, vocabulary and schedule
	Sequential bool // the only recurrent input is the previous step
	Epochs     int  // 0 is the default
	Seed       uint64
}

// A sample is a training sentence and its derivation.
type sample struct {
	decisions []decision
	sentence  []pair
}

// A Trainer trains a model a pass at a time, on one core. The same trees and
// options give the same bits, whether or not the run is saved and restored.
type Trainer struct {
	encoding
	options    Options
	recipe     recipe
	train, dev []sample
	network    *ssn.Trainer
	progress   schedule
	dealt      bool // each pass takes only its own share of train
	midPass    bool // a pass was cancelled, and left the weights half updated
}

var errMidPass = errors.New("training was stopped in the middle of a pass: restore a checkpoint first")

// NewTrainer prepares to train on cleaned trees, whose tags are the ones to
// learn from. Dev may be empty.
func NewTrainer(train, dev []*trees.Tree, o Options) (*Trainer, error) {
	switch {
	case len(train) == 0:
		return nil, errors.New("there are no trees to train on")
	case o.Threshold < TagsOnly:
		return nil, fmt.Errorf("the vocabulary threshold must be at least 1, not %d", o.Threshold)
	case o.Epochs < 0:
		return nil, fmt.Errorf("the number of passes must be at least 1, not %d", o.Epochs)
	}
	if err := checkTrees("training", train); err != nil {
		return nil, err
	}
	if err := checkTrees("dev", dev); err != nil {
		return nil, err
	}

	t := &Trainer{recipe: defaultRecipe, progress: schedule{Rate: 1}}
	if o.Paper {
		t.recipe = paperRecipe
	}
	t.options = t.recipe.complete(o, len(train))
	t.encoding = encoding{
		grammar:    learnGrammar(train),
		vocabulary: learnVocabulary(train, t.options.Threshold, o.Paper),
		links:      structuralLinks,
	}
	if t.top() == unknownLabel+1 {
		return nil, errors.New("the training trees have no phrases")
	}
	if o.Sequential {
		t.links = sequentialLinks
	}
	t.train, t.dev = t.samples(train), t.samples(dev)

	config := t.config()
	config.Hidden, config.WordSize, config.Sigmoid = t.recipe.hidden, t.recipe.wordSize, o.Paper
	var err error
	if t.network, err = ssn.NewTrainer(config, o.Seed); err != nil {
		return nil, err
	}
	return t, nil
}

func checkTrees(set string, treebank []*trees.Tree) error {
	for i, tree := range treebank {
		if err := checkTree(tree); err != nil {
			return fmt.Errorf("%s tree %d: %w", set, i+1, err)
		}
	}
	return nil
}

func (t *Trainer) samples(treebank []*trees.Tree) []sample {
	return lists.Map(treebank, func(tree *trees.Tree) sample { return sample{t.derive(tree), t.vocabulary.pairs(tree.Tokens())} })
}

// Epochs returns the number of passes in the whole run.
func (t *Trainer) Epochs() int { return t.options.Epochs }

// Done returns the number of passes made.
func (t *Trainer) Done() int { return t.progress.Done }

// Epoch makes the next pass, and returns the loss on dev in nats a word, or 0
// if there is no dev set. Progress may be nil. After a cancelled pass, training
// can go on only from a checkpoint.
func (t *Trainer) Epoch(ctx context.Context, progress func(sentencesDone int)) (devLoss float64, err error) {
	if t.midPass {
		return 0, errMidPass
	}
	if t.Done() >= t.Epochs() {
		return 0, fmt.Errorf("all %d passes are done", t.Epochs())
	}
	random := rand.New(rand.NewPCG(t.options.Seed, uint64(t.Done())+1))
	done, train := 0, t.train
	if size := len(train) / t.Epochs(); t.dealt {
		train = train[t.Done()*size:][:size]
	}
	for indices := range slices.Chunk(random.Perm(len(train)), t.recipe.batch) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		batch := make([]ssn.Example, len(indices))
		for i, index := range indices {
			sentence := hideTags(train[index].sentence, random)
			batch[i] = t.example(train[index].decisions, sentence, hideWords(sentence, t.recipe.wordDropout, random))
		}
		done += len(batch)
		share := (float64(t.Done()) + (float64(done)-float64(len(batch))/2)/float64(len(train))) / float64(t.Epochs())
		t.midPass = true
		t.network.Update(batch, t.recipe.pace(share, t.progress))
		if progress != nil {
			progress(done)
		}
	}
	devLoss = t.devLoss()
	t.progress.endPass(devLoss)
	t.midPass = false
	return devLoss, nil
}

// hideTags makes a few words' tags unknown, so that the network learns what to
// do with one.
func hideTags(sentence []pair, random *rand.Rand) []pair {
	const oneIn = 500
	sentence = slices.Clone(sentence)
	for i := range sentence {
		if random.IntN(oneIn) == 0 {
			sentence[i] = unknownPair
		}
	}
	return sentence
}

// hideWords leaves a share of the words with only their tags.
func hideWords(sentence []pair, share float64, random *rand.Rand) []pair {
	sentence = slices.Clone(sentence)
	for i := range sentence {
		if random.Float64() < share {
			sentence[i].word = ssn.None
		}
	}
	return sentence
}

func (t *Trainer) devLoss() float64 {
	loss, words := 0.0, 0
	for samples := range slices.Chunk(t.dev, t.recipe.batch) {
		batch := make([]ssn.Example, len(samples))
		for i, s := range samples {
			batch[i] = t.example(s.decisions, s.sentence, s.sentence)
			words += len(s.sentence)
		}
		loss += t.network.Loss(batch)
	}
	return loss / float64(max(words, 1))
}

// Model returns the model as it stands, exactly as its file would hold it.
func (t *Trainer) Model() *Model { return &Model{encoding: t.encoding, network: t.network.Network()} }

// defaultThreshold is the fewest times that a known tag-word pair occurs in training.
const defaultThreshold = 20

// A recipe is a network's sizes and the way to train it.
type recipe struct {
	hidden, wordSize int
	epochs, batch    int
	wordDropout      float64
	peak             ssn.Pace
	// With byDev, the rate is halved after each pass that dev does not gain
	// from, and weight decay falls to 0. Otherwise the rate falls to 0.
	byDev bool
}

var (
	defaultRecipe = recipe{
		hidden: 160, wordSize: 48, wordDropout: 0.2, epochs: 12, batch: 32,
		peak: ssn.Pace{Rate: 0.005, Decay: 0.15, Dropout: 0.2, WordDiscount: 0.75},
	}
	paperRecipe = recipe{
		hidden: 80, epochs: 20, batch: 32,
		peak: ssn.Pace{Rate: 0.01, Decay: 0.02}, byDev: true,
	}
)

// A small treebank gets more passes, up to mostEpochs, to make leastUpdates.
const (
	leastUpdates = 3000
	mostEpochs   = 60
)

// complete fills in the defaults of o.
func (r recipe) complete(o Options, sentences int) Options {
	batches := (sentences + r.batch - 1) / r.batch
	o.Threshold = cmp.Or(o.Threshold, defaultThreshold)
	o.Epochs = cmp.Or(o.Epochs, min(max(r.epochs, leastUpdates/batches), mostEpochs))
	return o
}

// A schedule is what training remembers from one pass to the next.
type schedule struct {
	Done     int     `json:"done"`
	BestLoss float64 `json:"best_loss"`
	Rate     float64 `json:"rate"` // as a share of the peak, for a recipe that goes by dev
}

func (s *schedule) endPass(devLoss float64) {
	const leastGain = 0.002 // of the loss
	if s.Done > 0 && devLoss > s.BestLoss*(1-leastGain) {
		s.Rate /= 2
	}
	if s.Done == 0 || devLoss < s.BestLoss {
		s.BestLoss = devLoss
	}
	s.Done++
}

// pace returns the settings for an update when a share of the run is over.
func (r recipe) pace(share float64, s schedule) ssn.Pace {
	const warmUp, fall = 0.02, 0.7 // shares of the run
	pace := r.peak
	if r.byDev {
		pace.Rate *= s.Rate
		pace.Decay *= 1 - share
	} else {
		pace.Rate *= min(share/warmUp, 1, (1-share)/fall)
	}
	return pace
}

// A checkpoint is what a Trainer's file holds beside the network.
type checkpoint struct {
	Run      uint32   `json:"run"`
	Schedule schedule `json:"schedule"`
}

// fingerprint tells this run from one with other trees or options.
func (t *Trainer) fingerprint() uint32 {
	text := fmt.Appendf(nil, "%v %v %v %v", t.options, t.recipe, t.chains, t.vocabulary.Tags)
	sum := crc32.ChecksumIEEE(text)
	for _, s := range slices.Concat(t.train, t.dev) {
		text = text[:0]
		for _, d := range s.decisions {
			text = append(text, byte(d.kind), byte(d.label))
		}
		for _, p := range s.sentence {
			text = append(text, byte(p.word), byte(p.word>>8))
		}
		sum = crc32.Update(sum, crc32.IEEETable, text)
	}
	return sum
}

// WriteTo writes a checkpoint, between passes.
func (t *Trainer) WriteTo(w io.Writer) (int64, error) {
	if t.midPass {
		return 0, errMidPass
	}
	notes, err := json.Marshal(checkpoint{t.fingerprint(), t.progress})
	if err != nil {
		return 0, err
	}
	return t.network.Save(w, string(notes))
}

// Restore goes back to a checkpoint of a run with the same trees and options.
func (t *Trainer) Restore(data []byte) error {
	var c checkpoint
	err := t.network.Restore(data, func(notes string) error {
		if err := json.Unmarshal([]byte(notes), &c); err != nil {
			return err
		}
		if c.Run != t.fingerprint() || c.Schedule.Done < 0 || c.Schedule.Done > t.Epochs() {
			return errors.New("it was made with other trees or options")
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("left-corner checkpoint: %w", err)
	}
	t.progress, t.midPass = c.Schedule, false
	return nil
}

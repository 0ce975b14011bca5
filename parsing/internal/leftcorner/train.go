package leftcorner

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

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
	samples := make([]sample, len(treebank))
	for i, tree := range treebank {
		samples[i] = sample{t.derive(tree), t.vocabulary.pairs(tree.Tokens())}
	}
	return samples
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
	done := 0
	for indices := range slices.Chunk(random.Perm(len(t.train)), t.recipe.batch) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		batch := make([]ssn.Example, len(indices))
		for i, index := range indices {
			sentence := hideTags(t.train[index].sentence, random)
			batch[i] = t.example(t.train[index].decisions, sentence, hideWords(sentence, t.recipe.wordDropout, random))
		}
		done += len(batch)
		share := (float64(t.Done()) + (float64(done)-float64(len(batch))/2)/float64(len(t.train))) / float64(t.Epochs())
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

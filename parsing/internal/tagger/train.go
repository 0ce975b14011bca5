package tagger

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/beamscope/beamscope/trees"
)

var (
	epochs       = 4
	lexiconFolds = 10
	margin       = 20 // by which the right tag must win, or weights are updated
	precision    = 4  // stored steps for each unit of weight
	minWeight    = 2  // in steps; smaller weights are not kept
	maxBits      = 22
)

const minBits = 16

const maxTags = math.MaxUint16

// An example is a training sentence.
type example struct {
	sentence
	gold []int
}

// Train learns a tagger from tagged sentences. The same sentences and seed
// give the same tagger.
func Train(ctx context.Context, sentences [][]trees.Token, seed uint64) (*Tagger, error) {
	tags, tagIDs, err := tagSet(sentences)
	if err != nil {
		return nil, err
	}
	t := &Tagger{tags: tags, lexicon: newLexicon(tally(sentences, tagIDs), len(tags))}
	examples := t.examples(sentences, tagIDs)
	random := rand.New(rand.NewPCG(seed, 0))
	l := newLearner(examples, len(tags), random)
	for range epochs {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for _, e := range examples {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for _, p := range passes {
				p.sweep(e.sentence, func(i int, keys []uint32) int { return l.learn(keys, e.candidates[i], e.gold[i]) })
			}
		}
	}
	t.weights = l.average()
	return t, nil
}

func tagSet(sentences [][]trees.Token) ([]string, map[string]int, error) {
	ids := map[string]int{}
	for n, sentence := range sentences {
		for _, token := range sentence {
			if token.Tag == "" {
				return nil, nil, fmt.Errorf("cannot train a tagger: %q in sentence %d has no tag", token.Word, n+1)
			}
			ids[token.Tag] = 0
		}
	}
	if len(ids) == 0 {
		return nil, nil, errors.New("cannot train a tagger on no words")
	}
	if len(ids) > maxTags {
		return nil, nil, fmt.Errorf("cannot train a tagger on %d different tags; the limit is %d", len(ids), maxTags)
	}
	tags := slices.Sorted(maps.Keys(ids))
	for id, name := range tags {
		ids[name] = id
	}
	return tags, ids, nil
}

// examples describes each stretch of the data by a lexicon made from the rest.
// Words are then unknown, or used in a new way, about as often as in new text,
// and the perceptron learns how far a lexicon can be trusted.
func (t *Tagger) examples(sentences [][]trees.Token, tagIDs map[string]int) []example {
	examples := make([]example, 0, len(sentences))
	for fold := range lexiconFolds {
		start, end := foldBounds(len(sentences), fold, lexiconFolds)
		rest := t.lexicon.without(tally(sentences[start:end], tagIDs))
		for _, sentence := range sentences[start:end] {
			gold := make([]int, len(sentence))
			for i, token := range sentence {
				gold[i] = tagIDs[token.Tag]
			}
			examples = append(examples, example{rest.describe(wordsOf(sentence)), gold})
		}
	}
	return examples
}

// A learner is the perceptron while it is being trained. A weight's average
// over all decisions is its value less lag/clock, so only updates need touch
// it (Daumé 2006).
type learner struct {
	weights table
	lag     []float32
	clock   int // decisions made so far
	scores  []int32
	random  *rand.Rand
}

func newLearner(examples []example, tags int, random *rand.Rand) *learner {
	const slotsPerWord = 8
	words := 0
	for _, e := range examples {
		words += len(e.gold)
	}
	weights := newTable(max(minBits, min(bits.Len(uint(words*slotsPerWord)), maxBits)), tags)
	return &learner{weights: weights, lag: make([]float32, len(weights.values)), scores: make([]int32, tags), random: random}
}

// learn makes one decision, learns from it, and returns the candidate it chose.
func (l *learner) learn(keys []uint32, candidates []int, gold int) int {
	l.clock++
	keys = l.dropOut(keys)
	scores := l.scores[:len(candidates)]
	clear(scores)
	l.weights.score(scores, candidates, keys)
	chosen := best(scores)
	if right := slices.Index(candidates, gold); right >= 0 {
		scores[right] -= int32(margin)
		if rival := best(scores); rival != right {
			l.update(keys, gold, 1)
			l.update(keys, candidates[rival], -1)
		}
	}
	return chosen
}

// dropOut hides one feature in eight, so that no decision leans on just a few.
func (l *learner) dropOut(keys []uint32) []uint32 {
	hidden := l.random.Uint64()
	for range 2 {
		hidden &= l.random.Uint64()
	}
	kept := keys[:0]
	for i, key := range keys {
		if hidden>>i&1 == 0 {
			kept = append(kept, key)
		}
	}
	return kept
}

func (l *learner) update(keys []uint32, tag int, step int16) {
	for _, key := range keys {
		i := l.weights.row(key) + tag
		l.weights.values[i] += step
		l.lag[i] += float32(int(step) * l.clock)
	}
}

// average ends training. It returns the averaged weights, without the smallest.
func (l *learner) average() table {
	for i, value := range l.weights.values {
		mean := float64(value) - float64(l.lag[i])/float64(l.clock+1)
		steps := math.Round(mean * float64(precision))
		if math.Abs(steps) < float64(minWeight) {
			steps = 0
		}
		l.weights.values[i] = int16(max(math.MinInt16, min(steps, math.MaxInt16)))
	}
	return l.weights
}

func wordsOf(sentence []trees.Token) []string {
	words := make([]string, len(sentence))
	for i, token := range sentence {
		words[i] = token.Word
	}
	return words
}

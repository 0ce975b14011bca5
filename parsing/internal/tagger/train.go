package tagger

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/beamscope/beamscope/trees"
)

var (
	epochs       = 5
	lexiconFolds = 10
	margin       = 20 // by which the right tag must win, or weights are updated
	dropout      = 15 // the percentage of features hidden from each decision
	precision    = 8  // stored steps for each unit of weight
	minWeight    = 4  // in steps; smaller weights are not kept
)

const maxTags = math.MaxUint16

// An example is a training sentence.
type example struct {
	words []description
	gold  []int
}

// Train learns a tagger from tagged sentences. The same sentences and seed
// give the same tagger.
func Train(ctx context.Context, sentences [][]trees.Token, seed uint64) (*Tagger, error) {
	tags, tagIDs, err := tagSet(sentences)
	if err != nil {
		return nil, err
	}
	t := &Tagger{tags: tags, lexicon: newLexicon(tally(sentences, tagIDs))}
	examples := t.examples(sentences, tagIDs)
	random := rand.New(rand.NewPCG(seed, 0))
	var learners [len(passes)]*learner
	for n := range learners {
		learners[n] = &learner{rows: map[uint32][]cell{}, scores: make([]int32, len(tags)), random: random}
	}
	var words []description
	for range epochs {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for _, e := range examples {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			words = append(words[:0], e.words...)
			for n, p := range passes {
				p.sweep(words, func(i int, keys []uint32) int { return learners[n].learn(keys, e.gold[i]) })
			}
		}
	}
	for n, l := range learners {
		t.weights[n] = l.average()
	}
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

// A learner is the perceptron of one pass, while it is being trained.
type learner struct {
	rows   map[uint32][]cell
	clock  int // decisions made so far
	scores []int32
	random *rand.Rand
}

// A cell is a weight in training. Its average over all decisions is
// value - lag/clock, so only updates need touch it (Daumé 2006).
type cell struct {
	tag   uint16
	value int16
	lag   float32
}

// learn makes one decision, learns from it, and returns the tag it chose.
func (l *learner) learn(keys []uint32, gold int) int {
	l.clock++
	keys = slices.DeleteFunc(keys, func(uint32) bool { return l.random.IntN(100) < dropout })
	clear(l.scores)
	for _, key := range keys {
		for _, c := range l.rows[key] {
			l.scores[c.tag] += int32(c.value)
		}
	}
	chosen := best(l.scores)
	l.scores[gold] -= int32(margin)
	if rival := best(l.scores); rival != gold {
		for _, key := range keys {
			l.rows[key] = l.update(l.update(l.rows[key], gold, 1), rival, -1)
		}
	}
	return chosen
}

func (l *learner) update(row []cell, tag int, step int16) []cell {
	i := slices.IndexFunc(row, func(c cell) bool { return int(c.tag) == tag })
	if i < 0 {
		i, row = len(row), append(row, cell{tag: uint16(tag)})
	}
	row[i].value += step
	row[i].lag += float32(int(step) * l.clock)
	return row
}

// average returns the averaged weights, rounded, without the smallest.
func (l *learner) average() map[uint32][]weight {
	weights := map[uint32][]weight{}
	for key, row := range l.rows {
		for _, c := range row {
			mean := float64(c.value) - float64(c.lag)/float64(l.clock)
			if steps := math.Round(mean * float64(precision)); math.Abs(steps) >= float64(minWeight) {
				weights[key] = append(weights[key], weight{c.tag, int16(max(math.MinInt16, min(steps, math.MaxInt16)))})
			}
		}
	}
	return weights
}

func wordsOf(sentence []trees.Token) []string {
	words := make([]string, len(sentence))
	for i, token := range sentence {
		words[i] = token.Word
	}
	return words
}

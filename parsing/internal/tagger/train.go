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
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/beamscope/beamscope/trees"
)

// These were tuned on MASC's development set.
const (
	epochs       = 5
	lexiconFolds = 10
	margin       = 50 // by which the right tag must win, or weights are updated
	precision    = 4  // stored steps for each unit of weight
	minWeight    = 2  // in steps; smaller weights are not kept
)

const (
	maxTags          = math.MaxUint16
	minBits, maxBits = 16, 22 // of the weight table, which grows with the data
)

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
	const slotsPerWord = 8
	words := 0
	for _, sentence := range sentences {
		words += len(sentence)
	}
	empty := newTable(max(minBits, min(bits.Len(uint(words*slotsPerWord)), maxBits)), len(tags))
	if t.weights, err = fit(ctx, t.examples(sentences, tagIDs), empty, 1, seed); err != nil {
		return nil, err
	}
	return t, nil
}

// fit trains weights in place, and returns their average. They start as multiples of 1/step of an update.
func fit(ctx context.Context, examples []example, weights table, step int16, seed uint64) (table, error) {
	longest := 0
	for _, e := range examples {
		longest = max(longest, len(e.gold))
	}
	random := rand.New(rand.NewPCG(seed, 0))
	l := &learner{weights: weights, step: step, lag: make([]float32, len(weights.values)), random: random, words: make([]evidence, longest)}
	for range epochs {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for _, e := range examples {
			if err := ctx.Err(); err != nil {
				return table{}, err
			}
			l.learn(e)
		}
	}
	return l.average(), nil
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
	if err := checkTagCount(len(ids)); err != nil {
		return nil, nil, err
	}
	tags := slices.Sorted(maps.Keys(ids))
	for id, name := range tags {
		ids[name] = id
	}
	return tags, ids, nil
}

func checkTagCount(tags int) error {
	if tags > maxTags {
		return fmt.Errorf("cannot train a tagger on %d different tags; the limit is %d", tags, maxTags)
	}
	return nil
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
			examples = append(examples, example{rest.describe(trees.Words(sentence)), gold})
		}
	}
	return examples
}

// A learner is the perceptron while it is being trained. A weight's average
// over all decisions is its value less lag/clock, so only updates need touch
// it (Daumé 2006).
type learner struct {
	weights table
	step    int16 // by which an update moves a weight
	lag     []float32
	clock   int // decisions made so far
	random  *rand.Rand

	words   []evidence // from the word templates, for each word of the sentence
	context evidence   // from one pass's templates, for the word at hand
}

// Evidence is some features of a word, and the score they give each candidate.
type evidence struct {
	rows   []uint32
	scores []int32
}

// learn tags a sentence, and learns from each decision. Later decisions see
// the tags that were chosen, right or wrong, as they will on new text.
func (l *learner) learn(e example) {
	for i, candidates := range e.candidates {
		if len(candidates) > 1 {
			l.gather(&l.words[i], wordTemplates, e.sentence, i)
		}
	}
	for _, p := range passes {
		p.sweep(e.sentence, func(i int) int {
			l.gather(&l.context, p.context, e.sentence, i)
			return l.decide(l.words[i], e.candidates[i], e.gold[i])
		})
	}
}

func (l *learner) gather(into *evidence, set templateSet, s sentence, i int) {
	into.rows = l.dropOut(set.rows(into.rows[:0], s, i, l.weights.bits))
	into.scores = append(into.scores[:0], make([]int32, len(s.candidates[i]))...)
	l.weights.score(into.scores, s.candidates[i], into.rows)
}

// dropOut hides one feature in eight, so that no decision leans on just a few.
func (l *learner) dropOut(rows []uint32) []uint32 {
	hidden := l.random.Uint64()
	for range 2 {
		hidden &= l.random.Uint64()
	}
	kept := rows[:0]
	for i, row := range rows {
		if hidden>>i&1 == 0 {
			kept = append(kept, row)
		}
	}
	return kept
}

// decide returns the best candidate, and updates the weights unless the gold
// tag wins by the margin.
func (l *learner) decide(own evidence, candidates []int, gold int) int {
	l.clock++
	scores := l.context.scores
	for i, score := range own.scores {
		scores[i] += score
	}
	chosen := best(scores)
	if right := slices.Index(candidates, gold); right >= 0 {
		scores[right] -= margin * int32(l.step)
		if rival := best(scores); rival != right {
			for _, rows := range [][]uint32{own.rows, l.context.rows} {
				l.update(rows, gold, l.step)
				l.update(rows, candidates[rival], -l.step)
			}
			own.scores[right] += int32(len(own.rows)) * int32(l.step) // for the next pass
			own.scores[rival] -= int32(len(own.rows)) * int32(l.step)
		}
	}
	return chosen
}

func (l *learner) update(rows []uint32, tag int, step int16) {
	for _, row := range rows {
		i := int(row) + tag
		l.weights.values[i] += step
		l.lag[i] += float32(int(step) * l.clock)
	}
}

// average ends training. It returns the averaged weights, without the smallest.
func (l *learner) average() table {
	for i, value := range l.weights.values {
		mean := float64(value) - float64(l.lag[i])/float64(l.clock+1)
		steps := math.Round(mean * precision / float64(l.step))
		if math.Abs(steps) < minWeight {
			steps = 0
		}
		l.weights.values[i] = int16(max(math.MinInt16, min(steps, math.MaxInt16)))
	}
	return l.weights
}

// Jackknife tags the training data as a tagger would tag new text, mistakes
// included, so that a parser can learn to live with them. It cuts the sentences
// into contiguous folds, and tags each with a tagger trained on the others.
//
// The result does not depend on threads. If progress is not nil, it is called
// after each fold, by one goroutine at a time. With fewer sentences than folds,
// each is a fold; a lone sentence is tagged by a tagger trained on itself.
func Jackknife(ctx context.Context, sentences [][]trees.Token, folds int, seed uint64, threads int, progress func(foldsDone int)) ([][]string, error) {
	if folds < 2 {
		return nil, fmt.Errorf("jackknifing needs at least 2 folds, not %d", folds)
	}
	if _, _, err := tagSet(sentences); err != nil {
		return nil, err
	}
	tags := make([][]string, len(sentences))
	var mutex sync.Mutex
	done := 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(threads, 1))
	for fold := range folds {
		group.Go(func() error {
			start, end := foldBounds(len(sentences), fold, folds)
			if err := tagFold(ctx, sentences, start, end, seed, tags); err != nil {
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			if done++; progress != nil {
				progress(done)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return tags, nil
}

// tagFold fills tags[start:end], by a tagger trained on the other sentences.
func tagFold(ctx context.Context, sentences [][]trees.Token, start, end int, seed uint64, tags [][]string) error {
	if err := ctx.Err(); err != nil || start == end {
		return err
	}
	rest := slices.Concat(sentences[:start], sentences[end:])
	if len(rest) == 0 {
		rest = sentences
	}
	t, err := Train(ctx, rest, seed)
	if err != nil {
		return err
	}
	for i := start; i < end; i++ {
		tags[i] = t.Tag(trees.Words(sentences[i]))
	}
	return nil
}

func foldBounds(length, fold, folds int) (start, end int) {
	return length * fold / folds, length * (fold + 1) / folds
}

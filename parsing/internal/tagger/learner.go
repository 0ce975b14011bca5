package tagger

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A learner is the perceptron while it is being trained. A weight's average
// over all decisions is its value less lag/clock, so only updates need touch
// it (Daumé 2006).
type learner struct {
	weights table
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

func newLearner(examples []example, tags int, random *rand.Rand) *learner {
	const slotsPerWord = 8
	words, longest := 0, 0
	for _, e := range examples {
		words, longest = words+len(e.gold), max(longest, len(e.gold))
	}
	weights := newTable(max(minBits, min(bits.Len(uint(words*slotsPerWord)), maxBits)), tags)
	return &learner{weights: weights, lag: make([]float32, len(weights.values)), random: random, words: make([]evidence, longest)}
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
		scores[right] -= margin
		if rival := best(scores); rival != right {
			for _, rows := range [][]uint32{own.rows, l.context.rows} {
				l.update(rows, gold, 1)
				l.update(rows, candidates[rival], -1)
			}
			own.scores[right] += int32(len(own.rows)) // for the next pass
			own.scores[rival] -= int32(len(own.rows))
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
		steps := math.Round(mean * precision)
		if math.Abs(steps) < minWeight {
			steps = 0
		}
		l.weights.values[i] = int16(max(math.MinInt16, min(steps, math.MaxInt16)))
	}
	return l.weights
}

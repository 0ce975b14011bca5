package leftcorner

import (
	"github.com/beamscope/beamscope/neural/ssn"
	"github.com/beamscope/beamscope/trees"
)

// parts are the log-probabilities that make up one decision's.
type parts [4]float32

const (
	typePart  = iota
	labelPart // given project
	tagPart   // given shift
	wordPart  // given the tag
)

var partNames = []string{"type", "label", "tag", "word"}

func (p parts) sum() float64 {
	return float64(p[typePart]) + float64(p[labelPart]) + float64(p[tagPart]) + float64(p[wordPart])
}

// scored is what the model adds to a state.
type scored struct {
	score   float64 // the log-probability of the derivation so far
	adds    parts   // of the last decision
	network ssn.Step
	copies  []int // built so far, of each limit's target
	heirs   int   // the states of a search that follow it directly
}

// totals returns the parts of s's score.
func (s *state) totals() []float64 {
	totals := make([]float64, len(partNames))
	for ; s != nil; s = s.previous {
		for i, part := range s.adds {
			totals[i] += float64(part)
		}
	}
	return totals
}

// weigh returns the parts of a decision at an active step, with next words shifted.
func (m *Model) weigh(e *ssn.Evaluator, step *ssn.Step, d decision, sentence []pair, next int) parts {
	steps := []*ssn.Step{step}
	p := parts{typePart: e.Types(steps)[0][d.kind]}
	switch d.kind {
	case project:
		p[labelPart] = e.Labels(steps)[0][d.label]
	case shift:
		word := sentence[next]
		p[tagPart] = e.Tags(steps)[0][word.tag]
		p[wordPart] = e.Words(steps, int(word.tag))[0][word.word-m.vocabulary.first[word.tag]]
	}
	return p
}

// run scores a derivation and returns its states, the start included. All are
// active, unless finished.
func (m *Model) run(decisions []decision, sentence []pair) []*state {
	work := m.borrow()
	defer m.release(work)
	s := startState()
	states := []*state{s}
	for _, d := range decisions {
		next := m.follow(s, d, sentence)
		work.evaluator.Activate([]*ssn.Step{&s.network})
		next.adds = m.weigh(work.evaluator, &s.network, d, sentence, s.next)
		next.score = s.score + next.adds.sum()
		s, states = next, append(states, next)
	}
	if !s.finished() {
		m.encode(s, sentence)
		work.evaluator.Activate([]*ssn.Step{&s.network})
	}
	return states
}

// Score returns the log-probability of a tree together with its words and
// tags. A label that training never saw is improbable, but not impossible.
func (m *Model) Score(tree *trees.Tree) (float64, error) {
	if err := checkTree(tree); err != nil {
		return 0, err
	}
	states := m.run(m.derive(tree), m.vocabulary.pairs(tree.Tokens()))
	return states[len(states)-1].score, nil
}

package rnn

import (
	"errors"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// A Model is one network, or an ensemble whose log-probabilities are averaged.
// It is safe for many goroutines.
type Model struct {
	Linearization Linearization
	Vocabularies  Vocabularies
	Members       []*neural.Seq2Seq

	mutex  sync.RWMutex
	tables map[situation][]int32 // each action's token; filled as situations come up
}

// New joins trained networks to the vocabularies that they were trained with.
func New(l Linearization, v Vocabularies, members []*neural.Seq2Seq) (*Model, error) {
	if len(members) == 0 || slices.Contains([]*vocab.Vocabulary{v.Words, v.Tags, v.Suffixes, v.Shapes, v.Tokens}, nil) {
		return nil, errors.New("a network or a vocabulary is missing")
	}
	sameSize := func(a, b neural.Input) bool { return a.Vocabulary == b.Vocabulary }
	for _, member := range members {
		if config := member.Config(); config.Tokens != v.Tokens.Size() || !slices.EqualFunc(config.Inputs, v.Inputs(), sameSize) {
			return nil, errors.New("a network does not fit its vocabularies")
		}
		if ReadsWholeTrees(l) && member.Config().Context != neural.Attention {
			return nil, errors.New("a top-down network needs attention")
		}
	}
	return &Model{Linearization: l, Vocabularies: v, Members: members, tables: map[situation][]int32{}}, nil
}

// System implements beam.Model.
func (m *Model) System() transition.System { return m.Linearization.System() }

// LogProbs scores a whole derivation at once, as training does, and returns
// each token's log-probability.
func (m *Model) LogProbs(words []trees.Token, actions []transition.Action) []float64 {
	example := m.Vocabularies.example(Linearize(m.Linearization, words, actions))
	mean := make([]float64, len(example.Tokens))
	for _, member := range m.Members {
		for i, logProb := range member.Score(example) {
			mean[i] += float64(logProb) / float64(len(m.Members))
		}
	}
	return mean
}

// silence is the token id of a silent action.
const silence = -1

// tokenTable returns the id of the token that each action emits in a situation.
func (m *Model) tokenTable(at situation) []int32 {
	m.mutex.RLock()
	table, ok := m.tables[at]
	m.mutex.RUnlock()
	if ok {
		return table
	}
	for action := range transition.Action(len(m.System().Actions().Names())) {
		id := int32(silence)
		if !m.Linearization.Silent(action) {
			id = m.Vocabularies.Tokens.ID(m.Linearization.token(at, action))
		}
		table = append(table, id)
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.tables[at] = table
	return table
}

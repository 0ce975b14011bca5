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
	system        *transition.System

	mutex  sync.RWMutex
	tables map[situation][]int32 // each action's token; filled as situations come up
}

// New joins trained networks to the vocabularies that they were trained with.
func New(l Linearization, system *transition.System, v Vocabularies, members []*neural.Seq2Seq) (*Model, error) {
	if len(members) == 0 || slices.Contains([]*vocab.Vocabulary{v.Words, v.Tags, v.Suffixes, v.Shapes, v.Tokens}, nil) {
		return nil, errors.New("a network or a vocabulary is missing")
	}
	sameSize := func(a, b neural.Input) bool { return a.Vocabulary == b.Vocabulary }
	for _, member := range members {
		if config := member.Config(); config.Tokens != v.Tokens.Size() || !slices.EqualFunc(config.Inputs, v.Inputs(), sameSize) {
			return nil, errors.New("a network does not fit its vocabularies")
		}
		if l == TD && member.Config().Context != neural.Attention {
			return nil, errors.New("a top-down network needs attention")
		}
	}
	return &Model{Linearization: l, Vocabularies: v, Members: members, system: system, tables: map[situation][]int32{}}, nil
}

// Sequence linearizes a derivation, which for TD must be finished.
func (l Linearization) Sequence(system *transition.System, words []trees.Token, actions []transition.Action) Sequence {
	sequence, path := Sequence{Words: words}, transition.Path(len(words), actions)
	if l == TD {
		sequence.Tokens = TopDown(system.Tree(path[len(actions)], words))
		return sequence
	}
	for i, token := range l.Tokens(system, path) {
		if !l.Silent(actions[i]) {
			sequence.Tokens = append(sequence.Tokens, token)
			sequence.Pointers = append(sequence.Pointers, l.pointers(path[i]))
		}
	}
	return sequence
}

// LogProbs scores a whole derivation at once, as training does, and returns
// each token's log-probability.
func (m *Model) LogProbs(words []trees.Token, actions []transition.Action) []float64 {
	example := m.Vocabularies.example(m.Linearization.Sequence(m.system, words, actions))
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
	for action := range transition.Action(len(m.system.Names())) {
		id := int32(silence)
		if !m.Linearization.Silent(action) {
			id = m.Vocabularies.Tokens.ID(m.Linearization.token(m.system, at, action))
		}
		table = append(table, id)
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.tables[at] = table
	return table
}

package rnn

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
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
	Shared        *Shared // nil unless the one member is a head of a shared encoder

	mutex  sync.RWMutex
	tables map[situation][]int32 // each action's token; filled as situations come up
}

// New joins trained networks to the vocabularies that they were trained with.
func New(l Linearization, v Vocabularies, members []*neural.Seq2Seq) (*Model, error) {
	if len(members) == 0 || slices.Contains([]*vocab.Vocabulary{v.Words, v.Tags, v.Suffixes, v.Shapes, v.Tokens}, nil) {
		return nil, errors.New("a network or a vocabulary is missing")
	}
	for _, member := range members {
		if config := member.Config(); config.Tokens != v.Tokens.Size() || !v.fit(config.Inputs) {
			return nil, errors.New("a network does not fit its vocabularies")
		}
		if ReadsWholeTrees(l) && member.Config().Context != neural.Attention {
			return nil, errors.New("a top-down network needs attention")
		}
	}
	return &Model{Linearization: asTrained(l, v.Tokens), Vocabularies: v, Members: members, tables: map[situation][]int32{}}, nil
}

// System implements beam.Model.
func (m *Model) System() transition.System { return m.Linearization.System() }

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

// tagInput is the place of the tag among a word's ids. The others all come from its spelling.
const tagInput = 1

var noMask = contract.Mask{Position: -1}

// hide makes unknown what a mask covers of a sentence's ids.
func hide(ids [][]int32, mask contract.Mask) {
	if mask == noMask {
		return
	}
	for input := range ids[mask.Position] {
		if (input == tagInput) == mask.Tag {
			ids[mask.Position][input] = vocab.Unknown
		}
	}
}

// encode returns what each member's encoder makes of a sentence.
func (m *Model) encode(ctx context.Context, words []trees.Token, mask contract.Mask) ([]*neural.Encoding, error) {
	if m.Shared != nil { // a head is never an ensemble
		encoding, err := m.Shared.encode(ctx, words, mask)
		return []*neural.Encoding{encoding}, err
	}
	sentence := neural.Sentence{Words: m.Vocabularies.encode(words)}
	hide(sentence.Words, mask)
	encodings := make([]*neural.Encoding, len(m.Members))
	for i, member := range m.Members {
		encodings[i] = member.Network().Encode(sentence)
	}
	return encodings, nil
}

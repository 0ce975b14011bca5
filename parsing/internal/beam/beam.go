package beam

import (
	"context"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A Search decodes one sentence after another, and reuses its memory:
// items last only until the next Start.
type Search struct {
	System   transition.System
	Scorers  []Weighted
	Width    int
	Filter   Filter   // may be nil
	Observer Observer // may be nil

	beam, spare []*Item
	best        shortlist
	items       arena
	scores
}

// A Filter narrows a search to the actions that it allows.
type Filter func(from *Item, action transition.Action) bool

// An Observer is told of each cut: the beam that was extended, and the next one.
// During the call, Search.Adds and Search.Part give the scores from the first.
type Observer func(extended, kept []*Item)

// An Item is a state in the beam.
type Item struct {
	transition.State
	From  *Item // the item that it extends
	Rank  int   // its index in its beam
	Score float64
	Adds  []float32 // what each scorer gave its last action, after λ

	Sentence int // its index in a batch; 0 outside one
}

// Parts returns each scorer's share of the item's score.
func (item *Item) Parts() []float64 {
	parts := make([]float64, len(item.Adds))
	for ; item.From != nil; item = item.From {
		for i, add := range item.Adds {
			parts[i] += float64(add)
		}
	}
	return parts
}

// Start begins a sentence, with the start state alone in the beam.
func (s *Search) Start(ctx context.Context, tokens []trees.Token) error {
	return s.StartMasked(ctx, tokens, nil)
}

// StartMasked is Start with a word or a tag hidden from each scorer that is a Masker, unless mask is nil.
func (s *Search) StartMasked(ctx context.Context, tokens []trees.Token, mask *contract.Mask) (err error) {
	for _, scorer := range s.Scorers {
		if masker, ok := scorer.Scorer.(Masker); ok && mask != nil {
			err = masker.BeginMasked(ctx, tokens, *mask)
		} else {
			err = scorer.Begin(ctx, tokens)
		}
		if err != nil {
			return err
		}
	}
	s.items.reset()
	first := s.items.next(len(s.Scorers))
	*first = Item{State: s.System.Start(len(tokens)), Adds: first.Adds}
	s.beam, s.scored = append(s.beam[:0], first), false
	return nil
}

// Beam returns the live items, best first. The slice lasts until the next step.
func (s *Search) Beam() []*Item { return s.beam }

// AllFinished reports whether nothing is left to do but idle.
func (s *Search) AllFinished() bool {
	for _, item := range s.beam {
		if !item.Finished {
			return false
		}
	}
	return true
}

const blockSize = 256

// An arena hands out items from blocks that never move, since items point to
// each other. The next sentence uses the same blocks.
type arena struct {
	blocks [][]Item
	used   int
}

func (a *arena) reset() { a.used = 0 }

// next returns an item with room for so many scorers' shares. Its other fields are stale.
func (a *arena) next(scorers int) *Item {
	if a.used == len(a.blocks)*blockSize {
		a.grow(scorers)
	}
	item := &a.blocks[a.used/blockSize][a.used%blockSize]
	a.used++
	return item
}

func (a *arena) grow(scorers int) {
	block, adds := make([]Item, blockSize), make([]float32, blockSize*scorers)
	for i := range block {
		block[i].Adds = adds[i*scorers : (i+1)*scorers]
	}
	a.blocks = append(a.blocks, block)
}

package external

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A part is one term of a program's score.
type part struct {
	program     *Program
	description *Description
	index       int
}

func (p part) System() transition.System { return p.description.system }

// NewScorer returns a scorer with just the abilities that the program has declared.
func (p part) NewScorer() beam.Scorer {
	s := &scorer{part: p}
	if p.description.hides {
		return masker{s}
	}
	return s
}

// A scorer follows one search through the program's memory, and asks for the scores that are not there.
type scorer struct {
	part
	start *state
	beam  []*state // by rank; nil for a finished item, which the program never sees
}

var _ beam.Barrer = (*scorer)(nil)

func (s *scorer) Begin(_ context.Context, tokens []trees.Token) error {
	s.begin(tokens, nil)
	return nil
}

func (s *scorer) begin(tokens []trees.Token, hide *hidden) {
	own := sentenceOf(tokens)
	s.start, s.beam = s.program.memory.start(request{Kind: "sentence", Words: own.Words, Tags: own.Tags, Hide: hide}), nil
}

func (s *scorer) Score(ctx context.Context, items []*beam.Item, rows [][]float32) error {
	states := make([]*state, len(items))
	var unscored []*state
	for rank, item := range items {
		if states[rank] = s.stateOf(item); states[rank] != nil && !states[rank].scored() {
			unscored = append(unscored, states[rank])
		}
	}
	if len(unscored) > 0 {
		if err := s.program.converse(ctx, func(c *conversation) error { return c.score(unscored) }); err != nil {
			return err
		}
	}
	s.beam = states
	for rank, state := range states {
		clear(rows[rank])
		if state == nil {
			continue // to idle adds nothing
		}
		for column, score := range (*state.rows.Load())[s.index] {
			if !score.barred() {
				rows[rank][s.description.columns[column]] = float32(score)
			}
		}
	}
	return nil
}

func (s *scorer) stateOf(item *beam.Item) *state {
	switch {
	case item.Finished:
		return nil
	case item.From == nil:
		return s.start
	}
	return s.program.memory.after(s.beam[item.From.Rank], item.Action)
}

// Bars heeds every part, so that an action stays barred when one is left out.
func (s *scorer) Bars(rank int, action transition.Action) bool {
	column, scored := slices.BinarySearch(s.description.columns, action)
	if !scored || s.beam[rank] == nil {
		return false
	}
	return slices.ContainsFunc(*s.beam[rank].rows.Load(), func(row []score) bool { return row[column].barred() })
}

// A masker is the scorer of a program that declares hide.
type masker struct{ *scorer }

func (m masker) BeginMasked(_ context.Context, tokens []trees.Token, mask contract.Mask) error {
	hide := &hidden{Position: mask.Position, What: "word"}
	if mask.Tag {
		hide.What = "tag"
	}
	m.begin(tokens, hide)
	return nil
}

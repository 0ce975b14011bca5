// Package beam is the shift-reduce parser's one search. Training, batch
// parsing, constrained decoding and the debugger's replay all step through it.
package beam

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// An Item is a state in the beam.
type Item struct {
	transition.State
	From  *Item // the item that it extends
	Rank  int   // its index in its beam
	Score float64
	Adds  []float32 // what each scorer gave its last action, after λ
}

// A Filter narrows a search to the actions that it allows.
type Filter func(from *Item, action transition.Action) bool

// An Observer is told of each cut: the beam that was extended, and the next one.
// During the call, Search.Adds and Search.Part give the scores from the first.
type Observer func(extended, kept []*Item)

// A Search decodes one sentence after another, and reuses its memory:
// items last only until the next Start.
type Search struct {
	System   *transition.System
	Scorers  []Weighted
	Width    int
	Filter   Filter   // may be nil
	Observer Observer // may be nil

	beam, spare []*Item
	scored      bool
	rows        [][][]float32 // by scorer, rank and action
	totals      []float32
	best        []candidate
	blocks      [][]Item
	used        int
}

type candidate struct {
	score  float64
	from   int32
	action transition.Action
}

// Start begins a sentence.
func (s *Search) Start(tokens []trees.Token) {
	for _, scorer := range s.Scorers {
		scorer.Begin(tokens)
	}
	s.used, s.scored = 0, false
	first := s.newItem()
	*first = Item{State: *transition.Start(len(tokens)), Adds: first.Adds}
	s.beam = append(s.beam[:0], first)
}

// Beam returns the live items, best first. The slice lasts until the next step.
func (s *Search) Beam() []*Item { return s.beam }

// Run decodes a sentence until the best item has finished, and returns it.
func (s *Search) Run(ctx context.Context, tokens []trees.Token) (*Item, error) {
	s.Start(tokens)
	if err := s.Continue(ctx, func(beam []*Item) bool { return beam[0].Finished }); err != nil {
		return nil, err
	}
	return s.beam[0], nil
}

// Continue steps until done says to stop.
func (s *Search) Continue(ctx context.Context, done func(beam []*Item) bool) error {
	for !done(s.beam) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if s.Step(); len(s.beam) == 0 {
			return trace.ErrNoDerivation
		}
	}
	return nil
}

// AllFinished reports whether nothing is left to do but idle.
func AllFinished(beam []*Item) bool {
	return !slices.ContainsFunc(beam, func(item *Item) bool { return !item.Finished })
}

// Step extends every item by every legal action, and keeps the best Width.
func (s *Search) Step() {
	s.Score()
	s.best = s.best[:0]
	for _, item := range s.beam {
		s.offer(item)
	}
	s.advance()
}

// Force steps by one legal action from the best item, whatever its score.
func (s *Search) Force(action transition.Action) {
	s.Score()
	item := s.beam[0]
	s.best = append(s.best[:0], candidate{item.Score + float64(s.Adds(0)[action]), 0, action})
	s.advance()
}

// Score has every scorer score the beam, unless that is done already.
func (s *Search) Score() {
	if s.scored {
		return
	}
	s.scored = true
	if s.rows == nil {
		s.rows, s.totals = make([][][]float32, len(s.Scorers)), make([]float32, s.System.Width())
	}
	for i, scorer := range s.Scorers {
		for len(s.rows[i]) < len(s.beam) {
			s.rows[i] = append(s.rows[i], make([]float32, s.System.Width()))
		}
		scorer.Score(s.beam, s.rows[i][:len(s.beam)])
	}
}

// Part returns one scorer's share, after λ, of an action from a scored item.
func (s *Search) Part(scorer, rank int, action transition.Action) float32 {
	return s.Scorers[scorer].Lambda * s.rows[scorer][rank][action]
}

// Adds returns what each action would add to a scored item. The row lasts until the next call.
func (s *Search) Adds(rank int) []float32 {
	if len(s.Scorers) == 1 && s.Scorers[0].Lambda == 1 {
		return s.rows[0][rank]
	}
	totals := s.totals
	clear(totals)
	for i, scorer := range s.Scorers {
		for action, score := range s.rows[i][rank][:len(totals)] {
			totals[action] += scorer.Lambda * score
		}
	}
	return totals
}

// Allows reports whether an action is legal and passes the filter.
func (s *Search) Allows(item *Item, action transition.Action) bool {
	return s.System.Barred(&item.State, action) == transition.Legal && (s.Filter == nil || s.Filter(item, action))
}

// offer merges an item's candidates into best, which stays sorted. On a tie the
// earlier candidate wins. Most fall short on score, so legality is tested last.
func (s *Search) offer(item *Item) {
	adds := s.Adds(item.Rank)[:len(s.System.Names())]
	if item.Finished {
		adds = adds[:transition.Idle+1]
	}
	for action := 0; action < len(adds); action++ {
		full := len(s.best) == s.Width
		if full {
			// The bar is set a little low, since it is rounded; the test below is exact.
			action = skipUnder(float32(s.best[s.Width-1].score-item.Score)-1.0/64, adds, action)
		}
		score := item.Score + float64(adds[action])
		if full && score <= s.best[s.Width-1].score || !s.Allows(item, transition.Action(action)) {
			continue
		}
		if !full {
			s.best = append(s.best, candidate{})
		}
		at := len(s.best) - 1
		for ; at > 0 && s.best[at-1].score < score; at-- {
			s.best[at] = s.best[at-1]
		}
		s.best[at] = candidate{score, int32(item.Rank), transition.Action(action)}
	}
}

// skipUnder returns the first action, from one on, that adds at least bar, or else the last.
func skipUnder(bar float32, adds []float32, action int) int {
	for ; action+8 < len(adds); action += 8 {
		if a := (*[8]float32)(adds[action:]); !(a[0] < bar && a[1] < bar && a[2] < bar && a[3] < bar && a[4] < bar && a[5] < bar && a[6] < bar && a[7] < bar) {
			break
		}
	}
	for action < len(adds)-1 && adds[action] < bar {
		action++
	}
	return action
}

// advance makes the best candidates the next beam.
func (s *Search) advance() {
	next := s.spare[:0]
	for rank, c := range s.best {
		from, item := s.beam[c.from], s.newItem()
		from.ApplyInto(&item.State, c.action)
		item.From, item.Rank, item.Score = from, rank, c.score
		for i := range s.Scorers {
			item.Adds[i] = s.Part(i, from.Rank, c.action)
		}
		next = append(next, item)
	}
	if s.Observer != nil {
		s.Observer(s.beam, next)
	}
	s.beam, s.spare, s.scored = next, s.beam, false
}

// newItem hands out items from blocks that never move, since items point to each other.
func (s *Search) newItem() *Item {
	const blockSize = 256
	if s.used == len(s.blocks)*blockSize {
		block, parts := make([]Item, blockSize), len(s.Scorers)
		adds := make([]float32, blockSize*parts)
		for i := range block {
			block[i].Adds = adds[i*parts : (i+1)*parts]
		}
		s.blocks = append(s.blocks, block)
	}
	item := &s.blocks[s.used/blockSize][s.used%blockSize]
	s.used++
	return item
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

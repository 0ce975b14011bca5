// Package decoding holds one recorded search, traces derivations through it,
// and finds out why its tree has or lacks a bracket.
package decoding

import (
	"context"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/internal/scored"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

// An Input is all that a search depends on, and the tree that it should find.
type Input struct {
	Model    *parsing.Model
	Parser   *parsing.Parser
	Tokens   []trees.Token // tagged
	Settings trace.Settings
	Gold     *trees.Tree // may be nil
}

// A Decoding is a finished search. It is safe for many goroutines.
type Decoding struct {
	Input
	Decoder trace.Decoder
	Profile trace.Profile
	Search  *trace.Search
	Scored  *scored.Sentence
	Winner  *Path
	// GoldPath is nil if there is no gold tree, or if GoldErr says why it has no derivation.
	GoldPath *Path
	GoldErr  error

	children map[edge]*trace.Hypothesis
	mutex    sync.Mutex
	retagged map[int]*trees.Tree // the parse once a word has its gold tag
}

type edge struct {
	from   *trace.Hypothesis
	action string
}

// New decodes a sentence.
func New(ctx context.Context, in Input) (*Decoding, error) {
	decoder, err := in.Parser.Decoder(in.Tokens, in.Settings)
	if err != nil {
		return nil, err
	}
	d := &Decoding{Input: in, Decoder: decoder, Profile: decoder.Profile(), children: map[edge]*trace.Hypothesis{}, retagged: map[int]*trees.Tree{}}
	if d.Search, err = decoder.Search(ctx); err != nil {
		return nil, err
	}
	for _, round := range d.Search.Rounds {
		for _, h := range slices.Concat(round.Kept, round.Pruned) {
			for ; h.Parent != nil && d.Child(h.Parent, h.Action) == nil; h = h.Parent {
				d.children[edge{h.Parent, h.Action}] = h
			}
		}
	}
	if d.Winner, err = d.Trace(d.Search.Winner.Actions()); err != nil {
		return nil, err
	}
	if d.Scored, err = scored.New(d.Winner.Tree(), in.Gold, in.Model.Params(), in.Model.Rare); err != nil || in.Gold == nil {
		return d, err
	}
	gold, err := decoder.Oracle(in.Gold.WithTokens(in.Tokens))
	if d.GoldErr = err; err == nil {
		d.GoldPath, d.GoldErr = d.Trace(decoder.Pad(gold, d.Search.Winner.Step))
	}
	return d, nil
}

// Child returns the recorded hypothesis that an action leads to, or nil.
func (d *Decoding) Child(from *trace.Hypothesis, action string) *trace.Hypothesis {
	return d.children[edge{from, action}]
}

// Kept reports whether a recorded hypothesis was not cut from the beam.
func (d *Decoding) Kept(h *trace.Hypothesis) bool {
	return h != nil && h.Rank <= len(d.Search.Rounds[h.Round].Kept)
}

// Heir returns the descendant of h that stays in the beam longest, the best of them, or h itself.
func (d *Decoding) Heir(h *trace.Hypothesis) *trace.Hypothesis {
	heir, alive := h, []*trace.Hypothesis{h}
	for _, round := range d.Search.Rounds[h.Round+1:] {
		next := slices.DeleteFunc(slices.Clone(round.Kept), func(k *trace.Hypothesis) bool { return !slices.Contains(alive, k.Parent.Ranked()) })
		if len(next) == 0 {
			break
		}
		heir, alive = next[0], next
	}
	return heir
}

// A Path is a derivation, traced through the search for as long as the search has it.
type Path struct {
	trace.Derivation
	Actions []string
	// These three go by step.
	Nodes  []*trace.Hypothesis // nil where the search has no record
	Rounds []int               // the last round at or before the step
	Scores []float64
	// Lost is the first step that the beam cut, or 0 if it cut none.
	Lost int
}

// Trace replays actions, and finds them in the search.
func (d *Decoding) Trace(actions []string) (*Path, error) {
	derivation, err := d.Decoder.Replay(actions)
	if err != nil {
		return nil, err
	}
	p := &Path{Derivation: derivation, Actions: actions, Nodes: []*trace.Hypothesis{d.Search.Rounds[0].Kept[0]}, Rounds: []int{0}, Scores: []float64{0}}
	last := len(d.Search.Rounds) - 1
	for step, move := range derivation.Moves() {
		node, round := d.Child(p.Nodes[step], move.Action), p.Rounds[step]
		if move.Ranked && round < last {
			if round++; p.Lost == 0 && !d.Kept(node) {
				p.Lost = step + 1
			}
		}
		p.Nodes, p.Rounds, p.Scores = append(p.Nodes, node), append(p.Rounds, round), append(p.Scores, p.Scores[step]+move.Adds)
	}
	return p, nil
}

// Len returns the last step.
func (p *Path) Len() int { return len(p.Actions) }

// Score returns the score of the whole derivation.
func (p *Path) Score() float64 { return p.Scores[p.Len()] }

// Parts returns the running totals at a step.
func (p *Path) Parts(step int) []float64 {
	parts := make([]float64, len(p.Nodes[0].Parts))
	for _, move := range p.Moves()[:step] {
		for i, part := range move.Parts {
			parts[i] += part
		}
	}
	return parts
}

// Arrival returns the step at which the path reaches a round, or its last step if it never does.
func (p *Path) Arrival(round int) int {
	step, _ := slices.BinarySearch(p.Rounds, round)
	return min(step, p.Len())
}

// Holds reports whether a recorded hypothesis is on the path, which may be nil.
func (p *Path) Holds(h *trace.Hypothesis) bool {
	return p != nil && h != nil && h.Step < len(p.Nodes) && p.Nodes[h.Step] == h
}

// Next returns the action that p takes after the first steps of other, if it
// begins with those too. It returns "" otherwise, and if p is nil.
func (p *Path) Next(other *Path, steps int) string {
	if p == nil || steps >= p.Len() || !slices.Equal(p.Actions[:steps], other.Actions[:steps]) {
		return ""
	}
	return p.Actions[steps]
}

// Rank returns the rank that a path has, or would have had, at a step that ends a round.
func (d *Decoding) Rank(p *Path, step int) int {
	if node := p.Nodes[step]; node != nil && node.Rank > 0 {
		return node.Rank
	}
	return d.Search.Rounds[p.Rounds[step]].RankOf(p.Scores[step])
}

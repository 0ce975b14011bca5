// Package decoding holds one parse and its recorded search, and traces derivations through it.
package decoding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
)

// An Input is all that a search depends on, and the tree that it should find.
type Input struct {
	Model    *parsing.Model
	Parser   *parsing.Parser
	Tokens   []trees.Token // tagged
	Settings contract.Settings
	Gold     *trees.Tree // may be nil
}

// A Decoding is a parsed sentence and, if its parser takes steps, the search. It is safe for many goroutines.
type Decoding struct {
	Input
	Decoder contract.Decoder
	Scored  *scored.Sentence

	// The rest is zero if the parser gives only trees.
	Stepper contract.Stepper
	Profile contract.Profile
	Search  *contract.Search
	Winner  *Path
	// GoldPath is nil if there is no gold tree, or if GoldErr says why it has no derivation.
	GoldPath *Path
	GoldErr  error

	children map[edge]*contract.Hypothesis
}

type edge struct {
	from   *contract.Hypothesis
	action string
}

// New decodes a sentence.
func New(ctx context.Context, in Input) (*Decoding, error) {
	decoder, err := in.Parser.Decoder(in.Tokens, in.Settings)
	if err != nil {
		return nil, err
	}
	d := &Decoding{Input: in, Decoder: decoder}
	d.Stepper, _ = decoder.(contract.Stepper)
	find := d.search
	if d.Stepper == nil {
		find = d.parse
	}
	tree, err := find(ctx)
	if err != nil {
		return nil, err
	}
	d.Scored, err = scored.New(tree, in.Gold, in.Model.Style(), in.Model.Rare)
	return d, err
}

// parse takes the tree of a parser that has no search to record.
func (d *Decoding) parse(ctx context.Context) (*trees.Tree, error) {
	parses, err := d.Decoder.Parses(ctx, 1)
	if err != nil {
		return nil, err
	}
	if !d.Parser.Traits().ReadsTags { // the only tags that bear on the parse are its own
		d.Tokens = parses[0].Tree.Tokens()
	}
	return parses[0].Tree, nil
}

// search records the search, and traces the winner and gold through it, and returns the winner's tree.
func (d *Decoding) search(ctx context.Context) (_ *trees.Tree, err error) {
	d.Profile, d.children = d.Stepper.Profile(), map[edge]*contract.Hypothesis{}
	if d.Search, err = d.Stepper.Search(ctx); err != nil {
		return nil, err
	}
	for _, round := range d.Search.Rounds {
		for _, h := range slices.Concat(round.Kept, round.Pruned) {
			for ; h.Parent != nil && d.Child(h.Parent, h.Action) == nil; h = h.Parent {
				d.children[edge{h.Parent, h.Action}] = h
			}
		}
	}
	if d.Winner, err = d.Trace(ctx, d.Search.Winner.Actions()); err != nil {
		return nil, err
	}
	if d.Gold == nil {
		return d.Winner.Tree(), nil
	}
	gold, err := d.Stepper.Oracle(d.Gold.WithTokens(d.Tokens))
	if d.GoldErr = err; err == nil {
		d.GoldPath, d.GoldErr = d.Trace(ctx, d.Stepper.Pad(gold, d.Search.Winner.Step))
	}
	if errors.Is(d.GoldErr, contract.ErrScorerFailed) { // which says nothing of gold
		return nil, d.GoldErr
	}
	return d.Winner.Tree(), ctx.Err()
}

// Child returns the recorded hypothesis that an action leads to, or nil.
func (d *Decoding) Child(from *contract.Hypothesis, action string) *contract.Hypothesis {
	return d.children[edge{from, action}]
}

// Kept reports whether a recorded hypothesis was not cut from the beam.
func (d *Decoding) Kept(h *contract.Hypothesis) bool {
	return h != nil && h.Rank <= len(d.Search.Rounds[h.Round].Kept)
}

// Heir returns the descendant of h that stays in the beam longest, the best of them, or h itself.
func (d *Decoding) Heir(h *contract.Hypothesis) *contract.Hypothesis {
	heir, alive := h, []*contract.Hypothesis{h}
	for _, round := range d.Search.Rounds[h.Round+1:] {
		next := slices.DeleteFunc(slices.Clone(round.Kept), func(k *contract.Hypothesis) bool {
			from := k.Parent
			for from != h && from.Rank == 0 { // h may lie between two rounds
				from = from.Parent
			}
			return !slices.Contains(alive, from)
		})
		if len(next) == 0 {
			break
		}
		heir, alive = next[0], next
	}
	return heir
}

// NeedGold says why a decoding has no gold derivation, if it has none.
func NeedGold(d *Decoding) error {
	switch {
	case d.GoldErr != nil:
		return fmt.Errorf("gold has no derivation: %w", d.GoldErr)
	case d.Gold == nil:
		return errors.New("this sentence has no gold tree; " +
			"`input` takes one in brackets, and `gold` adopts the tree on screen")
	}
	return nil
}

// Labels returns the phrase labels that the model lists or, if it lists none, those of the parse and of gold.
func (d *Decoding) Labels() (labels []string) {
	if listed := d.Model.Info().Labels; len(listed) > 0 {
		return listed[1:] // without TOP
	}
	for _, tree := range []*trees.Tree{d.Scored.Tree, cmp.Or(d.Gold, d.Scored.Tree)} {
		tree.Walk(func(node *trees.Tree) {
			if !node.IsLeaf() && node.Label != trees.Top && !slices.Contains(labels, node.Label) {
				labels = append(labels, node.Label)
			}
		})
	}
	return labels
}

// Beam returns the width of the search.
func (d *Decoding) Beam() int { return cmp.Or(d.Settings.Beam, d.Parser.Options().Beam) }

// FeatureName writes a feature as "s0.word·q0.word = man·with".
func FeatureName(template, value string) string {
	return strings.TrimSuffix(template+" = "+value, " = ")
}

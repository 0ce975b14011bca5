// Package decoding holds one parse and its recorded search, and traces derivations through it.
package decoding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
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
	Scored  *scored.Parse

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
		isLifted := func(label string) bool { return d.Model.BuildsArcs() && strings.Contains(label, trees.LiftMark) }
		return slices.DeleteFunc(slices.Clone(listed[1:]), isLifted) // without TOP
	}
	for _, tree := range []*trees.Tree{d.Scored.Tree, cmp.Or(d.Gold, d.Scored.Tree)} {
		tree.Walk(func(node *trees.Tree) {
			if label := (parseval.Bracket{Label: node.Label}).Name(); !node.IsLeaf() && label != trees.Top && !slices.Contains(labels, label) {
				labels = append(labels, label)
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

// Target returns a bracket as scoring sees it. Punctuation goes by the gold tags, if there are any.
// A bracket with no label matches one with any.
func (in Input) Target(b parseval.Bracket) (contract.Target, error) {
	params, tokens := in.Model.Params(), in.Tokens
	if in.Gold != nil {
		tokens = in.Gold.Tokens()
	}
	if in.Model.BuildsArcs() {
		if arc, ok := b.Arc(); !ok || b.Len() != 1 || b.Start < 0 || arc.Right() > len(tokens) || arc.Head == arc.Dependent {
			return contract.Target{}, errors.New("an arc joins two different words of the sentence, or ROOT and a word")
		}
		return contract.Target{Labels: []string{b.Label}, Core: b.Span, Outer: b.Span}, nil
	}
	if b.Start < 0 || b.Start >= b.End || b.End > len(tokens) {
		return contract.Target{}, fmt.Errorf("%d %d is not a span of this sentence: words count from 0, the end is left out, and all %s are 0 %d",
			b.Start, b.End, prose.Count(len(tokens), "word"), len(tokens))
	}
	target := contract.Target{Labels: []string{b.Label}, Core: params.Core(b.Span, tokens)}
	switch {
	case target.Core.Len() == 0:
		return target, errors.New("that span is all punctuation, which scoring ignores; take in a word")
	case b.Label == "":
		target.Labels = slices.DeleteFunc(slices.Clone(in.Model.Info().Labels), func(label string) bool { return !params.Counts(label) })
	case !params.Counts(b.Label):
		return target, fmt.Errorf("scoring ignores %s brackets; choose another label", b.Label)
	}
	for _, label := range in.Model.Info().Labels {
		if b.Label != "" && label != b.Label && params.Canonical(label) == params.Canonical(b.Label) {
			target.Labels = append(target.Labels, label)
		}
	}
	outer := target.Core
	for outer.Start > 0 && params.Deletes(tokens[outer.Start-1].Tag) {
		outer.Start--
	}
	for outer.End < len(tokens) && params.Deletes(tokens[outer.End].Tag) {
		outer.End++
	}
	target.Outer = outer
	return target, nil
}

// Question returns what there is to ask about a bracket: why it is wrong, if it
// is, and otherwise why it is there or why it is not. With absent, it always
// asks why the tree has no further copy.
func (d *Decoding) Question(b parseval.Bracket, absent bool) (why.Error, error) {
	target, err := d.Target(b)
	if err != nil {
		return why.Error{}, err
	}
	if i := slices.IndexFunc(d.Scored.Errors, func(e scored.Error) bool {
		return target.Matches(e.Label, e.Span) && (!absent || e.Kind == why.Missing)
	}); i >= 0 {
		return d.Scored.Errors[i].Error, nil
	}
	if absent || target.Copies(d.Scored.Tree) == 0 {
		return why.Describe(why.Absent, b, d.Tokens), nil
	}
	return why.Describe(why.Present, b, d.Tokens), nil
}

// LabelOver returns the label of the largest phrase of the parse, or else of gold, over just these words, or "".
func (d *Decoding) LabelOver(span trees.Span) (label string) {
	core := func(span trees.Span) trees.Span { return d.Model.Params().Core(span, d.Scored.Tokens) }
	for _, tree := range []*trees.Tree{d.Scored.Tree, cmp.Or(d.Gold, d.Scored.Tree)} {
		tree.Walk(func(node *trees.Tree) {
			if label == "" && span.Start >= 0 && core(node.Span) == core(span) && !node.IsLeaf() && node.Label != trees.Top {
				label = node.Label
			}
		})
	}
	return label
}

package decoding

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// Target returns a bracket as scoring sees it. Punctuation goes by the gold tags, if there are any.
// A bracket with no label matches one with any.
func (in Input) Target(b parseval.Bracket) (contract.Target, error) {
	params, tokens := in.Model.Params(), in.Tokens
	if in.Gold != nil {
		tokens = in.Gold.Tokens()
	}
	if b.Start < 0 || b.Start >= b.End || b.End > len(tokens) {
		return contract.Target{}, fmt.Errorf("%d %d is not a span of this sentence: words count from 0, the end is left out, and all %s are 0 %d",
			b.Start, b.End, prose.Count(len(tokens), "word"), len(tokens))
	}
	target := contract.Target{Labels: []string{b.Label}, Core: why.Core(b.Span, tokens, params)}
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
	core := func(span trees.Span) trees.Span { return why.Core(span, d.Scored.Tokens, d.Model.Params()) }
	for _, tree := range []*trees.Tree{d.Scored.Tree, cmp.Or(d.Gold, d.Scored.Tree)} {
		tree.Walk(func(node *trees.Tree) {
			if label == "" && span.Start >= 0 && core(node.Span) == core(span) && !node.IsLeaf() && node.Label != trees.Top {
				label = node.Label
			}
		})
	}
	return label
}

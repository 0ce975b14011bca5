package decoding

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// Target returns a bracket as scoring sees it. Punctuation goes by the gold tags, if there are any.
func (in Input) Target(b parseval.Bracket) (contract.Target, error) {
	params, tokens := in.Model.Params(), in.Tokens
	if in.Gold != nil {
		tokens = in.Gold.Tokens()
	}
	if b.Start < 0 || b.Start >= b.End || b.End > len(tokens) {
		return contract.Target{}, fmt.Errorf("%d %d is not a span of this sentence: words count from 0, the end is left out, and all %s are 0 %d",
			b.Start, b.End, prose.Count(len(tokens), "word"), len(tokens))
	}
	target := contract.Target{Labels: []string{b.Label}, Core: scored.Core(b.Span, tokens, params)}
	switch {
	case target.Core.Len() == 0:
		return target, errors.New("that span is all punctuation, which scoring ignores; take in a word")
	case !params.Counts(b.Label):
		return target, fmt.Errorf("scoring ignores %s brackets; choose another label", b.Label)
	}
	for _, label := range in.Model.Info().Labels {
		if label != b.Label && params.Canonical(label) == params.Canonical(b.Label) {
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
func (d *Decoding) Question(b parseval.Bracket, absent bool) (pane.Error, error) {
	target, err := d.Target(b)
	if err != nil {
		return pane.Error{}, err
	}
	if i := slices.IndexFunc(d.Scored.Errors, func(e scored.Error) bool {
		return target.Matches(e.Label, e.Span) && (!absent || e.Kind == pane.KindMissing)
	}); i >= 0 {
		return d.Scored.Errors[i].Error, nil
	}
	if absent || target.Copies(d.Scored.Tree) == 0 {
		return scored.Describe(pane.KindAbsent, b, d.Tokens), nil
	}
	return scored.Describe(pane.KindPresent, b, d.Tokens), nil
}

// Limits returns the constraint that each of some questions sets.
func Limits(d *Decoding, questions []pane.Error) (limits []contract.Limit, err error) {
	limits = make([]contract.Limit, len(questions))
	for i, question := range questions {
		if limits[i], err = d.limit(question); err != nil {
			return nil, err
		}
	}
	return limits, nil
}

// limit returns the constraint that a question puts on the rival: more copies
// of the bracket than the winner has, or fewer.
func (d *Decoding) limit(question pane.Error) (contract.Limit, error) {
	target, err := d.Target(question.Bracket)
	copies := target.Copies(d.Scored.Tree)
	if pane.Wanted(question) {
		return contract.Limit{Target: target, AtLeast: copies + 1, AtMost: math.MaxInt}, err
	}
	return contract.Limit{Target: target, AtMost: copies - 1}, err
}

// LabelOver returns the label of the largest phrase of a tree that has just this span, or "".
func LabelOver(tree *trees.Tree, span trees.Span) (label string) {
	if tree != nil {
		tree.Walk(func(node *trees.Tree) {
			if label == "" && node.Span == span && !node.IsLeaf() && node.Label != trees.Top {
				label = node.Label
			}
		})
	}
	return label
}

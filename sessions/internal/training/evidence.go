package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// tag gives the trees the tags that a sentence that opens from the treebank will have.
func (t *Data) tag(ctx context.Context, parser *parsing.Parser) ([]*trees.Tree, error) {
	if sentences, err := t.Sentences(ctx); sentences == nil {
		return nil, cmp.Or(err, errors.New("to look in the training data, start with `beamscope debug --train TREEBANK`"))
	}
	if err := t.tagging.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer t.tagging.Release(1)
	retag := func(ctx context.Context, s input.Sentence) (*trees.Tree, error) {
		tokens, err := parser.TagSentence(ctx, s)
		if err != nil {
			return nil, err
		}
		return s.Gold.WithTokens(tokens), nil
	}
	for tree, err := range parallel.Map(ctx, parallel.Slice(t.sentences[len(t.tagged):]), parser.Options().Threads, retag) {
		if err != nil {
			return nil, err
		}
		t.tagged = append(t.tagged, tree)
	}
	return t.tagged, nil
}

// NeedFeatures returns an error if a decoding's parser has no features to find evidence of.
func NeedFeatures(d *decoding.Decoding) error {
	if d.Profile.Featured == "" {
		return errors.New("only the perceptron's features have evidence to show, and this parser has no perceptron")
	}
	return nil
}

// A Lookup asks what gold does where a feature fires.
type Lookup struct {
	Template, Value string
	Versus          string // the action whose cases are listed first
}

// ReadLookup reads TEMPLATE=VALUE, or takes the named or the selected feature from those that fire.
func ReadLookup(args arguments.Text, firing pane.Features) (Lookup, error) {
	template, value, hasValue := args.Feature()
	if hasValue {
		return Lookup{template, value, firing.Versus}, nil
	}
	at := firing.Selected
	if template != "" {
		at = slices.IndexFunc(firing.Features, func(f pane.Feature) bool { return f.Template == template })
	}
	if at < 0 {
		return Lookup{}, errors.New("no such feature fires here; give one as TEMPLATE=VALUE")
	}
	return Lookup{firing.Features[at].Template, firing.Features[at].Value, firing.Versus}, nil
}

// Evidence finds the steps of gold derivations at which a feature of a decoding's parser fires.
func (t *Data) Evidence(ctx context.Context, d *decoding.Decoding, lookup Lookup) (pane.Evidence, error) {
	if err := NeedFeatures(d); err != nil {
		return pane.Evidence{}, err
	}
	tagged, err := t.tag(ctx, d.Parser)
	if err != nil {
		return pane.Evidence{}, err
	}
	firings, err := d.Parser.Evidence(ctx, tagged, lookup.Template, lookup.Value)
	if err != nil {
		return pane.Evidence{}, err
	}
	lines := []pane.EvidenceLine{}
	counts := map[string]int{}
	for _, f := range firings {
		counts[f.Action]++
		lines = append(lines, pane.EvidenceLine{
			Sentence: f.Sentence + 1, Step: f.Step, Action: f.Action, Next: f.Word, Tokens: t.sentences[f.Sentence].Tokens,
		})
	}
	actions := commonestFirst(counts)
	// The cases to check come first: the action that lost here, and then the rarer ones.
	counts[lookup.Versus] = 0
	slices.SortStableFunc(lines, func(a, b pane.EvidenceLine) int {
		return cmp.Or(counts[a.Action]-counts[b.Action], cmp.Compare(a.Action, b.Action))
	})
	return pane.Evidence{
		Cursor: pane.At(min(0, len(lines)-1)), Template: lookup.Template, Value: lookup.Value,
		Reading: interpret(actions, len(lines)), Actions: actions, Firings: lines,
	}, nil
}

func commonestFirst(counts map[string]int) []pane.ActionCount {
	actions := []pane.ActionCount{}
	for _, action := range slices.Sorted(maps.Keys(counts)) {
		actions = append(actions, pane.ActionCount{Action: action, Count: counts[action]})
	}
	slices.SortStableFunc(actions, func(a, b pane.ActionCount) int { return b.Count - a.Count })
	return actions
}

// interpret says whether the counts point to sparse data, or to gold that varies.
func interpret(actions []pane.ActionCount, total int) string {
	const few, agreed = 5, 0.9
	times := prose.Count(total, "time")
	switch {
	case total == 0:
		return "It never fires on a gold derivation, so its weights come only from the parser's own mistakes."
	case total < few:
		return fmt.Sprintf("It fires only %s: the data is sparse.", times)
	case float64(actions[0].Count) >= agreed*float64(total):
		return fmt.Sprintf("It fires %s, and gold nearly always takes %s.", times, actions[0].Action)
	}
	return fmt.Sprintf("It fires %s, and gold varies: "+
		"the feature does not settle the choice, or the annotation is inconsistent.", times)
}

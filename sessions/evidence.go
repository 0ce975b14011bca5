package sessions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/parallel"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/trees"
)

// training is the training data, once it is needed.
type training struct{ gold, tagged []*trees.Tree }

var errNoEvidence = errors.New("only the perceptron's features have evidence to show, and this parser has no perceptron")

// loadTraining reads the treebank, and tags it as a sentence that opens from it will be.
func (s *Session) loadTraining(ctx context.Context) error {
	if s.config.Train == "" {
		return errors.New("to see where a feature fires in the training data, start with `beamscope debug --train TREEBANK`")
	}
	if s.training.tagged != nil {
		return nil
	}
	bank, err := trees.ReadTreebank(s.config.Train, s.config.Read)
	if err != nil {
		return err
	}
	var tagged []*trees.Tree
	retag := func(_ context.Context, tree *trees.Tree) (*trees.Tree, error) {
		return tree.WithTokens(s.parser.TagSentence(fromTree(tree))), nil
	}
	for tree, err := range parallel.Map(ctx, parallel.Slice(bank.Trees), s.parser.Options().Threads, retag) {
		if err != nil {
			return err
		}
		tagged = append(tagged, tree)
	}
	s.training.gold, s.training.tagged = bank.Trees, tagged
	return nil
}

// showEvidence looks up TEMPLATE=VALUE, or the selected feature.
func (s *Session) showEvidence(ctx context.Context, args arguments) (result, error) {
	template, value, valued := splitFeature(args.text)
	if features, _ := s.features(); !valued {
		at := features.Selected
		if template != "" {
			at = slices.IndexFunc(features.Features, func(f pane.Feature) bool { return f.Template == template })
		}
		if at < 0 {
			return result{}, errors.New("no such feature fires here; give one as TEMPLATE=VALUE")
		}
		template, value = features.Features[at].Template, features.Features[at].Value
	}
	if err := s.findEvidence(ctx, template, value); err != nil {
		return result{}, err
	}
	return s.inOverlay(pane.EvidencePane), nil
}

func (s *Session) findEvidence(ctx context.Context, template, value string) error {
	if s.Profile.Featured == "" {
		return errNoEvidence
	}
	if err := s.loadTraining(ctx); err != nil {
		return err
	}
	firings, err := s.parser.Evidence(ctx, s.training.tagged, template, value)
	if err != nil {
		return err
	}
	shown, counts := pane.Evidence{Template: template, Value: value, Actions: []pane.ActionCount{}, Firings: []pane.EvidenceLine{}}, map[string]int{}
	tokens := map[int][]trees.Token{}
	for _, firing := range firings {
		if counts[firing.Action]++; tokens[firing.Sentence] == nil {
			tokens[firing.Sentence] = s.training.gold[firing.Sentence].Tokens()
		}
		shown.Firings = append(shown.Firings, pane.EvidenceLine{Sentence: firing.Sentence + 1, Step: firing.Step, Action: firing.Action, Next: firing.Word, Tokens: tokens[firing.Sentence]})
	}
	for _, action := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		shown.Actions = append(shown.Actions, pane.ActionCount{Action: action, Count: counts[action]})
	}
	// The cases to check come first: the action that lost here, and then the rarer ones.
	if features, _ := s.features(); counts[features.Versus] > 0 {
		counts[features.Versus] = 0
	}
	slices.SortStableFunc(shown.Firings, func(a, b pane.EvidenceLine) int {
		return cmp.Or(counts[a.Action]-counts[b.Action], cmp.Compare(a.Action, b.Action))
	})
	shown.Reading, shown.Selected = readEvidence(shown.Actions, len(firings)), min(0, len(firings)-1)
	s.evidence = shown
	return nil
}

// readEvidence says whether the counts point to sparse data, or to gold that varies.
func readEvidence(actions []pane.ActionCount, total int) string {
	const few, agreed = 5, 0.9
	switch {
	case total == 0:
		return "It never fires on a gold derivation, so its weights come only from the parser's own mistakes."
	case total < few:
		return fmt.Sprintf("It fires only %s: the data is sparse.", prose.Count(total, "time"))
	case float64(actions[0].Count) >= agreed*float64(total):
		return fmt.Sprintf("It fires %s, and gold nearly always takes %s.", prose.Count(total, "time"), actions[0].Action)
	}
	return fmt.Sprintf("It fires %s, and gold varies: the feature does not settle the choice, or the annotation is inconsistent.", prose.Count(total, "time"))
}

// openFiring opens a training sentence on gold's path, at the step where the feature fires.
func (s *Session) openFiring(ctx context.Context, firing pane.EvidenceLine) (result, error) {
	if s.Profile.Featured == "" {
		return result{}, errNoEvidence
	}
	from, visitor := s.index+1, newSentence(fromTree(s.training.gold[firing.Sentence-1]))
	visitor.title, visitor.visiting = fmt.Sprintf("Training sentence %d", firing.Sentence), true
	index := slices.IndexFunc(s.sentences, func(known *sentence) bool { return known.visiting && known.Gold.String() == visitor.Gold.String() })
	if index < 0 {
		index = len(s.sentences)
	} else {
		visitor = s.sentences[index]
	}
	if err := s.show(ctx, index, visitor, s.parser); err != nil {
		return result{}, err
	}
	s.syncCorpus()
	if err := s.needGold(); err != nil {
		return result{}, err
	}
	s.pin("gold", s.GoldPath, firing.Step)
	s.view, s.overlay, s.layout = pane.StepView, "", pane.Layout{}
	s.selectFeature(s.evidence.Template)
	return said("Gold takes %s next. `show evidence` lists the rest, and `sentence %d` goes back.", firing.Action, from), nil
}

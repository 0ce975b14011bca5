package perceptron

import (
	"context"
	"fmt"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// Evidence returns the steps of the trees' derivations at which a template has a value.
func (m *Model) Evidence(ctx context.Context, bank []*trees.Tree, template, value string) ([]contract.Firing, error) {
	all := m.Set
	index := all.Index(template)
	if index < 0 {
		return nil, fmt.Errorf("no template is called %s; `beamscope info --templates` lists them", template)
	}
	set, err := feature.Compile(all.Templates[index:index+1], all.Lexicon, m.system)
	if err != nil {
		return nil, err
	}
	var firings []contract.Firing
	var keys []feature.Key
	extractor, matches := set.NewExtractor(), map[feature.Key]bool{}
	for sentence, tree := range bank {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		actions, err := m.system.Oracle(tree)
		if err != nil {
			continue // training skips such a tree too
		}
		extractor.Begin(tree.Tokens())
		for step, state := range transition.Path(m.system, tree.Len(), actions)[:len(actions)] {
			keys = extractor.Append(keys[:0], state)
			for _, key := range keys {
				if _, spelt := matches[key]; !spelt {
					matches[key] = set.Value(key) == value
				}
				if matches[key] {
					action := m.system.Names()[actions[step]]
					firings = append(firings, contract.Firing{Sentence: sentence, Step: step, Word: int(state.Next()), Action: action})
				}
			}
		}
	}
	return firings, nil
}

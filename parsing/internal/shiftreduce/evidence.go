package shiftreduce

import (
	"context"
	"fmt"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// Evidence returns the steps of the trees' derivations at which a template has a value.
func (p *Parser) Evidence(ctx context.Context, bank []*trees.Tree, template, value string) ([]trace.Firing, error) {
	all := p.Perceptron.Set
	index := all.Index(template)
	if index < 0 {
		return nil, fmt.Errorf("no template is called %s; `beamscope info --templates` lists them", template)
	}
	set, err := feature.Compile(all.Templates[index:index+1], all.Lexicon, p.System)
	if err != nil {
		return nil, err
	}
	var firings []trace.Firing
	var keys []feature.Key
	extractor, matches := set.NewExtractor(), map[feature.Key]bool{}
	for sentence, tree := range bank {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		actions, err := p.System.Oracle(p.Heads.Binarize(tree))
		if err != nil {
			continue // training skips such a tree too
		}
		extractor.Begin(tree.Tokens())
		for step, state := range transition.Path(tree.Len(), actions)[:len(actions)] {
			keys = extractor.Append(keys[:0], state)
			for _, key := range keys {
				if _, spelt := matches[key]; !spelt {
					matches[key] = set.Value(key) == value
				}
				if matches[key] {
					firings = append(firings, trace.Firing{Sentence: sentence, Step: step, Word: int(state.Next()), Action: p.System.Names()[actions[step]]})
				}
			}
		}
	}
	return firings, nil
}

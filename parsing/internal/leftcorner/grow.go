package leftcorner

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/neural/ssn"
	"github.com/beamscope/beamscope/trees"
)

// Continue returns a Trainer that goes on from the model's weights, with the labels, tags and frequent words
// of some fresh trees added. It makes a pass over each of the lists of trees, which must be of one length.
func (m *Model) Continue(fresh []*trees.Tree, passes [][]*trees.Tree, rate float64, seed uint64) (*Trainer, error) {
	all := slices.Concat(passes...)
	if err := checkTrees("training", all); err != nil {
		return nil, err
	}
	t := &Trainer{recipe: defaultRecipe, options: Options{Epochs: len(passes), Seed: seed}, dealt: true}
	t.recipe.peak.Rate, t.recipe.peak.Decay = rate, 0
	t.encoding = encoding{m.withLabelsOf(fresh), m.vocabulary.withWordsOf(fresh), m.links}
	t.train = t.samples(all)
	config, old := t.config(), m.network.Config()
	config.Hidden, config.WordSize, config.Sigmoid = old.Hidden, old.WordSize, old.Sigmoid
	var err error
	t.network, err = m.network.Continue(config, t.sourcesIn(&m.encoding))
	return t, err
}

// withLabelsOf returns the grammar with the labels of more trees, and room for their runs of projections.
func (g *grammar) withLabelsOf(treebank []*trees.Tree) *grammar {
	chains, theirs := slices.Clone(g.chains[unknownLabel+1:g.top()]), learnGrammar(treebank)
	for _, chain := range theirs.chains[unknownLabel+1 : theirs.top()] {
		if _, known := g.byName[chain[0]]; len(chain) == 1 && !known {
			chains = append(chains, chain)
		}
	}
	return newGrammar(chains, g.maxRun).allowing(treebank)
}

// withWordsOf returns the vocabulary with the tags of more trees, and the words that are frequent in those.
func (v *vocabulary) withWordsOf(treebank []*trees.Tree) *vocabulary {
	grown := &vocabulary{Threshold: v.Threshold, Lower: v.Lower, Tags: slices.Clone(v.Tags)}
	for _, theirs := range learnVocabulary(treebank, v.Threshold, !v.Lower).Tags[1:] {
		at, known := slices.BinarySearchFunc(grown.Tags, theirs.Tag, func(e tagEntry, tag string) int { return strings.Compare(e.Tag, tag) })
		if !known {
			grown.Tags = slices.Insert(grown.Tags, at, tagEntry{Tag: theirs.Tag})
		}
		grown.Tags[at].Words = slices.Compact(slices.Sorted(slices.Values(slices.Concat(grown.Tags[at].Words, theirs.Words))))
	}
	grown.number()
	return grown
}

// sourcesIn says what each of e's ids was in an encoding that it has grown from. What is new was unknown there.
func (e *encoding) sourcesIn(old *encoding) (s ssn.Sources) {
	for _, entry := range e.vocabulary.Tags {
		tag := int(old.vocabulary.lookUp(trees.Token{Tag: entry.Tag}).tag)
		s.Tags = append(s.Tags, tag)
		for n := range 1 + len(entry.Classes) {
			s.Words = append(s.Words, int(old.vocabulary.first[tag])+n)
		}
		for _, word := range entry.Words {
			s.Words = append(s.Words, int(old.vocabulary.lookUp(trees.Token{Word: word, Tag: entry.Tag}).word))
		}
	}
	slot := slices.Clone(s.Tags)
	for _, name := range e.names {
		was := int(cmp.Or(old.byName[name], unknownLabel))
		s.Labels, slot = append(s.Labels, was), append(slot, len(old.vocabulary.Tags)+was)
	}
	for symbol := len(old.vocabulary.Tags) + len(old.chains); symbol < old.slotSize(); symbol++ {
		slot = append(slot, symbol)
	}
	for n := range ssn.MaxSymbols {
		for _, symbol := range slot {
			s.Symbols = append(s.Symbols, n*old.slotSize()+symbol)
		}
	}
	return s
}

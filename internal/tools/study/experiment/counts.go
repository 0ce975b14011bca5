package experiment

import (
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/linearize"
	"github.com/beamscope/beamscope/trees"
)

// counts are those of Ma et al.'s §5.2, on the gold trees of test.
type counts struct {
	Sequences []sequenceCounts `json:"sequences"`
	// Delayed are nb's reduces of three or more children, which it scores only at the last of them.
	Delayed int `json:"nb_delayed"`
	Words   int `json:"words"`
	Unknown int `json:"unknown_words"` // never seen in training
	Rare    int `json:"rare_words"`    // seen under five times
}

type sequenceCounts struct {
	Linearization parsing.Linearization `json:"linearization"`
	Tokens        int                   `json:"tokens"`
	Waits         int                   `json:"waits"`
	Vocabulary    int                   `json:"vocabulary"`
}

func (e *Experiment) count() (counts, error) {
	var c counts
	linearizer, _, err := linearize.New(e.Heads, e.Train.Trees)
	if err != nil {
		return c, err
	}
	for _, form := range []parsing.Linearization{parsing.BO1, parsing.BO2, parsing.NB, parsing.TD} {
		sequence, err := countTokens(linearizer, form, e.Test.Trees)
		if err != nil {
			return c, err
		}
		c.Sequences = append(c.Sequences, sequence)
	}
	seen := map[string]bool{}
	for _, tree := range e.Train.Trees {
		tree.Walk(func(node *trees.Tree) { seen[node.Word] = true })
	}
	for _, tree := range e.Test.Trees {
		c.Words += tree.Len()
		tree.Walk(func(node *trees.Tree) {
			if len(node.Children) > 2 {
				c.Delayed++
			}
			if node.IsLeaf() && !seen[node.Word] {
				c.Unknown++
			}
			if node.IsLeaf() && e.baseline.Rare(node.Word) {
				c.Rare++
			}
		})
	}
	return c, nil
}

func countTokens(linearizer linearize.Linearizer, form parsing.Linearization, bank []*trees.Tree) (sequenceCounts, error) {
	const wait = "■"
	counted, total := map[string]int{}, 0
	for _, tree := range bank {
		tokens, err := linearizer.Linearize(form, parsing.Result{Tree: tree})
		if err != nil {
			return sequenceCounts{}, err
		}
		for _, token := range tokens {
			counted[token]++
		}
		total += len(tokens)
	}
	waits := counted[wait]
	delete(counted, wait)
	return sequenceCounts{Linearization: form, Tokens: total - waits, Waits: waits, Vocabulary: len(counted)}, nil
}

// Package nbest reads the output of a parser that prints several trees for each sentence.
package nbest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Parse is one entry of a list. A tree with no words is a failed parse.
type Parse struct {
	Tree  *trees.Tree
	Score *float64 // nil if the file gives none
}

// A List holds one sentence's parses, best first. It is never empty.
type List []Parse

// A File is a parser's output. Unless it is Ranked, it is a plain treebank, and each list has one tree.
type File struct {
	Lists  []List
	Ranked bool
	Notes  []string // as in a trees.Treebank

	numbers []int // of the sentences that the lists are for, if the file gives them
}

// Firsts returns the first tree of each list.
func (f File) Firsts() []*trees.Tree {
	return lists.Map(f.Lists, func(list List) *trees.Tree { return list[0].Tree })
}

// Align is parseval's Align, on every tree of each list. It returns the gold trees that have words, and the file
// with just their lists. With skipBad, a parse of other words is a failed one, and note is told of those.
func (f File) Align(params parseval.Params, gold []*trees.Tree, skipBad bool, note func(string)) ([]*trees.Tree, File, error) {
	// A treebank that repeats a sentence looks like a list, until its trees are counted.
	if all := slices.Concat(f.Lists...); f.Ranked && len(all) == len(gold) && len(f.Lists) < countWorded(gold) && !f.skipsSentences(len(gold)) {
		f.Lists, f.Ranked = slices.Collect(slices.Chunk(all, 1)), false
	} else if f.skipsSentences(len(gold)) {
		lists := slices.Repeat([]List{failed()}, len(gold))
		for i, number := range f.numbers {
			lists[number-min(f.numbers[0], 1)] = f.Lists[i]
		}
		f.Lists = lists
	}
	gold, lists, err := parseval.Pair(params, gold, f.Lists, func(list List) *trees.Tree { return list[0].Tree })
	var mismatches []error
	for i, list := range lists {
		lists[i] = slices.Clone(list)
		for rank, parse := range list {
			fitted, err := params.Fit(gold[i], parse.Tree)
			if err != nil && rank > 0 {
				mismatches = append(mismatches, fmt.Errorf("sentence %d, parse %d: %w", i+1, rank+1, err))
			} else if err != nil {
				mismatches = append(mismatches, fmt.Errorf("sentence %d: %w", i+1, err))
			}
			lists[i][rank].Tree = cmp.Or(fitted, failed()[0].Tree)
		}
	}
	if len(mismatches) > 0 && !skipBad {
		return nil, f, fmt.Errorf("%w; --skip-bad counts such a parse as a failed one", mismatches[0])
	} else if len(mismatches) > 0 {
		note(fmt.Sprintf("counted %s of other words as failed (first: %v)", prose.Count(len(mismatches), "parse"), mismatches[0]))
	}
	f.Lists = lists
	return gold, f, err
}

func failed() List { return List{{Tree: &trees.Tree{Label: trees.Top}}} }

// skipsSentences reports whether the lists' numbers, from 0 or from 1, leave out some of so many sentences.
func (f File) skipsSentences(count int) bool {
	return len(f.numbers) == len(f.Lists) && 0 < len(f.Lists) && len(f.Lists) < count && slices.IsSorted(f.numbers) &&
		f.numbers[len(f.numbers)-1]-min(f.numbers[0], 1) < count && f.numbers[len(f.numbers)-1]-min(f.numbers[0], 1) >= len(f.numbers)
}

func countWorded(bank []*trees.Tree) (count int) {
	for _, tree := range bank {
		if tree.Len() > 0 {
			count++
		}
	}
	return count
}

// Oracles returns the tree with the best F1 from each list of an aligned file. Of equals, it takes the first.
func (f File) Oracles(params parseval.Params, gold []*trees.Tree) []*trees.Tree {
	best := make([]*trees.Tree, len(f.Lists))
	for i, list := range f.Lists {
		best[i] = list.oracle(params, gold[i])
	}
	return best
}

func (l List) oracle(params parseval.Params, gold *trees.Tree) *trees.Tree {
	best, bestF1 := l[0].Tree, -1.0
	for _, parse := range l {
		if c, err := params.Compare(gold, parse.Tree); err == nil && c.F1() > bestF1 {
			best, bestF1 = parse.Tree, c.F1()
		}
	}
	return best
}

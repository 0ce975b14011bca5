// Package nbest reads the output of a parser that prints several trees for each sentence.
package nbest

import (
	"fmt"
	"slices"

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
}

func plain(bank *trees.Treebank) File {
	file := File{Notes: bank.Notes}
	for _, tree := range bank.Trees {
		file.Lists = append(file.Lists, List{{Tree: tree}})
	}
	return file
}

// Firsts returns the first tree of each list.
func (f File) Firsts() []*trees.Tree {
	firsts := make([]*trees.Tree, len(f.Lists))
	for i, list := range f.Lists {
		firsts[i] = list[0].Tree
	}
	return firsts
}

// Align is parseval's Align, on the first tree of each list. It returns the gold trees that have
// words, and the file with just their lists.
func (f File) Align(params parseval.Params, gold []*trees.Tree) ([]*trees.Tree, File, error) {
	// A treebank that repeats a sentence looks like a list, until its trees are counted.
	if all := slices.Concat(f.Lists...); f.Ranked && len(all) == len(gold) && len(f.Lists) < countWorded(gold) {
		f.Lists, f.Ranked = slices.Collect(slices.Chunk(all, 1)), false
	}
	listOf := map[*trees.Tree]List{}
	for _, list := range f.Lists {
		listOf[list[0].Tree] = list
	}
	gold, firsts, err := params.Align(gold, f.Firsts())
	if err != nil {
		return nil, f, err
	}
	f.Lists = make([]List, len(firsts))
	for i, first := range firsts {
		f.Lists[i] = listOf[first]
		for rank, parse := range f.Lists[i][1:] {
			if _, err := params.Compare(gold[i], parse.Tree); err != nil {
				return nil, f, fmt.Errorf("sentence %d, parse %d: %w", i+1, rank+2, err)
			}
		}
	}
	return gold, f, nil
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

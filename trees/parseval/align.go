package parseval

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/trees"
)

// Align pairs off two treebanks that were read with KeepEmpty, and fits each parse to its gold tree.
// It drops gold trees with no words, whether or not the parses have a line for each, and
// names the first sentence whose words differ.
func (p Params) Align(gold, test []*trees.Tree) (alignedGold, alignedTest []*trees.Tree, err error) {
	alignedGold, alignedTest, err = Pair(p, gold, test, func(tree *trees.Tree) *trees.Tree { return tree })
	for i := 0; i < len(alignedTest) && err == nil; i++ {
		if alignedTest[i], err = p.Fit(alignedGold[i], alignedTest[i]); err != nil {
			return nil, nil, fmt.Errorf("sentence %d: %w", i+1, err)
		}
	}
	return alignedGold, alignedTest, err
}

// Pair returns the gold trees that have words, and what was parsed for each. It looks
// at the words only if the counts differ, to say where the files part.
func Pair[T any](p Params, gold []*trees.Tree, parsed []T, treeOf func(T) *trees.Tree) (pairedGold []*trees.Tree, paired []T, err error) {
	lineForLine := len(gold) == len(parsed)
	for _, tree := range gold {
		switch {
		case tree.Len() > 0:
			pairedGold = append(pairedGold, tree)
			if len(parsed) > 0 {
				paired, parsed = append(paired, parsed[0]), parsed[1:]
			}
		case lineForLine:
			parsed = parsed[1:]
		}
	}
	if paired = append(paired, parsed...); len(pairedGold) == len(paired) {
		return pairedGold, paired, nil
	}
	sizes := fmt.Sprintf("(gold trees: %d, parses: %d); write a failed parse as (())", len(pairedGold), len(paired))
	shared := min(len(pairedGold), len(paired))
	for i, parse := range paired[:shared] {
		if _, err := p.Fit(pairedGold[i], treeOf(parse)); err != nil {
			return nil, nil, fmt.Errorf("sentence %d: %w %s", i+1, err, sizes)
		}
	}
	return nil, nil, fmt.Errorf("sentence %d is in only one of the files %s", shared+1, sizes)
}

// Fit returns a parse over as many words as its gold tree has. Only the scored words must agree, so a
// parse that lacks punctuation or adds some gets the gold tree's. A failed parse stays as it is.
func (p Params) Fit(gold, test *trees.Tree) (*trees.Tree, error) {
	goldTokens, testTokens := gold.Tokens(), test.Tokens()
	if gold.HasArcs() || test.HasArcs() {
		return test, checkArcs(gold, test)
	}
	mismatch := p.checkWords(goldTokens, testTokens)
	if mismatch == nil || len(testTokens) == 0 {
		return test, nil
	}
	places, next := slices.Repeat([]int{-1}, len(testTokens)), 0
	unscored := map[string]bool{} // the gold words since the last scored one
	for i, token := range slices.Concat(goldTokens, []trees.Token{{}}) {
		if p.Deletes(token.Tag) {
			unscored[token.Word] = true
			continue
		}
		for ; next < len(testTokens) && !p.sameWord(token.Word, testTokens[next].Word); next++ {
			if other := testTokens[next]; !unscored[other.Word] && (!p.Deletes(other.Tag) || !isPunctuation(other.Word)) {
				return nil, mismatch
			}
		}
		if i == len(goldTokens) {
			break
		} else if next == len(testTokens) {
			return nil, mismatch
		}
		places[next], next = i, next+1
		clear(unscored)
	}
	return moved(test, places, goldTokens, true), nil
}

// moved returns a tree with its words at their places among some tokens, which fill the gaps.
// It leaves out the words that have no place, and returns nil if those are all.
func moved(tree *trees.Tree, places []int, tokens []trees.Token, isRoot bool) *trees.Tree {
	if tree.IsLeaf() {
		if places[tree.Start] < 0 {
			return nil
		}
		return trees.Leaf(trees.Token{Word: tree.Word, Tag: tree.Label}, places[tree.Start])
	}
	var children []*trees.Tree
	filled := 0
	fillTo := func(end int) {
		for ; filled < end && (isRoot || children != nil); filled++ {
			children = append(children, trees.Leaf(tokens[filled], filled))
		}
	}
	for _, child := range tree.Children {
		if child = moved(child, places, tokens, false); child != nil {
			fillTo(child.Start)
			children, filled = append(children, child), child.End
		}
	}
	if isRoot {
		fillTo(len(tokens))
	}
	if children == nil {
		return nil
	}
	return trees.Phrase(tree.Label, children...)
}

func (p Params) checkWords(gold, test []trees.Token) error {
	for i := range min(len(gold), len(test)) {
		// Parsers respell quotes and dashes, so deleted words may differ.
		mayDiffer := p.Deletes(gold[i].Tag) && len(gold) == len(test)
		if !mayDiffer && !p.sameWord(gold[i].Word, test[i].Word) {
			return fmt.Errorf("word %d is %.40q in the gold tree but %.40q in the parse", i+1, gold[i].Word, test[i].Word)
		}
	}
	if len(gold) != len(test) {
		return fmt.Errorf("the gold tree has %d words but the parse has %d", len(gold), len(test))
	}
	return nil
}

var bracketSpellings = pairs{{"[", "-LSB-"}, {"]", "-RSB-"}, {"{", "-LCB-"}, {"}", "-RCB-"}}

func (p Params) sameWord(a, b string) bool {
	return p.equalWords.equal(a, b) || bracketSpellings.equal(a, b)
}

func isPunctuation(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

var stopWords = strings.Fields(". , ? ! ; 。 ， 、 ？ ！ । ، ؟")

// ScoredPunctuation returns the tags of a treebank's full stops and commas, and of nothing much
// but punctuation, that p does not delete. It returns none under SPMRL, which scores them on purpose.
func (p Params) ScoredPunctuation(gold []*trees.Tree) []string {
	lead, stops, deletedStops := map[string]int{}, map[string]int{}, 0 // lead is of punctuation over other words
	for _, tree := range slices.DeleteFunc(slices.Clone(gold), (*trees.Tree).HasArcs) {
		for _, token := range tree.Tokens() {
			isStop := slices.Contains(stopWords, token.Word)
			switch {
			case p.Deletes(token.Tag) && isStop:
				deletedStops++
			case p.Deletes(token.Tag):
			case isStop:
				stops[token.Tag]++
				fallthrough
			case isPunctuation(token.Word):
				lead[token.Tag]++
			default:
				lead[token.Tag]--
			}
		}
	}
	const slips = 20 // a treebank gives another tag to one stop in so many
	maps.DeleteFunc(stops, func(tag string, count int) bool { return p.spmrl || lead[tag] <= 0 || count*slips < deletedStops })
	return slices.Sorted(maps.Keys(stops))
}

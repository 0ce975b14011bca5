package why

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
)

// This file makes a sentence small. It cuts gold's tree, whose leaves keep their first positions until it is parsed.

// Shrink removes optional phrases, or keeps only one clause, for as long as the mistake stays.
// It returns the edit that does so, and the mistake's first bracket after it. ok is false if nothing can go.
func (in Inquiry) Shrink(ctx context.Context) (edit Edit, first parseval.Bracket, ok bool, err error) {
	tree := in.compared.Other
	// A cut that fails may do once others are made, so each round tries them all again.
	for before := (*trees.Tree)(nil); before != tree; {
		before = tree
		tried := map[string]bool{}
		for cuts := in.cuts(tree); len(cuts) > 0; {
			c := cuts[0]
			if cuts = cuts[1:]; tried[c.name] {
				continue
			}
			smaller, bracket, stays, err := in.staysIn(ctx, c.result)
			if err != nil {
				return Edit{}, first, false, err
			}
			if tried[c.name] = true; stays {
				tree, edit, first, ok, cuts = c.result, smaller, bracket, true, in.cuts(c.result)
			}
		}
	}
	return edit, first, ok, nil
}

// staysIn parses the words of a cut tree, and looks for a mistake of the same brackets. It may have
// lost some of them, with the phrases that are cut, if it is still the same choice.
func (in Inquiry) staysIn(ctx context.Context, cut *trees.Tree) (edit Edit, first parseval.Bracket, stays bool, err error) {
	var kept []int
	cut.Walk(func(node *trees.Tree) {
		if node.IsLeaf() {
			kept = append(kept, node.Start)
		}
	})
	tokens, edit := cut.Tokens(), Edit{Kind: "shrink", Name: cut.String()}
	// keys returns some brackets as scoring sees them, with their gaps moved.
	keys := func(brackets []parseval.Bracket, move func(gap int) int) (keys []string) {
		for _, b := range brackets {
			core := in.Style.Params.Core(trees.Span{Start: move(b.Start), End: move(b.End)}, tokens)
			keys = append(keys, fmt.Sprint(in.Style.Params.Canonical(b.Label), core))
		}
		return keys
	}
	moved := func(gap int) int {
		at, _ := slices.BinarySearch(kept, gap)
		return at
	}
	extra, missing := keys(in.mistake.Extra, moved), keys(in.mistake.Missing, moved)
	gold, err := trees.Parse(edit.Name)
	if err != nil {
		return edit, first, false, err
	}
	parse, err := in.again(ctx, edit)
	if parse == nil {
		return edit, first, false, err
	}
	compared, err := in.Style.Params.Compare(gold, parse)
	same := func(gap int) int { return gap }
	for _, m := range in.Style.Mistakes(parse, gold, compared) {
		within := len(lists.Without(keys(m.Extra, same), extra))+len(lists.Without(keys(m.Missing, same), missing)) == 0
		if within && (m.Cost() == in.mistake.Cost() || choiceOf(m) == choiceOf(in.mistake) && choiceOf(m) != "") {
			return edit, slices.Concat(m.Extra, m.Missing)[0], true, err
		}
	}
	return edit, first, false, err
}

// choiceOf names the words that a mistake's chief attachment is of and between, or returns "".
func choiceOf(m readings.Mistake) string {
	if choices := m.Choices(); len(choices) > 0 {
		return choices[0].Hosts()
	}
	return ""
}

// A cut is a smaller tree. Its name is the same whatever else has been cut.
type cut struct {
	name   string
	result *trees.Tree
	words  int
}

// cuts returns each way to make a tree smaller by one step, those that take most first.
func (in Inquiry) cuts(tree *trees.Tree) (all []cut) {
	pairs := pairedMarks(in.compared.Other.Tokens())
	add := func(kind string, node, result *trees.Tree) {
		result = withoutStrays(result, pairs)
		all = append(all, cut{fmt.Sprint(kind, node.Label, node.Span), result, len(result.Tokens())})
	}
	tree.Walk(func(phrase *trees.Tree) {
		if phrase.IsLeaf() {
			return
		}
		head, _ := in.Style.Heads.Head(phrase)
		if phrase != tree && phrase != tree.Children[0] && phrase.Contains(in.mistake.Span) && isClause(phrase, head) {
			add("only", phrase, in.alone(tree, phrase))
		}
		for _, run := range in.optional(phrase, head) {
			if first := phrase.Children[run.Start]; !first.Contains(in.mistake.Span) {
				add(fmt.Sprint("without ", run.Len()), first, replaced(tree, phrase, in.without(phrase, run, pairs)))
			}
		}
	})
	slices.SortStableFunc(all, func(a, b cut) int { return a.words - b.words })
	return all
}

func isAny(node *trees.Tree, labels string) bool {
	return slices.Contains(strings.Fields(labels), node.Label)
}

// The labels that decide what is optional: those of the Penn Treebank and its kin, and then the German ones.
const (
	clauses      = "S SQ SINV SBARQ"
	subjects     = "NP S SBAR UCP WHNP PPER NN NE PN CNP"
	conjunctions = "CC CONJP KON"
	asides       = "PRN INTJ EDITED REF LST CIT UH"
	adjuncts     = "PP ADVP SBAR S RB AVP ADV"
	nounPhrases  = "NP NML NX WHNP"
	ofNouns      = adjuncts + " ADJP VP RRC UCP NML NP QP JJ JJR JJS NN NNS NNP NNPS VBG VBN AP ADJA"
)

func isClause(phrase *trees.Tree, head int) bool {
	return isAny(phrase, clauses) && slices.ContainsFunc(phrase.Children[:head], func(c *trees.Tree) bool { return isAny(c, subjects) })
}

// optional returns the runs of a phrase's children that it can do without. It keeps heads and complements.
func (in Inquiry) optional(phrase *trees.Tree, head int) (runs []trees.Span) {
	children := phrase.Children
	if and := 1 + slices.IndexFunc(children[1:], func(c *trees.Tree) bool { return isAny(c, conjunctions) }); and > 0 {
		return in.conjuncts(children, and)
	}
	needed := -1 // the subject, or else the first complement
	switch {
	case isAny(phrase, "SINV"): // what comes before its verb is a complement
		return nil
	case isAny(phrase, clauses):
		for i, child := range children[:head] {
			needed = choose(isAny(child, subjects) && (needed < 0 || child.Label == "NP" || children[needed].Label != "NP"), i, needed)
		}
	case !isAny(phrase, nounPhrases+" ADJP ADVP"):
		needed = head + 1 + slices.IndexFunc(children[head+1:], func(c *trees.Tree) bool {
			afterParticiple := c.Label == "PP" && isAny(children[head], "VBN VBG")
			return !in.isPunctuation(c) && !isAny(c, asides+" ADVP RB PRT") && !afterParticiple
		})
	}
	for i, child := range children {
		hyphenated := slices.ContainsFunc(children[max(i-1, 0):min(i+2, len(children))], func(c *trees.Tree) bool { return c.Label == "HYPH" })
		tokens := child.Tokens()
		modifies := isAny(child, asides) || isAny(child, choose(isAny(phrase, nounPhrases), ofNouns, adjuncts)) ||
			isAny(phrase, clauses) && i < needed
		if modifies && i != head && i != needed && !hyphenated && tokens[len(tokens)-1].Tag != "POS" && !in.isPunctuation(child) {
			runs = append(runs, trees.Span{Start: i, End: i + 1})
		}
	}
	return runs
}

// conjuncts is optional for a coordination. The conjunction goes with either side of it, and an earlier conjunct alone.
func (in Inquiry) conjuncts(children []*trees.Tree, and int) (runs []trees.Span) {
	last := len(children) - 1
	for last > and && in.isPunctuation(children[last]) {
		last--
	}
	first := slices.IndexFunc(children[:and], func(c *trees.Tree) bool { return c.Label == children[last].Label })
	if last == and || first < 0 && children[last].IsLeaf() {
		return nil
	}
	runs = []trees.Span{{Start: and, End: last + 1}}
	paired := first > 0 && isAny(children[first-1], conjunctions+" DT") && !children[first].IsLeaf() // as in "both ... and"
	if first >= 0 && !paired {
		runs = append(runs, trees.Span{Start: first, End: and + 1})
	}
	for i, child := range children {
		if isAny(child, asides) || i < first && isAny(child, adjuncts+" JJ ADJP") || i+2 < and && child.Label == children[last].Label && isAny(children[i+1], ", :") && i == first {
			runs = append(runs, trees.Span{Start: i, End: i + 1})
		}
	}
	return runs
}

func (in Inquiry) isPunctuation(node *trees.Tree) bool {
	return node.IsLeaf() && (in.Style.Params.Deletes(node.Label) || isAny(node, `" -LRB- -RRB-`))
}

// without returns a phrase without a run of its children, and without the marks that set those off.
func (in Inquiry) without(phrase *trees.Tree, run trees.Span, pairs []markPair) *trees.Tree {
	children := phrase.Children
	if run.Start > 0 && run.End < len(children) && children[run.Start-1].IsLeaf() && children[run.End].IsLeaf() &&
		slices.Contains(pairs, markPair{children[run.Start-1].Start, children[run.End].Start}) {
		run.Start, run.End = run.Start-1, run.End+1
	}
	if run.Start > 0 && isAny(children[run.Start-1], ", : $,") {
		run.Start--
	}
	if run.End < len(children) && isAny(children[run.End], ", : $,") {
		run.End++
	}
	rest := slices.Delete(slices.Clone(children), run.Start, run.End)
	if only := slices.DeleteFunc(slices.Clone(rest), in.isPunctuation); len(only) == 1 && only[0].Label == phrase.Label && !only[0].IsLeaf() {
		at := slices.Index(rest, only[0]) // it had only been added to
		rest = slices.Replace(rest, at, at+1, only[0].Children...)
	}
	return &trees.Tree{Label: phrase.Label, Children: rest, Span: phrase.Span}
}

// openers has the partner of each closing mark, as a word or as a tag.
var openers = map[string]string{")": "(", "]": "[", "''": "``", "”": "“", `"`: `"`, "-RRB-": "-LRB-"}

// A markPair has the positions of two quotation marks or parentheses that belong together.
type markPair struct{ opening, closing int }

func pairedMarks(tokens []trees.Token) (pairs []markPair) {
	open, opening := map[string][]int{}, slices.Collect(maps.Values(openers))
	for at, token := range tokens {
		mark := token.Word
		if openers[mark] == "" && !slices.Contains(opening, mark) {
			mark = token.Tag // which stands for the rarer spellings, such as { and a single quote
		}
		opener := openers[mark]
		waiting := open[opener]
		if len(waiting) == 0 {
			open[mark] = append(open[mark], at)
			continue
		}
		pairs, open[opener] = append(pairs, markPair{waiting[len(waiting)-1], at}), waiting[:len(waiting)-1]
	}
	return pairs
}

// withoutStrays returns a cut tree without the marks whose partners are gone.
func withoutStrays(cut *trees.Tree, pairs []markPair) *trees.Tree {
	parents := map[int]*trees.Tree{} // of each word that is left
	cut.Walk(func(phrase *trees.Tree) {
		for _, child := range phrase.Children {
			if child.IsLeaf() {
				parents[child.Start] = phrase
			}
		}
	})
	for _, pair := range pairs {
		opens, closes := parents[pair.opening] != nil, parents[pair.closing] != nil
		stray := choose(closes, pair.closing, pair.opening)
		if phrase := parents[stray]; opens != closes && len(phrase.Children) > 1 {
			rest := slices.DeleteFunc(slices.Clone(phrase.Children), func(c *trees.Tree) bool { return c.IsLeaf() && c.Start == stray })
			return withoutStrays(replaced(cut, phrase, &trees.Tree{Label: phrase.Label, Children: rest, Span: phrase.Span}), pairs)
		}
	}
	return cut
}

// alone returns a tree of just one of its clauses, with the mark that ends the sentence.
func (in Inquiry) alone(tree, clause *trees.Tree) *trees.Tree {
	made, last := *clause, tree
	for !last.IsLeaf() {
		last = last.Children[len(last.Children)-1]
	}
	if isAny(last, ". $.") && !clause.Contains(last.Span) {
		made.Children = append(slices.Clip(made.Children), last)
	}
	return &trees.Tree{Label: tree.Label, Children: []*trees.Tree{&made}, Span: tree.Span}
}

// replaced returns a tree with another node in the place of one.
func replaced(tree, old, with *trees.Tree) *trees.Tree {
	if tree == old || tree.IsLeaf() {
		return cmp.Or(choose(tree == old, with, nil), tree)
	}
	made := *tree
	made.Children = make([]*trees.Tree, len(tree.Children))
	for i, child := range tree.Children {
		made.Children[i] = replaced(child, old, with)
	}
	return &made
}

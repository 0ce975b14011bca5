package wording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

const quotedWords = 4

// Deeds says what each of two finished derivations does at a step of its own, to follow "the parser".
// If just one reads on, the choice is where the next word attaches, and so that is what it says.
func Deeds(ours, theirs contract.Derivation, step, theirStep int, tokens []trees.Token) (_, _ string) {
	next := ours.State(step - 1).Next
	if readsOn(ours, step) != readsOn(theirs, theirStep) && next > 0 && next < len(tokens) {
		a, b := joining(ours.Tree(), next), joining(theirs.Tree(), next)
		if a.Start != b.Start {
			return attaches(a, next, tokens), attaches(b, next, tokens)
		}
	}
	return deed(ours, step, tokens), deed(theirs, theirStep, tokens)
}

func readsOn(d contract.Derivation, step int) bool { return d.State(step).Next > d.State(step-1).Next }

// joining returns the smallest phrase that holds a word and the one before it.
func joining(tree *trees.Tree, word int) (smallest *trees.Tree) {
	tree.Walk(func(node *trees.Tree) {
		if node.Start < word && word < node.End {
			smallest = node
		}
	})
	return smallest
}

func attaches(phrase *trees.Tree, word int, tokens []trees.Token) string {
	before := trees.Quote(tokens, trees.Span{Start: phrase.Start, End: word}, quotedWords)
	child := phrase.Children[slices.IndexFunc(phrase.Children, func(child *trees.Tree) bool { return child.Start == word })]
	return fmt.Sprintf("attaches %s to %s in %s", trees.Quote(tokens, child.Span, quotedWords), before, prose.Article(phrase.Label))
}

func deed(d contract.Derivation, step int, tokens []trees.Token) string {
	state := d.State(step)
	if state.Finished || len(state.Stack) == 0 {
		return "finishes"
	}
	top := state.Stack[len(state.Stack)-1]
	phrase := prose.Article(strings.TrimRight(top.Label, "*… "))
	switch {
	case readsOn(d, step):
		return fmt.Sprintf("reads on to “%s”", tokens[state.Next-1].Word)
	case top.Len() == 0:
		return "opens " + phrase
	case top.Partial:
		return fmt.Sprintf("makes %s part of %s", trees.Quote(tokens, top.Span, quotedWords), phrase)
	}
	return fmt.Sprintf("makes %s %s", trees.Quote(tokens, top.Span, quotedWords), phrase)
}

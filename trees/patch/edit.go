// Package patch corrects a gold tree, and writes the correction into the file that the tree came from.
//
// An edit returns a new tree, and leaves the one that it was given as it was.
package patch

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/trees"
)

const quotedWords = 6

// Add returns a tree with a new bracket, above any others over the same words.
func Add(tree *trees.Tree, label string, span trees.Span) (*trees.Tree, error) {
	if err := checkSpan(tree, span); err != nil {
		return nil, err
	}
	tokens := tree.Tokens()
	tree = tree.WithTokens(tokens)
	if _, _, err := find(tree, label, span); err == nil {
		return nil, fmt.Errorf("the tree already has %s", name(tokens, label, span))
	}
	parent := tree
	for descended := true; descended; {
		descended = false
		for _, child := range parent.Children {
			if child.Crosses(span) {
				return nil, fmt.Errorf("%s would cross %s; remove that first", name(tokens, label, span), name(tokens, child.Label, child.Span))
			} else if child.Contains(span) && child.Span != span {
				parent, descended = child, true
			}
		}
	}
	first := slices.IndexFunc(parent.Children, func(child *trees.Tree) bool { return child.Start == span.Start })
	end := slices.IndexFunc(parent.Children, func(child *trees.Tree) bool { return child.End == span.End }) + 1
	parent.Children = slices.Replace(parent.Children, first, end, trees.Phrase(label, slices.Clone(parent.Children[first:end])...))
	return checkLabel(tree, label)
}

// Remove returns a tree in which a bracket's children have taken its place. Of two alike, the upper goes.
func Remove(tree *trees.Tree, label string, span trees.Span) (*trees.Tree, error) {
	tree = tree.WithTokens(tree.Tokens())
	parent, at, err := find(tree, label, span)
	if err != nil {
		return nil, err
	}
	parent.Children = slices.Replace(parent.Children, at, at+1, parent.Children[at].Children...)
	return tree, nil
}

// Relabel returns a tree in which a bracket has a new label.
func Relabel(tree *trees.Tree, label string, span trees.Span, newLabel string) (*trees.Tree, error) {
	tree = tree.WithTokens(tree.Tokens())
	parent, at, err := find(tree, label, span)
	if err != nil {
		return nil, err
	}
	parent.Children[at].Label = newLabel
	return checkLabel(tree, newLabel)
}

// Retag returns a tree in which a word, counted from 0, has a new tag.
func Retag(tree *trees.Tree, word int, tag string) (*trees.Tree, error) {
	tokens := tree.Tokens()
	if word < 0 || word >= len(tokens) {
		return nil, fmt.Errorf("there is no word %d; they run from 0 to %d", word, len(tokens)-1)
	}
	tokens[word].Tag = tag
	return checkLabel(tree.WithTokens(tokens), tag)
}

// find returns the parent of the highest bracket with a label and a span, and its place among the children.
func find(tree *trees.Tree, label string, span trees.Span) (parent *trees.Tree, at int, _ error) {
	if err := checkSpan(tree, span); err != nil {
		return nil, 0, err
	}
	for parent = tree; ; parent = parent.Children[at] {
		at = slices.IndexFunc(parent.Children, func(child *trees.Tree) bool { return !child.IsLeaf() && child.Contains(span) })
		if at < 0 {
			return nil, 0, fmt.Errorf("the tree has no %s", name(tree.Tokens(), label, span))
		} else if child := parent.Children[at]; child.Label == label && child.Span == span {
			return parent, at, nil
		}
	}
}

func checkSpan(tree *trees.Tree, span trees.Span) error {
	if span.Len() <= 0 || !tree.Contains(span) {
		return fmt.Errorf("%d %d is no span of this sentence; a span starts before it ends, within 0 to %d", span.Start, span.End, tree.End)
	}
	return nil
}

// checkLabel refuses a label that reading would change or drop, such as NP-SBJ, TOP or -NONE-.
func checkLabel(tree *trees.Tree, label string) (*trees.Tree, error) {
	if again, err := trees.Parse(tree.String()); label == "" || strings.ContainsFunc(label, unicode.IsSpace) || err != nil || again.String() != tree.String() {
		return nil, fmt.Errorf("%q cannot be a label here; write a plain one such as NP, with no function tag", label)
	}
	return tree, nil
}

func name(tokens []trees.Token, label string, span trees.Span) string {
	return fmt.Sprintf("%s %d %d %s", label, span.Start, span.End, trees.Quote(tokens, span, quotedWords))
}

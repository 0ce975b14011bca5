package leftcorner

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

func (s *state) span() trees.Span { return trees.Span{Start: s.start, End: s.next} }

// phrases returns the labels of the brackets that a node stands for, from the
// top down. TOP is left to reach, since every tree has one, projected or not.
func (g *grammar) phrases(s *state) []string {
	if s.label < 0 || s.label == g.top() {
		return nil
	}
	return g.chains[s.label]
}

// lowestPhrase is the one of phrases that takes the node's children and modifiers.
func (g *grammar) lowestPhrase(s *state) []string {
	phrases := g.phrases(s)
	return phrases[max(0, len(phrases)-1):]
}

func matches(target contract.Target, labels []string, span trees.Span) (n int) {
	for _, name := range labels {
		if target.Matches(name, span) {
			n++
		}
	}
	return n
}

// closed counts the copies of target whose extent was settled by the decision
// that led to s.
func (g *grammar) closed(s *state, target contract.Target) int {
	top := s.previous
	if s.last.kind == shift {
		if top.modified { // what follows can only be another modifier, in a new bracket
			return matches(target, g.lowestPhrase(top), top.span())
		}
		return 0
	}
	n := matches(target, g.phrases(top), top.span())
	if parent := top.beneath; s.last.kind == modify && !parent.modified {
		n += matches(target, g.lowestPhrase(parent), parent.span())
	}
	return n
}

// reach bounds the copies of target in the trees that go on from s, which has built some.
func (g *grammar) reach(s *state, target contract.Target, built, words int) contract.Reach {
	root := matches(target, []string{trees.Top}, trees.Span{End: words})
	if s.finished() {
		return contract.Reach{Built: built + root, Least: built + root, Most: built + root}
	}
	r := contract.Reach{Built: built, Least: built + root, Most: built + root}

	// A bracket yet to close starts where a node of the stack does, or in the queue.
	canStart := s.next <= target.Core.Start
	for node := s; node.label != rootLabel && node.start >= target.Outer.Start; node = node.beneath {
		canStart = canStart || node.start <= target.Core.Start
		// An open node ends somewhere from here to the end of the sentence.
		if target.Outer.End >= words {
			r.Least += matches(target, g.phrases(node), trees.Span{Start: node.start, End: s.next})
		}
		// If it takes a modifier, its words so far are a bracket too.
		if node != s && !node.modified {
			r.Most += matches(target, g.lowestPhrase(node), node.span())
		}
	}
	known := slices.ContainsFunc(target.Labels, func(name string) bool { return g.plain(name) != unknownLabel })
	if known && canStart && s.next <= target.Outer.End {
		// Copies nest, so they have at most so many spans, each with one run of unaries.
		spans := target.Outer.Len() - target.Core.Len() + 1
		longestChain := len(g.chains[g.top()-1])
		r.Most += spans * (g.maxRun + 1) * longestChain
	}
	return r
}

package leftcorner

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A rule says why a decision is barred. The empty rule bars nothing.
type rule string

// The rules of the stack. The model's probabilities are shared out among the
// decisions that these allow.
const (
	ruleFinished  rule = "the derivation is finished"
	ruleOnlyRoot  rule = "only ROOT is on the stack, so a word must be shifted first"
	ruleBareWord  rule = "nothing is shifted onto a bare word: project a phrase over it, or attach it"
	ruleModified  rule = "a node that has a modifier takes no more children, only modifiers"
	ruleModifyTop rule = "ROOT and TOP take no modifiers"
	ruleOverTop   rule = "nothing goes over TOP"
	ruleInnerTop  rule = "TOP is projected only directly above ROOT"
	ruleLongRun   rule = "no training tree has so many projections in a row"

	// These three keep a tree from having a second derivation.
	ruleLoneTop  rule = "TOP is only for a root with several children, so it needs another"
	ruleChain    rule = "this phrase over its only child has a label of its own, so it needs another child"
	ruleModifier rule = "an X over an X and one other child is built with modify, so it needs a third child"
)

// The rules of the queue. The model does not see the queue: these only prune.
const (
	ruleNoWords   rule = "the queue is empty"
	ruleWordsLeft rule = "nothing attaches to ROOT before the last word"
	ruleDeadEnd   rule = "the node would need another child, and the queue is empty"
)

// incomplete names the rule under which a phrase with the given label, first
// child and number of children, and no modifier, needs more.
func (g *grammar) incomplete(phrase, first label, children int) rule {
	switch {
	case phrase == g.top() && children == 1:
		return ruleLoneTop
	case phrase < 0 || first < 0:
		return ""
	case children == 2 && g.lower[phrase] == g.upper[first]:
		return ruleModifier
	case children == 1:
		if _, ok := g.collapsed[[2]label{g.lower[phrase], first}]; ok {
			return ruleChain
		}
	}
	return ""
}

// owes names the rule under which the top of s cannot be closed yet.
func (g *grammar) owes(s *state) rule {
	if s.label < 0 || s.modified {
		return ""
	}
	return g.incomplete(s.label, s.leftmost.label, s.children)
}

// stackRule names the rule of the stack that bars a kind of decision.
func (g *grammar) stackRule(s *state, k kind) rule {
	switch {
	case s.finished():
		return ruleFinished
	case k == shift && s.label == wordLabel:
		return ruleBareWord
	case k == shift:
		return ""
	case s.label == rootLabel:
		return ruleOnlyRoot
	case k == project && s.label == g.top():
		return ruleOverTop
	case k == project && s.run >= g.maxRun:
		return ruleLongRun
	case k == attach && s.beneath.modified:
		return ruleModified
	case k == modify && (s.beneath.label == rootLabel || s.beneath.label == g.top()):
		return ruleModifyTop
	case k == modify && g.owes(s.beneath) == ruleModifier:
		return ruleModifier
	}
	return g.owes(s)
}

// labelsAllowed returns the number of labels that may be projected in s. They
// are the first so many, since TOP comes last.
func (g *grammar) labelsAllowed(s *state) int {
	if s.beneath != nil && s.beneath.label == rootLabel {
		return len(g.chains)
	}
	return len(g.chains) - 1
}

// queueRule names the rule that bars, in a sentence of the given length, a
// decision that the stack allows. Every state that passes can be finished: a
// node beneath the top is always satisfied by one attach or one modify.
func (g *grammar) queueRule(s *state, d decision, words int) rule {
	if s.next < words {
		if d.kind == attach && s.beneath.label == rootLabel {
			return ruleWordsLeft
		}
		return ""
	}
	switch parent := s.beneath; {
	case d.kind == shift:
		return ruleNoWords
	case d.kind == project && g.incomplete(d.label, s.label, 1) != "":
		return ruleDeadEnd
	case d.kind == attach && parent.label != rootLabel && g.incomplete(parent.label, parent.leftmost.label, parent.children+1) != "":
		return ruleDeadEnd
	}
	return ""
}

// barred names the rule of any sort that bars d.
func (g *grammar) barred(s *state, d decision, words int) rule {
	if r := g.stackRule(s, d.kind); r != "" {
		return r
	}
	if d.kind == project && int(d.label) >= g.labelsAllowed(s) {
		return ruleInnerTop
	}
	return g.queueRule(s, d, words)
}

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

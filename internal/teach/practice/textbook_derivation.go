package practice

import (
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/trees"
)

// A textbookDerivation holds the stack at each step, bottom first.
type textbookDerivation struct {
	tokens   []trees.Token
	stacks   [][]*trees.Tree
	finished bool // at the last step
}

func (d *textbookDerivation) last() int { return len(d.stacks) - 1 }

func (d *textbookDerivation) over(step int) bool { return d.finished && step == d.last() }

// next returns the front of the queue.
func (d *textbookDerivation) next(step int) int {
	if step == 0 {
		return 0
	}
	return d.top(step).End
}

func (d *textbookDerivation) top(step int) *trees.Tree { return d.stacks[step][len(d.stacks[step])-1] }

func (d *textbookDerivation) apply(action string) {
	stack, next := slices.Clone(d.stacks[d.last()]), d.next(d.last())
	if r, ok := reductionOf(action); ok {
		kept := len(stack) - r.items
		stack = append(stack[:kept:kept], trees.Phrase(r.label, stack[kept:]...))
	} else if action == shift {
		stack = append(stack, trees.Leaf(d.tokens[next], next))
	}
	d.stacks = append(d.stacks, stack)
}

func (d *textbookDerivation) Barred(step int, action string) string {
	depth, wordsLeft := len(d.stacks[step]), d.next(step) < len(d.tokens)
	switch r, reduces := reductionOf(action); {
	case d.over(step):
		return "the derivation is finished"
	case action == shift && !wordsLeft:
		return "the queue is empty"
	case action == finish && (wordsLeft || depth != 1):
		return "finish needs an empty queue and one item on the stack"
	case !reduces:
	case depth == 0:
		return "the stack is empty"
	case r.items > depth:
		return "the stack holds only " + prose.Count(depth, "item")
	case r.label == trees.Top && (wordsLeft || r.items < max(depth, 2)), d.top(step).Label == trees.Top && !d.top(step).IsLeaf():
		return "TOP only joins several roots at the end, and nothing goes over it"
	}
	return ""
}

func (d *textbookDerivation) Tree() *trees.Tree {
	if !d.finished {
		return nil
	}
	root := d.top(d.last())
	if root.Label == trees.Top && !root.IsLeaf() {
		return root
	}
	return trees.Phrase(trees.Top, root)
}

func (d *textbookDerivation) State(step int) trace.State {
	state := trace.State{Next: d.next(step), Finished: d.over(step)}
	for _, item := range d.stacks[step] {
		node := nodeOf(item)
		node.Fresh = item == d.top(step)
		state.Stack = append(state.Stack, node)
	}
	return state
}

func nodeOf(tree *trees.Tree) *trace.Node {
	node := &trace.Node{Label: tree.Label, Word: tree.Word, Span: tree.Span}
	for _, child := range tree.Children {
		node.Children = append(node.Children, nodeOf(child))
	}
	return node
}

func (d *textbookDerivation) Describe(step int) string {
	top := d.top(step)
	words := prose.Quote(d.tokens, top.Span, quoted)
	switch {
	case step > 1 && top == d.top(step-1):
		return "finished: one tree covers every word."
	case top.IsLeaf():
		return fmt.Sprintf("shifted %s from the queue onto the stack.", words)
	}
	return fmt.Sprintf("made %s %s.", words, prose.Article(top.Label))
}

// Reach is for a target with no punctuation to spare. A phrase can still be
// built if it starts at an item or in the queue, and ends no sooner than the stack.
func (d *textbookDerivation) Reach(step int, target trace.Target) trace.Reach {
	built, next := 0, d.next(step)
	canStart := target.Core.Start >= next
	for _, item := range d.stacks[step] {
		built += target.Copies(item)
		canStart = canStart || item.Start == target.Core.Start && item.Label != trees.Top
	}
	reach := trace.Reach{Built: built, Least: built, Most: built}
	if canStart && target.Core.End >= next && !d.over(step) {
		reach.Most = math.MaxInt // one over another
	}
	return reach
}

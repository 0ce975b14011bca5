package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// An entry is a line of help, under a heading.
type entry = pane.Command

var glossary = []entry{
	{Group: "Marks", Usage: "★  ●  ◆", Help: "on the gold path; on the path of the tree that wins; on both"},
	{Group: "Marks", Usage: "°  *", Help: "the head child; a temporary node, part of a phrase with over two children"},
	{Group: "Marks", Usage: "△", Help: "a phrase folded over its words; z unfolds it"},
	{Group: "Marks", Usage: "∅  <unk>", Help: "in a feature: nothing is there; a word too rare in training to have weights"},
	{Group: "Marks", Usage: "‹ ›", Help: "what the selected feature reads, or the selected bracket"},
	{Group: "Marks", Usage: "■", Help: "a scorer is silent, and adds 0: nb waits until a phrase is whole"},
	{Group: "Marks", Usage: "⊖  ⊕  ×  ≠", Help: "a missing, an extra and a crossing bracket; a wrong tag, or a difference"},
	{Group: "Terms", Usage: "stack, s0, s1", Help: "the subtrees built so far; s0 is the top"},
	{Group: "Terms", Usage: "queue, q0, q1", Help: "the words still to read; q0 is the next"},
	{Group: "Terms", Usage: "shift", Help: "move q0 onto the stack"},
	{Group: "Terms", Usage: "reduce-L-X", Help: "join s1 and s0 into an X, headed by the left (L) or right (R) one"},
	{Group: "Terms", Usage: "unary-X", Help: "put an X over s0 alone"},
	{Group: "Terms", Usage: "project-X, attach", Help: "left-corner: open an X over the top item; make the top item a child of the next"},
	{Group: "Terms", Usage: "beam", Help: "the best few derivations, kept at each step; the rest are cut"},
	{Group: "Terms", Usage: "gold", Help: "the right tree; F1 says how near the parse comes, from 0 to 100"},
	{Group: "Terms", Usage: "perceptron", Help: "scores an action by the sum of its features' weights"},
	{Group: "Terms", Usage: "bo1, bo2, nb", Help: "RNNs that read the actions, the actions with their children, and whole phrases"},
	{Group: "Terms", Usage: "λ", Help: "the weight of an RNN's log-probability in the score"},
	{Group: "Terms", Usage: "rival, margin", Help: "the best derivation that decides a bracket the other way; the winner's lead over it"},
	{Group: "Terms", Usage: "surprisal", Help: "how unexpected a word is to the left-corner model, in bits"},
}

// keyEntries lists the keys.
func keyEntries() []pane.Command {
	var entries []entry
	for _, group := range keyGroups() {
		for _, b := range group.bindings {
			if b.help != "" {
				entries = append(entries, entry{Group: group.name, Usage: b.label, Help: b.help})
			}
		}
	}
	return append(entries, lessonKeys...)
}

func (c canvas) help() drawing {
	intro := text.Wrap(text.Plain, "The parser builds a tree by actions, and keeps its best attempts in a beam. Step through them, and ask why a bracket is as it is. Below the keys are the marks, the terms and the : commands.", c.width)
	commands := sessions.Commands().Commands
	for i := range commands {
		commands[i].Group, commands[i].Usage = "Commands: "+strings.ToLower(commands[i].Group), ":"+commands[i].Usage
	}
	lines := slices.Concat(intro, []text.Line{nil}, c.entries(slices.Concat(keyEntries(), glossary), 19), []text.Line{nil}, c.entries(commands, 27))
	return c.scrolled(drawing{title: "Help"}, lines, 0)
}

func (c canvas) commands(commands pane.Commands) []text.Line { return c.entries(commands.Commands, 27) }

// entries lays out help in two columns, the first of which is indent wide.
func (c canvas) entries(entries []entry, indent int) []text.Line {
	var lines []text.Line
	indent = min(indent, c.width/2)
	for i, e := range entries {
		if i == 0 || entries[i-1].Group != e.Group {
			if i > 0 {
				lines = append(lines, nil)
			}
			lines = append(lines, text.Of(text.Strong, e.Group))
		}
		usage := text.Of(text.Accent, " "+e.Usage)
		if usage.Width() >= indent {
			lines, usage = append(lines, usage), nil
		}
		for _, line := range text.Wrap(text.Plain, e.Help, c.width-indent) {
			lines, usage = append(lines, text.Concat(usage.Fit(indent), line)), nil
		}
	}
	return lines
}

func (c canvas) breakpoints(breakpoints pane.Breakpoints) drawing {
	lines := []text.Line{text.Of(text.Dim, "None are set.")}
	if len(breakpoints.Conditions) > 0 {
		lines = nil
	}
	for i, condition := range breakpoints.Conditions {
		lines = append(lines, text.Concat(text.Of(text.Dim, fmt.Sprintf("%d  ", i+1)), text.Of(text.Plain, condition)))
	}
	if c.height < unbounded {
		kinds := slices.DeleteFunc(sessions.Commands().Commands, func(e entry) bool { return !strings.HasPrefix(e.Group, "Breakpoints") })
		lines = slices.Concat(lines, []text.Line{nil}, c.entries(kinds, 34))
	}
	return c.scrolled(drawing{title: "Breakpoints"}, lines, 0)
}

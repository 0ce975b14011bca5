package panes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// HelpPane is the one pane that the terminal has and a session does not.
const HelpPane pane.Name = "help"

// Help is its content: the keys, to which it adds the glossary and the commands.
type Help struct{ pane.Commands }

const introduction = "The parser builds a tree by actions, and keeps its best attempts in a beam. " +
	"Step through them, and ask why a bracket is as it is. " +
	"Below the keys are the marks, the terms and the : commands. " +
	"For a more accurate parser, start with --model english-large, which downloads 500 MB once."

// The widths of the first column of help.
const keyWidth, commandWidth = 19, 27

func (c Canvas) help(help Help) Drawing {
	commands := sessions.Commands().Commands
	for i, command := range commands {
		commands[i].Group = "Commands: " + strings.ToLower(command.Group)
		commands[i].Usage = ":" + command.Usage
	}
	gap := []text.Line{nil}
	lines := slices.Concat(
		text.Wrap(text.Plain, introduction, c.Width), gap,
		c.entries(slices.Concat(help.Commands.Commands, Glossary()), keyWidth), gap,
		c.entries(commands, commandWidth),
	)
	return c.Scrolled(Drawing{}, lines, 0)
}

func (c Canvas) commands(commands pane.Commands) Drawing {
	return c.Scrolled(Drawing{}, c.entries(commands.Commands, commandWidth), 0)
}

// entries lays out help in two columns, the first of which is indent wide.
func (c Canvas) entries(entries []pane.Command, indent int) []text.Line {
	var lines []text.Line
	indent = min(indent, c.Width/2)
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
		lines = append(lines, text.Hanging(usage.Fit(indent), text.Of(text.Plain, e.Help), c.Width)...)
	}
	return lines
}

// Glossary explains the marks on screen, and the terms.
func Glossary() []pane.Command {
	return slices.Concat(Definitions("Marks", marks), Definitions("Terms", terms))
}

var marks = [][2]string{
	{"★  ●  ◆", "on the gold path; on the path of the tree that wins; on both"},
	{"°  *", "the head child; a temporary node, part of a phrase with over two children"},
	{"…", "on the stack: a phrase that is still open; among arcs: words that z would show"},
	{"↓  ↑", "an arc, which points at its dependent; one that only the other tree has"},
	{"△", "a phrase folded over its words; z unfolds it"},
	{"━  ┄", "in Search: the winner's line; a stretch of the search that is folded away"},
	{"∅  <unk>", "in a feature: nothing is there; a word too rare in training to have weights"},
	{"‹ ›", "what the selected feature reads, or the selected bracket"},
	{"■", "a scorer is silent, and adds 0: nb waits until a phrase is whole"},
	{"⊖  ⊕  ×  ≠", "a missing, an extra and a crossing bracket; a wrong tag, or a difference"},
}

var terms = [][2]string{
	{"stack, s0, s1", "the subtrees built so far; s0 is the top"},
	{"queue, q0, q1", "the words still to read; q0 is the next"},
	{"shift", "move q0 onto the stack"},
	{"reduce-L-X", "shift-reduce: join s1 and s0 into an X, headed by the left (L) or right (R) one"},
	{"unary-X", "shift-reduce: put an X over s0 alone"},
	{"project-X", "in-order and left-corner: open an X, with the top item as its first child"},
	{"open-X", "top-down: open an X, before any of its words is read"},
	{"reduce", "in-order and top-down: close the innermost open phrase over the items above it"},
	{"attach, modify", "left-corner: make the top item a child, or a modifier, of the phrase beneath it"},
	{"left-arc-X", "dependencies: hang the earlier of two words on the later, with the relation X"},
	{"right-arc-X", "hang the later on the earlier; in arc-eager, reduce drops it once it is done"},
	{"finish, idle", "declare the tree complete; wait while longer derivations go on"},
	{"beam", "the best few derivations, kept at each step; the rest are cut"},
	{"gold", "the right tree; F1, or for arcs LAS, says how near the parse comes, from 0 to 100"},
	{"perceptron", "scores an action by the sum of its features' weights"},
	{"bo1, bo2, nb", "RNNs that read the actions, the actions with their children, and whole phrases"},
	{"λ", "the weight of an RNN's log-probability in the score"},
	{"rival, margin", "the best derivation that decides a bracket the other way; the winner's lead over it"},
	{"surprisal", "how unexpected a word is to the left-corner model, in bits"},
}

// Definitions returns lines of help under a heading, from pairs of a term and its meaning.
func Definitions(heading string, definitions [][2]string) []pane.Command {
	var entries []pane.Command
	for _, d := range definitions {
		entries = append(entries, pane.Command{Group: heading, Usage: d[0], Help: d[1]})
	}
	return entries
}

func (c Canvas) breakpoints(breakpoints pane.Breakpoints) Drawing {
	lines := []text.Line{text.Of(text.Dim, "None are set.")}
	if len(breakpoints.Conditions) > 0 {
		lines = nil
	}
	for i, condition := range breakpoints.Conditions {
		lines = append(lines, text.Concat(text.Of(text.Dim, fmt.Sprintf("%d  ", i+1)), text.Of(text.Plain, condition)))
	}
	if c.Height < unbounded {
		kinds := slices.DeleteFunc(sessions.Commands().Commands, func(e pane.Command) bool {
			return !strings.HasPrefix(e.Group, "Breakpoints")
		})
		for i := 0; c.status.Arcs && i < len(kinds); i++ {
			kinds[i].Usage = strings.Replace(kinds[i].Usage, "LABEL START END", "RELATION HEAD DEPENDENT", 1)
			kinds[i].Help = c.status.Worded(kinds[i].Help)
		}
		lines = slices.Concat(lines, []text.Line{nil}, c.entries(kinds, 34))
	}
	return c.Scrolled(Drawing{}, lines, 0)
}

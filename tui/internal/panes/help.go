package panes

import (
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

var helpPane = Pane{Name: HelpPane, Title: "Help", content: shows[Help]{draw: Canvas.help}}

var commandsPane = Pane{
	Name: pane.CommandsPane, Title: "Commands",
	content: shows[pane.Commands]{draw: Canvas.commands},
}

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

package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/prompt"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A promptKind turns what the user types into commands.
type promptKind struct {
	label, help    string
	before, after  string // what is typed goes between these
	mayBeEmpty     bool
	keepsSelection bool // the selected words stay lit while it is open
}

var (
	commandPrompt  = promptKind{label: ":", help: "Tab completes, ↑ recalls, and `help` lists the commands."}
	sentencePrompt = promptKind{
		label: "Sentence: ", before: "input ",
		help: "Type a sentence, or a bracketed tree to use as gold, and press Enter.",
	}
	findPrompt = promptKind{
		label: "/", before: "find ",
		help: "Find an action or a word among the steps, or a row of the focused pane.",
	}
	savePrompt = promptKind{
		label: "Save as: ", before: "save ", after: "\nquit",
		help: "Type a file name, and press Enter to save and quit.",
	}
)

// labelPrompt asks for the label of the selected words.
func labelPrompt(verb string, span trees.Span) promptKind {
	return promptKind{
		label: "Label: ", before: verb + " ", after: fmt.Sprintf(" %d %d", span.Start, span.End),
		help:           "Type a label such as NP, or just Enter for the phrase that is there. Tab completes.",
		keepsSelection: true, mayBeEmpty: true,
	}
}

// relationPrompt asks for the relation of the arc from the selection's fixed end to its moving one.
func relationPrompt(verb string, head, dependent int) promptKind {
	kind := labelPrompt(verb, trees.Span{Start: head, End: dependent})
	kind.label, kind.help = "Relation: ", "Type a relation such as obj, or just Enter for any. Tab completes."
	if head == dependent {
		kind.after, kind.help = fmt.Sprint(" ", head), "Press Enter for the word's own arc."
	}
	return kind
}

// A commandReader knows the commands. It is the session, which is free whenever a key is answered.
type commandReader interface {
	Complete(line string) []string
	Split(line string) []string
}

// A commandLine is the debugger's prompt, which takes the footer's place while it is open.
type commandLine struct {
	kind    promptKind
	prompt  *prompt.Prompt // nil unless it is open
	reader  commandReader
	history map[string][]string // by label
}

var (
	dismissKey = keys.New("esc", "ctrl+c")
	eraseKey   = keys.New("backspace")
)

func newCommandLine() commandLine { return commandLine{history: map[string][]string{}} }

func (c *commandLine) isOpen() bool { return c.prompt != nil }

func (c *commandLine) open(kind promptKind, start string, reader commandReader) {
	c.kind, c.reader = kind, reader
	c.prompt = prompt.New(prompt.Config{
		Label:        kind.label,
		Complete:     func(typed string) []string { return reader.Complete(kind.before + typed) },
		OffersAtOnce: kind.before != "",
		OneWord:      kind.after != "",
		History:      c.history[kind.label],
	}, start)
}

// press answers a key. For Enter it returns the commands to run, if there are any.
func (c *commandLine) press(pressed tea.KeyMsg) (commands []string, submitted bool) {
	switch {
	case dismissKey.Matches(pressed), eraseKey.Matches(pressed) && c.prompt.Value() == "":
		c.prompt = nil
	case keys.Enter.Matches(pressed):
		return c.submit(), true
	case pressed.Paste && c.kind == commandPrompt:
		return c.paste(pressed)
	default:
		c.prompt.Update(pressed)
	}
	return nil, false
}

// lineBreak stands in the prompt where a pasted line ends.
const lineBreak = "↵"

var markLineBreaks = strings.NewReplacer("\r\n", lineBreak, "\r", lineBreak, "\n", lineBreak)

// paste takes several lines as several commands. They wait for Enter, unless the last line has its own end.
func (c *commandLine) paste(pasted tea.KeyMsg) (commands []string, submitted bool) {
	lines, ended := strings.CutSuffix(markLineBreaks.Replace(string(pasted.Runes)), lineBreak)
	pasted.Runes = []rune(lines)
	c.prompt.Update(pasted)
	if ended {
		return c.submit(), true
	}
	return nil, false
}

func (c *commandLine) submit() []string {
	typed := strings.TrimSpace(c.prompt.Value())
	c.prompt = nil
	if typed == "" && !c.kind.mayBeEmpty {
		return nil
	}
	if typed != "" {
		others := slices.DeleteFunc(c.history[c.kind.label], func(old string) bool { return old == typed })
		c.history[c.kind.label] = append(others, typed)
	}
	if c.kind != commandPrompt {
		return strings.Split(c.kind.before+typed+c.kind.after, "\n")
	}
	var commands []string
	for line := range strings.SplitSeq(typed, lineBreak) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") { // a comment, as in a script
			commands = append(commands, c.reader.Split(line)...)
		}
	}
	return commands
}

func (c *commandLine) line(width int) text.Line { return c.prompt.Line(width) }

// hint returns the completions, or else how the command is used.
func (c *commandLine) hint(width int) text.Line {
	typed := c.prompt.Value()
	if c.prompt.HasOffers() && (typed != "" || c.kind.after == "") {
		return c.prompt.Offers(width)
	}
	if name, _, named := strings.Cut(typed, " "); named && c.kind == commandPrompt {
		for _, command := range sessions.Commands().Commands {
			if strings.HasPrefix(command.Usage+" ", name+" ") {
				return text.Of(text.Dim, command.Usage+": "+command.Help).Clip(width)
			}
		}
	}
	return text.Of(text.Dim, c.kind.help).Clip(width)
}

package teaching

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/tools/teach/practice"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/prompt"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Practice is the screen on which a student takes a parser's actions by hand.
type Practice struct {
	terminal
	ctx    context.Context
	course *practice.Course
	prompt *prompt.Prompt

	view     practice.View
	feedback practice.Feedback
	opinion  string
	entries  int           // lines entered so far
	page     practice.Page // that covers the panes, if any
	scroll   int
}

// A modelOpinion arrives some time after the entry that it is about.
type modelOpinion struct {
	entry int
	text  string
}

var (
	practiceEnter    = keys.New("enter", "ctrl+j").WithHelp("enter", "enter what is typed").WithHint("enter", "go on")
	practiceComplete = prompt.Complete.WithHelp("tab", "complete an action or a command")
	practiceClear    = keys.Close.As("back").WithHelp("esc", "clear what is typed, or close a page")
	practiceScroll   = downArrow.WithHelp("↑ ↓", "scroll the gold tree, or a page")
	practiceQuit     = keys.Interrupt.WithHelp("ctrl-c", "quit")

	// These work while nothing is typed.
	practiceUndo = keys.New("left").WithHint("←", "undo").
			WithHelp("←", "undo the last action, or move the cursor in what is typed")
	practiceNext     = keys.PageDown.As("skip").WithHelp("pgdn  pgup", "go to the next or previous sentence")
	practiceHelp     = keys.Help.WithHelp("?", "list the actions and the commands")
	practiceEndInput = keys.New("ctrl+d")

	practiceKeys = []keys.Binding{
		practiceEnter, practiceComplete, practiceClear, practiceUndo,
		practiceNext, practiceScroll, practiceHelp, practiceQuit,
	}
)

// NewPractice returns the screen for a course.
func NewPractice(ctx context.Context, course *practice.Course, painter *text.Painter) *Practice {
	return &Practice{
		terminal: terminal{painter: painter},
		ctx:      ctx,
		course:   course,
		prompt:   prompt.New(prompt.Config{Label: "Action: ", Complete: course.Complete, OffersAtOnce: true}, ""),
		view:     course.View(),
		feedback: practice.Feedback{Text: course.Welcome()},
	}
}

// Init has nothing to start.
func (p *Practice) Init() tea.Cmd { return nil }

// Update answers a message.
func (p *Practice) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		p.resize(msg)
	case modelOpinion:
		if msg.entry == p.entries {
			p.opinion = msg.text
		}
	case tea.KeyMsg:
		if msg.Paste {
			return p, p.paste(string(msg.Runes))
		}
		return p, p.press(msg)
	}
	return p, nil
}

func (p *Practice) press(pressed tea.KeyMsg) tea.Cmd {
	empty := p.prompt.Value() == ""
	switch {
	case len(pressed.Runes) > 1: // fast typing, which may spell a key's name
		p.prompt.Update(pressed)
	case practiceQuit.Matches(pressed), empty && practiceEndInput.Matches(pressed):
		return tea.Quit
	case keys.Suspend.Matches(pressed):
		return tea.Suspend
	case upArrow.Matches(pressed):
		p.scroll--
	case practiceScroll.Matches(pressed):
		p.scroll++
	case empty && p.page != "" && helpClose.Matches(pressed):
		p.page, p.scroll = "", 0
	case practiceClear.Matches(pressed):
		p.prompt.SetValue("")
	case practiceEnter.Matches(pressed):
		return p.enter(p.prompt.Value())
	case empty && practiceUndo.Matches(pressed):
		return p.enter("undo")
	case empty && practiceHelp.Matches(pressed):
		return p.enter("help")
	case empty && practiceNext.Matches(pressed):
		return p.enter("next")
	case empty && keys.PageUp.Matches(pressed):
		return p.enter("previous")
	default:
		p.prompt.Update(pressed)
	}
	return nil
}

func (p *Practice) hints() []keys.Binding {
	switch {
	case p.page != "":
		return []keys.Binding{practiceClear, practiceScroll, practiceQuit}
	case p.view.Outcome != "":
		return []keys.Binding{practiceEnter, practiceUndo.If(!p.view.Final), practiceHelp, practiceQuit}
	}
	empty := p.prompt.Value() == ""
	return []keys.Binding{
		practiceComplete, practiceHelp.If(empty), practiceEnter.WithHint("h+enter", "hint").If(empty && !p.view.Concealed),
		practiceUndo.If(empty), practiceUndo.WithHint("←→", "move the cursor").If(!empty), practiceNext.If(empty),
		practiceScroll.As("tree").If(!p.view.Concealed), practiceQuit,
	}
}

// paste enters each whole line, and leaves the rest at the prompt.
func (p *Practice) paste(pasted string) (cmd tea.Cmd) {
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(pasted)) {
		line, whole := strings.CutSuffix(line, "\n")
		p.prompt.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(line), Paste: true})
		if whole && !p.feedback.Quit {
			cmd = p.enter(p.prompt.Value())
		}
	}
	return cmd
}

func (p *Practice) enter(typed string) tea.Cmd {
	feedback := p.course.Do(typed)
	p.view, p.page, p.scroll = p.course.View(), feedback.Page, 0
	p.prompt.SetValue("")
	if feedback.Page != "" {
		return nil // the last feedback is still there when the page closes
	}
	p.feedback, p.opinion = feedback, ""
	p.entries++
	entry := p.entries
	switch {
	case feedback.Quit:
		return tea.Quit
	case feedback.Opinion != nil:
		return func() tea.Msg { return modelOpinion{entry, feedback.Opinion(p.ctx)} }
	}
	return nil
}

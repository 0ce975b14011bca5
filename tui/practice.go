package tui

import (
	"context"
	"os"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/beamscope/beamscope/internal/teach/practice"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// Practice lets a student work through a course. It serves the beamscope
// command, and its types are internal to this module.
func Practice(ctx context.Context, course *practice.Course, options Options) error {
	return runAlone(ctx, newPractiser(ctx, course, text.NewPainter(lipgloss.NewRenderer(os.Stdout), options.ASCII)))
}

type practiser struct {
	ctx           context.Context
	course        *practice.Course
	painter       *text.Painter
	width, height int

	view     practice.View
	feedback practice.Feedback
	opinion  string
	entries  int // lines entered so far
	page     practice.Page
	scroll   int
	prompt   *prompt
}

// A modelOpinion arrives some time after the entry that it is about.
type modelOpinion struct {
	entry int
	text  string
}

// practiceKeys stand for commands while nothing is typed.
var practiceKeys = map[string]string{"left": "undo", "?": "help", "pgdown": "next", "pgup": "previous"}

func newPractiser(ctx context.Context, course *practice.Course, painter *text.Painter) *practiser {
	p := &practiser{
		ctx: ctx, course: course, painter: painter, view: course.View(),
		feedback: practice.Feedback{Text: course.Welcome()}, prompt: newPrompt(promptKind{label: "Action: "}),
	}
	p.offer()
	return p
}

func (p *practiser) Init() tea.Cmd { return nil }

func (p *practiser) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		p.width, p.height = msg.Width, msg.Height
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

func (p *practiser) press(key tea.KeyMsg) tea.Cmd {
	name, typed := key.String(), p.prompt.input.Value()
	if key.Type == tea.KeyRunes && len(key.Runes) > 1 {
		name = "" // fast typing, which may spell a key's name
	}
	switch {
	case name == "ctrl+c" || name == "ctrl+d" && typed == "":
		return tea.Quit
	case name == "ctrl+z":
		return tea.Suspend
	case name == "up":
		p.scroll--
	case name == "down":
		p.scroll++
	case p.page != "" && typed == "" && (name == "esc" || name == "q" || name == "?" || name == "enter"):
		p.page, p.scroll = "", 0
	case name == "esc":
		p.prompt.input.Reset()
		p.offer()
	case name == "enter" || name == "ctrl+j":
		return p.enter(typed)
	case name == "tab" || name == "shift+tab":
		if p.prompt.cycle(name == "tab") {
			p.offer()
		}
	case typed == "" && practiceKeys[name] != "":
		return p.enter(practiceKeys[name])
	default:
		p.prompt.input, _ = p.prompt.input.Update(key)
		p.offer()
	}
	return nil
}

// paste enters each whole line, and leaves the rest at the prompt.
func (p *practiser) paste(pasted string) (cmd tea.Cmd) {
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(pasted)) {
		p.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(strings.TrimSuffix(line, "\n")), Paste: true})
		if strings.HasSuffix(line, "\n") && !p.feedback.Quit {
			cmd = p.enter(p.prompt.input.Value())
		}
	}
	return cmd
}

func (p *practiser) offer() {
	p.prompt.offers, p.prompt.offered = p.course.Complete(p.prompt.input.Value()), -1
}

func (p *practiser) enter(typed string) tea.Cmd {
	feedback := p.course.Do(typed)
	p.view, p.page, p.scroll = p.course.View(), feedback.Page, 0
	p.prompt.input.Reset()
	p.offer()
	if feedback.Page != "" {
		return nil // the last feedback is still there when the page closes
	}
	p.feedback, p.opinion = feedback, ""
	p.entries++
	switch entry := p.entries; {
	case feedback.Quit:
		return tea.Quit
	case feedback.Opinion != nil:
		return func() tea.Msg { return modelOpinion{entry, feedback.Opinion(p.ctx)} }
	}
	return nil
}

package tui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A promptKind turns what the user types into a command.
type promptKind struct {
	label, help    string
	before, after  string
	mayBeEmpty     bool
	keepsSelection bool // the selected words stay lit while it is open
}

var (
	commandPrompt  = promptKind{label: ":", help: "Tab completes, ↑ recalls, and `help` lists the commands."}
	sentencePrompt = promptKind{label: "Sentence: ", before: "input ", help: "Type a sentence, or a bracketed tree to use as gold, and press Enter."}
	findPrompt     = promptKind{label: "/", before: "find ", help: "Find an action or a word among the steps, or a row of the focused pane."}
	savePrompt     = promptKind{label: "Save as: ", before: "save ", after: "\nquit", help: "Type a file name, and press Enter to save and quit."}
)

// A prompt is a line being typed.
type prompt struct {
	promptKind
	input    textinput.Model
	offers   []string // for the last word
	offered  int      // the one that Tab put there, or -1
	recalled int      // how far back in the history it is
	draft    string   // what was typed before that
}

func newPrompt(kind promptKind) *prompt {
	p := &prompt{promptKind: kind, input: textinput.New()}
	p.input.Cursor.SetMode(cursor.CursorStatic)
	p.input.KeyMap.Paste.SetEnabled(false) // the terminal's own paste works everywhere
	p.input.Focus()
	return p
}

func (m *model) openPrompt(kind promptKind, start string) tea.Cmd {
	m.prompt, m.helping = newPrompt(kind), false
	if !kind.keepsSelection {
		m.selecting = nil
	}
	m.setPrompt(start)
	return nil
}

func (m *model) setPrompt(value string) {
	p := m.prompt
	p.input.SetValue(value)
	p.input.CursorEnd()
	m.offer()
}

func (m *model) offer() {
	p := m.prompt
	if p.offers, p.offered = nil, -1; p.before+p.input.Value() != "" {
		p.offers = m.session.Complete(p.before + p.input.Value())
	}
}

func (m *model) promptKey(key tea.KeyMsg) tea.Cmd {
	p := m.prompt
	switch name := key.String(); {
	case name == "esc" || name == "backspace" && p.input.Value() == "":
		m.prompt = nil
	case name == "enter":
		return m.submit()
	case name == "tab" || name == "shift+tab":
		m.complete(name == "tab")
	case name == "up" || name == "down":
		m.recall(name == "up")
	default:
		p.input, _ = p.input.Update(key)
		m.offer()
	}
	return nil
}

func (m *model) submit() tea.Cmd {
	p := m.prompt
	m.prompt, m.selecting = nil, nil
	typed := strings.TrimSpace(p.input.Value())
	if typed == "" && !p.mayBeEmpty {
		return nil
	}
	if typed != "" {
		m.history[p.label] = append(slices.DeleteFunc(m.history[p.label], func(old string) bool { return old == typed }), typed)
	}
	if p.promptKind == commandPrompt {
		return m.run(m.session.Split(typed)...)
	}
	return m.run(strings.Split(p.before+typed+p.after, "\n")...)
}

func (m *model) complete(forward bool) {
	p := m.prompt
	if p.offers == nil {
		p.offers = m.session.Complete(p.before + p.input.Value())
	}
	if p.cycle(forward) {
		m.offer()
	}
}

// cycle puts the next offer in place of the last word, and reports whether it was the only one.
func (p *prompt) cycle(forward bool) (settled bool) {
	if len(p.offers) == 0 {
		return false
	}
	defer p.input.CursorEnd()
	value := p.input.Value()
	stem := value[:strings.LastIndex(value, " ")+1]
	if p.offered >= 0 {
		stem = strings.TrimSuffix(value, p.offers[p.offered])
	}
	if only := p.offers[0]; len(p.offers) == 1 {
		if !strings.HasSuffix(only, "=") && !strings.HasSuffix(only, "-") && p.after == "" {
			only += " "
		}
		p.input.SetValue(stem + only)
		return true
	}
	if forward {
		p.offered = (p.offered + 1) % len(p.offers)
	} else {
		p.offered = (max(p.offered, 0) + len(p.offers) - 1) % len(p.offers)
	}
	p.input.SetValue(stem + p.offers[p.offered])
	return false
}

func (m *model) recall(older bool) {
	p := m.prompt
	history := m.history[p.label]
	if p.recalled == 0 {
		p.draft = p.input.Value()
	}
	if older {
		p.recalled = min(p.recalled+1, len(history))
	} else {
		p.recalled = max(p.recalled-1, 0)
	}
	m.setPrompt(append(slices.Clone(history), p.draft)[len(history)-p.recalled])
}

func (p *prompt) line(width int) text.Line {
	typed, at := []rune(p.input.Value()), p.input.Position()
	line := text.Of(text.Plain, string(typed[:at]))
	column := line.Width()
	if at < len(typed) {
		line = text.Concat(line, text.Of(text.Cursor, string(typed[at])), text.Of(text.Plain, string(typed[at+1:])))
	} else {
		line = text.Concat(line, text.Of(text.Accent, "▏"))
	}
	label := text.Of(text.Accent, p.label)
	return text.Concat(label, line.Around(column, width-label.Width()))
}

// hint returns the completions, or else how the command is used.
func (p *prompt) hint(width int) text.Line {
	name, _, named := strings.Cut(p.input.Value(), " ")
	if len(p.offers) == 0 || p.after != "" && p.input.Value() == "" {
		for _, c := range sessions.Commands().Commands {
			if named && p.promptKind == commandPrompt && strings.HasPrefix(c.Usage+" ", name+" ") {
				return text.Of(text.Dim, c.Usage+": "+c.Help).Clip(width)
			}
		}
		return text.Of(text.Dim, p.help).Clip(width)
	}
	var line text.Line
	centre := 0
	for i, offer := range p.offers {
		word := text.Of(text.Dim, offer)
		if i == p.offered {
			word, centre = text.Of(text.Accent, "["+offer+"]"), line.Width()
		}
		line = append(append(line, word...), text.Space(2)...)
	}
	return line.Around(centre, width)
}

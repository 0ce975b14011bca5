package tui

import (
	"strings"
	"testing"
	"unicode/utf16"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/tools/teach/practice"
	"github.com/beamscope/beamscope/tui/internal/keys"
)

// A relay is a screen that hands each message to a function.
type relay struct {
	tea.Model
	receive func(tea.Msg)
}

func (r relay) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	r.receive(msg)
	return r, nil
}

// onWindows sends each burst of text as Bubble Tea's key_windows.go does, with a pause after it.
// A ^ is a modifier that goes down alone, and the character after a ¬ is typed with AltGr.
func onWindows(receive func(tea.Msg), bursts ...string) {
	console := keys.FromWindows(relay{receive: receive})
	for _, burst := range bursts {
		var timer tea.Cmd
		alt := false
		for _, unit := range utf16.Encode([]rune(burst)) {
			pressed := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{rune(unit)}, Alt: alt}
			switch alt = unit == '¬'; unit {
			case '^', '¬':
				pressed.Runes, pressed.Alt = []rune{0}, alt
			case '\n':
				pressed = tea.KeyMsg{Type: tea.KeyEnter}
			}
			if _, cmd := console.Update(pressed); cmd != nil {
				timer = cmd
			}
		}
		if timer != nil {
			console.Update(timer())
		}
	}
}

func (d *driver) onWindows(bursts ...string) *driver {
	onWindows(func(msg tea.Msg) { d.deliver(msg); d.settle() }, bursts...)
	return d
}

func TestWindowsKeysInTheDebugger(t *testing.T) {
	d := drive(t, exactModel, 80, 24).onWindows("l", "lll", "lh").shows("step 4/")
	if want := drive(t, exactModel, 80, 24).keys("llll", "]").View(); d.onWindows("¬]").View() != want {
		t.Errorf("after ] with AltGr the screen is\n%s\nand not\n%s", d.View(), want)
	}
	d.onWindows("^Quails quarrel 🐦\nover seeds.").shows("Quails quarrel 🐦 over seeds.▏", "sentence 1/24")
}

func TestWindowsKeysInALessonAndInPractice(t *testing.T) {
	take(t, sampleCourse(t), 0).onWindows("^", "N", "^", "P", "\n").shows("✓ Yes, NP")
	take(t, sampleCourse(t), 0).onWindows("> NP!").shows("page 1/", "answer: > NP!▏")

	p := practiseExamples(t, exactModel, practice.Textbook, false)
	p.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	onWindows(func(msg tea.Msg) { p.Update(msg) }, "^", "s", "\n", "reduce NP 1\nshift\n", "¬[")
	if !strings.Contains(p.View(), "you shifted “has”") || !strings.Contains(p.View(), "Action: [▏") {
		t.Errorf("the screen is\n%s", p.View())
	}
}

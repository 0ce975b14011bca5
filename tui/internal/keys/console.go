package keys

import (
	"slices"
	"time"
	"unicode"
	"unicode/utf16"

	tea "github.com/charmbracelet/bubbletea"
)

const (
	// burstGap is longer than the 16 ms at which Bubble Tea polls the console, and shorter than the time between typed keys.
	burstGap = 25 * time.Millisecond
	// leastPaste is more keys than fingers roll over at once.
	leastPaste = 3
)

// A console passes a screen the keys of the Windows console as a Unix terminal would have sent them.
type console struct {
	tea.Model
	held  []tea.KeyMsg // text that may yet turn out to be pasted
	timer int          // the number of the last one
}

// A pause says that no new key has come since a timer was set.
type pause struct{ timer int }

// FromWindows wraps a screen that reads the Windows console. There Ctrl, Alt, Caps Lock and dead keys
// arrive as the rune 0, a character typed with AltGr has Alt set, and a paste is a burst of single keys.
func FromWindows(screen tea.Model) tea.Model { return &console{Model: screen} }

func (c *console) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case pause:
		if msg.timer != c.timer {
			return c, nil
		}
		return c, c.release()
	case tea.KeyMsg:
		return c, c.press(msg)
	case tea.MouseMsg:
		return c, tea.Batch(c.release(), c.pass(msg))
	}
	return c, c.pass(msg)
}

func (c *console) press(pressed tea.KeyMsg) tea.Cmd {
	typed, isText := character(pressed)
	if isText && typed == 0 {
		return nil
	}
	// No layout needs AltGr for a plain letter, so Alt with one is a shortcut.
	pressed.Alt = pressed.Alt && (pressed.Type != tea.KeyRunes || typed <= unicode.MaxASCII && unicode.IsLetter(typed))
	if !isText || pressed.Alt {
		return tea.Batch(c.release(), c.pass(pressed))
	}
	c.held = append(c.held, pressed)
	if last := len(c.held) - 2; last >= 0 && c.held[last].String() == pressed.String() {
		return nil // a key that is held down must not put the pause off for ever
	}
	c.timer++
	due := pause{c.timer}
	return tea.Tick(burstGap, func(time.Time) tea.Msg { return due })
}

// character returns the UTF-16 unit that a key types, if it could be part of a paste.
func character(pressed tea.KeyMsg) (typed rune, isText bool) {
	switch {
	case pressed.Type == tea.KeyEnter:
		return '\n', true
	case pressed.Type == tea.KeyTab:
		return '\t', true
	case pressed.Type == tea.KeyRunes && len(pressed.Runes) == 1:
		return pressed.Runes[0], true
	}
	return 0, false
}

// release passes on the keys that are held, as one paste if they cannot have been typed.
func (c *console) release() tea.Cmd {
	held := c.held
	c.held = nil
	units := make([]uint16, len(held))
	for i, pressed := range held {
		typed, _ := character(pressed)
		units[i] = uint16(typed)
	}
	burst := utf16.Decode(units)
	if len(burst) < len(held) || len(burst) >= leastPaste && slices.Min(burst) != slices.Max(burst) {
		return c.pass(tea.KeyMsg{Type: tea.KeyRunes, Runes: burst, Paste: true})
	}
	var cmds []tea.Cmd
	for _, pressed := range held {
		cmds = append(cmds, c.pass(pressed))
	}
	return tea.Batch(cmds...)
}

func (c *console) pass(msg tea.Msg) (cmd tea.Cmd) {
	c.Model, cmd = c.Model.Update(msg)
	return cmd
}

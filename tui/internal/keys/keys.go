// Package keys has the key bindings that every screen uses, and makes footers and help from them.
package keys

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Binding is a key binding with its line of help, and a shorter one for the footer.
//
// Keys that come in pairs, such as forward and back, share a line of help. The first of the pair carries it.
type Binding struct {
	key.Binding
	hint key.Help
}

// New binds keys, by Bubble Tea's names for them.
func New(names ...string) Binding { return Binding{Binding: key.NewBinding(key.WithKeys(names...))} }

// WithHelp returns b with a line for the help screen.
func (b Binding) WithHelp(label, help string) Binding {
	b.SetHelp(label, help)
	return b
}

// WithHint returns b with a label and a few words for the footer.
func (b Binding) WithHint(label, words string) Binding {
	b.hint = key.Help{Key: label, Desc: words}
	return b
}

// As returns b with other words in the footer, for where it does something more particular.
func (b Binding) As(words string) Binding { return b.WithHint(b.hint.Key, words) }

// If returns b, disabled unless it applies. A disabled binding matches no key, and no footer shows it.
func (b Binding) If(applies bool) Binding {
	b.SetEnabled(applies && b.Enabled())
	return b
}

// Matches reports whether a key is one of b's.
func (b Binding) Matches(pressed tea.KeyMsg) bool { return key.Matches(pressed, b.Binding) }

// Split returns the keys of a message one by one, since fast typing arrives as one message. A paste stays whole.
func Split(msg tea.KeyMsg) []tea.KeyMsg {
	if msg.Type != tea.KeyRunes || msg.Paste {
		return []tea.KeyMsg{msg}
	}
	pressed := make([]tea.KeyMsg, len(msg.Runes))
	for i, r := range msg.Runes {
		pressed[i] = tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: msg.Alt}
	}
	return pressed
}

// Entries returns the lines of help that bindings carry, under a heading.
func Entries(heading string, bindings ...Binding) []pane.Command {
	var entries []pane.Command
	for _, b := range bindings {
		if help := b.Help(); help.Desc != "" {
			entries = append(entries, pane.Command{Group: heading, Usage: help.Key, Help: help.Desc})
		}
	}
	return entries
}

// Footer lays out the hints of the enabled bindings. Where room is short it leaves out the later
// ones first, but keeps those for help and for leaving.
func Footer(width int, bindings ...Binding) text.Line {
	lasting := []string{Help.hint.Key, Close.hint.Key, Quit.hint.Key, Interrupt.hint.Key}
	var facts []text.Fact
	for i, b := range bindings {
		if !b.Enabled() {
			continue
		}
		drop := i + 1
		if slices.Contains(lasting, b.hint.Key) {
			drop = 0
		}
		hint := text.Concat(text.Of(text.Accent, b.hint.Key), text.Of(text.Dim, " "+b.hint.Desc))
		facts = append(facts, hint.Dropped(drop))
	}
	return text.FitFacts(facts, text.Space(2), width)
}

// The keys that mean much the same on every screen. A screen gives them its own help.
var (
	Right     = New("right", "l")
	Left      = New("left", "h")
	JumpRight = New("]", "shift+right")
	JumpLeft  = New("[", "shift+left")
	First     = New("g", "home")
	Last      = New("G", "end")
	Play      = New(" ").WithHelp("space", "play, or pause").WithHint("space", "play")
	Suspend   = New("ctrl+z")
	Interrupt = New("ctrl+c").WithHint("ctrl-c", "quit")
)

// The debugger's keys that work in every view, and that footers name.
var (
	NextSentence = New(".").WithHelp(". ,", "open the next or previous sentence").WithHint(".", "next sentence")
	TypeSentence = New("i").WithHint("i", "type a sentence").
			WithHelp("i", "type a sentence, or a bracketed tree as gold")
	NextParser  = New("p").WithHelp("p", "switch to the model's next parser").WithHint("p", "parser")
	Why         = New("w").WithHelp("w", "ask why a bracket is wrong").WithHint("w", "why")
	SelectWords = New("s").WithHelp("s", "select words, to ask why about any bracket").WithHint("s", "select words")
	Undo        = New("u").WithHelp("u", "undo the last what-if").WithHint("u", "undo")
	NextView    = New("v").WithHelp("v V", "go to the next or previous view").WithHint("v", "view")
	Plain       = New("P").WithHelp("P", "change between the plain layout and the full one").WithHint("P", "plain")
	NextPane    = New("tab").WithHint("tab", "pane")
	Down        = New("down", "j").WithHint("↑↓", "select").
			WithHelp("↑ ↓  k j", "select a row, or scroll; Page Up and Page Down too")
	Up       = New("up", "k")
	PageDown = New("pgdown").WithHint("pgdn", "page")
	PageUp   = New("pgup")
	Enter    = New("enter").WithHelp("enter", "open the selected row").WithHint("enter", "open")
	Zoom     = New("z").WithHelp("z", "zoom the focused pane, which unfolds it").WithHint("z", "zoom")
	Find     = New("/").WithHelp("/", "find text").WithHint("/", "find")
	Command  = New(":").WithHelp(":", "type a command; Tab completes, and ↑ recalls").WithHint(":", "command")
	Help     = New("?").WithHelp("?", "show this help").WithHint("?", "help")
	Close    = New("esc").WithHint("esc", "close").
			WithHelp("esc  q", "close what is on top; then q, or Ctrl-C, quits")
	Quit = New("q").WithHint("q", "quit")
)

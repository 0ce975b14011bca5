// Package prompt is a line being typed, with completion and a history.
package prompt

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// Config says what a prompt asks for.
type Config struct {
	Label string
	// Complete returns the offers for the last word of what is typed.
	Complete func(typed string) []string
	// OffersAtOnce lists the offers even while nothing is typed. Otherwise they wait for a letter, or Tab.
	OffersAtOnce bool
	// OneWord says that no word follows a completed one, so it needs no space after it.
	OneWord bool
	History []string // the oldest first
}

// A Prompt is a line being typed. Its owner answers Enter and Esc.
type Prompt struct {
	config   Config
	input    textinput.Model
	offers   []string
	offered  int    // the one that Tab put there, or -1
	recalled int    // how far back in the history it is
	draft    string // what was typed before that
}

// Complete is the key that puts the next offer in place of the last word.
var Complete = keys.New("tab").WithHint("tab", "complete")

var (
	completeBack = keys.New("shift+tab")
	recallOlder  = keys.New("up")
	recallNewer  = keys.New("down")
)

// New returns a prompt that has start typed already.
func New(config Config, start string) *Prompt {
	p := &Prompt{config: config, input: textinput.New()}
	p.input.Cursor.SetMode(cursor.CursorStatic)
	p.input.KeyMap.Paste.SetEnabled(false) // the terminal's own paste works everywhere
	p.input.Focus()
	p.SetValue(start)
	return p
}

// Value returns what is typed.
func (p *Prompt) Value() string { return p.input.Value() }

// SetValue replaces what is typed.
func (p *Prompt) SetValue(value string) {
	p.input.SetValue(value)
	p.input.CursorEnd()
	p.refreshOffers()
}

// Update answers a key. Fast typing may spell a key's name, so letters are always text.
func (p *Prompt) Update(pressed tea.KeyMsg) {
	switch {
	case pressed.Type == tea.KeyRunes:
		pressed.Paste = pressed.Paste || len(pressed.Runes) > 1 // which no key's name matches
		p.edit(pressed)
	case Complete.Matches(pressed):
		p.complete(1)
	case completeBack.Matches(pressed):
		p.complete(-1)
	case recallOlder.Matches(pressed):
		p.recall(1)
	case recallNewer.Matches(pressed):
		p.recall(-1)
	default:
		p.edit(pressed)
	}
}

func (p *Prompt) edit(pressed tea.KeyMsg) {
	p.input, _ = p.input.Update(pressed)
	p.refreshOffers()
}

func (p *Prompt) refreshOffers() {
	p.offers, p.offered = nil, -1
	if p.Value() != "" || p.config.OffersAtOnce {
		p.offers = p.config.Complete(p.Value())
	}
}

// complete puts the next or the previous offer in place of the last word.
func (p *Prompt) complete(direction int) {
	value := p.Value()
	if p.offers == nil {
		p.offers = p.config.Complete(value)
	}
	if len(p.offers) == 0 {
		return
	}
	stem := value[:strings.LastIndex(value, " ")+1]
	if p.offered >= 0 {
		stem = strings.TrimSuffix(value, p.offers[p.offered])
	}
	if len(p.offers) == 1 {
		only := p.offers[0]
		if !strings.HasSuffix(only, "=") && !strings.HasSuffix(only, "-") && !p.config.OneWord {
			only += " "
		}
		p.SetValue(stem + only)
		return
	}
	if direction < 0 {
		p.offered = max(p.offered, 0)
	}
	p.offered = (p.offered + direction + len(p.offers)) % len(p.offers)
	p.input.SetValue(stem + p.offers[p.offered])
	p.input.CursorEnd()
}

// recall goes a number of lines back in the history.
func (p *Prompt) recall(back int) {
	history := p.config.History
	if p.recalled == 0 {
		p.draft = p.Value()
	}
	p.recalled = min(max(p.recalled+back, 0), len(history))
	if p.recalled == 0 {
		p.SetValue(p.draft)
		return
	}
	p.SetValue(history[len(history)-p.recalled])
}

// Line returns the label, and what is typed with its cursor in view.
func (p *Prompt) Line(width int) text.Line {
	typed, at := []rune(p.Value()), p.input.Position()
	before := text.Of(text.Plain, string(typed[:at]))
	after := text.Of(text.Accent, "▏")
	if at < len(typed) {
		after = text.Concat(text.Of(text.Cursor, string(typed[at])), text.Of(text.Plain, string(typed[at+1:])))
	}
	label := text.Of(text.Accent, p.config.Label)
	return text.Concat(label, text.Concat(before, after).Around(before.Width(), width-label.Width()))
}

// HasOffers reports whether the last word can be completed.
func (p *Prompt) HasOffers() bool { return len(p.offers) > 0 }

// Offers returns the completions in a line, with the chosen one in view.
func (p *Prompt) Offers(width int) text.Line {
	var line text.Line
	centre := 0
	for i, offer := range p.offers {
		word := text.Of(text.Dim, offer)
		if i == p.offered {
			word = text.Of(text.Accent, "["+offer+"]")
			centre = line.Width()
		}
		line = append(line, text.Concat(word, text.Space(2))...)
	}
	return line.Around(centre, width)
}

package teaching

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
)

// edit takes a key as part of a typed answer, unless it is meant for the lesson or the debugger.
func (l *Lesson) edit(pressed tea.KeyMsg) bool {
	switch {
	case pressed.Type == tea.KeyBackspace:
		typed := []rune(l.typed)
		l.typed = string(typed[:max(0, len(typed)-1)])
	case pressed.Type == tea.KeyCtrlU:
		l.typed = ""
	case pressed.Type != tea.KeyRunes && pressed.Type != tea.KeySpace:
		return false
	case pressed.Paste:
		l.typed += strings.Join(strings.Fields(string(pressed.Runes)), " ")
	case l.isKey(string(pressed.Runes)):
		return false
	default:
		l.typed += string(pressed.Runes)
	}
	return true
}

// isKey reports whether a character is a key on a page that asks for a typed answer. Some are for as long as
// nothing is typed. An answer needs no capitals, but may start with one if the lesson's own answers do.
func (l *Lesson) isKey(character string) bool {
	startsAnswer := func(o lessons.Option) bool {
		return strings.HasPrefix(strings.ToLower(o.Text.String()), strings.ToLower(character))
	}
	switch q := l.page.Question; {
	case l.typed != "":
		return false
	case slices.Contains([]string{"<", ">", "!", "?", ":", " "}, character):
		return true
	case character == "g":
		return q.Numeric()
	default:
		return slices.Contains([]string{"G", "R", "[", "]"}, character) && !slices.ContainsFunc(q.Options, startsAnswer)
	}
}

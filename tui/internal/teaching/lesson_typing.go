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
	case pressed.Type == tea.KeyCtrlU, pressed.Type == tea.KeyEsc && l.typed != "":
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

// isKey reports whether a character is a key on a page that waits for a choice or a typed answer. None is once
// the answer is begun. Before that, the debugger's are keys only if the page names them, and no answer starts so.
func (l *Lesson) isKey(character string) bool {
	q := l.page.Question
	switch {
	case l.typed != "":
		return false
	case strings.Contains("<>!?: ", character):
		return true
	case q.Kind == lessons.Choice && strings.Contains("123456789", character):
		return int(character[0]-'0') <= len(q.Options)
	}
	texts := slices.Concat(q.Text, l.page.Reply.Explanation)
	for _, paragraph := range l.page.Body {
		texts = append(texts, paragraph.Text...)
	}
	return slices.Contains(texts, lessons.Span{Text: character, Emphasis: lessons.Code}) &&
		!slices.ContainsFunc(q.Options, func(o lessons.Option) bool {
			return strings.HasPrefix(strings.ToLower(strings.TrimLeft(o.Text.String(), `“"`)), strings.ToLower(character))
		})
}

// takesText reports whether the page waits for an answer that can be typed.
func (l *Lesson) takesText() bool { return l.asks(lessons.Typed) || l.asks(lessons.Choice) }

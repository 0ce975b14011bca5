package teaching

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A helpPage covers a screen that runs by itself, and lists its keys and its terms.
type helpPage struct {
	entries []pane.Command
	open    bool
	scroll  int
}

var helpClose = keys.New("esc", "q", "?", "enter").WithHint("esc", "close")

// press reports whether a key was for the help.
func (h *helpPage) press(pressed tea.KeyMsg) bool {
	switch {
	case !h.open:
		h.open, h.scroll = keys.Help.Matches(pressed), 0
		return h.open
	case helpClose.Matches(pressed):
		h.open = false
	case keys.Down.Matches(pressed):
		h.scroll++
	case keys.Up.Matches(pressed):
		h.scroll--
	}
	return !keys.Interrupt.Matches(pressed) && !keys.Suspend.Matches(pressed)
}

// view returns a frame with the help under a banner.
func (h *helpPage) view(t *terminal, banner text.Line) string {
	body := tiled(t.height-2, true, tile{t.width, func(c panes.Canvas) panes.Drawing {
		c.Scroll = h.scroll
		d := c.Draw(pane.Commands{Commands: h.entries})
		d.Title, h.scroll = "Help", d.Scroll
		return d
	}})
	footer := keys.Footer(t.width-2, helpClose, keys.Down.As("scroll"))
	return t.paint(slices.Concat(text.Indent(banner), body, text.Indent(footer)))
}

package sessions

import (
	"context"

	"github.com/beamscope/beamscope/internal/pane"
)

// A Bookmark is all that commands can change in a session, as it was at one moment.
type Bookmark struct{ state state }

// Bookmark marks where the session is.
func (s *Session) Bookmark() Bookmark { return Bookmark{s.state} }

// Return takes back every command since one of the session's own bookmarks.
func (s *Session) Return(ctx context.Context, to Bookmark) { s.rollBack(ctx, to.state) }

// RunScripted is [Session.Run] as a script has it, even in an interactive
// session: it waits for long work, and show leaves the view uncovered.
func (s *Session) RunScripted(ctx context.Context, line string) (pane.Output, error) {
	setInteractive := func(on bool) { s.config.Interactive, s.background.interactive = on, on }
	defer setInteractive(s.config.Interactive)
	setInteractive(false)
	return s.Run(ctx, line)
}

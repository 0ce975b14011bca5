package sessions

import "github.com/beamscope/beamscope/sessions/internal/saved"

// settle sets aside what Recover needs. A copy of the debugger will do, since no part writes to what it points to.
func (s *Session) settle() {
	if s.now.files.Unsaved {
		s.unsaved.Store(new(*s.now))
	} else {
		s.unsaved.Store(nil)
	}
}

// Recover writes the session to a new file if it has notes or gold trees that are not
// saved, and returns the file's path, or else "". It writes the session as the last whole
// command left it. So it may be called from any goroutine, even while a command runs.
func (s *Session) Recover() (path string, err error) {
	if last := s.unsaved.Load(); last != nil {
		return saved.Recover(last.snapshot())
	}
	return "", nil
}

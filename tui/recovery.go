package tui

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/beamscope/beamscope/sessions"
)

// A recovery writes a session's recovery file, at most once. It does not wait for the
// screen or for a job, since a terminal that is stalled or gone can hold up either for ever.
type recovery struct {
	session atomic.Pointer[sessions.Session]
	tell    func(path string) // nil if no file is wanted
	once    sync.Once
	err     error
}

// watch returns an Opener that also lets r know the session.
func (r *recovery) watch(open Opener) Opener {
	return func(ctx context.Context, redecode bool) (*sessions.Session, error) {
		session, err := open(ctx, redecode)
		if err == nil {
			r.session.Store(session)
		}
		return session, err
	}
}

func (r *recovery) write() {
	r.once.Do(func() {
		session := r.session.Load()
		if session == nil || r.tell == nil {
			return
		}
		if path, err := session.Recover(); err != nil {
			r.err = fmt.Errorf("your notes and gold trees could not be saved: %w", err)
		} else if path != "" {
			r.tell(path)
		}
	})
}

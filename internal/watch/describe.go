package watch

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/prose"
)

// Describe says in plain words what update n did, from 1. Of 0 it describes the start.
func (r *Run) Describe(n int) string {
	if n == 0 {
		return "Every weight is 0, so all actions tie. The perceptron will parse each sentence in turn, and change its weights only when it goes wrong."
	}
	u := r.Updates[n-1]
	return r.mistake(u) + " " + remedy(u)
}

func (r *Run) mistake(u Update) string {
	switch {
	case r.MaxViolation && u.Left == 0:
		return fmt.Sprintf("Gold stayed in the beam and lost. It was furthest behind at step %d.", u.Step())
	case r.MaxViolation:
		return fmt.Sprintf("Gold left the beam at step %d, and was furthest behind at step %d.", u.Left, u.Step())
	case u.Left == 0:
		return "Gold stayed in the beam, but another parse finished first."
	}
	return fmt.Sprintf("Gold left the beam at step %d, so the search stopped there.", u.Left)
}

func remedy(u Update) string {
	if len(u.Changes) == 0 {
		return "The two have the same features, so no weight can move."
	}
	return fmt.Sprintf("From step %d on, gold's features gain 1, and the prediction's lose 1.", u.Shared+1)
}

// Outcome says how the run ended.
func (r *Run) Outcome() string {
	updates := prose.Count(len(r.Updates), "update")
	if r.Learnt() {
		return fmt.Sprintf("After %s it gets every sentence right, so no weight will move again.", updates)
	}
	return fmt.Sprintf("After %s it gets %d of %d right, and gives up: its few templates may not tell these trees apart.",
		updates, r.RightAfter(len(r.Updates)), len(r.Sentences))
}

package beam

import (
	"iter"

	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A candidate is an action from an item, and the score that it would reach.
type candidate struct {
	score  float64
	from   *Item
	action transition.Action
}

// A shortlist holds the best candidates so far, best first. On a tie the earlier one wins.
type shortlist struct {
	candidates []candidate
	width      int
}

func (l *shortlist) reset(width int) { l.candidates, l.width = l.candidates[:0], width }

func (l *shortlist) full() bool { return len(l.candidates) == l.width }

// insert adds a contender, and drops the last candidate if the list is full.
func (l *shortlist) insert(c candidate) {
	if !l.full() {
		l.candidates = append(l.candidates, c)
	}
	at := len(l.candidates) - 1
	for ; at > 0 && l.candidates[at-1].score < c.score; at-- {
		l.candidates[at] = l.candidates[at-1]
	}
	l.candidates[at] = c
}

// contenders yields each of an item's actions that scores enough to join the
// list as it then stands, with that score.
func (l *shortlist) contenders(item *Item, adds []float32) iter.Seq2[transition.Action, float64] {
	if item.Finished {
		adds = adds[:transition.Idle+1]
	}
	return func(yield func(transition.Action, float64) bool) {
		for action := l.nextContender(item, adds, 0); action < len(adds); action = l.nextContender(item, adds, action+1) {
			if !yield(transition.Action(action), item.Score+float64(adds[action])) {
				return
			}
		}
	}
}

// nextContender returns the first contender from an action on, or else len(adds).
func (l *shortlist) nextContender(item *Item, adds []float32, action int) int {
	if !l.full() {
		return action
	}
	worst := l.candidates[l.width-1].score
	// The quick test's bar is rounded, so it is set a little low.
	bar := float32(worst-item.Score) - 1.0/64
	for action = skipUnder(bar, adds, action); action < len(adds); action = skipUnder(bar, adds, action+1) {
		if item.Score+float64(adds[action]) > worst {
			break
		}
	}
	return action
}

// skipUnder returns the first action, from one on, that adds at least bar, or
// else len(adds). It is the search's innermost loop, and so tests eight at a time.
func skipUnder(bar float32, adds []float32, action int) int {
	for ; action+8 <= len(adds); action += 8 {
		a := (*[8]float32)(adds[action:])
		if !(a[0] < bar && a[1] < bar && a[2] < bar && a[3] < bar && a[4] < bar && a[5] < bar && a[6] < bar && a[7] < bar) {
			break
		}
	}
	for action < len(adds) && adds[action] < bar {
		action++
	}
	return action
}

package leftcorner

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
)

// constraints narrow a search to the derivations that a user asks about.
type constraints struct {
	*grammar
	words  int
	forced []decision
	banned [][]decision
	limits []contract.Limit
}

// allow reports whether a legal decision may be taken in s. The bounds of a
// finished state are exact, so nothing that breaks a limit finishes.
func (c *constraints) allow(s *state, d decision) bool {
	if s.step < len(c.forced) && d != c.forced[s.step] {
		return false
	}
	for _, banned := range c.banned {
		if len(banned) == s.step+1 && banned[s.step] == d && slices.Equal(banned[:s.step], s.history()) {
			return false
		}
	}
	if len(c.limits) == 0 {
		return true
	}
	next := s.after(d)
	for i, built := range c.copies(next) {
		limit := c.limits[i]
		if reach := c.reach(next, limit.Target, built, c.words); reach.Most < limit.AtLeast || reach.Least > limit.AtMost {
			return false
		}
	}
	return true
}

// copies returns the number of copies of each limit's target that s has built.
func (c *constraints) copies(s *state) []int {
	if s.copies == nil {
		s.copies = make([]int, len(c.limits))
		if s.previous != nil {
			for i, before := range c.copies(s.previous) {
				s.copies[i] = before + c.closed(s, c.limits[i].Target)
			}
		}
	}
	return s.copies
}

package leftcorner

import "github.com/beamscope/beamscope/neural/ssn"

// A workspace is the memory that searches reuse.
type workspace struct {
	evaluator *ssn.Evaluator
	spare     []*state

	// Of a round.
	agenda   agenda
	arrivals []candidate // its shifts or finishes, best first
	expanded []*state

	// Of a wave, the states that are expanded together.
	wave   []*state
	types  [][kinds]float32
	chosen []int
	steps  []*ssn.Step
	shifts []candidate
}

func (m *Model) borrow() *workspace {
	if work, ok := m.workspaces.Get().(*workspace); ok {
		return work
	}
	return &workspace{evaluator: m.network.NewEvaluator()}
}

func (m *Model) release(work *workspace) { m.workspaces.Put(work) }

// take builds a candidate's state, in a spare one if it can.
func (w *workspace) take(c candidate) *state {
	c.from.heirs++
	if len(w.spare) == 0 {
		return c.state()
	}
	s := w.spare[len(w.spare)-1]
	w.spare = w.spare[:len(w.spare)-1]
	s.configuration, s.adds, s.score = c.from.apply(c.decision), c.adds, c.score
	return s
}

// recycle takes back the states that no longer lead to any in the beam. A
// state links only to its ancestors, so nothing can read them again.
func (w *workspace) recycle() {
	for _, s := range w.expanded { // parents first
		for s.heirs == 0 {
			parent := s.previous
			s.configuration, s.copies = configuration{}, nil
			s.network.Reset()
			w.spare = append(w.spare, s)
			s = parent
			s.heirs--
		}
	}
}

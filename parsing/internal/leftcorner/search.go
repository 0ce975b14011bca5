package leftcorner

import (
	"context"
	"math"

	"github.com/beamscope/beamscope/neural/ssn"
	"github.com/beamscope/beamscope/parsing/contract"
)

const (
	branching = 10 // the most projections tried in a state
	// A round expands at most budgetBase states, and budgetFactor more for each
	// place in the beam. Even the narrowest beam must close many phrases at once.
	budgetBase, budgetFactor = 200, 2
	// States leave the agenda a wave at a time, to share matrix products: at
	// least leastWave, and as many as fill the beam in wavesPerBeam.
	leastWave, wavesPerBeam = 6, 8
)

// A choice is one way to shift a word.
type choice struct {
	pair
	share float32 // the log-probability of the word among those that the pair stands for
}

// A search decodes one sentence. It goes in rounds, one for each word and one
// to finish. Derivations compare only when they have predicted the same words,
// so a round extends the beam best-first up to the next shift, and cuts there.
type search struct {
	*Model
	sentence    [][]choice   // for each word
	width       int          // of the beam
	constraints *constraints // may be nil
	// observe, if not nil, sees the end of each round. Both lists are best first.
	observe func(kept []*state, cut []candidate)

	*workspace
	bestWord float64 // the highest log-probability given to this round's word so far
}

// run returns the finished derivations, best first. Its last round has room for nbest.
func (s *search) run(ctx context.Context, nbest int) (beam []*state, err error) {
	s.workspace = s.borrow()
	defer s.release(s.workspace)
	beam = []*state{startState()}
	for range s.sentence {
		if beam, err = s.round(ctx, beam); err != nil {
			return nil, err
		}
	}
	s.width = max(s.width, nbest)
	return s.round(ctx, beam)
}

// round takes the beam past the next word, or to the end after the last.
func (s *search) round(ctx context.Context, beam []*state) ([]*state, error) {
	s.agenda, s.arrivals, s.bestWord = s.agenda[:0], s.arrivals[:0], math.Inf(-1)
	if beam[0].next == len(s.sentence) {
		s.bestWord = 0
	}
	s.wave = append(s.wave[:0], beam...)
	for s.expanded = s.expanded[:0]; len(s.wave) > 0; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.expand()
		s.expanded, s.wave = append(s.expanded, s.wave...), s.wave[:0]
		switch {
		case (len(s.expanded)-budgetBase)/budgetFactor < s.width:
			for len(s.wave) < max(leastWave, s.width/wavesPerBeam) && len(s.agenda) > 0 && s.agenda[0].score > s.floor() {
				s.wave = append(s.wave, s.take(s.agenda.pop()))
			}
		case len(s.arrivals) == 0 && len(s.agenda) > 0:
			// Out of budget with nothing to show: complete the best greedily.
			s.wave, s.agenda = append(s.wave, s.take(s.agenda.pop())), s.agenda[:0]
		}
	}
	if len(s.arrivals) == 0 {
		return nil, contract.ErrNoDerivation
	}

	kept := make([]*state, min(s.width, len(s.arrivals)))
	for i := range kept {
		kept[i] = s.take(s.arrivals[i])
	}
	if s.observe != nil {
		s.observe(kept, s.arrivals[len(kept):])
	}
	s.recycle()
	return kept, nil
}

// floor is the score that a derivation needs before the word to be worth
// extending. Scores only fall, and it is taken that no state will find the word
// likelier than the best has so far.
func (s *search) floor() float64 {
	if len(s.arrivals) < s.width {
		return math.Inf(-1)
	}
	return s.arrivals[s.width-1].score - s.bestWord
}

func (s *search) allows(from *state, d decision) bool {
	return s.queueRule(from, d, len(s.sentence)) == "" && (s.constraints == nil || s.constraints.allow(from, d))
}

// expand runs the network on the wave, and offers the decisions of its states.
func (s *search) expand() {
	s.steps, s.types = s.steps[:0], s.types[:0]
	for _, from := range s.wave {
		s.setInput(from)
		s.steps = append(s.steps, &from.network)
	}
	s.evaluator.Activate(s.steps)
	for _, row := range s.evaluator.Types(s.steps) {
		s.types = append(s.types, [kinds]float32(row))
	}
	if s.wave[0].next < len(s.sentence) {
		s.offerShifts()
	}
	s.offerOthers()
}

// choose sets chosen and steps to the states of the wave in which a kind of
// decision stays above the floor. The others are spared its softmaxes.
func (s *search) choose(k kind) {
	s.chosen, s.steps = s.chosen[:0], s.steps[:0]
	floor := s.floor()
	for i, from := range s.wave {
		if from.score+float64(s.types[i][k]) > floor && (k != shift || s.allows(from, decision{kind: shift})) {
			s.chosen, s.steps = append(s.chosen, i), append(s.steps, &from.network)
		}
	}
}

func (s *search) offerShifts() {
	s.choose(shift)
	choices := s.sentence[s.wave[0].next]
	s.shifts = s.shifts[:0]
	for i, row := range s.evaluator.Tags(s.steps) {
		from := s.chosen[i]
		for _, word := range choices {
			c := newCandidate(s.wave[from], decision{kind: shift}, parts{typePart: s.types[from][shift], tagPart: row[word.tag]})
			c.word = word.pair
			s.shifts = append(s.shifts, c)
		}
	}
	for _, word := range choices {
		s.offerWord(word)
	}
}

// offerWord completes the shifts that have predicted a word's tag, and are still above the floor.
func (s *search) offerWord(word choice) {
	s.chosen, s.steps = s.chosen[:0], s.steps[:0]
	for i, c := range s.shifts {
		if c.word == word.pair && c.score > s.floor() {
			s.chosen, s.steps = append(s.chosen, i), append(s.steps, &c.from.network)
		}
	}
	for i, row := range s.evaluator.Words(s.steps, int(word.tag)) {
		c := s.shifts[s.chosen[i]]
		c.adds[wordPart] = row[word.word-s.vocabulary.first[word.tag]] + word.share
		c.score = c.from.score + c.adds.sum()
		s.bestWord = max(s.bestWord, float64(c.adds[wordPart]))
		s.arrivals = insertRanked(s.arrivals, c)
	}
}

// offerOthers puts each state's attach, modify and likeliest projections on the
// agenda. An attach that finishes has arrived.
func (s *search) offerOthers() {
	s.choose(project)
	for i, row := range s.evaluator.Labels(s.steps) {
		from, projecting := s.wave[s.chosen[i]], s.types[s.chosen[i]][project]
		var memory [branching + 1]label
		least := float32(s.floor()-from.score) - projecting
		for _, l := range s.likeliest(memory[:0], from, row, least) {
			s.agenda.push(newCandidate(from, decision{project, l}, parts{typePart: projecting, labelPart: row[l]}))
		}
	}

	for i, from := range s.wave {
		for _, k := range []kind{attach, modify} {
			c := newCandidate(from, decision{kind: k}, parts{typePart: s.types[i][k]})
			switch {
			case c.score <= s.floor() || !s.allows(from, c.decision):
			case from.beneath.label == rootLabel:
				s.arrivals = insertRanked(s.arrivals, c)
			default:
				s.agenda.push(c)
			}
		}
	}
}

// likeliest fills best with the likeliest labels that may be projected, and
// whose log-probabilities are above least.
func (s *search) likeliest(best []label, from *state, logProbs []float32, least float32) []label {
	for l := unknownLabel + 1; int(l) < len(logProbs); l++ {
		if logProbs[l] <= least || !s.allows(from, decision{project, l}) {
			continue
		}
		best = append(best, l)
		for i := len(best) - 1; i > 0 && logProbs[best[i-1]] < logProbs[l]; i-- {
			best[i-1], best[i] = l, best[i-1]
		}
		if len(best) >= branching {
			best, least = best[:branching], logProbs[best[branching-1]]
		}
	}
	return best
}

// A candidate is a scored decision whose state is not yet built. Most never are.
type candidate struct {
	from *state
	decision
	word  pair // of a shift
	adds  parts
	score float64
}

func newCandidate(from *state, d decision, adds parts) candidate {
	return candidate{from: from, decision: d, adds: adds, score: from.score + adds.sum()}
}

func (c candidate) state() *state {
	s := c.from.after(c.decision)
	s.adds, s.score = c.adds, c.score
	s.read(c.word)
	return s
}

// insertRanked adds c to a list that is best first, after any that it ties with.
func insertRanked(list []candidate, c candidate) []candidate {
	list = append(list, c)
	i := len(list) - 1
	for ; i > 0 && list[i-1].score < c.score; i-- {
		list[i] = list[i-1]
	}
	list[i] = c
	return list
}

// An agenda is a heap of candidates with the best at the front. Package
// container/heap would allocate for each one pushed.
type agenda []candidate

func (a *agenda) push(c candidate) {
	heap := append(*a, c)
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2].score < c.score; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = c
	*a = heap
}

func (a *agenda) pop() candidate {
	heap := *a
	best, last := heap[0], heap[len(heap)-1]
	i := 0
	for child := 1; child < len(heap)-1; child = 2*i + 1 {
		if child+1 < len(heap)-1 && heap[child+1].score > heap[child].score {
			child++
		}
		if heap[child].score <= last.score {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i] = last
	*a = heap[:len(heap)-1]
	return best
}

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
	s.read(c.word)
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

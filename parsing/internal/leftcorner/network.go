package leftcorner

import (
	"github.com/beamscope/beamscope/neural/ssn"
	"github.com/beamscope/beamscope/trees"
)

// A link is an earlier step whose hidden vector the network reads.
type link struct {
	name string
	find func(s *state) *state // nil where there is no such node
}

// structuralLinks are the nodes whose latest hidden vectors feed a step. One of
// them is always the step before, so nothing in the history is out of reach.
var structuralLinks = []link{
	{"top node", func(s *state) *state { return s.earlier }},
	{"node beneath", func(s *state) *state { return s.beneath }},
	{"first child", func(s *state) *state { return s.leftmost }},
	{"latest child", func(s *state) *state { return s.recent }},
}

// sequentialLinks make the network a simple recurrent one.
var sequentialLinks = []link{{"previous step", func(s *state) *state { return s.previous }}}

// wordInputs are the words that feed a step, each as a pair and as a tag.
var wordInputs = [ssn.MaxWords]struct {
	name     string
	position func(s *state) int
}{
	{"latest", func(s *state) int { return s.next - 1 }},
	{"first", func(s *state) int { return s.start }},
}

// The places in ssn.Input.Symbols.
const (
	decisionSlot = iota
	labelSlot    // or the tag, if the top is a word
	firstTagSlot // and one more for each of wordInputs after the first
)

// An encoding turns states and decisions into the network's ids.
type encoding struct {
	*grammar
	vocabulary *vocabulary
	links      []link
}

// slotSize is the number of symbols set aside for each slot: enough for every
// tag, label and kind of decision, and for ROOT.
func (e *encoding) slotSize() int { return len(e.vocabulary.Tags) + len(e.chains) + int(kinds) + 1 }

// config returns the sizes of the network that depend on the encoding.
func (e *encoding) config() ssn.Config {
	return ssn.Config{
		Links: len(e.links), Symbols: ssn.MaxSymbols * e.slotSize(),
		Types: int(kinds), Labels: len(e.chains), TagWords: e.vocabulary.sizes(),
	}
}

// read gives s its words, once its ancestors have theirs. Only a shift reads a new one.
func (s *state) read(word pair) {
	switch s.last.kind {
	case shift:
		s.latest, s.first = word, word
	case project:
		s.latest, s.first = s.previous.latest, s.previous.first
	default:
		s.latest, s.first = s.previous.latest, s.earlier.first
	}
}

// encode fills in the network's input at each state of a path in turn. It reads no word that is still in the queue.
func (e *encoding) encode(s *state, sentence []pair) {
	if s.previous != nil {
		s.read(sentence[s.next-1])
	}
	e.setInput(s)
}

// setInput fills in the network's input at a state that has its words.
func (e *encoding) setInput(s *state) {
	in := &s.network.Input
	for i, l := range e.links {
		if from := l.find(s); from != nil {
			in.Links[i] = &from.network
		}
	}

	for slot := range in.Symbols {
		in.Symbols[slot] = ssn.None
	}
	size := e.slotSize()
	firstLabel := int32(len(e.vocabulary.Tags))
	firstKind := firstLabel + int32(len(e.chains))
	set := func(slot int, symbol int32) { in.Symbols[slot] = int32(slot*size) + symbol }
	switch s.label {
	case rootLabel:
		set(labelSlot, firstKind+int32(kinds))
	case wordLabel:
		set(labelSlot, s.first.tag)
	default:
		set(labelSlot, firstLabel+int32(s.label))
	}
	in.Words = [ssn.MaxWords]int32{ssn.None, ssn.None}
	if s.previous != nil {
		set(decisionSlot, firstKind+int32(s.last.kind))
		if s.last.kind == project {
			set(decisionSlot, firstLabel+int32(s.last.label))
		}
		for i, p := range [len(wordInputs)]pair{s.latest, s.first} {
			in.Words[i] = p.word
			set(firstTagSlot+i, p.tag)
		}
	}

	for k := range kinds {
		if e.stackRule(s, k) != "" {
			in.BarredTypes |= 1 << k
		}
	}
	in.BarredLabels = int32(len(e.chains) - e.labelsAllowed(s))
}

// encodeFor encodes s as the state in which d is taken. A
// tree from elsewhere may have a longer run of projections than any in
// training, so the limit gives way.
func (e *encoding) encodeFor(s *state, d decision, sentence []pair) {
	e.encode(s, sentence)
	s.network.BarredTypes &^= 1 << d.kind
}

// example lays out a derivation for training. The network predicts sentence,
// and reads seen, which may hide some of its words.
func (e *encoding) example(decisions []decision, sentence, seen []pair) ssn.Example {
	example := ssn.Example{Steps: make([]*ssn.Step, len(decisions)), Decisions: make([]ssn.Decision, len(decisions))}
	s := startState()
	for i, d := range decisions {
		target := ssn.Decision{Type: int32(d.kind), Label: ssn.None, Tag: ssn.None, Word: ssn.None}
		switch d.kind {
		case project:
			target.Label = int32(d.label)
		case shift:
			target.Tag, target.Word = sentence[s.next].tag, sentence[s.next].word
		}
		example.Steps[i], example.Decisions[i] = &s.network, target
		e.encodeFor(s, d, seen)
		s = s.after(d)
	}
	return example
}

// parts are the log-probabilities that make up one decision's.
type parts [4]float32

const (
	typePart  = iota
	labelPart // given project
	tagPart   // given shift
	wordPart  // given the tag
)

var partNames = []string{"type", "label", "tag", "word"}

func (p parts) sum() float64 {
	return float64(p[typePart]) + float64(p[labelPart]) + float64(p[tagPart]) + float64(p[wordPart])
}

// scored is what the model adds to a state.
type scored struct {
	score         float64 // the log-probability of the derivation so far
	adds          parts   // of the last decision
	latest, first pair    // the word last shifted, and the first of the top node
	network       ssn.Step
	copies        []int // built so far, of each limit's target
	heirs         int   // the states of a search that follow it directly
}

// totals returns the parts of s's score.
func (s *state) totals() []float64 {
	totals := make([]float64, len(partNames))
	for ; s != nil; s = s.previous {
		for i, part := range s.adds {
			totals[i] += float64(part)
		}
	}
	return totals
}

// weigh returns the parts of a decision at an active step, with next words shifted.
func (m *Model) weigh(e *ssn.Evaluator, step *ssn.Step, d decision, sentence []pair, next int) parts {
	steps := []*ssn.Step{step}
	p := parts{typePart: e.Types(steps)[0][d.kind]}
	switch d.kind {
	case project:
		p[labelPart] = e.Labels(steps)[0][d.label]
	case shift:
		word := sentence[next]
		p[tagPart] = e.Tags(steps)[0][word.tag]
		p[wordPart] = e.Words(steps, int(word.tag))[0][word.word-m.vocabulary.first[word.tag]]
	}
	return p
}

// score runs the network along a path of states from the start. It leaves all active, unless finished.
func (m *Model) score(path []*state, sentence []pair) {
	work := m.borrow()
	defer m.release(work)
	for step, next := range path[1:] {
		s := path[step]
		m.encodeFor(s, next.last, sentence)
		work.evaluator.Activate([]*ssn.Step{&s.network})
		next.adds = m.weigh(work.evaluator, &s.network, next.last, sentence, s.next)
		next.score = s.score + next.adds.sum()
	}
	if end := path[len(path)-1]; !end.finished() {
		m.encode(end, sentence)
		work.evaluator.Activate([]*ssn.Step{&end.network})
	}
}

// run returns the scored states of a derivation, the start included.
func (m *Model) run(decisions []decision, sentence []pair) []*state {
	path := []*state{startState()}
	for step, d := range decisions {
		path = append(path, path[step].after(d))
	}
	m.score(path, sentence)
	return path
}

// Score returns the log-probability of a tree together with its words and
// tags. A label that training never saw is improbable, but not impossible.
func (m *Model) Score(tree *trees.Tree) (float64, error) {
	if err := checkTree(tree); err != nil {
		return 0, err
	}
	states := m.run(m.derive(tree), m.vocabulary.pairs(tree.Tokens()))
	return states[len(states)-1].score, nil
}

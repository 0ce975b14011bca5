package leftcorner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// rivalBeam is the width of the search among whose trees a rival is sought.
const rivalBeam = 100

// A decoder is the debugger's view of the parser at work on one sentence.
type decoder struct {
	*Model
	tokens      []trees.Token
	sentence    []pair
	beam        int
	constraints *constraints

	// Searches that were not cancelled leave their results here.
	surprisal atomic.Pointer[[]float64]
	rivals    atomic.Pointer[[][]decision]
}

var _ interface {
	contract.Scorer
	contract.Constrainer
	contract.Stepper
} = (*decoder)(nil)

// Decoder returns the parser's view of a tagged sentence, for the debugger.
func (m *Model) Decoder(tokens []trees.Token, settings contract.Settings) (contract.Decoder, error) {
	if err := checkSentence(tokens, settings.Beam); err != nil {
		return nil, err
	}
	if len(settings.Lambdas) > 0 {
		return nil, errors.New("the left-corner parser has one network and no λs: those belong to the shift-reduce parser")
	}
	if len(settings.Muted) > 0 {
		return nil, errors.New("the left-corner parser has no feature templates to mute: those belong to the shift-reduce parser")
	}
	d := &decoder{Model: m, tokens: slices.Clone(tokens), sentence: m.vocabulary.pairs(tokens), beam: settings.Beam}
	c := &constraints{grammar: m.grammar, words: len(tokens), limits: slices.Clone(settings.Limits)}
	var err error
	if c.forced, err = d.legalDecisions(settings.Forced); err != nil {
		return nil, err
	}
	for _, actions := range settings.Banned {
		if len(actions) == 0 {
			return nil, errors.New("a ban needs at least one action")
		}
		banned := make([]decision, len(actions))
		for i, action := range actions {
			if banned[i], err = m.decision(action); err != nil {
				return nil, err
			}
		}
		c.banned = append(c.banned, banned)
	}
	if len(c.forced)+len(c.banned)+len(c.limits) > 0 {
		d.constraints = c
	}
	return d, nil
}

// legalDecisions reads the start of a derivation of this sentence.
func (d *decoder) legalDecisions(actions []string) ([]decision, error) {
	s := startState()
	for step, action := range actions {
		next, err := d.decision(action)
		if err != nil {
			return nil, err
		}
		if r := d.barred(s, next, len(d.sentence)); r != "" {
			return nil, fmt.Errorf("%s is not legal at step %d: %s", action, step, r)
		}
		s = s.after(next)
	}
	return s.history(), nil
}

func (d *decoder) Profile() contract.Profile {
	return contract.Profile{
		Parts:    slices.Clone(partNames),
		Round:    "word",
		Features: "Inputs",
		Readings: "Decisions",
		Legend:   "S+VP one label for S over VP",
		Actions:  d.actions(d.decisions()),

		Unit:       1,
		Generative: true,
	}
}

func (d *decoder) search(beam int) *search {
	return &search{Model: d.Model, sentence: d.sentence, beam: beam, constraints: d.constraints}
}

func (d *decoder) Parses(ctx context.Context, n int) ([]contract.Parse, error) {
	s := d.search(d.beam)
	s.nbest = max(n, 1)
	finished, surprisal, err := s.run(ctx)
	var parses []contract.Parse
	for _, end := range finished[:min(s.nbest, len(finished))] {
		decisions := end.history()
		parses = append(parses, contract.Parse{Tree: d.build(decisions, d.tokens), Actions: d.actions(decisions), Score: end.score, Parts: end.totals(), Surprisal: surprisal})
	}
	return parses, err
}

func (d *decoder) Search(ctx context.Context) (*contract.Search, error) {
	s, r := d.search(d.beam), newRecorder(d.grammar)
	s.observe = r.endRound
	_, surprisal, err := s.run(ctx)
	if err != nil {
		return nil, err
	}
	d.surprisal.Store(&surprisal)
	return &contract.Search{Rounds: r.rounds, Winner: r.rounds[len(r.rounds)-1].Kept[0]}, nil
}

// surprisals returns the search's figure for each word, or none if the
// constraints leave no derivation.
func (d *decoder) surprisals() []float64 {
	if d.surprisal.Load() == nil {
		_, surprisal, _ := d.search(d.beam).run(context.Background())
		d.surprisal.Store(&surprisal)
	}
	return *d.surprisal.Load()
}

func (d *decoder) Rivals(ctx context.Context, limits []contract.Limit) ([]contract.Rival, error) {
	if d.rivals.Load() == nil {
		finished, _, err := d.search(rivalBeam).run(ctx)
		if err != nil {
			return nil, err
		}
		var rivals [][]decision
		for _, end := range finished {
			rivals = append(rivals, end.history())
		}
		d.rivals.Store(&rivals)
	}
	finished, rivals := *d.rivals.Load(), make([]contract.Rival, len(limits))
	for i, limit := range limits {
		at := slices.IndexFunc(finished, func(r []decision) bool { return limit.MetBy(d.build(r, d.tokens)) })
		if at >= 0 {
			rivals[i].Actions = d.actions(finished[at])
		} else {
			rivals[i].Err = fmt.Errorf("%w among the %d finished at beam %d", contract.ErrNoDerivation, len(finished), rivalBeam)
		}
	}
	return rivals, nil
}

func (d *decoder) Oracle(tree *trees.Tree) ([]string, error) {
	if err := checkTree(tree); err != nil {
		return nil, err
	}
	if words := len(tree.Tokens()); words != len(d.tokens) {
		return nil, fmt.Errorf("the tree has %d words, and the sentence %d", words, len(d.tokens))
	}
	var err error
	tree.Walk(func(node *trees.Tree) {
		if node != tree && !node.IsLeaf() && d.plain(node.Label) == unknownLabel {
			err = fmt.Errorf("the model has no label %s", node.Label)
		}
	})
	if err != nil {
		return nil, err
	}
	actions := d.actions(d.derive(tree))
	if _, err := d.legalDecisions(actions); err != nil {
		return nil, err
	}
	return actions, nil
}

func (d *decoder) Replay(_ context.Context, actions []string) (contract.Derivation, error) {
	decisions, err := d.legalDecisions(actions)
	if err != nil {
		return nil, err
	}
	return &derivation{decoder: d, states: d.run(decisions, d.sentence)}, nil
}

func (d *decoder) ReplayAll(ctx context.Context, derivations [][]string) (_ []contract.Derivation, err error) {
	all := make([]contract.Derivation, len(derivations))
	for i, actions := range derivations {
		if all[i], err = d.Replay(ctx, actions); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (d *decoder) Totals(ctx context.Context, derivations [][]string) ([]float64, error) {
	all, err := d.ReplayAll(ctx, derivations)
	totals := make([]float64, len(all))
	for i, derivation := range all {
		for _, move := range derivation.Moves() {
			totals[i] += move.Adds
		}
	}
	return totals, err
}

func (d *decoder) Scores(ctx context.Context, parses ...contract.Parse) ([]float64, error) {
	return contract.ScoresByDerivation(ctx, d, parses)
}

// Pad adds nothing, since all finished derivations have predicted the same words.
func (d *decoder) Pad(actions []string, _ int) []string { return actions }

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

// A recorder watches a search, and keeps its rounds without the network's vectors.
type recorder struct {
	*grammar
	rounds []contract.Round
	// seen has the states of the last round, and those met since.
	seen map[*state]*contract.Hypothesis
}

func newRecorder(g *grammar) *recorder {
	start := &contract.Hypothesis{Parts: make([]float64, len(partNames)), Rank: 1}
	return &recorder{grammar: g, rounds: []contract.Round{{Kept: []*contract.Hypothesis{start}}}}
}

// hypothesis records s and its ancestors, as states between rounds.
func (r *recorder) hypothesis(s *state) *contract.Hypothesis {
	if s.previous == nil {
		return r.rounds[0].Kept[0]
	}
	if h, ok := r.seen[s]; ok {
		return h
	}
	parent := r.hypothesis(s.previous)
	h := &contract.Hypothesis{
		Parent: parent, Action: r.name(s.last), Step: s.step, Score: s.score,
		Parts: slices.Clone(parent.Parts), Round: parent.Round, Finished: s.finished(),
	}
	for i, part := range s.adds {
		h.Parts[i] += float64(part)
	}
	if r.seen == nil {
		r.seen = map[*state]*contract.Hypothesis{}
	}
	r.seen[s] = h
	return h
}

func (r *recorder) endRound(kept []*state, cut []candidate) {
	var round contract.Round
	rank := 0
	ranked := func(s *state) *contract.Hypothesis {
		rank++
		h := r.hypothesis(s)
		h.Round, h.Rank = len(r.rounds), rank
		return h
	}
	survivors := map[*state]*contract.Hypothesis{}
	for _, s := range kept {
		survivors[s] = ranked(s)
		round.Kept = append(round.Kept, survivors[s])
	}
	for i, c := range cut {
		if i < contract.PrunedShown {
			round.Pruned = append(round.Pruned, ranked(c.state()))
		}
		round.PrunedScores = append(round.PrunedScores, float32(c.score))
	}
	r.rounds, r.seen = append(r.rounds, round), survivors
}

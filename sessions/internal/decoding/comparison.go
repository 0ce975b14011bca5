package decoding

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
)

// A comparison sets derivations against the winner. Many brackets have the
// same rival, so it scores and compares each distinct derivation once.
type comparison struct {
	*Decoding
	matches        []*match
	byActions      map[string]*match
	winnerFeatures map[int][]contract.Feature // by step
	winnerLogProb  *float64                   // under the model's SSN, if it has one
}

// A match is the winner and another derivation, padded so that their scores compare.
type match struct {
	actions       []string
	winner, rival *Path // nil until scored, and if the parser bars an action
	tree          *trees.Tree
	fronts        [2][]int // of the queue at each step, in the winner and in the rival
	split         *pane.Split
	contest       *pane.Contest // but for what depends on the bracket
}

func (m *match) scored() bool { return m != nil && m.rival != nil }

func (m *match) margin() float64 { return m.winner.Score() - m.rival.Score() }

func newComparison(d *Decoding) *comparison {
	c := &comparison{Decoding: d, byActions: map[string]*match{}, winnerFeatures: map[int][]contract.Feature{}}
	if d.Profile.Generative { // the SSN is the parser in question, and so no second opinion
		return c
	}
	if logProb, err := d.Model.LogProb(d.Scored.Tree); err == nil {
		c.winnerLogProb = &logProb
	}
	return c
}

// Padded pads the winner and another derivation to the longer, or to the step at which the search stopped.
func Padded(d *Decoding, winner, other []string) (_, _ []string) {
	length := max(d.Winner.Len(), len(d.Stepper.Pad(winner, 0)), len(d.Stepper.Pad(other, 0)))
	return d.Stepper.Pad(winner, length), d.Stepper.Pad(other, length)
}

func (c *comparison) enter(actions []string) *match {
	_, actions = Padded(c.Decoding, c.Winner.Actions, actions)
	key := strings.Join(actions, " ")
	if c.byActions[key] == nil {
		c.byActions[key] = &match{actions: actions}
		c.matches = append(c.matches, c.byActions[key])
	}
	return c.byActions[key]
}

// score replays all that has been entered.
func (c *comparison) score(ctx context.Context) error {
	err := c.scoreTogether(ctx, c.matches)
	if !errors.Is(err, contract.ErrNoDerivation) {
		return err
	}
	// An outside scorer has barred an action of one of them, which is then left without a score.
	for _, m := range c.matches {
		if err := c.scoreTogether(ctx, []*match{m}); err != nil && !errors.Is(err, contract.ErrNoDerivation) {
			return err
		}
	}
	return nil
}

func (c *comparison) scoreTogether(ctx context.Context, matches []*match) error {
	var derivations [][]string
	for _, m := range matches {
		derivations = append(derivations, m.actions)
	}
	winnerAt := map[int]int{} // the index in derivations of the winner padded to a length
	for _, m := range matches {
		if padded, _ := Padded(c.Decoding, c.Winner.Actions, m.actions); len(padded) > c.Winner.Len() && winnerAt[len(padded)] == 0 {
			winnerAt[len(padded)], derivations = len(derivations), append(derivations, padded)
		}
	}
	paths, err := c.traceAll(ctx, derivations)
	if err != nil {
		return err
	}
	for i, m := range matches {
		m.winner, m.rival, m.tree = c.Winner, paths[i], paths[i].Tree()
		if at := winnerAt[len(m.actions)]; at > 0 {
			m.winner = paths[at]
		}
	}
	return nil
}

// fronts returns the front of the queue at each step of a path, from one on.
func fronts(path *Path, from int) []int {
	all := make([]int, path.Len())
	for step := from; step < path.Len(); step++ {
		all[step] = path.State(step).Next
	}
	return all
}

// split divides a match's margin in each way. Its deciding step is the first at which the two differ.
func (c *comparison) split(m *match) *pane.Split {
	if m.split != nil {
		return m.split
	}
	shared := sharedSteps(m.winner.Actions, m.rival.Actions)
	m.fronts = [2][]int{fronts(m.winner, shared), fronts(m.rival, shared)}
	m.split = &pane.Split{
		Scorers: map[string]float64{}, Steps: stepShares(m, shared),
		Features: c.featureShares(m, shared), Tokens: c.tokenShares(m, shared),
		WinnerActions: m.winner.Actions, RepairActions: m.rival.Actions,
	}
	for _, share := range m.split.Steps {
		for i, name := range c.Profile.Parts {
			m.split.Scorers[name] += share.Parts[i]
		}
	}
	m.split.Deciding = m.split.Steps[0]
	return m.split
}

func sharedSteps(a, b []string) (shared int) {
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared
}

// contest compares the winner with a rival that is within a limit.
func (c *comparison) contest(m *match, limit contract.Limit) (_ *pane.Contest, err error) {
	if m.contest == nil {
		if m.contest, err = c.newContest(m); err != nil {
			return nil, err
		}
	}
	contest := *m.contest
	if !c.Profile.Constrained {
		return &contest, nil
	}
	for _, share := range contest.Steps {
		if reach := m.winner.Reach(share.Step, limit.Target); reach.Most < limit.AtLeast || reach.Least > limit.AtMost {
			contest.Step, contest.Decisive = share.Step, share
			break
		}
	}
	return &contest, nil
}

func (c *comparison) newContest(m *match) (*pane.Contest, error) {
	split := c.split(m)
	contest := &pane.Contest{
		Margin: m.margin(), Winner: c.Scored.Tree.String(), Rival: m.tree.String(), RivalTree: m.tree,
		RivalActions: m.actions, RivalIsGold: c.GoldPath != nil && slices.Equal(m.actions, c.GoldPath.Actions),
		Step: split.Deciding.Step, Parting: split.Deciding, Decisive: split.Deciding,
		Parts: c.Profile.Parts, Scorers: split.Scorers, Steps: split.Steps, Features: split.Features, Tokens: split.Tokens,
		Mends: []pane.Error{}, Breaks: []pane.Error{},
	}
	if c.winnerLogProb != nil {
		if logProb, err := c.Model.LogProb(m.tree); err == nil {
			contest.SecondOpinion = new(*c.winnerLogProb - logProb)
		}
	}
	if c.Gold == nil {
		return contest, nil
	}
	rival, err := scored.New(m.tree, c.Gold, c.Model.Params(), nil)
	if err != nil {
		return nil, err
	}
	for _, e := range c.Scored.Unshared(rival) {
		contest.Mends = append(contest.Mends, e.Error)
	}
	for _, e := range rival.Unshared(c.Scored) {
		contest.Breaks = append(contest.Breaks, e.Error)
	}
	return contest, nil
}

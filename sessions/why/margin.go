package why

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/readings"
)

// This file asks the parser what it makes of other trees. Every margin is the parse's score less the other's.

// A Search is how a parser that takes steps came to its parse.
type Search struct {
	Stepper     contract.Stepper
	Constrainer contract.Constrainer
	Settings    contract.Settings
	Winner      contract.Derivation
	Gold        []string // its derivation, or nil
	// Lost says how the beam lost a derivation.
	Lost func(contract.Derivation) Lost
	// LogProb asks the model's left-corner parser for a second opinion.
	LogProb func(*trees.Tree) (float64, error)
}

// A Verdict says whether the model or the search is to blame for a bracket.
type Verdict string

// The verdicts.
const (
	ModelError  Verdict = "model"       // it prefers the tree that it chose
	SearchError Verdict = "search"      // it prefers the rival, which the beam lost
	Unreachable Verdict = "unreachable" // no derivation does otherwise
	Unknown     Verdict = "unknown"     // a parser with no constrained search found no rival
)

// A Contest compares the parse with its rival: the best tree known to do otherwise with one bracket.
type Contest struct {
	Rival       string    `json:"rival"`
	Margin      float64   `json:"margin"`
	RivalIsGold bool      `json:"rival_is_gold"`
	Step        int       `json:"step"`     // at which the parse lost the bracket, or committed to it
	Decisive    StepShare `json:"decisive"` // Step's actions
	Parting     StepShare `json:"parting"`  // the first step at which the two differ
	Parts       []string  `json:"parts"`
	Mends       []Error   `json:"mends"`
	Breaks      []Error   `json:"breaks"`
	Lost        *Lost     `json:"lost,omitempty"`
	// SecondOpinion is the margin in log-probability under the model's left-corner parser.
	SecondOpinion *float64 `json:"ssn,omitempty"`

	RivalActions []string `json:"-"`
}

// Lost says how the beam lost a rival that the model prefers.
type Lost struct {
	Step    int  `json:"step"`
	Rank    int  `json:"rank"`
	Stopped bool `json:"stopped"` // the search ended with the rival still in the beam
	// Width is a narrow beam that mends the bracket, 0 if none does, or nil if none was tried.
	Width *int `json:"width,omitempty"`
}

func (s *Search) verdictWithoutRival() Verdict {
	return choose(s.Stepper.Profile().Constrained, Unreachable, Unknown)
}

// obstacle says why a search found no derivation.
func obstacle(err error) string {
	return strings.TrimPrefix(err.Error(), contract.ErrNoDerivation.Error()+": ")
}

func (s *Search) bestWithin(ctx context.Context, limit contract.Limit) (*trees.Tree, error) {
	rivals, err := s.Constrainer.Rivals(ctx, []contract.Limit{limit})
	if err != nil {
		return nil, err
	} else if rivals[0].Err != nil {
		return nil, rivals[0].Err
	}
	outline, err := s.Stepper.Outline(rivals[0].Actions)
	if err != nil {
		return nil, err
	}
	return outline.Tree(), nil
}

// allows reports whether a derivation keeps to the forced and banned actions, and to the limits, of a what-if.
func (s *Search) allows(m *match) bool {
	starts := func(prefix []string) bool {
		return len(prefix) <= len(m.actions) && slices.Equal(prefix, m.actions[:len(prefix)])
	}
	return starts(s.Settings.Forced) && !slices.ContainsFunc(s.Settings.Banned, starts) && contract.MeetsAll(m.tree, s.Settings.Limits)
}

// A match is the parse's derivation and another, padded so that their scores compare.
type match struct {
	winnerActions, actions []string
	winner, other          contract.Derivation // nil until scored, and if the parser bars an action
	tree                   *trees.Tree
	steps                  []StepShare // from the first at which the two differ
	margin                 float64
	contest                *Contest // but for what depends on the bracket
}

// matches has each distinct derivation once, since many brackets have the same rival.
type matches struct {
	*Search
	winner []string
	all    []*match
}

func (ms *matches) enter(actions []string) *match {
	s := ms.Stepper
	length := max(len(ms.winner), len(s.Pad(ms.winner, 0)), len(s.Pad(actions, 0)))
	actions = s.Pad(actions, length)
	if at := slices.IndexFunc(ms.all, func(m *match) bool { return slices.Equal(m.actions, actions) }); at >= 0 {
		return ms.all[at]
	}
	ms.all = append(ms.all, &match{winnerActions: s.Pad(ms.winner, length), actions: actions})
	return ms.all[len(ms.all)-1]
}

// score replays some matches side by side. One that an outside scorer bars is left without a score.
func (ms *matches) score(ctx context.Context, some []*match) error {
	var derivations [][]string
	for _, m := range some {
		derivations = append(derivations, m.actions)
	}
	winnerAt := map[int]int{} // the index of the winner, padded to a length
	for _, m := range some {
		if length := len(m.winnerActions); length > len(ms.winner) && winnerAt[length] == 0 {
			winnerAt[length], derivations = len(derivations), append(derivations, m.winnerActions)
		}
	}
	replayed, err := ms.Stepper.ReplayAll(ctx, derivations)
	if errors.Is(err, contract.ErrNoDerivation) {
		err = nil
		for i := 0; len(some) > 1 && i < len(some) && err == nil; i++ {
			err = ms.score(ctx, some[i:i+1])
		}
		return err
	} else if err != nil {
		return err
	}
	for i, m := range some {
		m.winner, m.other, m.tree = ms.Winner, replayed[i], replayed[i].Tree()
		if at := winnerAt[len(m.winnerActions)]; at > 0 {
			m.winner = replayed[at]
		}
		m.steps = stepShares(m)
		for _, share := range m.steps {
			m.margin += share.Delta
		}
	}
	return nil
}

// A weighing is the derivations that may do better than the parse over one mistake.
type weighing struct {
	*Search
	limits []contract.Limit // by bracket
	rivals []contract.Rival // by bracket
	repair *match           // nil if the parser cannot build it
	known  []*match
}

func (w *weighing) hasRepair() bool { return w != nil && w.repair != nil }

// weigh searches under each bracket's limit, scores each mistake's repair, and gives each bracket its verdict.
func (c *Case) weigh(ctx context.Context, inquiries []Inquiry) error {
	if c.Parser == nil || c.Parser.Search == nil || len(inquiries) == 0 {
		return nil
	}
	ms := matches{Search: c.Parser.Search}
	for _, move := range ms.Winner.Moves() {
		ms.winner = append(ms.winner, move.Action)
	}
	var limits []contract.Limit
	for _, in := range inquiries {
		for _, answer := range in.answers {
			limit, err := c.limit(answer.Error)
			if err != nil {
				return err
			}
			limits = append(limits, limit)
		}
	}
	rivals, err := ms.Constrainer.Rivals(ctx, limits)
	if err != nil {
		return err
	}
	for i := range inquiries {
		in, n := &inquiries[i], len(inquiries[i].answers)
		w := &weighing{Search: ms.Search, limits: limits[:n], rivals: rivals[:n]}
		for _, rival := range w.rivals {
			if rival.Err == nil {
				w.known = append(w.known, ms.enter(rival.Actions))
			}
		}
		// The constrained search is a beam search too, and so may well miss the repair, or gold.
		if actions, err := ms.Stepper.Oracle(in.account.RepairTree); err == nil {
			w.repair = ms.enter(actions)
			w.known = append(w.known, w.repair)
		}
		if ms.Gold != nil {
			w.known = append(w.known, ms.enter(ms.Gold))
		}
		in.weighing, limits, rivals = w, limits[n:], rivals[n:]
	}
	if err := ms.score(ctx, ms.all); err != nil {
		return err
	}
	for i := range inquiries {
		if err := inquiries[i].judge(); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// best returns the known derivation with the highest score among those whose tree is good, or nil.
func (w *weighing) best(good func(*trees.Tree) bool) (best *match) {
	for _, m := range w.known {
		if (best == nil || m.margin < best.margin) && good(m.tree) {
			best = m
		}
	}
	return best
}

func (in *Inquiry) judge() error {
	w := in.weighing
	w.known = slices.DeleteFunc(w.known, func(m *match) bool { return len(m.steps) == 0 || !w.allows(m) })
	if w.repair == nil || len(w.repair.steps) == 0 {
		w.repair = w.best(in.mistake.MendedIn)
	}
	if m := w.repair; m != nil {
		step, _ := decidingSteps(m, in.mistake.Start)
		in.account.RepairMargin, in.account.RepairStep = &m.margin, step
		in.account.Repair, in.account.RepairTree = m.tree.String(), m.tree
	}
	in.findLoss()
	told := false
	for i, limit := range w.limits {
		answer, rival := &in.answers[i], w.best(limit.MetBy)
		if rival == nil {
			if answer.Verdict = w.verdictWithoutRival(); answer.Verdict == Unreachable && w.rivals[i].Err != nil && !told {
				in.account.Statement += fmt.Sprintf(" The parser cannot build that: %s.", obstacle(w.rivals[i].Err))
				told = true
			}
			continue
		}
		if err := in.describe(rival); err != nil {
			return err
		}
		answer.Verdict, answer.Contest = choose(rival.margin < 0, SearchError, ModelError), new(*rival.contest)
		settled := func(share StepShare) bool {
			reach := rival.winner.Reach(share.Step, limit.Target)
			return reach.Most < limit.AtLeast || reach.Least > limit.AtMost
		}
		if w.Stepper.Profile().Constrained {
			answer.Decisive = rival.steps[max(0, slices.IndexFunc(rival.steps, settled))]
			answer.Step = answer.Decisive.Step
		}
	}
	return nil
}

// findLoss asks the dynamic oracle for the first step after which some arc of the other reading could no longer be made.
func (in *Inquiry) findLoss() {
	winner, a := in.weighing.Winner, &in.account
	for step, move := range winner.Moves() {
		for _, b := range in.mistake.Missing {
			target, err := in.Parser.Target(b)
			if _, isArc := b.Arc(); !isArc || err != nil {
				return
			}
			if after := winner.Reach(step+1, target); after.Most == 0 && winner.Reach(step, target).Most > 0 {
				a.LostStep = step + 1
				a.Statement += fmt.Sprintf(" The arc %s “%s” is lost at step %d, by %s.", b.Name(), b.Excerpt(in.Parser.Tokens, 0), a.LostStep, move.Action)
				return
			}
		}
	}
}

// describe works out, once, what a rival's contest says whichever bracket it is the rival for.
func (in *Inquiry) describe(m *match) error {
	if m.contest != nil {
		return nil
	}
	w, profile := in.weighing, in.weighing.Stepper.Profile()
	m.contest = &Contest{
		Rival: m.tree.String(), Margin: m.margin, RivalActions: m.actions, Parts: profile.Parts,
		RivalIsGold: w.Gold != nil && slices.Equal(w.Stepper.Pad(m.actions, 0), w.Stepper.Pad(w.Gold, 0)),
		Step:        m.steps[0].Step, Parting: m.steps[0], Decisive: m.steps[0], Mends: []Error{}, Breaks: []Error{},
	}
	if m.margin < 0 {
		m.contest.Lost = new(w.Lost(m.other))
	}
	if ours, err := w.LogProb(in.Parse); err == nil && !profile.Generative {
		if theirs, err := w.LogProb(m.tree); err == nil {
			m.contest.SecondOpinion = new(ours - theirs)
		}
	}
	if in.Gold == nil {
		return nil
	}
	parse, parseErr := in.compared, error(nil)
	if parse.Other != in.Gold {
		parse, parseErr = Compare(in.Parse, in.Gold, in.Style)
	}
	rival, err := Compare(m.tree, in.Gold, in.Style)
	m.contest.Mends = append(m.contest.Mends, parse.Unshared(rival, in.Style.Params)...)
	m.contest.Breaks = append(m.contest.Breaks, rival.Unshared(parse, in.Style.Params)...)
	return errors.Join(parseErr, err)
}

// lost says, after a space, how the beam lost a tree that mends a mistake and that the model prefers, if it did.
func (w *weighing) lost(mistake readings.Mistake) string {
	if w == nil {
		return ""
	}
	m := w.best(mistake.MendedIn)
	if m == nil || m.margin >= 0 {
		return ""
	}
	lost := w.Lost(m.other)
	fate := choose(lost.Stopped, "the search stopped at step %d, with it unfinished at rank %s", "the beam cut it at step %d, at rank %s")
	return fmt.Sprintf(" A tree with that reading scores %s higher, but "+fate+".", points(-m.margin), lost.Step, prose.Number(lost.Rank))
}

// dissent says, after a space, which scorers prefer the repair, if some do and are outvoted.
func (w *weighing) dissent(other string) string {
	if !w.hasRepair() || w.repair.margin <= 0 || !w.Stepper.Profile().Constrained {
		return ""
	}
	var outvoted, rest []string
	for i, margin := range w.repair.byPart() {
		if name := w.Stepper.Profile().Parts[i]; margin < 0 {
			outvoted = append(outvoted, strings.Replace(name, "perceptron", "the perceptron", 1))
		} else if margin > 0 {
			rest = append(rest, strings.Replace(name, "perceptron", "the perceptron", 1))
		}
	}
	if outvoted == nil {
		return ""
	}
	const text = " Here %s would take %s reading, against %s."
	return fmt.Sprintf(text, prose.List(outvoted), choose(other == Gold, "gold's", "your"), prose.List(rest))
}

func (m *match) byPart() []float64 {
	margins := make([]float64, len(m.steps[0].Parts))
	for _, share := range m.steps {
		for i, part := range share.Parts {
			margins[i] += part
		}
	}
	return margins
}

// points writes a difference of scores, with as many decimals as matter.
func points(value float64) string {
	return fmt.Sprintf("%.*f", choose(-1 < value && value < 1, 2, 1), value)
}

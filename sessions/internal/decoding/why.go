package decoding

import (
	"context"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/wording"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
)

// Why decodes again under the constraint that a question sets, and compares the winner with the best
// such derivation, the rival. If the bracket is wrong, it also compares it with its mistake's repair.
func (d *Decoding) Why(ctx context.Context, question pane.Error) (pane.Why, error) {
	answers, err := Answer(ctx, d, [][]pane.Error{MistakeOf(d, question)})
	if err != nil {
		return pane.Why{Error: question}, err
	}
	return answers[0][slices.IndexFunc(answers[0], func(why pane.Why) bool { return why.Error == question })], nil
}

// MistakeOf returns the brackets of the mistake that a question is about, or just the question if it is about none.
func MistakeOf(d *Decoding, question pane.Error) []pane.Error {
	if !d.isError(question) {
		return []pane.Error{question}
	}
	return scored.Mistakes(d.Scored)[question.CauseID]
}

func (d *Decoding) isError(question pane.Error) bool {
	return slices.ContainsFunc(d.Scored.Errors, func(e scored.Error) bool { return e.Error == question })
}

// Answer is Why for each bracket of some mistakes, which is much faster than asking of one after another.
func Answer(ctx context.Context, d *Decoding, mistakes [][]pane.Error) ([][]pane.Why, error) {
	if d.Stepper == nil {
		return d.withRepairsAlone(mistakes), nil
	}
	compared := newComparison(d)
	inquiries, err := d.findContenders(ctx, mistakes, compared)
	if err != nil {
		return nil, err
	}
	if err := compared.score(ctx); err != nil {
		return nil, err
	}
	answers := make([][]pane.Why, len(inquiries))
	for i, in := range inquiries {
		if answers[i], err = d.answer(in, compared); err != nil {
			return nil, err
		}
	}
	return answers, ctx.Err()
}

// withRepairsAlone is Answer for a parser that cannot score a repair.
func (d *Decoding) withRepairsAlone(mistakes [][]pane.Error) [][]pane.Why {
	answers := make([][]pane.Why, len(mistakes))
	for i, brackets := range mistakes {
		why := pane.Why{Other: "rival"}
		if d.isError(brackets[0]) {
			why = d.withRepair(brackets)
			why.Gold = d.Gold.String()
		}
		why.Verdict, why.NoRival = pane.Unknown, contract.ErrNoSteps.Error()
		for _, why.Error = range brackets {
			answers[i] = append(answers[i], Worded(d, why))
		}
	}
	return answers
}

// An inquiry is a mistake, and the derivations that may do better than the winner.
type inquiry struct {
	brackets []pane.Error
	limits   []contract.Limit // by bracket
	rivals   []contract.Rival // by bracket
	common   pane.Why         // what the answers for its brackets share
	repair   *match           // nil if there is none, or it has no derivation
	known    []*match         // that the branch allows, the searches' own first
}

// findContenders searches under each bracket's limit, and derives each mistake's repair.
func (d *Decoding) findContenders(ctx context.Context, mistakes [][]pane.Error, compared *comparison) ([]inquiry, error) {
	limits, err := Limits(d, slices.Concat(mistakes...))
	if err != nil {
		return nil, err
	}
	rivals, err := d.Decoder.(contract.Constrainer).Rivals(ctx, limits)
	if err != nil {
		return nil, err
	}
	inquiries := make([]inquiry, len(mistakes))
	for i, brackets := range mistakes {
		n := len(brackets)
		in := inquiry{brackets: brackets, limits: limits[:n], rivals: rivals[:n], common: pane.Why{Other: "rival"}}
		limits, rivals = limits[n:], rivals[n:]
		for _, rival := range in.rivals {
			if rival.Err == nil {
				in.known = append(in.known, compared.enter(rival.Actions))
			}
		}
		if d.isError(brackets[0]) {
			d.addRepair(&in, compared)
		}
		if d.GoldPath != nil && d.allows(d.GoldPath.Actions) {
			in.known = append(in.known, compared.enter(d.GoldPath.Actions))
		}
		inquiries[i] = in
	}
	return inquiries, nil
}

func (d *Decoding) withRepair(brackets []pane.Error) pane.Why {
	tree := scored.Repair(d.Scored, brackets)
	return pane.Why{
		Mistake: brackets[0].CauseID + 1, Mistakes: d.Scored.Errors[len(d.Scored.Errors)-1].CauseID + 1,
		Brackets: brackets, Repair: tree.String(), RepairTree: tree, Other: "repair",
	}
}

func (d *Decoding) addRepair(in *inquiry, compared *comparison) {
	in.common = d.withRepair(in.brackets)
	if actions, err := d.Stepper.Oracle(in.common.RepairTree); err == nil {
		if in.repair = compared.enter(actions); d.allows(actions) {
			in.known = append(in.known, in.repair)
		}
	}
}

// allows reports whether a finished derivation keeps to the branch's forced and banned actions, and to its limits.
func (d *Decoding) allows(actions []string) bool {
	starts := func(prefix []string) bool {
		return len(prefix) <= len(actions) && slices.Equal(prefix, actions[:len(prefix)])
	}
	if !starts(d.Settings.Forced) || slices.ContainsFunc(d.Settings.Banned, starts) {
		return false
	}
	if len(d.Settings.Limits) == 0 {
		return true
	}
	outline, err := d.Stepper.Outline(actions)
	return err == nil && contract.MeetsAll(outline.Tree(), d.Settings.Limits)
}

// best returns the known derivation with the highest score among those within some limits, or nil.
// The constrained search is a beam search too, and so may well miss the repair, or gold.
func (in inquiry) best(limits ...contract.Limit) (best *match) {
	for _, m := range in.known {
		within := m.scored() && contract.MeetsAll(m.tree, limits)
		if within && (best == nil || m.margin() < best.margin()) {
			best = m
		}
	}
	return best
}

func (d *Decoding) answer(in inquiry, compared *comparison) (answers []pane.Why, err error) {
	if d.Gold != nil {
		in.common.Gold = d.Gold.String()
	}
	mender := in.best(in.limits...)
	if !in.repair.scored() {
		in.repair = mender
	}
	if m := in.repair; m != nil {
		split := compared.splitAgainstRepair(m, in.brackets)
		in.common.Repair, in.common.RepairTree = m.tree.String(), m.tree
		in.common.RepairMargin, in.common.RepairStep, in.common.RepairSplit = new(m.margin()), split.Deciding.Step, split
	}
	if mender != nil && mender.margin() < 0 {
		found := wording.SearchError(in.common, -mender.margin(), *d.lost(mender.rival))
		in.common.Reason, in.common.Findings = pane.SearchReason, []pane.Finding{{Reason: pane.SearchReason, Text: found}}
	}
	for i, question := range in.brackets {
		why := in.common
		why.Error = question
		if rival := in.best(in.limits[i]); rival == nil {
			why.Verdict, why.NoRival = d.withoutRival(in.rivals[i].Err)
		} else if why.Contest, err = compared.contest(rival, in.limits[i]); err != nil {
			return nil, err
		} else if why.Verdict = pane.Model; why.Margin < 0 {
			why.Verdict, why.Lost = pane.Search, d.lost(rival.rival)
		}
		answers = append(answers, Worded(d, why))
	}
	return answers, nil
}

// withoutRival takes the error of a search that found nothing, and returns the verdict and the cause.
func (d *Decoding) withoutRival(err error) (pane.Verdict, string) {
	cause := "none was found"
	if err != nil {
		cause = strings.TrimLeft(strings.TrimPrefix(err.Error(), contract.ErrNoDerivation.Error()), ": ")
	}
	if d.Profile.Constrained {
		return pane.Unreachable, cause
	}
	return pane.Unknown, cause
}

func (d *Decoding) lost(rival *Path) *pane.Lost {
	step := rival.Lost
	if step == 0 {
		step = rival.Arrival(len(d.Search.Rounds) - 1)
	}
	return &pane.Lost{Step: step, Rank: d.Rank(rival, step), Stopped: rival.Lost == 0}
}

// Worded returns an answer with its explanation and details brought up to date.
func Worded(d *Decoding, why pane.Why) pane.Why {
	again := false
	if target, err := d.Target(why.Bracket); err == nil && why.Kind == pane.KindAbsent {
		again = target.Copies(d.Scored.Tree) > 0
	}
	teller := wording.Teller{Why: why, Tokens: d.Tokens, Profile: d.Profile, GoldTokens: d.Scored.Tokens, Again: again}
	why.Explanation, why.Details = teller.Explanation(), teller.Details()
	return why
}

// Package breakpoint keeps the user's breakpoints, and runs a cursor until one stops it.
package breakpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A List holds conditions as they were typed. Each is read again for every sentence,
// and is passed over in one that it does not fit. A change leaves copies of the list as they were.
type List []string

// Add adds a condition, which must fit the decoding, and returns what to tell the user.
func (l *List) Add(d *decoding.Decoding, text arguments.Text) (string, error) {
	if _, err := read(d, text); err != nil {
		return "", err
	}
	*l = append(slices.Clone(*l), string(text))
	return fmt.Sprintf("Breakpoint %d: %s.", len(*l), text), nil
}

// Delete deletes the breakpoint with a number, or all.
func (l *List) Delete(args arguments.Text) (string, error) {
	if args == "all" {
		*l = nil
		return "No breakpoints are left.", nil
	}
	number, err := args.Number("a breakpoint's number, or all")
	if err != nil {
		return "", err
	}
	if number < 1 || number > len(*l) {
		return "", fmt.Errorf("there is no breakpoint %d; `break` lists them", number)
	}
	deleted := (*l)[number-1]
	*l = slices.Delete(slices.Clone(*l), number-1, number)
	return fmt.Sprintf("Deleted the breakpoint %s.", deleted), nil
}

// Run moves a cursor in a direction, 1 or -1, until a breakpoint stops it, and says why it stopped.
func (l List) Run(ctx context.Context, at *cursor.Cursor, direction int) (string, error) {
	tests, passedOver := l.tests(at.Decoding())
	for ctx.Err() == nil {
		before := *at
		at.GoToStep(at.Step() + direction)
		if at.SamePlace(before) {
			break
		}
		for i, stops := range tests {
			if reason := stops(at.Path(), at.Step()); reason != "" {
				return fmt.Sprintf("Breakpoint %d at step %d: %s.", i+1, at.Step(), reason), nil
			}
		}
	}
	if len(l) == 0 {
		return "There are no breakpoints to stop at.", ctx.Err()
	}
	return "No breakpoint was met on the way." + passedOver, ctx.Err()
}

// tests returns a test for each breakpoint, and a remark on those that do not fit the decoding.
func (l List) tests(d *decoding.Decoding) (tests []test, passedOver string) {
	for i, text := range l {
		stops, err := read(d, arguments.Text(text))
		if err != nil {
			stops = func(*decoding.Path, int) string { return "" }
			passedOver += fmt.Sprintf(" Breakpoint %d, %s, does not apply here.", i+1, text)
		}
		tests = append(tests, stops)
	}
	return tests, passedOver
}

// Content returns the list as its pane shows it.
func (l List) Content() pane.Breakpoints {
	return pane.Breakpoints{Conditions: append([]string{}, l...)}
}

// A test says what happens at a step of a path to stop there, or "" if nothing does.
type test func(p *decoding.Path, step int) string

// A Condition is a kind of breakpoint.
type Condition struct {
	Name, Usage, Help string
	read              func(d *decoding.Decoding, args arguments.Text) (test, error)
}

// Conditions lists the kinds of breakpoint.
var Conditions = []Condition{
	{"action", "PATTERN", "an action is taken; * and ? are wildcards, and `action` can be left out", onAction},
	{"word", "WORD", "a word, or the word at a position, is shifted", onWord},
	{"built", "LABEL START END", "a bracket is built", onBuilt},
	{"lost", "[LABEL START END]", "a bracket, or any gold bracket, can no longer be built", onLost},
	{"gold", "", "gold is cut from the beam", onGoldCut},
	{"best", "", "another hypothesis takes the lead", onNewLeader},
	{"disagree", "", "the scorers favour different next actions", onDisagreement},
	{"margin", "X", "the best hypothesis leads the second by less than X", onMargin},
	{"feature", "TEMPLATE[=VALUE]", "a feature fires with a weight for the next action", onFeature},
}

// Names returns the names of the Conditions.
func Names() []string {
	return lists.Map(Conditions, func(c Condition) string { return c.Name })
}

func read(d *decoding.Decoding, text arguments.Text) (test, error) {
	name, rest := text.First()
	if i := slices.Index(Names(), name); i >= 0 {
		if Conditions[i].Usage == "" && rest != "" {
			return nil, fmt.Errorf("%s takes nothing after it", name)
		}
		return Conditions[i].read(d, rest)
	}
	found, err := onAction(d, text)
	if err != nil {
		example, others := arguments.ExampleAction(d), strings.Join(Names()[1:], ", ")
		return nil, fmt.Errorf("break on an action such as %s, or on %s; `help break` says how", example, others)
	}
	return found, nil
}

func when(met bool, reason string) string {
	if met {
		return reason
	}
	return ""
}

// onArrival makes a test of the action that led to a step, which step 0 lacks.
func onArrival(check test) test {
	return func(p *decoding.Path, step int) string {
		if step == 0 {
			return ""
		}
		return check(p, step)
	}
}

func onAction(d *decoding.Decoding, args arguments.Text) (test, error) {
	pattern := args.Action(d)
	exact := slices.Contains(d.Profile.Actions, pattern) // then a final * is a temporary node's, and no wildcard
	matches := func(action string) bool {
		matched, _ := path.Match(strings.ToLower(pattern), strings.ToLower(action))
		return action == pattern || matched && !exact
	}
	if !slices.ContainsFunc(d.Profile.Actions, matches) {
		return nil, fmt.Errorf("no action matches %.40q; they look like %s", pattern, arguments.ExampleAction(d))
	}
	return onArrival(func(p *decoding.Path, step int) string {
		action := p.Actions[step-1]
		return when(matches(action), action)
	}), nil
}

func onWord(d *decoding.Decoding, args arguments.Text) (test, error) {
	wanted, err := args.Position(d.Tokens)
	return onArrival(func(p *decoding.Path, step int) string {
		position := p.State(step - 1).Next
		if p.State(step).Next != position+1 {
			return ""
		}
		word := d.Tokens[position].Word
		return when(position == wanted || strings.EqualFold(word, string(args)), "“"+word+"” is shifted")
	}), err
}

// A reachChange picks out a way in which one step changes what can become of a bracket.
type reachChange func(before, after contract.Reach) bool

// onReach makes a test of a change to any of some brackets.
func onReach(d *decoding.Decoding, brackets []parseval.Bracket, outcome string, changed reachChange) (test, error) {
	targets := make([]contract.Target, len(brackets))
	for i, b := range brackets {
		var err error
		if targets[i], err = d.Target(b); err != nil {
			return nil, err
		}
	}
	return onArrival(func(p *decoding.Path, step int) string {
		for i, b := range brackets {
			if changed(p.Reach(step-1, targets[i]), p.Reach(step, targets[i])) {
				return fmt.Sprintf("%s “%s” %s", b.Name(), b.Excerpt(d.Tokens, 5), outcome)
			}
		}
		return ""
	}), nil
}

func onBuilt(d *decoding.Decoding, args arguments.Text) (test, error) {
	bracket, err := args.Bracket(d)
	if err != nil {
		return nil, err
	}
	built := func(before, after contract.Reach) bool { return after.Built > before.Built }
	return onReach(d, []parseval.Bracket{bracket}, "is built", built)
}

func onLost(d *decoding.Decoding, args arguments.Text) (test, error) {
	brackets := slices.Concat(d.Scored.Comparison.Missing, d.Scored.Comparison.Matched)
	if args != "" {
		bracket, err := args.Bracket(d)
		if err != nil {
			return nil, err
		}
		brackets = []parseval.Bracket{bracket}
	} else if d.Gold == nil {
		return nil, decoding.NeedGold(d)
	}
	lost := func(before, after contract.Reach) bool { return before.Most > 0 && after.Most == 0 }
	return onReach(d, brackets, "can no longer be built", lost)
}

// onRound makes a test of the round, if any, that a step ends.
func onRound(check func(round int) string) test {
	return onArrival(func(p *decoding.Path, step int) string {
		if p.Rounds[step] == p.Rounds[step-1] {
			return ""
		}
		return check(p.Rounds[step])
	})
}

func onGoldCut(d *decoding.Decoding, _ arguments.Text) (test, error) {
	gold := d.GoldPath
	return onRound(func(round int) string {
		return when(gold.Lost > 0 && gold.Rounds[gold.Lost] == round, "gold is cut from the beam")
	}), decoding.NeedGold(d)
}

func onNewLeader(d *decoding.Decoding, _ arguments.Text) (test, error) {
	return onRound(func(round int) string {
		from := d.Search.Rounds[round].Kept[0].Parent.Ranked().Rank
		return when(from != 1, fmt.Sprintf("the hypothesis that was at rank %d takes the lead", from))
	}), nil
}

func onMargin(d *decoding.Decoding, args arguments.Text) (test, error) {
	bound, err := strconv.ParseFloat(strings.TrimLeft(string(args), "< "), 64)
	if err != nil {
		return nil, errors.New("give a number, as in `break margin 2`")
	}
	return onRound(func(round int) string {
		all := slices.Concat(d.Search.Rounds[round].Kept, d.Search.Rounds[round].Pruned)
		if len(all) < 2 {
			return ""
		}
		lead := all[0].Score - all[1].Score
		return when(lead < bound, fmt.Sprintf("the best hypothesis leads by only %.2f", lead))
	}), nil
}

func onDisagreement(d *decoding.Decoding, _ arguments.Text) (test, error) {
	scorers := d.Parser.Options().Scorers
	if len(scorers) < 2 {
		return nil, errors.New("this parser has one scorer, which cannot disagree with itself")
	}
	return func(p *decoding.Path, step int) string {
		moves := p.Candidates(step)
		if len(moves) == 0 {
			return ""
		}
		best := moves[0]
		for part, name := range scorers {
			// A scorer that waits on the best action has no opinion of it.
			if best.Silent[part] {
				continue
			}
			if own := favourite(moves, part); own != best.Action {
				return fmt.Sprintf("%s favours %s next, and the sum favours %s", name, own, best.Action)
			}
		}
		return ""
	}, nil
}

// favourite returns the action that one part of the score puts first, among those in which it has a say.
func favourite(moves []contract.Move, part int) string {
	scored := slices.DeleteFunc(slices.Clone(moves), func(m contract.Move) bool { return m.Silent[part] })
	byPart := func(a, b contract.Move) int { return cmp.Compare(a.Parts[part], b.Parts[part]) }
	return slices.MaxFunc(scored, byPart).Action
}

func onFeature(d *decoding.Decoding, args arguments.Text) (test, error) {
	template, value, hasValue := args.Feature()
	if !hasTemplate(d, template) {
		return nil, fmt.Errorf("no template is called %.40q; `show features` lists those that fire here", template)
	}
	matches := func(f contract.Feature) bool {
		switch {
		case arguments.Dotted(f.Template) != template:
			return false
		case hasValue:
			return f.Value == value || arguments.Dotted(f.Value) == value
		}
		return f.Weight != 0
	}
	return func(p *decoding.Path, step int) string {
		if step == p.Len() {
			return ""
		}
		action := p.Actions[step]
		for _, f := range p.Features(step, action) {
			if matches(f) {
				return fmt.Sprintf("%s gives %+.2f to %s", decoding.FeatureName(f.Template, f.Value), f.Weight, action)
			}
		}
		return ""
	}, nil
}

func hasTemplate(d *decoding.Decoding, name string) bool {
	if d.Profile.Featured != "" { // a template need not fire in this sentence, but only a known one can be muted
		_, err := d.Parser.Decoder(d.Tokens, contract.Settings{Muted: []string{name}})
		return err == nil
	}
	named := func(f contract.Feature) bool { return arguments.Dotted(f.Template) == name }
	return slices.ContainsFunc(d.Winner.Features(0, d.Winner.Actions[0]), named)
}

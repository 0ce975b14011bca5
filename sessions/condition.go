package sessions

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A test says what happens at a step of the followed path to stop there, or "" if nothing does.
type test func(step int) string

type condition struct {
	name, usage, help string
	read              func(s *Session, args arguments) (test, error)
}

var conditions = []condition{
	{"action", "PATTERN", "an action is taken; * and ? are wildcards, and `action` can be left out", (*Session).onAction},
	{"word", "WORD", "a word, or the word at a position, is shifted", (*Session).onWord},
	{"built", "LABEL START END", "a bracket is built", (*Session).onBuilt},
	{"lost", "[LABEL START END]", "a bracket, or any gold bracket, can no longer be built", (*Session).onLost},
	{"gold", "", "gold is cut from the beam", (*Session).onGoldCut},
	{"best", "", "another hypothesis takes the lead", (*Session).onNewLeader},
	{"disagree", "", "the scorers favour different next actions", (*Session).onDisagreement},
	{"margin", "X", "the best hypothesis leads the second by less than X", (*Session).onMargin},
	{"feature", "TEMPLATE[=VALUE]", "a feature fires with a weight for the next action", (*Session).onFeature},
}

func (s *Session) readCondition(text string) (test, error) {
	name, rest := arguments{text}.first()
	if i := slices.IndexFunc(conditions, func(c condition) bool { return c.name == name }); i >= 0 {
		if conditions[i].usage == "" && rest.text != "" {
			return nil, fmt.Errorf("%s takes nothing after it", name)
		}
		return conditions[i].read(s, rest)
	}
	found, err := s.onAction(arguments{text})
	if err != nil {
		return nil, fmt.Errorf("break on an action such as %s, or on %s; `help break` says how", s.Winner.Actions[1], strings.Join(conditionNames()[1:], ", "))
	}
	return found, nil
}

func conditionNames() []string {
	var names []string
	for _, c := range conditions {
		names = append(names, c.name)
	}
	return names
}

func when(met bool, reason string) string {
	if met {
		return reason
	}
	return ""
}

// onArrival makes a test of the action that led to a step, which step 0 lacks.
func onArrival(check test) test {
	return func(step int) string {
		if step == 0 {
			return ""
		}
		return check(step)
	}
}

func (s *Session) onAction(args arguments) (test, error) {
	pattern := s.knownAction(args.text)
	exact := slices.Contains(s.Profile.Actions, pattern) // then a final * is a temporary node's, and no wildcard
	matches := func(action string) bool {
		matched, _ := path.Match(strings.ToLower(pattern), strings.ToLower(action))
		return action == pattern || matched && !exact
	}
	if !slices.ContainsFunc(s.Profile.Actions, matches) {
		return nil, fmt.Errorf("no action matches %.40q; they look like %s", pattern, s.Winner.Actions[1])
	}
	return onArrival(func(step int) string {
		action := s.cursor.path.Actions[step-1]
		return when(matches(action), action)
	}), nil
}

func (s *Session) onWord(args arguments) (test, error) {
	position, err := s.wordAt(args.text)
	return onArrival(func(step int) string {
		word := s.cursor.path.State(step).Next - 1
		shifted := word == s.cursor.path.State(step-1).Next
		return when(shifted && (word == position || strings.EqualFold(s.Tokens[word].Word, args.text)), "“"+s.Tokens[max(word, 0)].Word+"” is shifted")
	}), err
}

// onReach makes a test on how a step changes what can become of any of some brackets.
func (s *Session) onReach(brackets []parseval.Bracket, outcome string, changed func(before, after trace.Reach) bool) (test, error) {
	targets := make([]trace.Target, len(brackets))
	for i, b := range brackets {
		var err error
		if targets[i], err = s.Target(b); err != nil {
			return nil, err
		}
	}
	return onArrival(func(step int) string {
		for i, b := range brackets {
			if changed(s.cursor.path.Reach(step-1, targets[i]), s.cursor.path.Reach(step, targets[i])) {
				return fmt.Sprintf("%s %s %s", b.Label, prose.Quote(s.Tokens, b.Span, 5), outcome)
			}
		}
		return ""
	}), nil
}

func (s *Session) onBuilt(args arguments) (test, error) {
	bracket, err := s.bracket(args.words())
	if err != nil {
		return nil, err
	}
	return s.onReach([]parseval.Bracket{bracket}, "is built", func(before, after trace.Reach) bool { return after.Built > before.Built })
}

func (s *Session) onLost(args arguments) (test, error) {
	brackets := slices.Concat(s.Scored.Comparison.Missing, s.Scored.Comparison.Matched)
	if args.text != "" {
		bracket, err := s.bracket(args.words())
		if err != nil {
			return nil, err
		}
		brackets = []parseval.Bracket{bracket}
	} else if s.Gold == nil {
		return nil, s.needGold()
	}
	return s.onReach(brackets, "can no longer be built", func(before, after trace.Reach) bool { return before.Most > 0 && after.Most == 0 })
}

// onRound makes a test of the round, if any, that a step ends.
func (s *Session) onRound(check func(round int) string) test {
	return onArrival(func(step int) string {
		if rounds := s.cursor.path.Rounds; rounds[step] != rounds[step-1] {
			return check(rounds[step])
		}
		return ""
	})
}

func (s *Session) onGoldCut(arguments) (test, error) {
	return s.onRound(func(round int) string {
		return when(s.GoldPath.Lost > 0 && s.GoldPath.Rounds[s.GoldPath.Lost] == round, "gold is cut from the beam")
	}), s.needGold()
}

func (s *Session) onNewLeader(arguments) (test, error) {
	return s.onRound(func(round int) string {
		from := s.Search.Rounds[round].Kept[0].Parent.Ranked().Rank
		return when(from != 1, fmt.Sprintf("the hypothesis that was at rank %d takes the lead", from))
	}), nil
}

func (s *Session) onMargin(args arguments) (test, error) {
	bound, err := strconv.ParseFloat(strings.TrimLeft(args.text, "< "), 64)
	if err != nil {
		return nil, errors.New("give a number, as in `break margin 2`")
	}
	return s.onRound(func(round int) string {
		all := slices.Concat(s.Search.Rounds[round].Kept, s.Search.Rounds[round].Pruned)
		if len(all) < 2 {
			return ""
		}
		lead := all[0].Score - all[1].Score
		return when(lead < bound, fmt.Sprintf("the best hypothesis leads by only %.2f", lead))
	}), nil
}

func (s *Session) onDisagreement(arguments) (test, error) {
	scorers := s.parser.Options().Scorers
	if len(scorers) < 2 {
		return nil, errors.New("this parser has one scorer, which cannot disagree with itself")
	}
	return func(step int) string {
		moves := s.cursor.path.Candidates(step)
		for part, name := range scorers {
			// A scorer that waits on the best action has no opinion of it.
			if moves[0].Silent[part] {
				continue
			}
			heard := slices.DeleteFunc(slices.Clone(moves), func(m trace.Move) bool { return m.Silent[part] })
			if own := slices.MaxFunc(heard, func(a, b trace.Move) int { return cmp.Compare(a.Parts[part], b.Parts[part]) }); own.Action != moves[0].Action {
				return fmt.Sprintf("%s favours %s next, and the sum favours %s", name, own.Action, moves[0].Action)
			}
		}
		return ""
	}, nil
}

func (s *Session) onFeature(args arguments) (test, error) {
	template, value, valued := splitFeature(args.text)
	if !s.hasTemplate(template) {
		return nil, fmt.Errorf("no template is called %.40q; `show features` lists those that fire here", template)
	}
	return func(step int) string {
		path := s.cursor.path
		if step == path.Len() {
			return ""
		}
		for _, f := range path.Features(step, path.Actions[step]) {
			if dotted(f.Template) == template && (valued && (f.Value == value || dotted(f.Value) == value) || !valued && f.Weight != 0) {
				return fmt.Sprintf("%s gives %+.2f to %s", decoding.FeatureName(f.Template, f.Value), f.Weight, path.Actions[step])
			}
		}
		return ""
	}, nil
}

func (s *Session) hasTemplate(name string) bool {
	if s.Profile.Featured != "" { // a template need not fire in this sentence, but only a known one can be muted
		_, err := s.parser.Decoder(s.Tokens, trace.Settings{Muted: []string{name}})
		return err == nil
	}
	return slices.ContainsFunc(s.Winner.Features(0, s.Winner.Actions[0]), func(f trace.Feature) bool { return dotted(f.Template) == name })
}

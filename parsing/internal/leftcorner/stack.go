package leftcorner

import (
	"fmt"
	"math"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

func (d *decoder) Outline(actions []string) (contract.Outline, error) {
	decisions, err := d.legalDecisions(actions)
	if err != nil {
		return nil, err
	}
	states := []*state{startState()}
	for step, next := range decisions {
		states = append(states, states[step].after(next))
	}
	return &derivation{decoder: d, states: states}, nil
}

// shownLabel returns what the top of s is called on screen.
func (d *derivation) shownLabel(s *state) string {
	switch s.label {
	case rootLabel:
		return "ROOT"
	case wordLabel:
		return d.tokens[s.start].Tag
	}
	return d.names[s.label]
}

// place returns where the node that is on top in other is drawn at s.
func (d *derivation) place(s, other *state) []contract.Place {
	if other == nil {
		return nil
	}
	if other == s.earlier { // it has grown since
		other = s
	}
	return []contract.Place{{Span: other.span(), Label: d.shownLabel(other)}}
}

func (d *derivation) State(step int) contract.State {
	return d.walkAt(d.states[step]).State(math.MaxInt)
}

func (d *derivation) Describe(step int) string { return d.describe(d.states[step]) }

func (d *derivation) describe(s *state) string {
	switch {
	case s.step == 0:
		return "is the start: ROOT is on the stack, and every word is in the queue."
	case s.finished():
		return fmt.Sprintf("attached %s to ROOT, which finishes the tree.", d.mention(s.recent))
	case s.last.kind == shift:
		return fmt.Sprintf("predicted and shifted %s, tagged %s.", d.mention(s), d.shownLabel(s))
	case s.last.kind == project:
		return fmt.Sprintf("opened a new %s, with %s as its first child.", strings.Join(d.chains[s.label], " over "), d.mention(s.recent))
	case s.last.kind == attach:
		return fmt.Sprintf("attached %s as the next child of the open %s.", d.mention(s.recent), d.shownLabel(s))
	}
	return fmt.Sprintf("attached %s as a modifier of %s.", d.mention(s.recent), d.mention(s.earlier))
}

// mention names the top of s in a sentence: “dog”, or the NP “a dog”.
func (d *derivation) mention(s *state) string {
	const longest = 4 // words
	quoted := trees.Quote(d.tokens, s.span(), longest)
	if s.label == wordLabel {
		return quoted
	}
	return "the " + d.shownLabel(s) + " " + quoted
}

package practice

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/tools/teach/systems"
	"github.com/beamscope/beamscope/sessions/pane"
)

// Sheet returns the usual derivation of a sentence, counted from 1, in the current notation.
// Handouts are made from it, so that they agree with homework.
func (c *Course) Sheet(ctx context.Context, number int) (pane.Sheet, error) {
	if number > c.count() {
		return pane.Sheet{}, fmt.Errorf("there is no sentence %d", number)
	}
	stage := c.stages[c.notation]
	index := indexOf(stage, number)
	if index < 0 {
		return pane.Sheet{}, errors.New(c.skipped(c.notation, number))
	}
	a := stage[index]
	var steps systems.Steps
	var err error
	if own, ok := a.exercise.(*native); ok {
		steps, err = systems.Follow(own.rules, a.gold())
	} else {
		steps, err = a.replay(a.gold())
	}
	if err != nil {
		return pane.Sheet{}, err
	}
	nodes := pane.Nodes{}
	d := pane.Derivation{Title: "A " + string(c.notation) + " derivation", Tree: a.goal()}
	if strings.IndexAny(string(c.notation), "aeiou") == 0 {
		d.Title = "An" + d.Title[1:]
	}
	for step, action := range slices.Concat([]string{""}, a.gold()) {
		if ctx.Err() != nil {
			return pane.Sheet{}, ctx.Err()
		}
		state := steps.State(step)
		d.Steps = append(d.Steps, pane.DerivationStep{
			Action: action, Stack: nodes.Of(state.Stack), Next: state.Next, Description: "This step " + steps.Describe(step),
		})
	}
	if arcs, ok := steps.(arcPath); ok {
		addArcs(&d, arcs)
	}
	return pane.Sheet{Tokens: a.tokens(), Derivation: d}, nil
}

func addArcs(d *pane.Derivation, p arcPath) {
	var all []string
	for _, arc := range p.Gold.Arcs() {
		all = append(all, p.Gold.Spell(arc))
	}
	d.Tree, d.Picture = strings.Join(all, "; "), func() string { return p.Gold.Text(p.Gold.Arcs(), pageWidth) }
	for step := range d.Steps {
		if arc, made := p.Made(step); made {
			d.Steps[step].Arc = p.Gold.Spell(arc)
		}
	}
}

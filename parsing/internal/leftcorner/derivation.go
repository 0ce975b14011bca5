package leftcorner

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/neural/ssn"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// nextShown is the number of likely next decisions in a Reading.
const nextShown = 5

// A derivation is a replay, which explains its steps on demand.
type derivation struct {
	*decoder
	states []*state // one for each step
}

func (g *grammar) move(s *state, d decision, adds parts) contract.Move {
	move := contract.Move{
		Action: g.name(d), Adds: adds.sum(),
		Silent: []bool{labelPart: d.kind != project, tagPart: d.kind != shift, wordPart: d.kind != shift},
		Ranked: d.kind == shift || d.kind == attach && s.beneath.label == rootLabel,
	}
	for _, part := range adds {
		move.Parts = append(move.Parts, float64(part))
	}
	return move
}

func (d *derivation) Moves() []contract.Move {
	moves := make([]contract.Move, len(d.states)-1)
	for i, s := range d.states[1:] {
		moves[i] = d.move(s.previous, s.last, s.adds)
	}
	return moves
}

func (d *derivation) Tree() *trees.Tree {
	if end := d.states[len(d.states)-1]; end.finished() {
		return d.build(end.history(), d.tokens)
	}
	return nil
}

func (d *derivation) Candidates(step int) []contract.Move {
	s := d.states[step]
	work := d.borrow()
	defer d.release(work)
	var moves []contract.Move
	for _, next := range d.decisions() {
		if d.barred(s, next, len(d.sentence)) == "" {
			moves = append(moves, d.move(s, next, d.weigh(work.evaluator, &s.network, next, d.sentence, s.next)))
		}
	}
	slices.SortStableFunc(moves, func(a, b contract.Move) int { return cmp.Compare(b.Adds, a.Adds) })
	return moves
}

func (d *derivation) Barred(step int, action string) string {
	next, err := d.decision(action)
	if err != nil {
		return err.Error()
	}
	return string(d.barred(d.states[step], next, len(d.sentence)))
}

// Features weighs each input by how far the action's log-probability falls when
// that input alone is left out of this step.
func (d *derivation) Features(step int, action string) []contract.Feature {
	s := d.states[step]
	next, err := d.decision(action)
	if err != nil || d.barred(s, next, len(d.sentence)) != "" {
		return nil
	}
	work := d.borrow()
	defer d.release(work)
	whole := d.weigh(work.evaluator, &s.network, next, d.sentence, s.next).sum()
	var features []contract.Feature
	add := func(name, value string, reads []contract.Place, leaveOut func(*ssn.Input)) {
		without := &ssn.Step{Input: s.network.Input}
		leaveOut(&without.Input)
		work.evaluator.Activate([]*ssn.Step{without})
		fall := whole - d.weigh(work.evaluator, without, next, d.sentence, s.next).sum()
		features = append(features, contract.Feature{Template: name, Value: cmp.Or(value, "none"), Weight: fall, Reads: reads})
	}
	symbol := func(slot int) func(*ssn.Input) { return func(in *ssn.Input) { in.Symbols[slot] = ssn.None } }

	for i, l := range d.links {
		from, value := l.find(s), ""
		if from != nil {
			value = fmt.Sprintf("%s, step %d", d.shownLabel(from), from.step)
		}
		add(l.name, value, d.place(s, from), func(in *ssn.Input) { in.Links[i] = nil })
	}
	var last string
	if step > 0 {
		last = d.name(s.last)
	}
	add("last decision", last, nil, symbol(decisionSlot))
	add("top label", d.shownLabel(s), d.place(s, s), symbol(labelSlot))
	for i, input := range wordInputs {
		var word, tag string
		var reads []contract.Place
		if step > 0 {
			position := input.position(s)
			p := d.sentence[position]
			tag = cmp.Or(d.vocabulary.Tags[p.tag].Tag, "<unknown>")
			word = d.vocabulary.spell(p) + "/" + tag
			reads = []contract.Place{{Span: trees.Span{Start: position, End: position + 1}}}
		}
		add(input.name+" word", word, reads, func(in *ssn.Input) { in.Words[i] = ssn.None })
		add(input.name+" tag", tag, reads, symbol(firstTagSlot+i))
	}
	return features
}

func (d *derivation) Readings(step int) []contract.Reading {
	surprisal := d.surprisals()
	reading := contract.Reading{
		Name: "ssn", Lambda: 1,
		Heat: slices.Clone(surprisal[:min(len(surprisal), d.states[step].next)]), HeatName: "surprisal",
	}
	for _, s := range d.states[1 : step+1] {
		reading.Tokens = append(reading.Tokens, contract.Emission{Token: d.name(s.last), LogProb: s.adds.sum()})
	}
	candidates := d.Candidates(step)
	for _, move := range candidates[:min(len(candidates), nextShown)] {
		reading.Next = append(reading.Next, contract.Emission{Token: move.Action, LogProb: move.Adds})
	}
	return []contract.Reading{reading}
}

func (d *derivation) Reach(step int, target contract.Target) contract.Reach {
	built := 0
	for _, s := range d.states[1 : step+1] {
		built += d.closed(s, target)
	}
	return d.reach(d.states[step], target, built, len(d.sentence))
}

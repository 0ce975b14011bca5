package leftcorner

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/neural/ssn"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// nextShown is the number of likely next decisions in a Linearization.
const nextShown = 5

// A derivation is a replay, which explains its steps on demand.
type derivation struct {
	*outline // whose states are scored
	decoder  *decoder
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

func (r *derivation) Moves() []contract.Move {
	moves := make([]contract.Move, len(r.Path)-1)
	for i, s := range r.Path[1:] {
		moves[i] = r.decoder.move(s.previous, s.last, s.adds)
	}
	return moves
}

func (r *derivation) Candidates(step int) []contract.Move {
	d, s := r.decoder, r.Path[step]
	work := d.model.borrow()
	defer d.model.release(work)
	var moves []contract.Move
	for _, next := range d.decisions() {
		if d.barred(s, next, len(d.sentence)) == "" {
			moves = append(moves, d.move(s, next, d.model.weigh(work.evaluator, &s.network, next, d.sentence, s.next)))
		}
	}
	slices.SortStableFunc(moves, func(a, b contract.Move) int { return cmp.Compare(b.Adds, a.Adds) })
	return moves
}

// Features weighs each input by how far the action's log-probability falls when
// that input alone is left out of this step.
func (r *derivation) Features(step int, action string) []contract.Feature {
	d, s := r.decoder, r.Path[step]
	next, err := d.decision(action)
	if err != nil || d.barred(s, next, len(d.sentence)) != "" {
		return nil
	}
	work := d.model.borrow()
	defer d.model.release(work)
	whole := d.model.weigh(work.evaluator, &s.network, next, d.sentence, s.next).sum()
	var features []contract.Feature
	add := func(name, value string, reads []contract.Place, leaveOut func(*ssn.Input)) {
		without := &ssn.Step{Input: s.network.Input}
		leaveOut(&without.Input)
		work.evaluator.Activate([]*ssn.Step{without})
		fall := whole - d.model.weigh(work.evaluator, without, next, d.sentence, s.next).sum()
		features = append(features, contract.Feature{Template: name, Value: cmp.Or(value, "none"), Weight: fall, Reads: reads})
	}
	symbol := func(slot int) func(*ssn.Input) { return func(in *ssn.Input) { in.Symbols[slot] = ssn.None } }

	for i, l := range d.model.links {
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
			tag = cmp.Or(d.model.vocabulary.Tags[p.tag].Tag, "<unknown>")
			word = d.model.vocabulary.spell(p) + "/" + tag
			reads = []contract.Place{{Span: trees.Span{Start: position, End: position + 1}}}
		}
		add(input.name+" word", word, reads, func(in *ssn.Input) { in.Words[i] = ssn.None })
		add(input.name+" tag", tag, reads, symbol(firstTagSlot+i))
	}
	return features
}

func (r *derivation) Linearizations(step int) []contract.Linearization {
	d := r.decoder
	reading := contract.Linearization{
		Name: "ssn", Lambda: 1,
		Heat: slices.Clone(d.surprisal()[:r.Path[step].next]), HeatName: "surprisal",
	}
	for _, s := range r.Path[1 : step+1] {
		reading.Tokens = append(reading.Tokens, contract.Emission{Token: d.name(s.last), LogProb: s.adds.sum()})
	}
	candidates := r.Candidates(step)
	for _, move := range candidates[:min(len(candidates), nextShown)] {
		reading.Next = append(reading.Next, contract.Emission{Token: move.Action, LogProb: move.Adds})
	}
	return []contract.Linearization{reading}
}

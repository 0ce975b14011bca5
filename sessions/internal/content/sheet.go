package content

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
)

// GoldAlone returns the gold tree, for export.
func GoldAlone(d *decoding.Decoding) []pane.Tree {
	return []pane.Tree{marked(d, "Gold", d.Gold, nil, nil)}
}

// AgainstGold returns a parse, and then the gold tree if there is one, for export.
func AgainstGold(d *decoding.Decoding, parse *trees.Tree) []pane.Tree {
	return newMarker(d).Against("Parsed", parse)
}

// Derivation returns the states of a path, for export.
func Derivation(ctx context.Context, d *decoding.Decoding, path *decoding.Path) (pane.Derivation, error) {
	derivation := pane.Derivation{System: string(d.Parser.Options().Parser)}
	if tree := path.Tree(); tree != nil {
		derivation.Tree = tree.String()
	}
	if tree := path.Tree(); d.Model.BuildsArcs() {
		derivation.Picture = func() string { return draw.Text(cmp.Or(tree, trees.Flat(d.Tokens)), 0) }
		var arcs []string
		for _, arc := range tree.Arcs() {
			arcs = append(arcs, fmt.Sprintf("%s (%s)", arc.Spell(d.Tokens), arc.Label))
		}
		derivation.Tree = strings.Join(arcs, "; ")
	}
	var err error
	walk, nodes, action := d.Stepper.Walk(), pane.Nodes{}, ""
	for step := 0; err == nil && ctx.Err() == nil; step++ {
		state := walk.State(math.MaxInt)
		shown := pane.DerivationStep{
			Action: action, Stack: nodes.Of(state.Stack), Next: state.Next, Description: "This step " + walk.Describe(), Arcs: state.Arcs,
		}
		if made := len(state.Arcs); made > 0 && made > len(derivation.Steps[step-1].Arcs) {
			shown.Arc = fmt.Sprintf("%s (%s)", state.Arcs[made-1].Spell(d.Tokens), state.Arcs[made-1].Label)
		}
		derivation.Steps = append(derivation.Steps, shown)
		if state.Finished || step == path.Len() { // the rest is padding
			break
		}
		action = path.Actions[step]
		walk, err = walk.After(action)
	}
	return derivation, cmp.Or(err, ctx.Err())
}

// AddChoices gives each step of a path's derivation its best next actions, for slides.
func AddChoices(ctx context.Context, d *decoding.Decoding, path *decoding.Path, steps []pane.DerivationStep) error {
	at := cursor.New(d)
	for step := 0; step < len(steps)-1 && ctx.Err() == nil; step++ {
		at.Pin("slides", path, step)
		steps[step].Choices, steps[step].Takes = Step{At: &at}.bestChoices()
	}
	return ctx.Err()
}

// OneStep returns the state at the cursor, for a slide.
func (s Step) OneStep() pane.Derivation {
	path, at := s.At.Path(), s.At.Step()
	step := pane.DerivationStep{
		Action: s.Status().Action, Stack: pane.StackOf(s.At.State()).Items, Next: s.At.State().Next,
		Description: "This step " + path.Describe(at), Arcs: s.At.State().Arcs,
	}
	step.Choices, step.Takes = s.bestChoices()
	return pane.Derivation{Steps: []pane.DerivationStep{step}, First: at}
}

// bestChoices returns as many next actions as a slide has room for. The selected one and gold's are always among them.
func (s Step) bestChoices() (choices []pane.Candidate, selected string) {
	const room = 4
	actions := s.Actions()
	if actions.Selected < 0 {
		return nil, ""
	}
	choices, selected = actions.Candidates, actions.Candidates[actions.Selected].Action
	for i := len(choices) - 1; len(choices) > room; i-- {
		if !choices[i].Gold && choices[i].Action != selected {
			choices = slices.Delete(choices, i, i+1)
		}
	}
	return slices.Clone(choices), selected
}

// WholeSearch returns all of the search, for export, with the user's notes by step.
func (s Step) WholeSearch(ctx context.Context, status pane.Status, notes map[int]string) (pane.WholeSearch, error) {
	d := s.At.Decoding()
	whole, err := d.Whole(ctx)
	if err != nil {
		return whole, err
	}
	for round := range whole.Rounds {
		whole.Rounds[round].Name = roundName(d, round)
	}
	whole.Facts = []string{status.Model, status.Parser, fmt.Sprint("beam ", status.Beam), status.Tags + " tags"}
	if status.F1 != nil {
		whole.Facts = append(whole.Facts, fmt.Sprintf(d.Model.Params().Worded("F1 %.1f"), *status.F1))
	}
	if len(status.Branch) > 0 {
		whole.Facts = append(whole.Facts, "branch: "+strings.Join(status.Branch, "; "))
	}
	whole.Outcome, whole.Legend, whole.Notes = s.Timeline().Outcome, status.Legend, notes
	err = addDetails(ctx, d, &whole)
	for i := range whole.States {
		state := &whole.States[i]
		state.Action, state.Description, state.Score = prose.Visible(state.Action), prose.Visible(state.Description), hundredths(state.Score)
		for j, part := range state.Parts {
			state.Parts[j] = hundredths(part)
		}
	}
	for i := range whole.Subtrees {
		subtree := &whole.Subtrees[i]
		subtree.Label, subtree.Word = prose.Visible(subtree.Label), prose.Visible(subtree.Word)
	}
	return whole, err
}

// hundredths keeps what the page shows of a score, and so keeps the page small.
func hundredths(score float64) float64 { return math.Round(score*100) / 100 }

func briefEmission(e pane.Emission) pane.Emission {
	return pane.Emission{Token: prose.Visible(e.Token), LogProb: math.Round(e.LogProb*1000) / 1000}
}

// The features and linearizations of a whole search take a replay of
// each derivation, so these limits keep a page's time and size in step with the length of its sentence.
const (
	mostWordsDetailed = 150
	mostStepsReplayed = 2500 // besides the winner's and gold's
	featuresKept      = 12
)

type detailer struct {
	decoding *decoding.Decoding
	whole    *pane.WholeSearch
	children map[branching]int
	facts    map[[2]string]int // by template and value
}

type branching struct {
	state  int
	action string
}

// addDetails serves the winner and gold, and then the other hypotheses, the best ranks first.
func addDetails(ctx context.Context, d *decoding.Decoding, whole *pane.WholeSearch) error {
	whole.FeaturesHeading, whole.LinearizationsHeading = d.Profile.Features, d.Profile.Linearizations
	if len(d.Tokens) > mostWordsDetailed {
		return nil
	}
	t := detailer{d, whole, map[branching]int{}, map[[2]string]int{}}
	for i, state := range whole.States {
		t.children[branching{state.Parent, state.Action}] = i
	}
	t.detail(d.Winner)
	if d.GoldPath != nil {
		t.detail(d.GoldPath)
	}
	steps := 0
	for rank := range d.Beam() {
		for r, round := range d.Search.Rounds {
			if rank >= len(round.Kept) || whole.States[whole.Rounds[r].States[rank]].Details != nil {
				continue
			}
			actions := d.Heir(round.Kept[rank]).Actions()
			if steps += len(actions); steps > mostStepsReplayed || ctx.Err() != nil {
				return ctx.Err()
			}
			path, err := d.Trace(ctx, actions)
			if err != nil {
				return err
			}
			t.detail(path)
		}
	}
	return nil
}

// detail fills in those of a path's states that have no details yet.
func (t detailer) detail(path *decoding.Path) {
	at, index := cursor.New(t.decoding), 0
	for step := range path.Len() + 1 {
		if step > 0 {
			index = t.children[branching{index, path.Actions[step-1]}]
		}
		state := &t.whole.States[index]
		if state.Details != nil {
			continue
		}
		state.Details = &pane.StateDetails{}
		if step > 0 {
			at.Pin("page", path, step-1)
			t.weigh(state.Details, Step{At: &at}.Features())
		}
		at.Pin("page", path, step)
		for _, r := range (Step{At: &at}).Linearizations().Linearizations {
			brief := pane.BriefLinearization{Name: prose.Visible(r.Name), Lambda: r.Lambda, Sum: hundredths(r.Sum)}
			for _, next := range r.Next {
				brief.Next = append(brief.Next, briefEmission(next))
			}
			if step > 0 {
				brief.Last = briefEmission(r.Tokens[len(r.Tokens)-1])
			}
			state.Details.Linearizations = append(state.Details.Linearizations, brief)
		}
	}
}

func (t detailer) weigh(details *pane.StateDetails, features pane.Features) {
	details.Versus, details.Count = prose.Visible(features.Versus), len(features.Features)
	if features.Sum != nil {
		details.Sum = new(hundredths(*features.Sum))
	}
	for _, f := range features.Features[:min(featuresKept, len(features.Features))] {
		key := [2]string{f.Template, f.Value}
		if _, added := t.facts[key]; !added {
			fact := pane.Fact{Template: prose.Visible(f.Template), Value: prose.Visible(f.Value), Meaning: prose.Visible(gloss.Feature(f.Template, f.Value))}
			t.facts[key], t.whole.Features = len(t.whole.Features), append(t.whole.Features, fact)
		}
		details.Weights = append(details.Weights, pane.Weight{Fact: t.facts[key], Delta: hundredths(f.Delta)})
	}
}

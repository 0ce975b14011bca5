// Package content works out what the panes of the Step, Search, Trees and Why views show.
// It asks what a parser can do, and never which parser it is.
package content

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// Step gives the panes that show the search at a cursor.
type Step struct {
	At           *cursor.Cursor
	ShowPruned   bool // list the best candidates that the beam cut
	LightFeature bool // light what the selected feature reads
}

// lit returns the places to light in the stack and the queue.
func (s Step) lit() []contract.Place {
	if !s.LightFeature {
		return nil
	}
	features, places := s.features()
	if features.Selected < 0 {
		return nil
	}
	return places[features.Selected]
}

// Stack returns the subtrees built so far.
func (s Step) Stack() pane.Stack {
	state := s.At.State()
	stack := pane.StackOf(state)
	light(stack.Items, s.lit())
	if state.Arcs != nil {
		stack.Arcs = s.arcs(state.Arcs)
	}
	return stack
}

// arcs marks those of a state's arcs that gold lacks. A lifted one cannot be judged until it is lowered.
func (s Step) arcs(made []trees.Arc) []pane.Arc {
	arcs, gold := make([]pane.Arc, len(made)), s.At.Decoding().Gold.Arcs()
	for i, arc := range made {
		if arcs[i].Arc = arc; gold != nil && !gold[arc.Dependent-1].Accepts(arc) && !strings.Contains(arc.Label, trees.LiftMark) {
			arcs[i].Mark = pane.Extra
		}
		arcs[i].Fresh = i == len(made)-1 && len(s.At.Path().State(s.At.Step()-1).Arcs) == i
	}
	return arcs
}

// Queue returns the words still to read, with wrong tags marked.
func (s Step) Queue() pane.Queue {
	d := s.At.Decoding()
	queue := pane.QueueOf(s.At.State(), d.Tokens)
	if queue.Words == nil {
		queue.Words = []*pane.Node{} // for JSON, which would say null
	}
	for _, word := range queue.Words {
		if d.Scored.Tokens[word.Start].Tag != word.Label {
			word.Mark = pane.WrongTag
		}
	}
	light(queue.Words, s.lit())
	return queue
}

func light(nodes []*pane.Node, places []contract.Place) {
	for _, n := range nodes {
		n.WordLit = n.Word != "" && slices.Contains(places, contract.Place{Span: n.Span})
		n.Lit = n.WordLit || slices.Contains(places, contract.Place{Span: n.Span, Label: n.Label})
		light(n.Children, places)
	}
}

// Linearizations returns what each network has made of the derivation so far.
func (s Step) Linearizations() pane.Linearizations {
	d, readings := s.At.Decoding(), s.At.Path().Linearizations(s.At.Step())
	return pane.Linearizations{
		Heading: d.Profile.Linearizations, Words: d.Tokens, Next: s.At.State().Next, Linearizations: shownLinearizations(readings),
		Absent: d.Profile.Opaque,
	}
}

func shownLinearizations(readings []contract.Linearization) []pane.Linearization {
	shown := make([]pane.Linearization, len(readings))
	for i, r := range readings {
		shown[i] = pane.Linearization{
			Name: r.Name, Lambda: r.Lambda, Tokens: shownEmissions(r.Tokens), Next: shownEmissions(r.Next),
			Pointers: r.Pointers, HeatName: r.HeatName, Heat: r.Heat, Members: shownLinearizations(r.Members),
		}
		for _, token := range r.Tokens {
			shown[i].Sum += token.LogProb
		}
	}
	return shown
}

func shownEmissions(emissions []contract.Emission) []pane.Emission {
	shown := make([]pane.Emission, len(emissions))
	for i, e := range emissions {
		shown[i] = pane.Emission(e)
	}
	return shown
}

// Status returns as much of the status as the cursor and its search can tell.
func (s Step) Status() pane.Status {
	d, path, step := s.At.Decoding(), s.At.Path(), s.At.Step()
	status := pane.Status{
		Tokens: d.Tokens, F1: d.Scored.F1(), Parser: string(d.Parser.Options().Parser), Parsers: len(d.Model.Systems()),
		Arcs: d.Model.BuildsArcs(),
	}
	if d.Stepper == nil {
		status.TreesOnly, status.Description = true, "The parser gives only trees."
		return status
	}
	status.Step, status.Steps, status.Score, status.Following = step, s.At.LastStep(), path.Scores[step], s.At.Following()
	status.Description = fmt.Sprintf("Step %d %s", step, path.Describe(step))
	status.Next, status.Beam, status.Legend = s.At.State().Next, d.Beam(), d.Profile.Legend
	if step > 0 {
		status.Action = path.Actions[step-1]
	}
	if step == path.Len() && s.At.CutShort() {
		status.Description = strings.TrimSuffix(status.Description, ".") + "; a dead end."
	}
	return status
}

// Actions returns every legal next action.
func (s Step) Actions() pane.Actions {
	d, path, step := s.At.Decoding(), s.At.Path(), s.At.Step()
	moves, selected := s.At.Candidates()
	actions := pane.Actions{
		Cursor: pane.At(selected), Step: step + 1, Parts: d.Profile.Parts, Candidates: []pane.Candidate{},
		Chosen: s.At.Selected.Action != "",
	}
	gold, winning := d.GoldPath.Next(path, step), d.Winner.Next(path, step)
	scene, shares := s.scene(), s.shares(moves)
	for i, move := range moves {
		row := pane.Candidate{
			Action: move.Action, Adds: move.Adds, Parts: move.Parts, Silent: move.Silent,
			Does: gloss.Action(move.Action, scene), Share: shares[i],
			Gold: move.Action == gold, Winning: move.Action == winning,
		}
		if child := d.Child(path.Nodes[step], move.Action); d.Kept(child) {
			row.Kept, row.Rank = true, child.Rank
		}
		actions.Candidates = append(actions.Candidates, row)
	}
	if selected >= 0 {
		actions.Meaning = s.actionMeaning(actions.Candidates[selected])
	}
	return actions
}

func (s Step) actionMeaning(c pane.Candidate) string {
	d, path, step := s.At.Decoding(), s.At.Path(), s.At.Step()
	fate := "the beam cut it"
	switch {
	case s.At.Round() == len(d.Search.Rounds)-1:
		fate = "the search has stopped"
	case !d.Kept(path.Nodes[step]):
		fate = "the search had already left this derivation"
	case c.Rank > 0:
		fate = fmt.Sprintf("rank %d in the next beam", c.Rank)
	case c.Kept:
		fate = "the search went on from it"
	}
	return fmt.Sprintf("%s%s: %s, and %s.", strings.ToUpper(c.Does[:1]), c.Does[1:], prose.Signed(c.Adds), fate)
}

// scene names what the next action would work on.
func (s Step) scene() (scene gloss.Scene) {
	const words = 3
	tokens, state := s.At.Decoding().Tokens, s.At.State()
	if state.Next < len(tokens) {
		scene.Next = "“" + tokens[state.Next].Word + "”"
	}
	if scene.Arcs = state.Arcs != nil; state.Pair[1] > 0 {
		scene.Left, scene.Right = trees.QuoteWord(tokens, state.Pair[0]), trees.QuoteWord(tokens, state.Pair[1])
	}
	for _, item := range state.Stack {
		scene.Under, scene.Top = scene.Top, ""
		if item.Len() > 0 {
			scene.Top = trees.Quote(tokens, item.Span, words)
		}
		if item.Partial {
			scene.Open = item.Label
		}
	}
	return scene
}

// shares turns scores into shares of 1, by a softmax. Scores are first divided by the sum of the
// networks' λs, which leaves their mean log-probability, or the best action would always have it all.
func (s Step) shares(moves []contract.Move) []float64 {
	scale, profile := 0.0, s.At.Decoding().Profile
	for _, reading := range s.At.Path().Linearizations(0) {
		scale += reading.Lambda
	}
	shares := make([]float64, len(moves))
	for i, move := range moves {
		for part, name := range profile.Parts {
			// A generative parser pays for the word when it shifts, but every derivation must pay that in the end.
			if !profile.Generative || name != "tag" && name != "word" {
				shares[i] += move.Parts[part] / max(scale, 1)
			}
		}
	}
	if total := floats.LogSumExp(append(slices.Clip(shares), math.Inf(-1))); !math.IsInf(total, 0) {
		for i := range shares {
			shares[i] = math.Exp(shares[i] - total)
		}
		return shares
	}
	return make([]float64, len(moves))
}

// versus returns what the selected action is compared with: the user's choice, gold, or the best of the rest.
func versus(actions pane.Actions, chosen string) string {
	others := slices.Delete(slices.Clone(actions.Candidates), actions.Selected, actions.Selected+1)
	if chosen == cursor.Alone || len(others) == 0 {
		return ""
	}
	if slices.ContainsFunc(others, func(c pane.Candidate) bool { return c.Action == chosen }) {
		return chosen
	}
	gold := slices.IndexFunc(others, func(c pane.Candidate) bool { return c.Gold })
	return others[max(gold, 0)].Action
}

// Features returns the weights behind the selected action, alone or against another.
func (s Step) Features() pane.Features {
	features, _ := s.features()
	return features
}

// features also returns what each row reads.
func (s Step) features() (pane.Features, [][]contract.Place) {
	profile, path, step := s.At.Decoding().Profile, s.At.Path(), s.At.Step()
	features := pane.Features{Cursor: pane.At(-1), Heading: profile.Features, Features: []pane.Feature{}, Absent: profile.Opaque}
	actions := s.Actions()
	if actions.Selected < 0 {
		return features, nil
	}
	features.Action = actions.Candidates[actions.Selected].Action
	features.Versus = versus(actions, s.At.Selected.Versus)
	own := path.Features(step, features.Action)
	other := make([]contract.Feature, len(own))
	if features.Versus != "" {
		other = path.Features(step, features.Versus)
	}
	delta := func(i int) float64 { return own[i].Weight - other[i].Weight }
	order := make([]int, len(own))
	for i := range order {
		order[i] = i
	}
	if profile.Featured != "" {
		features.Sum = new(0.0)
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(math.Abs(delta(b)), math.Abs(delta(a))) })
	}
	var places [][]contract.Place
	for _, i := range order {
		f := own[i]
		row := pane.Feature{Template: f.Template, Value: f.Value, Weight: f.Weight, Versus: other[i].Weight, Delta: delta(i)}
		features.Features = append(features.Features, row)
		places = append(places, f.Reads)
		if features.Sum != nil {
			*features.Sum += row.Delta
		}
	}
	if len(own) > 0 {
		features.Selected = min(max(s.At.Selected.Feature, 0), len(own)-1)
		features.Meaning = featureMeaning(features, features.Features[features.Selected])
	} else if profile.Featured == "" {
		features.Absent = cmp.Or(features.Absent, "This parser has no perceptron. :influence shows which words favour the action.")
	}
	return features, places
}

func featureMeaning(features pane.Features, f pane.Feature) string {
	meaning := fmt.Sprintf("When %s: %s for %s", gloss.Feature(f.Template, f.Value), prose.Signed(f.Weight), features.Action)
	if features.Versus != "" {
		meaning += fmt.Sprintf(", %s for %s", prose.Signed(f.Versus), features.Versus)
	}
	return meaning + "."
}

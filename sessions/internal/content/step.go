// Package content works out what the panes of the Step, Search, Trees and Why views show.
// It asks what a parser can do, and never which parser it is.
package content

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/pane"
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
	stack := pane.StackOf(s.At.State())
	light(stack.Items, s.lit())
	return stack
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

// Readings returns what each network has made of the derivation so far.
func (s Step) Readings() pane.Readings {
	d, readings := s.At.Decoding(), s.At.Path().Readings(s.At.Step())
	return pane.Readings{
		Heading: d.Profile.Readings, Words: d.Tokens, Next: s.At.State().Next, Readings: shownReadings(readings),
		Absent: d.Profile.Opaque,
	}
}

func shownReadings(readings []contract.Reading) []pane.Reading {
	shown := make([]pane.Reading, len(readings))
	for i, r := range readings {
		shown[i] = pane.Reading{
			Name: r.Name, Lambda: r.Lambda, Tokens: shownEmissions(r.Tokens), Next: shownEmissions(r.Next),
			Pointers: r.Pointers, HeatName: r.HeatName, Heat: r.Heat, Members: shownReadings(r.Members),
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

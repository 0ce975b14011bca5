package practice

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// A View is all that there is to show of the current sentence.
type View struct {
	Notation      Notation
	Number, Count int // of the sentences
	Tokens        []trees.Token
	Next          int // the front of the queue
	Stack         pane.Stack
	Queue         pane.Queue
	Gold          pane.Tree        // with ★ on what is built, and what is lost marked as missing
	Arcs          *dependency.Path // in place of Gold, in a notation for dependencies
	Concealed     bool             // gold is hidden, so there is no Gold, and Arcs has only the student's
	Taken         []string
	Good          int    // how many of Taken were right
	Outcome       string // empty until the tree is finished
	WayOut        string // from a tree that is complete and wrong
	Total         Tally  // of every sentence
}

// View returns the current sentence as it stands.
func (c *Course) View() View {
	a := c.current()
	step := len(a.taken)
	state, tokens := a.path.State(step), a.tokens()
	v := View{
		Notation: c.notation, Number: a.number, Count: c.count(), Tokens: tokens, Next: state.Next,
		Stack: pane.StackOf(state), Queue: pane.QueueOf(state, tokens), Taken: a.taken, Good: a.good,
		Outcome: c.outcome(), WayOut: a.wayOut(), Total: total(c.stages[c.notation]),
	}
	if v.Concealed = a.concealed(); !v.Concealed || c.notation.HasArcs() {
		a.path.show(&v, a.onCourse())
	}
	if v.Concealed { // the tags are gold's too
		upwards(slices.Concat(v.Stack.Items, v.Queue.Words), func(n *pane.Node) {
			if n.Word != "" {
				n.Label, n.Word = n.Word, ""
			}
		})
	}
	return v
}

func (c *Course) outcome() string {
	a := c.current()
	if !a.finished() {
		return ""
	}
	tally := a.tally()
	points := fmt.Sprintf("%d of %s", tally.Points, prose.Count(tally.Steps, "point"))
	if a.onCourse() {
		return "That is the gold tree: " + points + "."
	}
	_, nearness := a.path.nearness()
	outcome := fmt.Sprintf("That is not the gold tree: %s, and %s.", nearness, points)
	if a.hidden {
		return outcome + " Type tree to see it, or press Enter to go on."
	}
	return outcome + " Undo to mend it, or press Enter to go on."
}

// A Line is the work on one sentence.
type Line struct {
	Number int
	Text   string
	Tally
}

// Scores returns a line for each sentence of the current notation.
func (c *Course) Scores() []Line {
	var lines []Line
	for _, a := range c.stages[c.notation] {
		lines = append(lines, Line{a.number, trees.Text(a.tokens()), a.tally()})
	}
	return lines
}

// Score is the current notation's score in words.
func (c *Course) Score() string { return c.score(c.notation) }

func (c *Course) score(notation Notation) string {
	t := total(c.stages[notation])
	score := fmt.Sprintf("%s of %s (%.1f%%)", prose.Number(t.Points), prose.Count(t.Steps, "point"), t.Percent())
	if c.config.HideGold {
		return fmt.Sprintf("%s. %d of %s finished, and %d as gold has it.", score, t.Finished, prose.Count(t.Sentences, "tree"), t.Exact)
	}
	if t.Tried < t.Steps {
		score += fmt.Sprintf(", from %s tried", prose.Count(t.Tried, "step"))
	}
	return fmt.Sprintf("%s. %d of %s built; %d wrong, %d illegal, %s.",
		score, t.Exact, prose.Count(t.Sentences, "gold tree"), t.Wrong, t.Illegal, prose.Count(t.Hints, "hint"))
}

// worked returns the notations with any work in them, or else the current one.
func (c *Course) worked() []Notation {
	worked := slices.DeleteFunc(slices.Clone(Notations()), func(n Notation) bool { return !slices.ContainsFunc(c.stages[n], (*attempt).begun) })
	if len(worked) == 0 {
		return []Notation{c.notation}
	}
	return worked
}

// FinalScore returns a line for each notation that was practised.
func (c *Course) FinalScore() []string {
	var lines []string
	for _, notation := range c.worked() {
		lines = append(lines, fmt.Sprintf("Score with %s actions: %s", notation, c.score(notation)))
	}
	return lines
}

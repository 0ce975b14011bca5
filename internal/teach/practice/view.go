package practice

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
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
	Gold          pane.Tree // with ★ on what is built, and what is lost marked as missing
	Taken         []string
	Good          int    // how many of Taken were right
	Outcome       string // empty until the tree is finished
	Total         Tally  // of every sentence
}

// View returns the current sentence as it stands.
func (c *Course) View() View {
	a := c.current()
	step := len(a.taken)
	state, tokens := a.path.State(step), a.tree.Tokens()
	v := View{
		Notation: c.notation, Number: a.number, Count: len(c.config.Trees), Tokens: tokens, Next: state.Next,
		Stack: pane.StackOf(state), Queue: pane.QueueOf(state, tokens), Taken: a.taken, Good: a.good,
		Outcome: c.outcome(), Total: total(c.stages[c.notation]),
	}
	var d damage
	if !a.onCourse() {
		d = a.damageAt(step)
	}
	wrong := slices.Concat(d.extra, d.promised)
	upwards(v.Stack.Items, func(n *pane.Node) {
		for _, label := range a.labelsOf(&trace.Node{Label: n.Label, Word: n.Word, Partial: n.Partial}) {
			if slices.Contains(wrong, bracket{label, n.Span}) {
				n.Mark = pane.Extra
			}
		}
	})
	gold, copies := pane.StackOf(trace.State{Stack: []*trace.Node{nodeOf(belowTop(a.tree))}}).Items, map[bracket]int{}
	upwards(gold, func(n *pane.Node) {
		b := bracket{n.Label, n.Span}
		switch copies[b]++; {
		case n.Word != "" || n.Label == trees.Top:
		case copies[b] <= a.path.Reach(step, b.target()).Built:
			n.Label, n.Fresh = "★"+n.Label, true
		case slices.Contains(d.lost, b):
			n.Mark = pane.Missing
		}
	})
	v.Gold = pane.Tree{Title: "Gold tree", Root: gold[0], Focus: trees.Span{Start: state.Next, End: state.Next}}
	return v
}

func nodeOf(tree *trees.Tree) *trace.Node {
	node := &trace.Node{Label: tree.Label, Word: tree.Word, Span: tree.Span}
	for _, child := range tree.Children {
		node.Children = append(node.Children, nodeOf(child))
	}
	return node
}

// upwards visits children before their parents.
func upwards(nodes []*pane.Node, visit func(*pane.Node)) {
	for _, node := range nodes {
		upwards(node.Children, visit)
		visit(node)
	}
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
	comparison, err := c.config.Model.Params().Compare(a.tree, a.path.Tree())
	if err != nil {
		return "That is not the gold tree: " + points + "."
	}
	return fmt.Sprintf("That is not the gold tree: F1 %.1f, and %s.", comparison.F1(), points)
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
		lines = append(lines, Line{a.number, prose.Words(a.tree.Tokens(), a.tree.Span, a.tree.Len()), a.tally()})
	}
	return lines
}

// Percent is the share of all the steps' points that was won.
func (t Tally) Percent() float64 { return 100 * float64(t.Points) / float64(max(t.Steps, 1)) }

// String is a score in words.
func (t Tally) String() string {
	score := fmt.Sprintf("%s of %s (%.1f%%)", prose.Number(t.Points), prose.Count(t.Steps, "point"), t.Percent())
	if t.Tried < t.Steps {
		score += fmt.Sprintf(", from %s tried", prose.Count(t.Tried, "step"))
	}
	return fmt.Sprintf("%s. %d of %s built; %d wrong, %d illegal, %s.",
		score, t.Exact, prose.Count(t.Sentences, "gold tree"), t.Wrong, t.Illegal, prose.Count(t.Hints, "hint"))
}

// worked returns the notations with any work in them, or else the current one.
func (c *Course) worked() []Notation {
	worked := slices.DeleteFunc(slices.Clone(Notations()), func(n Notation) bool { return total(c.stages[n]).Tried == 0 })
	if len(worked) == 0 {
		return []Notation{c.notation}
	}
	return worked
}

// FinalScore returns a line for each notation that was practised.
func (c *Course) FinalScore() []string {
	var lines []string
	for _, notation := range c.worked() {
		lines = append(lines, fmt.Sprintf("Score with %s actions: %s", notation, total(c.stages[notation])))
	}
	return lines
}

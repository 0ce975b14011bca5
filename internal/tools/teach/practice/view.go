package practice

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/internal/tools/teach/systems"
	"github.com/beamscope/beamscope/parsing/contract"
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
	Final         bool   // the tree is scored, and cannot be undone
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
		Outcome: c.outcome(), Final: a.hidden && a.finished(), WayOut: a.wayOut(), Total: total(c.stages[c.notation]),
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
		return outcome + " Press Enter to go on."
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

// pageWidth is the room for arcs in plain text.
const pageWidth = 100

// Converse is practice in plain text. It answers each line that read returns, until io.EOF or quit.
func (c *Course) Converse(ctx context.Context, read func() (string, error), out io.Writer) error {
	lines := slices.Concat([]string{c.Welcome()}, c.heading(), c.position())
	for {
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
		if _, err := fmt.Fprintln(out, strings.Join(lines, "\n")); err != nil {
			return err
		}
		typed, err := read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		before := c.current()
		feedback := c.Do(typed)
		if feedback.Quit {
			return nil
		}
		lines = []string{"> " + typed}
		if c.current() != before {
			lines = append(lines, c.heading()...)
		}
		if err := c.Unsaved(); err != nil {
			lines = append(lines, "The record "+err.Error()+".")
		}
		lines = append(lines, feedback.Text)
		if feedback.Opinion != nil {
			lines = append(lines, feedback.Opinion(ctx))
		}
		lines = append(lines, c.page(feedback.Page)...)
	}
}

func (c *Course) heading() []string {
	a := c.current()
	if a.concealed() {
		return []string{fmt.Sprintf("Sentence %d of %d: %s", a.number, c.count(), trees.Text(a.tokens()))}
	}
	return strings.Split(fmt.Sprintf("Sentence %d of %d. Gold:%s", a.number, c.count(), a.picture(pageWidth)), "\n")
}

func (c *Course) page(page Page) []string {
	switch page {
	case TreePage:
		return c.heading()
	case ScorePage:
		return c.FinalScore()
	case HelpPage:
		var lines []string
		for _, entry := range slices.Concat(c.Help()) {
			lines = append(lines, fmt.Sprintf("%-16s%s", entry.Usage, entry.Meaning))
		}
		return append(lines, c.Scoring())
	}
	return c.position()
}

func (c *Course) position() (lines []string) {
	a := c.current()
	if arcs, ok := a.path.(arcPath); ok {
		if _, made := arcs.Made(len(a.taken)); made {
			lines = slices.Collect(arcs.Gold.Lines(arcs.Built(len(a.taken)), pageWidth))
		}
	}
	if a.finished() {
		return append(lines, c.outcome())
	}
	return append(lines, a.describe(a.path.State(len(a.taken))), a.wayOut())
}

// describe writes a stack and a queue on one line.
func (a *attempt) describe(state contract.State) string {
	items, tokens := []string{"Stack:"}, a.tokens()
	for _, item := range state.Stack {
		if item.Label == "" || a.hidden && item.Word != "" {
			items = append(items, item.Word)
		} else {
			items = append(items, "["+strings.TrimSpace(item.Label+" "+trees.Excerpt(tokens, item.Span, quoted))+"]")
		}
	}
	return strings.TrimSpace(strings.Join(items, " ") + "  Queue: " + trees.Text(tokens[state.Next:]))
}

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
	d := pane.Derivation{System: string(c.notation), Tree: a.goal()}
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
	made := []trees.Arc{}
	for step := range d.Steps {
		if arc, ok := p.Made(step); ok {
			d.Steps[step].Arc = p.Gold.Spell(arc)
			made = append(made, arc)
		}
		d.Steps[step].Arcs = slices.Clip(made)
	}
}

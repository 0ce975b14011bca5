package practice

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/gloss"
)

// A command is something other than an action that a student can type.
type command struct {
	usage, help string
	run         func(c *Course, argument string) (Feedback, error)
}

func (c command) name() string { return strings.Fields(c.usage)[0] }

func showing(page Page) func(*Course, string) (Feedback, error) {
	return func(*Course, string) (Feedback, error) { return Feedback{Page: page}, nil }
}

func switching(notation Notation, help string) command {
	return command{string(notation), help, func(c *Course, _ string) (Feedback, error) { return c.switchTo(notation) }}
}

var commands = []command{
	{hint, "name a right action, for the price of this step's point", (*Course).hint},
	{undo + " [N]", "take the last action back, or the last N", (*Course).undo},
	{"next", "go to the next sentence", func(c *Course, _ string) (Feedback, error) { return c.goTo(c.index + 1) }},
	{"previous", "go to the sentence before", func(c *Course, _ string) (Feedback, error) { return c.goTo(max(c.index-1, 0)) }},
	{"sentence N", "go to a sentence", (*Course).sentence},
	{"tree", "show the whole gold tree", (*Course).tree},
	{"score", "show the score so far", showing(ScorePage)},
	switching(Headed, "practise the shift-reduce parser's own actions"),
	switching(Textbook, "practise shift and reduce LABEL N"),
	switching(ArcStandard, "practise dependencies, with arcs within the stack"),
	switching(ArcEager, "practise dependencies, with arcs from stack to queue"),
	{"help", "explain the actions and the score", showing(HelpPage)},
	{"quit", "leave, with the final score", func(*Course, string) (Feedback, error) { return Feedback{Quit: true}, nil }},
}

// Do carries out a command or some actions, and saves the record. An empty line
// goes on from a finished sentence.
func (c *Course) Do(typed string) Feedback {
	feedback, err := c.do(numbering.ReplaceAllString(strings.TrimSpace(typed), ""))
	if err != nil {
		feedback.Text = strings.TrimSpace(feedback.Text + " " + sentenceOf(err))
	}
	_ = c.save() // the record keeps its failure, for Unsaved and Close
	return feedback
}

var errFinished = errors.New("this tree is finished")

func (c *Course) do(typed string) (Feedback, error) {
	word, argument, _ := strings.Cut(typed, " ")
	at := slices.IndexFunc(commands, func(c command) bool { return c.name() == verbOf(word) })
	switch next := c.unfinished(); {
	case at < 0 || arrow.MatchString(typed): // a rule may start with the label N
		if !c.current().finished() {
			return c.act(typed)
		}
		switch {
		case typed == "" && next < 0:
			return Feedback{Page: ScorePage}, nil
		case typed == "":
			return c.goTo(next)
		case verbOf(word) != shift || next < 0 || arrow.MatchString(typed):
			return Feedback{}, errFinished
		}
		if err := c.open(c.notation, next); err != nil { // a shift can only be meant for the next sentence
			return Feedback{}, err
		}
		return c.act(typed)
	case argument != "" && commands[at].usage == commands[at].name():
		return Feedback{}, fmt.Errorf("type %s alone", commands[at].usage)
	}
	return commands[at].run(c, strings.TrimSpace(argument))
}

// act takes the actions of a line, up to one that it cannot. It replies to the first mistake, or else to the last action.
func (c *Course) act(line string) (feedback Feedback, _ error) {
	a := c.current()
	for start := len(a.taken); ; {
		action, rest, err := a.readFirst(line)
		if a.finished() {
			err = errFinished
		}
		if err != nil && len(a.taken) > start {
			return feedback, fmt.Errorf("the rest, “%.40s”, was not taken: %w", line, err)
		} else if err != nil {
			return feedback, err
		}
		verdict, err := a.enter(action)
		if err = errors.Join(err, a.settle()); err != nil {
			return feedback, err
		}
		if verdict == Illegal && len(a.taken) > start {
			return feedback, fmt.Errorf("the next action, %s, was not legal: %s", action, a.path.Barred(len(a.taken), action))
		}
		if feedback.Verdict != Wrong {
			if feedback = a.judge(action, verdict); feedback.Verdict == Wrong && (rest != "" || len(a.taken) > start+1) {
				feedback.Text = fmt.Sprintf("Step %d, %s: %s", len(a.taken), action, feedback.Text)
			}
		}
		if line = rest; line == "" || verdict == Illegal {
			return feedback, nil
		}
	}
}

// handIn finishes a whole tree that a student is leaving while gold is hidden, which would otherwise score nothing.
func (c *Course) handIn() (feedback Feedback) {
	if a := c.current(); a.hidden && a.ending() != "" {
		if _, err := c.act(a.ending()); err == nil {
			feedback = said("Sentence %d is scored: %d of %d points.", a.number, a.tally().Points, hiddenWorth)
		}
	}
	return feedback
}

func (c *Course) hint(string) (Feedback, error) {
	a := c.current()
	switch {
	case a.hidden:
		_, err := a.enter(hint) // which refuses
		return Feedback{}, err
	case !a.onCourse():
		return said("The gold tree went out of reach with step %d, %s. Undo %s to get back.",
			a.good+1, a.taken[a.good], prose.Count(len(a.taken)-a.good, "action")), nil
	case a.finished():
		return Feedback{}, errFinished
	}
	advice, err := a.advice()
	if err == nil {
		_, err = a.enter(hint)
	}
	return Feedback{Text: advice}, err
}

func (c *Course) undo(argument string) (Feedback, error) {
	a, times := c.current(), 1
	if argument != "" {
		if times = count(strings.Fields(argument)[:1]); times == 0 {
			return Feedback{}, errors.New("type undo alone, or with a number of actions")
		}
	}
	before, wasOnCourse := a.taken, a.onCourse()
	for range max(min(times, len(before)), 1) {
		if _, err := a.enter(undo); err != nil {
			return Feedback{}, err
		}
	}
	feedback := said("You took back %s.", prose.Some(before[len(a.taken):], 3))
	if a.onCourse() && !wasOnCourse && !a.hidden {
		feedback.Text += " The gold tree is within reach again."
	}
	return feedback, a.settle()
}

func (c *Course) goTo(index int) (Feedback, error) {
	feedback := c.handIn()
	if index == len(c.stages[c.notation]) {
		feedback.Page = ScorePage
		return feedback, nil
	}
	return feedback, c.open(c.notation, index)
}

func (c *Course) tree(string) (Feedback, error) {
	if c.current().concealed() {
		return Feedback{}, errors.New("gold is hidden until your tree is finished")
	}
	return Feedback{Page: TreePage}, nil
}

func (c *Course) sentence(argument string) (Feedback, error) {
	number, err := strconv.Atoi(argument)
	if err != nil || number < 1 || number > c.count() {
		return Feedback{}, fmt.Errorf("give a sentence's number, from 1 to %d", c.count())
	}
	index := indexOf(c.stages[c.notation], number)
	if index < 0 {
		return Feedback{}, errors.New(c.skipped(c.notation, number))
	}
	return c.goTo(index)
}

func indexOf(stage []*attempt, number int) int {
	return slices.IndexFunc(stage, func(a *attempt) bool { return a.number == number })
}

// switchTo stays on the same sentence, unless every one is finished and the student is starting the set again.
func (c *Course) switchTo(notation Notation) (Feedback, error) {
	stage, err := c.stage(notation)
	if err != nil {
		return Feedback{}, err
	}
	c.handIn()
	if index := indexOf(stage, c.current().number); index >= 0 && (c.unfinished() >= 0 || notation == c.notation) {
		err = c.open(notation, index)
	} else {
		err = c.begin(notation)
	}
	return Feedback{Text: c.Welcome()}, err
}

// Complete returns the ways to complete the last word of what is being typed.
func (c *Course) Complete(typed string) []string {
	a := c.current()
	var offers []string
	if !a.finished() {
		offers = a.offers(typed, len(a.path.State(len(a.taken)).Stack))
		offers = slices.DeleteFunc(offers, c.hasTagAsLabel)
	}
	for _, command := range commands {
		if typed != "" {
			offers = append(offers, beginning([]string{command.name()}, typed)...)
		}
	}
	return offers
}

// hasTagAsLabel reports whether an offer's label is really a tag. A model learns a few such
// labels from slips in its treebank, and they would mislead unless the gold trees have them too.
func (c *Course) hasTagAsLabel(offer string) bool {
	label := strings.TrimSuffix(offer[strings.LastIndexAny(offer, "-+")+1:], "*")
	return !c.notation.HasArcs() && gloss.IsTag(label) && !c.goldLabels()[label]
}

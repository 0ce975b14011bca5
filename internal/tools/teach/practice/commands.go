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
	{undo, "take the last action back", (*Course).undo},
	{"next", "go to the next sentence", func(c *Course, _ string) (Feedback, error) { return c.goTo(c.index + 1) }},
	{"previous", "go to the sentence before", func(c *Course, _ string) (Feedback, error) { return c.goTo(max(c.index-1, 0)) }},
	{"sentence N", "go to a sentence", (*Course).sentence},
	{"tree", "show the whole gold tree", showing(TreePage)},
	{"score", "show the score so far", showing(ScorePage)},
	switching(Headed, "practise the shift-reduce parser's own actions"),
	switching(Textbook, "practise shift and reduce LABEL N"),
	switching(ArcStandard, "practise dependencies, with arcs within the stack"),
	switching(ArcEager, "practise dependencies, with arcs from stack to queue"),
	{"help", "explain the actions and the score", showing(HelpPage)},
	{"quit", "leave, with the final score", func(*Course, string) (Feedback, error) { return Feedback{Quit: true}, nil }},
}

var abbreviations = map[string]string{
	"s": shift, "f": finish, "a": "attach", "m": "modify",
	"h": hint, "u": undo, "n": "next", "q": "quit", "?": "help",
}

// Do carries out an action or a command, and saves the record. An empty line
// goes on from a finished sentence.
func (c *Course) Do(typed string) Feedback {
	typed = strings.TrimSpace(typed)
	if whole, ok := abbreviations[strings.ToLower(typed)]; ok {
		typed = whole
	}
	feedback, err := c.do(typed)
	if err != nil {
		return refused(err)
	}
	_ = c.save() // the record keeps its failure, for Unsaved and Close
	return feedback
}

func (c *Course) do(typed string) (Feedback, error) {
	word, argument, _ := strings.Cut(typed, " ")
	if at := slices.IndexFunc(commands, func(c command) bool { return strings.EqualFold(c.name(), word) }); at >= 0 {
		if argument != "" && commands[at].usage == commands[at].name() {
			return Feedback{}, fmt.Errorf("type %s alone", commands[at].usage)
		}
		return commands[at].run(c, strings.TrimSpace(argument))
	}
	if !c.current().finished() {
		return c.act(typed)
	}
	switch next := c.unfinished(); {
	case typed == "" && next < 0:
		return Feedback{Page: ScorePage}, nil
	case typed == "":
		return c.goTo(next)
	case typed == shift && next >= 0: // which can only be meant for the next sentence
		if err := c.open(c.notation, next); err != nil {
			return Feedback{}, err
		}
		return c.act(typed)
	}
	return Feedback{}, errors.New("this tree is finished")
}

func (c *Course) act(typed string) (Feedback, error) {
	a := c.current()
	action, err := a.read(typed)
	if err != nil {
		return Feedback{}, err
	}
	verdict, err := a.enter(action)
	if err = errors.Join(err, a.settle()); err != nil {
		return Feedback{}, err
	}
	return a.judge(action, verdict), nil
}

func (c *Course) hint(string) (Feedback, error) {
	a := c.current()
	switch {
	case !a.onCourse():
		return said("The gold tree went out of reach with step %d, %s. Undo %s to get back.",
			a.good+1, a.taken[a.good], prose.Count(len(a.taken)-a.good, "action")), nil
	case a.finished():
		return Feedback{}, errors.New("this tree is finished")
	}
	advice, err := a.advice()
	if err == nil {
		_, err = a.enter(hint)
	}
	return Feedback{Text: advice}, err
}

func (c *Course) undo(string) (Feedback, error) {
	a := c.current()
	before, wasOnCourse := a.taken, a.onCourse()
	if _, err := a.enter(undo); err != nil {
		return Feedback{}, err
	}
	feedback := said("You took back %s.", before[len(a.taken)])
	if a.onCourse() && !wasOnCourse {
		feedback.Text += " The gold tree is within reach again."
	}
	return feedback, a.settle()
}

func (c *Course) goTo(index int) (Feedback, error) {
	if index == len(c.stages[c.notation]) {
		return Feedback{Page: ScorePage}, nil
	}
	return Feedback{}, c.open(c.notation, index)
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

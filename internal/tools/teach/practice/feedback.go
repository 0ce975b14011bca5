package practice

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

// quoted is the most words of a phrase that feedback spells out.
const quoted = 5

// Feedback is the answer to what a student typed.
type Feedback struct {
	Verdict Verdict
	Text    string
	// Opinion, if not nil, says what the model would have done. It parses the
	// sentence, and may run beside any later work.
	Opinion func(context.Context) string
	Page    Page // to show in place of the sentence
	Quit    bool
}

// A Page is something to look at between actions.
type Page string

// The pages.
const (
	HelpPage  Page = "help"
	TreePage  Page = "tree"
	ScorePage Page = "score"
)

func said(format string, values ...any) Feedback {
	return Feedback{Text: fmt.Sprintf(format, values...)}
}

func sentenceOf(err error) string {
	message := err.Error()
	return strings.ToUpper(message[:1]) + message[1:] + "."
}

// judge explains the verdict on an action that has just been entered.
func (a *attempt) judge(action string, verdict Verdict) Feedback {
	step := len(a.taken)
	if verdict == Illegal {
		return Feedback{Verdict: verdict, Text: fmt.Sprintf("Not legal: %s.", a.path.Barred(step, action))}
	}
	if a.hidden {
		return said("You %s", a.path.Describe(step))
	}
	before := slices.Clone(a.taken[:step-1])
	var text, harm string
	if verdict != Right {
		harm = a.path.harm(step)
	}
	switch {
	case verdict == Right:
		text = "Right: you " + a.path.Describe(step) + a.otherWay(before, action)
	case verdict == Wrong && harm == "":
		text = "Legal, but wrong. " + a.path.subtleFault(step, action, a.rights(before)[0])
	case verdict == Wrong:
		text = "Legal, but wrong. " + harm
	case harm == "" && a.notation.HasArcs():
		text = fmt.Sprintf("Legal, but the gold tree is still out of reach. The mistake was step %d.", a.good+1)
	case harm == "":
		text = fmt.Sprintf("Legal, and it loses nothing more. The mistake was step %d.", a.good+1)
	default:
		text = "Legal, but it does more harm. " + harm
	}
	return Feedback{Verdict: verdict, Text: text, Opinion: opinion(a.exercise, before, action)}
}

// otherWay tells a student where they first leave the usual derivation for another that is as good.
func (a *attempt) otherWay(before []string, action string) string {
	bare := func(actions ...string) []string { // with no labels
		actions = slices.Clone(actions)
		for i := 0; a.notation.HasArcs() && i < len(actions); i++ {
			actions[i] = strings.Fields(actions[i])[0]
		}
		return actions
	}
	if own := following(bare(a.gold()...), bare(before...)); own != nil && own[0] != bare(action)[0] {
		return " " + fmt.Sprintf(a.notation.guide().otherWay, own[0])
	}
	return ""
}

func opinion(s exercise, before []string, action string) func(context.Context) string {
	return func(ctx context.Context) string {
		switch choice, err := s.choice(ctx, before); {
		case errors.Is(err, errNoOpinion):
			return ""
		case err != nil:
			return "The model has no view here: " + err.Error() + "."
		case choice == action:
			return "The model would have done the same."
		case slices.Contains(s.rights(before), choice):
			return fmt.Sprintf("The model would have chosen %s, which is right.", choice)
		case s.rights(before) != nil:
			return fmt.Sprintf("The model would have chosen %s, which is wrong.", choice)
		default:
			return fmt.Sprintf("The model would have chosen %s.", choice)
		}
	}
}

// bestAfter returns a right action after some others, the parser's own if that is one.
func (a *attempt) bestAfter(taken []string) string {
	rights := a.rights(taken)
	if own := a.gold()[len(taken)]; slices.Contains(rights, own) && !a.notation.HasArcs() {
		return own
	}
	return rights[0]
}

// advice names a right action, and says what it does.
func (a *attempt) advice() (string, error) {
	action := a.bestAfter(a.taken)
	path, err := a.replay(append(slices.Clone(a.taken), action))
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Type %s, and you will have %s", action, path.Describe(len(a.taken)+1)), nil
}

// wayOut says what a student can do with a tree that is whole but not yet finished, and not known to be gold.
func (a *attempt) wayOut() string {
	if a.onCourse() && !a.hidden {
		return ""
	}
	switch ending := a.ending(); {
	case ending == "":
		return ""
	case a.hidden:
		return fmt.Sprintf("Your tree covers every word. Type %s or leave the sentence to have it scored, once and for all.", ending)
	default:
		return fmt.Sprintf("Your tree is complete, but it is not the gold one. Type %s to keep it, or undo %s to mend it.",
			ending, prose.Count(len(a.taken)-a.good, "action"))
	}
}

// An Entry is a line of help.
type Entry struct{ Usage, Meaning string }

// Scoring explains the score.
func (c *Course) Scoring() string {
	if c.config.HideGold {
		return "Any legal action is taken, and undo is free. A finished tree gets up to 100 points: its F1, or its share of gold's arcs."
	}
	return "An action is right if the whole gold tree is still within reach. A right first try with no hint gets a point, " +
		"and a shift gets it once you build on it. Undo is free."
}

// Welcome says how to start in the current notation, or how far the work has come.
func (c *Course) Welcome() string {
	stage := c.stages[c.notation]
	welcome := c.notation.guide().welcome
	if c.config.HideGold {
		welcome = "Find the tree. " + strings.TrimPrefix(welcome, "Build the gold tree, an action at a time. ")
	}
	if c.config.Labelled && c.notation.HasArcs() {
		welcome += " Give each arc its label, as in la det."
	}
	if sum := total(stage); sum.Tried > 0 {
		const format = "You have finished %d of %s with %s actions."
		welcome = fmt.Sprintf(format, sum.Finished, prose.Count(sum.Sentences, "sentence"), c.notation)
	}
	numbers := slices.Sorted(maps.Keys(c.leftOut[c.notation]))
	switch {
	case len(numbers) == 0:
	case c.notation.HasArcs():
		welcome += " Skipped as non-projective: " + someSentences(numbers) + "."
	default:
		welcome += fmt.Sprintf(" The model cannot build %s, left out here.", prose.Count(len(numbers), "tree"))
	}
	return welcome
}

func someSentences(numbers []int) string {
	names := make([]string, len(numbers))
	for i, number := range numbers {
		names[i] = strconv.Itoa(number)
	}
	if len(names) == 1 {
		return "sentence " + names[0]
	}
	return "sentences " + prose.Some(names, 4)
}

// Help lists the current notation's actions, and the commands.
func (c *Course) Help() (actions, others []Entry) {
	for _, command := range commands {
		others = append(others, Entry{command.usage, command.help})
	}
	return c.notation.guide().actions, others
}

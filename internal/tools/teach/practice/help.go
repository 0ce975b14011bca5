package practice

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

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

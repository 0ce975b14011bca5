package practice

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

// An Entry is a line of help.
type Entry struct{ Usage, Meaning string }

// Scoring explains the score.
const Scoring = "An action is right if the whole gold tree, with nothing extra, is still within reach. " +
	"Each step is worth a point, which a hint or a wrong or illegal first try gives up. Undo is free."

// Welcome says how to start in the current notation, or how far the work has come.
func (c *Course) Welcome() string {
	stage := c.stages[c.notation]
	welcome := c.notation.guide().welcome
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
	const most = 4
	if len(numbers) == 1 {
		return fmt.Sprint("sentence ", numbers[0])
	}
	var names []string
	for _, number := range numbers[:min(len(numbers), most)] {
		names = append(names, strconv.Itoa(number))
	}
	if len(numbers) > most {
		names = append(names, fmt.Sprint(len(numbers)-most, " more"))
	}
	return "sentences " + prose.List(names)
}

// Help lists the current notation's actions, and the commands.
func (c *Course) Help() (actions, others []Entry) {
	for _, command := range commands {
		others = append(others, Entry{command.usage, command.help})
	}
	return c.notation.guide().actions, others
}

package practice

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/prose"
)

// An Entry is a line of help.
type Entry struct{ Usage, Meaning string }

// Scoring explains the score.
const Scoring = "An action is right if the whole gold tree, with nothing extra, is still within reach. " +
	"Each step is worth a point, which a hint or a wrong or illegal first try gives up. Undo is free."

var actionHelp = map[Notation][]Entry{
	Textbook: {
		{"shift", "move the next word from the queue onto the stack"},
		{"reduce LABEL N", "make a phrase of the top N items, as in reduce NP 2"},
		{"finish", "stop at a tree that is not the gold one"},
	},
	Headed: {
		{"shift", "move the next word from the queue onto the stack"},
		{"unary-X", "make an X of the top item alone"},
		{"reduce-L-X", "join the top two into an X, headed by the left; R: the right"},
		{"reduce-L-X*", "the same, for an X that will take more children"},
		{"finish", "end, with one tree over every word"},
	},
	LeftCorner: {
		{"shift", "move the next word from the queue onto the stack"},
		{"project-X", "open an X over the top item; project-S+VP opens S over VP"},
		{"attach", "close the top item, as the next child of the one beneath"},
		{"modify", "the same, but put a new X over the X beneath and the top item"},
	},
}

var welcomes = map[Notation]string{
	Textbook: "Build the gold tree, an action at a time. Type shift to move the next word onto the stack, " +
		"and reduce NP 2 to make an NP of the top two items. Start with shift.",
	Headed: "The parser joins two items at a time. reduce-L-VP makes a VP headed by the left one, and unary-NP an NP of one item. " +
		"In a longer phrase the head takes its right siblings and then its left, and every join but the last has a *. End with finish.",
	LeftCorner: "A phrase is opened as soon as its first child is whole: shift a word, then project-NP. " +
		"attach makes the top item the next child of the phrase beneath, and at the end attaches the tree to ROOT.",
}

// Welcome says how to start in the current notation, or how far the work has come.
func (c *Course) Welcome() string {
	stage := c.stages[c.notation]
	welcome := welcomes[c.notation]
	if sum := total(stage); sum.Tried > 0 {
		welcome = fmt.Sprintf("You have finished %d of %s with %s actions.", sum.Finished, prose.Count(sum.Sentences, "sentence"), c.notation)
	}
	if left := len(c.config.Trees) - len(stage); left > 0 {
		welcome += fmt.Sprintf(" The model cannot build %s, left out here.", prose.Count(left, "tree"))
	}
	return welcome
}

// Help lists the current notation's actions, and the commands.
func (c *Course) Help() (actions, others []Entry) {
	for _, command := range commands {
		others = append(others, Entry{command.usage, command.help})
	}
	return actionHelp[c.notation], others
}

package panes

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
)

// Glossary explains the marks on screen, and the terms.
func Glossary() []pane.Command {
	return slices.Concat(entriesOf("Marks", marks), entriesOf("Terms", terms))
}

type definition struct{ term, meaning string }

var marks = []definition{
	{"★  ●  ◆", "on the gold path; on the path of the tree that wins; on both"},
	{"°  *", "the head child; a temporary node, part of a phrase with over two children"},
	{"…", "on the stack: a phrase that is still open, and waits for more children"},
	{"△", "a phrase folded over its words; z unfolds it"},
	{"━  ┄", "in Search: the winner's line; a stretch of the search that is folded away"},
	{"∅  <unk>", "in a feature: nothing is there; a word too rare in training to have weights"},
	{"‹ ›", "what the selected feature reads, or the selected bracket"},
	{"■", "a scorer is silent, and adds 0: nb waits until a phrase is whole"},
	{"⊖  ⊕  ×  ≠", "a missing, an extra and a crossing bracket; a wrong tag, or a difference"},
}

var terms = []definition{
	{"stack, s0, s1", "the subtrees built so far; s0 is the top"},
	{"queue, q0, q1", "the words still to read; q0 is the next"},
	{"shift", "move q0 onto the stack"},
	{"reduce-L-X", "shift-reduce: join s1 and s0 into an X, headed by the left (L) or right (R) one"},
	{"unary-X", "shift-reduce: put an X over s0 alone"},
	{"project-X", "in-order and left-corner: open an X, with the top item as its first child"},
	{"open-X", "top-down: open an X, before any of its words is read"},
	{"reduce", "in-order and top-down: close the innermost open phrase over the items above it"},
	{"attach, modify", "left-corner: make the top item a child, or a modifier, of the phrase beneath it"},
	{"finish, idle", "declare the tree complete; wait while longer derivations go on"},
	{"beam", "the best few derivations, kept at each step; the rest are cut"},
	{"gold", "the right tree; F1 says how near the parse comes, from 0 to 100"},
	{"perceptron", "scores an action by the sum of its features' weights"},
	{"bo1, bo2, nb", "RNNs that read the actions, the actions with their children, and whole phrases"},
	{"λ", "the weight of an RNN's log-probability in the score"},
	{"rival, margin", "the best derivation that decides a bracket the other way; the winner's lead over it"},
	{"surprisal", "how unexpected a word is to the left-corner model, in bits"},
}

func entriesOf(heading string, definitions []definition) []pane.Command {
	var entries []pane.Command
	for _, d := range definitions {
		entries = append(entries, pane.Command{Group: heading, Usage: d.term, Help: d.meaning})
	}
	return entries
}

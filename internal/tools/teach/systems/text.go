package systems

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// Legend explains what Stack writes.
const Legend = "A stack's top is at the right. “(NP” is open, and “NP*” is temporary."

// Stack writes the stack at a step on one line. A finished phrase is just its label, and
// an open one is a bracket with the children that it has so far.
func (r Run) Stack(step int) string {
	var items []string
	for _, item := range r.State(step).Stack {
		items = appendItem(items, item)
	}
	return strings.Join(items, " ")
}

// IsOpen tells an open phrase from the other nodes that are partial: a temporary one, and the ROOT under a stack.
func IsOpen(label string, partial bool) bool {
	return partial && !strings.HasSuffix(label, "*") && label != "ROOT"
}

func appendItem(items []string, node *contract.Node) []string {
	switch {
	case node.Word != "":
		return append(items, node.Word)
	case !IsOpen(node.Label, node.Partial):
		return append(items, node.Label)
	}
	items = append(items, "("+node.Label)
	for _, child := range node.Children {
		items = appendItem(items, child)
	}
	return items
}

// Spell returns the actions from one step up to another. Each that makes an arc names it.
func (r Run) Spell(from, to int) []string {
	var actions []string
	for step := from + 1; step <= to; step++ {
		action := r.Actions[step-1]
		if r.Arcs != nil {
			if arc, made := r.Arcs.Made(step); made {
				action += "(" + r.Arcs.Gold.Word(arc.Head) + "→" + r.Arcs.Gold.Word(arc.Dependent) + ")"
			}
		}
		actions = append(actions, action)
	}
	return actions
}

// Heading names the point at which so many words have been read.
func (c *Comparison) Heading(words int) string {
	if words == 0 {
		return "Before the first word"
	}
	return fmt.Sprintf("Word %d, “%s”", words, c.Tokens[words-1].Word)
}

// Print writes each word's actions in every system, and the stacks that they lead to.
func (c *Comparison) Print(ctx context.Context, out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s\n%s\n", prose.Visible(trees.Text(c.Tokens)), Legend)
	for word := range len(c.Tokens) + 1 {
		fmt.Fprintf(table, "\n%s\n", prose.Visible(c.Heading(word)))
		for _, r := range c.Runs {
			step := r.Through(word)
			actions := strings.Join(r.Spell(r.Through(word-1), step), " ")
			stack := strings.TrimSpace("stack: " + r.Stack(step))
			fmt.Fprintf(table, "  %s\t%s\t%s\n", r.Name, prose.Visible(actions), prose.Visible(stack))
		}
		if err := cmp.Or(table.Flush(), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

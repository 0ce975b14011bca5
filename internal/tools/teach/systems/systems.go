// Package systems derives one sentence in every transition system, so that they can be
// read side by side. It needs a tree, and no model.
//
// The derivations are kept in step by word. A word's actions are the one that reads it
// from the queue, and all that follow before the next word is read.
package systems

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"sort"
	"strings"
	"text/tabwriter"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/teaching"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// A Kind is a transition system, and what sets it apart.
type Kind struct{ Name, About string }

// Kinds lists the systems in the order in which they are shown.
var Kinds = []Kind{
	{string(parsing.ShiftReduce), "names a phrase last, once its children are on the stack"},
	{string(parsing.InOrder), "opens a phrase after its first child, and closes it with reduce"},
	{string(parsing.TopDown), "opens a phrase before it has read any of its words"},
	{string(parsing.LeftCorner), "opens a phrase after its first child, and attaches each later one"},
	{string(dependency.ArcStandard), "gives a word its head once it has all its own dependents"},
	{string(dependency.ArcEager), "gives a word its head as soon as it has seen both"},
}

// A Comparison is one sentence, derived in several systems.
type Comparison struct {
	Tokens []trees.Token
	Runs   []Run
}

// An Entry is a sentence of a list. It is derived only when it is wanted, since a treebank may have many thousands.
type Entry struct {
	Number  int // in its treebank, from 1
	Compare func() (*Comparison, error)
}

// A Run is one system's derivation.
type Run struct {
	Name    string
	Actions []string
	Arcs    *dependency.Path // nil if the system builds phrases
	Steps
	read []int // by step, the number of words
}

// Steps show a derivation at each of its steps.
type Steps interface {
	State(step int) contract.State
	Describe(step int) string
}

// Walks are Steps whose states share their subtrees, so that to show them all costs no more than their stacks.
type Walks []contract.Walk

// Follow takes some legal actions from the start.
func Follow(rules contract.Rules, actions []string) (Walks, error) {
	walks := Walks{rules.Walk()}
	for step, action := range actions {
		next, err := walks[step].After(action)
		if err != nil {
			return nil, err
		}
		walks = append(walks, next)
	}
	return walks, nil
}

// State implements Steps.
func (w Walks) State(step int) contract.State { return w[step].State(math.MaxInt) }

// Describe implements Steps.
func (w Walks) Describe(step int) string { return w[step].Describe() }

// OfPhrases derives a constituency tree in every system. Its dependencies follow from the head rules.
func OfPhrases(tree *trees.Tree, headRules *heads.Rules) (*Comparison, error) {
	c, err := OfArcs(dependency.FromPhrases(tree, headRules))
	if err != nil {
		return nil, err
	}
	c.Tokens = tree.Tokens()
	var labels []string
	tree.Walk(func(node *trees.Tree) {
		if !node.IsLeaf() && !slices.Contains(labels, node.Label) {
			labels = append(labels, node.Label)
		}
	})
	var runs []Run
	for _, kind := range Kinds[:len(Kinds)-len(c.Runs)] {
		run, err := derive(parsing.System(kind.Name), tree, labels, headRules)
		if err != nil {
			return nil, fmt.Errorf("%s cannot build the tree: %w", kind.Name, err)
		}
		runs = append(runs, run)
	}
	c.Runs = append(runs, c.Runs...)
	return c, nil
}

func derive(system parsing.System, tree *trees.Tree, labels []string, headRules *heads.Rules) (Run, error) {
	rules, err := teaching.Rules(system, tree.Tokens(), labels, headRules)
	if err != nil {
		return Run{}, err
	}
	actions, err := rules.Oracle(tree)
	if err != nil {
		return Run{}, err
	}
	walks, err := Follow(rules, actions)
	run := Run{Name: string(system), Actions: actions, Steps: walks}
	for _, walk := range walks {
		run.read = append(run.read, walk.State(1).Next)
	}
	return run, err
}

// OfArcs derives a dependency tree in the two systems that can.
func OfArcs(tree *dependency.Tree) (*Comparison, error) {
	if err := tree.Projective(); err != nil {
		return nil, err
	}
	c := &Comparison{Tokens: tree.Tokens()}
	for _, system := range []dependency.System{dependency.ArcStandard, dependency.ArcEager} {
		path, err := system.Follow(tree, system.Oracle(tree))
		if err != nil {
			return nil, err
		}
		run := Run{Name: string(system), Actions: path.Actions, Arcs: &path, Steps: path}
		for _, state := range path.States {
			run.read = append(run.read, state.Front()-1)
		}
		c.Runs = append(c.Runs, run)
	}
	return c, nil
}

// Only returns the comparison of some of the systems, in the order given.
func (c *Comparison) Only(names []string) *Comparison {
	only := &Comparison{Tokens: c.Tokens}
	for _, name := range names {
		if at := slices.IndexFunc(c.Runs, func(r Run) bool { return r.Name == name }); at >= 0 {
			only.Runs = append(only.Runs, c.Runs[at])
		}
	}
	return only
}

// Through returns the last step at which no more than so many words have been read.
func (r Run) Through(words int) int { return sort.SearchInts(r.read[1:], words+1) }

// AtWord returns the actions of a word, counted from 1. Word 0 has those that come before any is read.
func (r Run) AtWord(word int) []string { return r.Actions[r.Through(word-1):r.Through(word)] }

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

package practice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A Notation is a set of actions to practise. Records hold these names.
type Notation string

// The notations for the shift-reduce parser and for dependencies. Each other parser's goes by that parser's name.
const (
	Textbook    Notation = "textbook" // shift, and reduce LABEL N
	Headed      Notation = "headed"   // the parser's own
	ArcStandard Notation = Notation(dependency.ArcStandard)
	ArcEager    Notation = Notation(dependency.ArcEager)
)

// A guide is all that practice knows about one notation.
type guide struct {
	notation Notation
	parser   parsing.System // that gives its opinion; empty for dependencies
	welcome  string
	actions  []Entry
	ending   string // the last action of a derivation, if it is always the same
	otherWay string // what to say of a right action, in place of %s, if a tree has several derivations
	// anyModel is true if a tree's derivations are the same whatever the model, which then need not have the parser.
	anyModel bool
	// opensPhrases is true if a partial node is an open phrase, which keeps its
	// first word. Otherwise it is a temporary node, which must take more words.
	opensPhrases bool

	// The rest may be nil.
	rights      func(gold *trees.Tree, taken []string) []string // if a tree has several derivations
	labels      func(node *contract.Node, gold *trees.Tree) []string
	subtleFault func(action, right string) string
}

var shiftHelp = Entry{"shift", "move the next word from the queue onto the stack"}

// guides has each parser's usual notation before its others.
var guides = []guide{
	{
		notation: Textbook, parser: parsing.ShiftReduce, ending: finish, anyModel: true,
		welcome: "Build the gold tree, an action at a time. Type shift to move the next word onto the stack, " +
			"and reduce NP 2 to make an NP of the top two items. Start with shift.",
		actions: []Entry{
			shiftHelp,
			{"reduce LABEL N", "make a phrase of the top N items, as in reduce NP 2"},
			{"finish", "end, with one tree over every word"},
		},
	},
	{
		notation: Headed, parser: parsing.ShiftReduce, rights: headedRights, labels: headedLabels,
		ending: finish, otherWay: "Any head will do; the head rules have %s here.",
		welcome: "The parser joins two items at a time. reduce-L-VP makes a VP headed by the left one, " +
			"and unary-NP an NP of one item. In a longer phrase the head takes its right siblings and then its left, " +
			"and every join but the last has a *. End with finish.",
		actions: []Entry{
			shiftHelp,
			{"unary-X", "make an X of the top item alone"},
			{"reduce-L-X", "join the top two into an X, headed by the left; R: the right"},
			{"reduce-L-X*", "the same, for an X that will take more children"},
			{"finish", "end, with one tree over every word"},
		},
	},
	{
		notation: Notation(parsing.InOrder), parser: parsing.InOrder, opensPhrases: true, ending: finish, anyModel: true,
		welcome: "A phrase is opened as soon as its first child is whole: shift a word, then project-NP. " +
			"Build its other children on top of it, and close it with reduce. End with finish.",
		actions: []Entry{
			shiftHelp,
			{"project-X", "open an X, with the top item as its first child"},
			{"reduce", "close the newest open phrase, over all the items above it"},
			{"finish", "end, with one tree over every word"},
		},
	},
	{
		notation: Notation(parsing.TopDown), parser: parsing.TopDown, opensPhrases: true, ending: reduce, anyModel: true,
		welcome: "A phrase is opened before its first word, as with open-NP. Build its children on top of it, " +
			"and close it with reduce. Start with open-TOP, the root of every tree, and end by closing it.",
		actions: []Entry{
			{"open-X", "open an X, which will start with the next word"},
			shiftHelp,
			{"reduce", "close the newest open phrase, over all the items above it"},
		},
	},
	{
		notation: Notation(parsing.LeftCorner), parser: parsing.LeftCorner, opensPhrases: true, ending: "attach",
		labels: leftCornerLabels, subtleFault: leftCornerFault,
		welcome: "A phrase is opened as soon as its first child is whole: shift a word, then project-NP. " +
			"attach makes the top item the next child of the phrase beneath, and at the end attaches the tree to ROOT.",
		actions: []Entry{
			shiftHelp,
			{"project-X", "open an X over the top item; project-S+VP opens S over VP"},
			{"attach", "close the top item, as the next child of the one beneath"},
			{"modify", "the same, but put a new X over the X beneath and the top item"},
		},
	},
	{
		notation: ArcStandard, ending: dependency.RightArc, anyModel: true, otherWay: anyOrder,
		welcome: "Build the gold arcs. shift reads a word. left-arc and right-arc join the top two words of the stack, " +
			"and point at the dependent, which leaves it. End with only ROOT left. Short forms are s, la and ra.",
		actions: []Entry{
			shiftHelp,
			{"left-arc", "make the top word the head of the one beneath, which leaves"},
			{"right-arc", "make the word beneath the head of the top one, which leaves"},
		},
	},
	{
		notation: ArcEager, anyModel: true, otherWay: anyOrder,
		welcome: "Build the gold arcs, until the queue is empty. left-arc and right-arc join the top of the stack " +
			"and the next word, and point at the dependent. reduce drops a word that is done. Short forms are s, la, ra and re.",
		actions: []Entry{
			shiftHelp,
			{"left-arc", "make the next word the head of the top one, which leaves"},
			{"right-arc", "make the top word the head of the next one, and shift that"},
			{"reduce", "remove the top word, once it has its head and dependents"},
		},
	},
}

const anyOrder = "That works, though the usual order has %s first."

// Notations returns every notation.
func Notations() []Notation {
	var notations []Notation
	for _, g := range guides {
		notations = append(notations, g.notation)
	}
	return notations
}

// guide needs a notation that Notations has.
func (n Notation) guide() guide { return guides[slices.Index(Notations(), n)] }

// Parser returns the parser that a notation is for.
func (n Notation) Parser() parsing.System { return n.guide().parser }

// HasArcs reports whether a notation builds dependency trees.
func (n Notation) HasArcs() bool { return n == ArcStandard || n == ArcEager }

// dependsOnModel reports whether another model may have other derivations. A name that is no notation's might.
func (n Notation) dependsOnModel() bool {
	return !slices.Contains(Notations(), n) || !n.guide().anyModel
}

// usualNotation returns the notation to start in with a parser.
func usualNotation(parser parsing.System) (Notation, error) {
	if parser.BuildsArcs() {
		return Notation(parser), nil
	}
	at := slices.IndexFunc(guides, func(g guide) bool { return g.parser == parser })
	if at < 0 {
		return "", fmt.Errorf("the %s parser's actions cannot be practised", parser)
	}
	return guides[at].notation, nil
}

// misspelt lists the actions, for a student who has typed none of them.
func (g guide) misspelt() error {
	var usages []string
	for _, entry := range g.actions {
		usages = append(usages, entry.Usage)
	}
	if g.notation == Textbook {
		return errNoReduction
	} else if g.notation.HasArcs() {
		return fmt.Errorf("the actions are %s", prose.List(usages))
	}
	return fmt.Errorf("the actions are %s, where X is one of the model's labels", prose.List(usages))
}

// headedLabels takes the marks off a shift-reduce label.
func headedLabels(node *contract.Node, _ *trees.Tree) []string {
	label := node.Label
	if node.Partial {
		label = strings.TrimSuffix(label, "*")
	}
	return []string{strings.Replace(label, `\*`, "*", 1)}
}

// leftCornerLabels splits a label such as S+VP, unless the treebank has it whole.
func leftCornerLabels(node *contract.Node, gold *trees.Tree) []string {
	switch {
	case node.Label == "ROOT":
		return nil
	case slices.ContainsFunc(bracketsOf(gold), func(b bracket) bool { return b.label == node.Label }):
		return []string{node.Label}
	}
	return strings.Split(node.Label, "+")
}

func leftCornerFault(action, right string) string {
	switch {
	case strings.Contains(right, "+") && strings.HasPrefix(action, "project-"):
		chain := strings.TrimPrefix(right, "project-")
		return fmt.Sprintf("This parser builds %s in one step, as %s.", strings.ReplaceAll(chain, "+", " over "), chain)
	case right == "modify":
		return "Gold has an X over an X and one more child here, and this parser builds that with modify."
	}
	return ""
}

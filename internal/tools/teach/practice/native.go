package practice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/parsing/teaching"
	"github.com/beamscope/beamscope/trees"
)

// A native exercise has a parser's own actions, and leaves their rules to that parser.
type native struct {
	phrases
	parser  *parsing.Parser // nil if the model has none of this kind
	rules   contract.Rules
	actions []string
	oracle  []string
}

// newNative fails if the parser cannot build the tree.
func newNative(gold phrases, parser *parsing.Parser) (*native, error) {
	decoder, err := parser.Stepper(gold.tokens(), contract.Settings{})
	if err != nil {
		return nil, err
	}
	// Idle only pads a finished derivation.
	actions := slices.DeleteFunc(slices.Clone(decoder.Profile().Actions), func(action string) bool { return action == "idle" })
	oracle, err := decoder.Oracle(gold.tree)
	return &native{gold, parser, decoder, actions, oracle}, err
}

// newUnscored is newNative for a model that lacks the parser. The guide's X stands for each of some labels.
func newUnscored(gold phrases, labels []string) (*native, error) {
	rules, err := teaching.Rules(gold.guide.parser, gold.tokens(), labels, nil)
	if err != nil {
		return nil, err
	}
	n := &native{phrases: gold, rules: rules}
	for _, entry := range gold.guide.actions {
		stem, labelled := strings.CutSuffix(entry.Usage, "X")
		if !labelled {
			n.actions = append(n.actions, stem)
			continue
		}
		for _, label := range labels {
			n.actions = append(n.actions, stem+label)
		}
	}
	n.oracle, err = rules.Oracle(gold.tree)
	return n, err
}

func (n *native) has(action string) bool { return slices.Contains(n.actions, action) }

var sides = strings.NewReplacer("-left-", "-L-", "-right-", "-R-")

// read takes spaces or brackets for hyphens, and any case.
func (n *native) read(typed string, stack []*contract.Node) (string, error) {
	words := wordsOf(typed)
	if len(words) == 0 {
		return "", n.guide.misspelt()
	}
	verb, rest, _ := strings.Cut(strings.Join(words, "-"), "-")
	loose := sides.Replace(strings.ToLower(strings.TrimSuffix(verbOf(verb)+"-"+rest, "-")))
	for _, spelling := range []string{strings.Join(strings.Fields(typed), "-"), loose} {
		if action, ok := among(n.actions, spelling); ok {
			return action, nil
		}
	}
	switch {
	case n.guide.notation == Headed:
		return n.readHeadless(typed, stack)
	case verbOf(verb) == reduce && n.has(reduce) && rest != "s": // which is a shift
		for _, item := range slices.Backward(stack) {
			if item.Partial && strings.EqualFold(item.Label, rest) {
				return reduce, nil
			} else if item.Partial {
				return "", fmt.Errorf("reduce closes the newest open phrase, which is %s. Type reduce if you mean that", prose.Article(item.Label))
			}
		}
	}
	return "", n.guide.misspelt()
}

// readHeadless reads a textbook's reduction as a headed action. Only that of one item has one meaning.
func (n *native) readHeadless(typed string, stack []*contract.Node) (string, error) {
	var labels []string
	for _, action := range beginning(n.actions, "unary-") {
		labels = append(labels, strings.TrimPrefix(action, "unary-"))
	}
	switch r, _ := (reductionReader{labels, stack, n.tokens()}).read(typed); {
	case r.label == "":
		return "", n.guide.misspelt()
	case r.items == 1:
		return "unary-" + r.label, nil
	default:
		const format = "which child is the head? reduce-L-%s or reduce-R-%[1]s joins the top two items, and unary-%[1]s takes the top one alone"
		return "", fmt.Errorf(format, r.label)
	}
}

// offers completes an action up to its next hyphen, so that the labels come last.
func (n *native) offers(typed string, _ int) []string {
	var offers []string
	for _, action := range beginning(n.actions, typed) {
		rest := action[min(len(typed), len(action)):]
		if hyphen := strings.Index(rest, "-"); hyphen >= 0 {
			action = action[:len(action)-len(rest)+hyphen+1]
		}
		if !slices.Contains(offers, action) {
			offers = append(offers, action)
		}
	}
	return offers
}

func (n *native) gold() []string { return n.oracle }

func (n *native) rights(taken []string) []string {
	if rights := n.guide.rights; rights != nil {
		return rights(n.tree, taken)
	}
	return following(n.oracle, taken)
}

func (n *native) replay(taken []string) (path, error) {
	outline, err := n.rules.Outline(taken)
	return phrasePath{outline, n.phrases}, err
}

func (n *native) choice(ctx context.Context, taken []string) (string, error) {
	if n.parser == nil {
		return "", errNoOpinion
	}
	best, err := bestParse(ctx, n.parser, n.tree, taken)
	if err != nil {
		return "", err
	}
	return nextOf(best.Actions, taken)
}

// bestParse returns the model's parse of a tree's words that begins with some of its own actions.
func bestParse(ctx context.Context, parser *parsing.Parser, tree *trees.Tree, forced []string) (contract.Parse, error) {
	tokens, err := parser.TagSentence(ctx, input.Sentence{Tokens: tree.Tokens()})
	if err != nil {
		return contract.Parse{}, err
	}
	decoder, err := parser.Decoder(tokens, contract.Settings{Forced: forced})
	if err != nil {
		return contract.Parse{}, err
	}
	parses, err := decoder.Parses(ctx, 1)
	if err != nil {
		return contract.Parse{}, err
	}
	return parses[0], nil
}

func nextOf(actions, taken []string) (string, error) {
	next := following(actions, taken)
	if next == nil {
		return "", fmt.Errorf("the model's parse does not go on from step %d", len(taken))
	}
	return next[0], nil
}

// headedRights returns the headed actions that keep a tree within reach after
// those taken, whichever child each phrase takes as its head.
//
// A head takes its right siblings first, and then its left ones. So a phrase
// has one derivation for each child, and its first reduce-L says which it is.
func headedRights(gold *trees.Tree, taken []string) []string {
	w := walk{taken: taken}
	w.build(belowTop(gold))
	w.must(finish)
	return w.rights
}

// A walk goes through a tree's derivations beside the actions taken. Where
// those run out, it collects the actions that could come next.
type walk struct {
	taken  []string
	rights []string
	over   bool
}

// may reports whether the next action taken is one that could also be left out.
func (w *walk) may(action string) bool {
	switch {
	case w.over:
	case len(w.taken) == 0:
		w.rights = append(w.rights, action)
	case w.taken[0] == action:
		w.taken = w.taken[1:]
		return true
	}
	return false
}

func (w *walk) must(action string) { w.over = !w.may(action) }

func (w *walk) build(node *trees.Tree) {
	if node.IsLeaf() {
		w.must(shift)
		return
	}
	label := node.Label
	if stem, starred := strings.CutSuffix(label, "*"); starred {
		label = stem + `\*` // as actions spell it
	}
	w.build(node.Children[0])
	if len(node.Children) == 1 {
		w.must("unary-" + label)
		return
	}
	joinsLeft := len(node.Children) - 1
	join := func(side string) string {
		if joinsLeft > 1 {
			return "reduce-" + side + "-" + label + "*"
		}
		return "reduce-" + side + "-" + label
	}
	hasHead := node.Label == trees.Top // whose head is always its first child
	for _, child := range node.Children[1:] {
		w.build(child)
		if hasHead {
			w.must(join("L"))
		} else if hasHead = w.may(join("L")); !hasHead {
			continue
		}
		joinsLeft--
	}
	for ; joinsLeft > 0; joinsLeft-- {
		w.must(join("R"))
	}
}

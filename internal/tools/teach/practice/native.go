package practice

import (
	"context"
	"fmt"
	"slices"
	"strings"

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

// read takes spaces for hyphens, and any case.
func (n *native) read(typed string) (string, error) {
	if action, ok := among(n.actions, strings.Join(strings.Fields(typed), "-")); ok {
		return action, nil
	}
	return "", n.guide.misspelt()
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

// among returns the name that some text spells, in another case if need be.
func among(names []string, typed string) (string, bool) {
	at := slices.Index(names, typed)
	if at < 0 {
		at = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, typed) })
	}
	if at < 0 {
		return "", false
	}
	return names[at], true
}

// beginning returns the names that start with some text, in any case.
func beginning(names []string, typed string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed))
	})
}

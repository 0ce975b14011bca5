package parsing

import (
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// A rulesMaker returns a transition system's rules for a sentence, with no model.
type rulesMaker func(transition.Spec, *heads.Rules, []trees.Token) (contract.Rules, error)

func shiftReduceRules(spec transition.Spec, headRules *heads.Rules, tokens []trees.Token) (contract.Rules, error) {
	system, err := shiftreduce.New(spec, headRules)
	return transition.Sentence{System: system, Tokens: tokens}, err
}

func leftCornerRules(spec transition.Spec, _ *heads.Rules, tokens []trees.Token) (contract.Rules, error) {
	return leftcorner.Rules(spec.Labels[1:], spec.MaxUnaries, tokens), nil
}

// headless returns the rules of a system that needs no head rules.
func headless(newSystem func(transition.Spec) (transition.System, error)) rulesMaker {
	return func(spec transition.Spec, _ *heads.Rules, tokens []trees.Token) (contract.Rules, error) {
		system, err := newSystem(spec)
		return transition.Sentence{System: system, Tokens: tokens}, err
	}
}

// Rules returns the rules of a parser's transition system for a sentence, with some phrase labels and
// none of the limits that training sets. Only shift-reduce reads the head rules.
// It needs no model. Like Textbook it serves teaching, and its type is internal to this module.
func Rules(parser System, tokens []trees.Token, labels []string, headRules *heads.Rules) (contract.Rules, error) {
	kind, err := parserNamed(parser)
	if err != nil {
		return nil, err
	}
	return kind.rules(unlimited(labels), headRules, tokens)
}

// unlimited returns a Spec that can build any tree with some labels.
func unlimited(labels []string) transition.Spec {
	spec := transition.Spec{Labels: []string{trees.Top}, MaxUnaries: transition.Unlimited, MaxOpen: transition.Unlimited}
	for _, label := range labels {
		if label != trees.Top {
			spec.Labels = append(spec.Labels, label)
		}
	}
	if len(spec.Labels) == 1 {
		spec.Labels = append(spec.Labels, "X") // a system needs some phrase, which a bare word lacks
	}
	return spec
}

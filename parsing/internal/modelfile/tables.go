package modelfile

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/check"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/arcs"
	"github.com/beamscope/beamscope/parsing/internal/transition/inorder"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/parsing/internal/transition/topdown"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// Training, loading, flags, completion and help all read the two tables in this file.

// The parsers and components that other code has to name.
const (
	ShiftReduce = "shift-reduce"
	LeftCorner  = "left-corner"

	Tagger     = "tagger" // the one component that is not a scorer
	Perceptron = "perceptron"
	SSN        = "ssn"
)

// A ParserKind is a row of the table of parsers.
type ParserKind struct {
	Name        string
	DefaultBeam int
	newEngine   func(f *File, scorers []string, width int) contract.Parser
	Rules       rulesMaker
}

// parsers lists the parsers. A model's default is the first that it has, or with a shared encoder the best on dev.
var parsers = []ParserKind{
	{ShiftReduce, beamparser.DefaultBeam, newBeamParser, shiftReduceRules},
	{"in-order", beamparser.DefaultBeam, newBeamParser, headless(inorder.New)},
	{"top-down", beamparser.DefaultBeam, newBeamParser, headless(topdown.New)},
	{LeftCorner, leftcorner.DefaultBeam, newLeftCorner, leftCornerRules},
	{arcs.Standard, beamparser.DefaultBeam, newBeamParser, arcRules(arcs.Standard)},
	{arcs.Eager, beamparser.DefaultBeam, newBeamParser, arcRules(arcs.Eager)},
}

// BuildsArcs reports whether a parser builds dependency trees.
func BuildsArcs(parser string) bool { return parser == arcs.Standard || parser == arcs.Eager }

// A ScorerKind is a row of the table of scorers.
type ScorerKind struct {
	Name, Parser, About  string
	Default              bool // it is trained if no scorers are named
	Arcs                 bool // in a dependency model it scores for that parser instead
	Reranks, OnlyReranks bool
	NotAlone             string // why it cannot be a parser's only scorer, if it cannot

	// A scorer is an RNN, or else has a reader, which returns nil if it does not work in the beam search.
	RNN  *RNN
	read func(*File, manifest.Component) (beam.Model, error)
}

// An RNN is a network, or an ensemble, that reads one linearization.
type RNN struct {
	Linearization func(transition.System) rnn.Linearization
	// NewSystem is nil if it reads the model's shift-reduce system. Otherwise it has its own.
	NewSystem func(transition.Spec) (transition.System, error)
	// FewestPasses raises the default number of passes, for a network that is still learning after those.
	FewestPasses int
}

// Scorers lists the scorers, in the order in which a model keeps and sums them.
var Scorers = []ScorerKind{
	{Name: Perceptron, Parser: ShiftReduce, About: "weights for the features of a state", Default: true, Arcs: true, read: readPerceptron},
	{Name: "bo1", Parser: ShiftReduce, About: "an RNN over the actions", Default: true, Arcs: true, Reranks: true, RNN: &RNN{Linearization: rnn.Actions}},
	{Name: "bo2", Parser: ShiftReduce, About: "an RNN over the actions and their children's labels", Default: true, RNN: &RNN{Linearization: rnn.BO2}},
	{
		Name: "nb", Parser: ShiftReduce, About: "an RNN over the tree that is not binarized", Default: true, RNN: &RNN{Linearization: rnn.NB},
		NotAlone: "it says nothing of heads or temporary nodes; add the perceptron, bo1 or bo2",
	},
	{
		Name: "td", Parser: ShiftReduce, About: "an RNN with attention over whole trees, for --rerank only",
		Reranks: true, OnlyReranks: true, RNN: &RNN{Linearization: rnn.TD},
	},
	{Name: "in-order", Parser: "in-order", About: "an RNN over the actions", RNN: &RNN{Linearization: rnn.Actions, NewSystem: inorder.New}},
	{
		Name: "top-down", Parser: "top-down", About: "an RNN over the actions",
		RNN: &RNN{Linearization: rnn.WithPhrases, NewSystem: topdown.New, FewestPasses: 20},
	},
	{Name: SSN, Parser: LeftCorner, About: "a Simple Synchrony Network", read: readSSN},
}

// ParserNames returns every parser that a model can hold.
func ParserNames() (names []string) {
	for _, kind := range parsers {
		names = append(names, kind.Name)
	}
	return names
}

// ParserNamed returns a row of the table of parsers.
func ParserNamed(name string) (ParserKind, error) {
	if err := check.OneOf("parser", name, ParserNames()...); err != nil {
		return ParserKind{}, err
	}
	return parsers[slices.Index(ParserNames(), name)], nil
}

func scorerIndex(name string) int {
	return slices.IndexFunc(Scorers, func(kind ScorerKind) bool { return kind.Name == name })
}

// ScorerNamed returns the zero value if no scorer has the name.
func ScorerNamed(name string) ScorerKind {
	if index := scorerIndex(name); index >= 0 {
		return Scorers[index]
	}
	return ScorerKind{}
}

// ScorerNames returns the names of the scorers that pass a test.
func ScorerNames(test func(ScorerKind) bool) []string {
	var names []string
	for _, kind := range Scorers {
		if test(kind) {
			names = append(names, kind.Name)
		}
	}
	return names
}

// CompareScorers orders scorers as the table does.
func CompareScorers(a, b string) int { return scorerIndex(a) - scorerIndex(b) }

// CheckScorers returns an error unless some scorers are enough to run a parser.
func CheckScorers(parser string, scorers []string) error {
	if len(scorers) == 0 && BuildsArcs(parser) {
		return fmt.Errorf("the model has no %s parser; make one with `beamscope train --train FILE.conllu --parser %[1]s`", parser)
	}
	if len(scorers) == 0 {
		first := ScorerNames(func(kind ScorerKind) bool { return kind.Parser == parser })[0]
		return fmt.Errorf("the model has no %s parser; add one with `beamscope train --from MODEL --scorers %s`", parser, first)
	}
	if why := ScorerNamed(scorers[0]).NotAlone; len(scorers) == 1 && why != "" {
		return fmt.Errorf("%s cannot decode alone, since %s", scorers[0], why)
	}
	return nil
}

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

func arcRules(name string) rulesMaker {
	return headless(func(spec transition.Spec) (transition.System, error) { return arcs.New(name, spec) })
}

// Unlimited returns a Spec that can build any tree with some labels.
func Unlimited(labels []string) transition.Spec {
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

package parsing

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
)

// A parserKind is a row of the table of parsers.
type parserKind struct {
	name        System
	defaultBeam int
	// newEngine takes settled options, whose scorers the model has.
	newEngine func(*Model, Options) contract.Parser
	rules     rulesMaker
}

// A Scorer describes something that Train can teach to score a parser's actions.
type Scorer struct {
	Name    string
	Parser  System // the one that it scores for
	About   string // a few words
	Default bool   // it is trained if no scorers are named
	Reranks bool   // it can be Options.Rerank
}

// A scorerKind is a row of the table of scorers.
type scorerKind struct {
	Scorer
	trainer
	onlyReranks bool
	notAlone    string // why it cannot be a parser's only scorer, if it cannot
}

// A trainer trains one kind of scorer, and reads it back from a model's file.
type trainer interface {
	// plan does all that can fail on the user's files, before any long work starts.
	plan(r *run, request request) (plan, error)
	// read returns nil for a scorer that does not work in the beam search.
	read(m *Model, component Component) (beam.Model, error)
}

// Systems returns every parser that a model can hold. The first is the usual default.
func Systems() []System {
	var systems []System
	for _, kind := range parserKinds {
		systems = append(systems, kind.name)
	}
	return systems
}

// Scorers returns every scorer that a model can hold.
func Scorers() []Scorer {
	var scorers []Scorer
	for _, kind := range scorerKinds {
		scorers = append(scorers, kind.Scorer)
	}
	return scorers
}

func parserNamed(name System) (parserKind, error) {
	if err := oneOf("parser", name, Systems()...); err != nil {
		return parserKind{}, err
	}
	return parserKinds[slices.Index(Systems(), name)], nil
}

func scorerIndex(name string) int {
	return slices.IndexFunc(scorerKinds, func(kind scorerKind) bool { return kind.Name == name })
}

// scorerNamed returns the zero value if no scorer has the name.
func scorerNamed(name string) scorerKind {
	if index := scorerIndex(name); index >= 0 {
		return scorerKinds[index]
	}
	return scorerKind{}
}

// scorerNames returns the names of the scorers that pass a test.
func scorerNames(test func(scorerKind) bool) []string {
	var names []string
	for _, kind := range scorerKinds {
		if test(kind) {
			names = append(names, kind.Name)
		}
	}
	return names
}

func compareScorers(a, b string) int { return scorerIndex(a) - scorerIndex(b) }

// checkScorers returns an error unless some scorers are enough to run a parser.
func checkScorers(parser System, scorers []string) error {
	if len(scorers) == 0 {
		first := scorerNames(func(kind scorerKind) bool { return kind.Parser == parser })[0]
		return fmt.Errorf("the model has no %s parser; add one with `beamscope train --from MODEL --scorers %s`", parser, first)
	}
	if why := scorerNamed(scorers[0]).notAlone; len(scorers) == 1 && why != "" {
		return fmt.Errorf("%s cannot decode alone, since %s", scorers[0], why)
	}
	return nil
}

package parsing

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/confidence"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Bracket is a phrase of a parse, and the chance that scoring would find it right.
type Bracket struct {
	parseval.Bracket
	Confidence float64 `json:"confidence"`
}

// Confidence returns the brackets of one of the parser's own trees, parents first, without TOP.
// It asks each of the model's parsers for its opinion of the sentence, which takes
// longer than parsing it. See Calibration for whether the chances can be trusted.
func (p *Parser) Confidence(ctx context.Context, tree *trees.Tree) ([]Bracket, error) {
	results := []Result{{Tree: tree}}
	err := p.addBrackets(ctx, results)
	return results[0].Brackets, err
}

// addBrackets sets the Brackets of some parses of one sentence.
func (p *Parser) addBrackets(ctx context.Context, results []Result) error {
	if !p.Traits().Steps {
		return fmt.Errorf("there are no confidences: %w", contract.ErrNoSteps)
	}
	opinions, err := p.model.opinions(ctx, p.lookup().known(results[0].Tree.Tokens()))
	if err != nil {
		return err
	}
	calibration, _ := p.Calibration()
	regression, _ := confidence.NewRegression(p.model.witnessNames(), calibration.Weights)
	for i, result := range results {
		results[i].Brackets = []Bracket{}
		for _, e := range confidence.Gather(result.Tree, opinions, p.model.params) {
			results[i].Brackets = append(results[i].Brackets, Bracket{e.Bracket, regression.Chance(e)})
		}
	}
	return nil
}

// A witness speaks for one of a model's parsers. If that has a network which can decode alone,
// the network's samples are its opinion. Failing that its best parses are, though they differ little.
type witness struct {
	parser  System
	network string // may be empty
}

func (m *Model) witnesses() []witness {
	var all []witness
	for _, parser := range m.Systems() {
		scorers, w := m.info.scorersOf(parser), witness{parser: parser}
		if at := slices.IndexFunc(scorers, isSoleNetwork); at >= 0 {
			w.network = scorers[at]
		}
		all = append(all, w)
	}
	return all
}

func isSoleNetwork(scorer string) bool {
	return isRNN(scorer) && scorerNamed(scorer).notAlone == ""
}

func (w witness) name() string {
	if w.network == "" {
		return string(w.parser) + " n-best"
	}
	return w.network + " samples"
}

func (m *Model) witnessNames() (names []string) {
	for _, w := range m.witnesses() {
		names = append(names, w.name())
	}
	return names
}

// witnessParsers holds a parser for each of a model's witnesses, once one is needed.
type witnessParsers struct {
	once    sync.Once
	parsers []*Parser
	err     error
}

func (m *Model) makeWitnessParsers() {
	for _, w := range m.witnesses() {
		options := Options{Parser: w.parser, MaxWords: math.MaxInt}
		if w.network != "" {
			options.Scorers = []string{w.network}
		}
		parser, err := m.Parser(options)
		if m.panel.parsers, m.panel.err = append(m.panel.parsers, parser), err; err != nil {
			return
		}
	}
}

// opinions returns what each witness makes of some tagged words.
func (m *Model) opinions(ctx context.Context, tokens []trees.Token) ([]confidence.Opinion, error) {
	// A little over 1, the temperature tells likely brackets from sure ones. Both figures were chosen on dev.
	const samples, temperature = 32, 1.25
	if m.panel.once.Do(m.makeWitnessParsers); m.panel.err != nil {
		return nil, m.panel.err
	}
	var opinions []confidence.Opinion
	for i, w := range m.witnesses() {
		var err error
		o, parser := confidence.Opinion{}, m.panel.parsers[i]
		if w.network == "" {
			o.Trees, o.Shares, err = parser.weightedBest(ctx, tokens)
		} else {
			o.Trees, o.Shares, err = parser.engine.(*beamparser.Parser).Sample(ctx, tokens, samples, temperature)
		}
		if err != nil {
			return nil, err
		}
		opinions = append(opinions, o)
	}
	return opinions, nil
}

// weightedBest returns the trees of the final beam, each with a share that grows with its score.
func (p *Parser) weightedBest(ctx context.Context, tokens []trees.Token) (best []*trees.Tree, shares []float64, err error) {
	decoder, err := p.engine.Decoder(tokens, contract.Settings{})
	if err != nil {
		return nil, nil, err
	}
	parses, err := decoder.Parses(ctx, p.options.Beam)
	if err != nil {
		return nil, nil, err
	}
	unit := decoder.(contract.Stepper).Profile().Unit
	for _, parse := range parses {
		best, shares = append(best, parse.Tree), append(shares, math.Exp((parse.Score-parses[0].Score)/unit))
	}
	floats.Scale(1/floats.Sum(shares), shares)
	return best, shares, nil
}

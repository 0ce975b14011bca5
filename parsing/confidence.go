package parsing

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/check"
	"github.com/beamscope/beamscope/parsing/internal/confidence"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/manifest"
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
		for _, e := range confidence.Gather(result.Tree, opinions, p.model.file.Params) {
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
		scorers, w := m.file.ScorersOf(string(parser)), witness{parser: parser}
		if at := slices.IndexFunc(scorers, isSoleNetwork); at >= 0 {
			w.network = scorers[at]
		}
		all = append(all, w)
	}
	return all
}

func isSoleNetwork(scorer string) bool {
	kind := modelfile.ScorerNamed(scorer)
	return kind.RNN != nil && kind.NotAlone == ""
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

func (p *Parser) blankCalibration() manifest.Calibration {
	return manifest.Calibration{Scorers: p.options.Scorers, Beam: p.options.Beam, Reranker: string(p.options.Rerank)}
}

// Calibration returns the calibration that the parser's confidences come from, and whether it was
// fitted for just this parser. If not, the confidences rank brackets but are rough as chances: they
// borrow another of the model's calibrations or, if the result has no Weights, rest on a guess.
func (p *Parser) Calibration() (c manifest.Calibration, own bool) {
	for _, other := range p.model.file.Info.Calibrations {
		if _, usable := confidence.NewRegression(p.model.witnessNames(), other.Weights); !usable {
			continue
		}
		if other.String() == p.blankCalibration().String() {
			return other, true
		}
		if c.Weights == nil || !slices.Equal(c.Scorers, p.options.Scorers) && slices.Equal(other.Scorers, p.options.Scorers) {
			c = other
		}
	}
	return c, false
}

// ErrTooFewTrees says that dev is too small to calibrate on.
var ErrTooFewTrees = fmt.Errorf("calibrating the confidences needs a dev sample of at least %d words", fewestToCalibrate)

const (
	fewestToCalibrate = 1000
	calibrateTask     = "calibrating"
)

// Calibrate returns a copy of the model with a Calibration for the parser that each of choices
// describes. It fits them on a sample of dev of the given size, 1,000 if that is 0. Progress may be nil.
func (m *Model) Calibrate(
	ctx context.Context, dev []*trees.Tree, sample int, progress func(Progress), choices ...Options,
) (*Model, error) {
	if m.Program() != nil {
		return nil, errHasNoFile
	}
	if progress == nil {
		progress = func(Progress) {}
	}
	var parsers []*Parser
	for _, options := range choices {
		parser, err := m.Parser(options)
		if err != nil {
			return nil, err
		}
		parsers, dev = append(parsers, parser), check.WithinLimits(dev, "dev", parser.options.MaxWords, parser.options.Beam, func(string) {})
	}
	if dev = lists.EvenSample(dev, cmp.Or(sample, defaultTuneSample)); modelfile.WordsIn(dev) < fewestToCalibrate || len(parsers) == 0 {
		return nil, ErrTooFewTrees
	}
	cases, err := m.judgeAll(ctx, parsers, dev, progress)
	if err != nil {
		return nil, err
	}
	var fitted []manifest.Calibration
	for i, parser := range parsers {
		if len(cases[i]) == 0 {
			return nil, ErrTooFewTrees
		}
		fit, err := confidence.Fit(m.witnessNames(), cases[i])
		if err != nil {
			return nil, err
		}
		c := parser.blankCalibration()
		c.Weights, c.Brackets, c.AUROC, c.Error = fit.Weights(), len(cases[i]), fit.AUROC(cases[i]), fit.CalibrationError(cases[i])
		fitted = append(fitted, c)
		progress(Progress{Task: calibrateTask, Note: fmt.Sprintf("%s: AUROC %.3f, calibration error %.3f", c, c.AUROC, c.Error)})
	}
	return modelOf(m.file.WithCalibrations(fitted))
}

// judgeAll returns, for each parser, the evidence on its brackets and whether they are right.
func (m *Model) judgeAll(
	ctx context.Context, parsers []*Parser, dev []*trees.Tree, progress func(Progress),
) ([][]confidence.Case, error) {
	judge := func(ctx context.Context, gold *trees.Tree) ([][]confidence.Case, error) {
		return m.judge(ctx, parsers, gold)
	}
	all, done := make([][]confidence.Case, len(parsers)), 0
	for cases, err := range parallel.Map(ctx, parallel.Slice(dev), parsers[0].options.Threads, judge) {
		if err != nil {
			return nil, err
		}
		for i := range all {
			all[i] = append(all[i], cases[i]...)
		}
		done++
		progress(Progress{Task: calibrateTask, Done: done, Total: len(dev)})
	}
	return all, nil
}

func (m *Model) judge(ctx context.Context, parsers []*Parser, gold *trees.Tree) (cases [][]confidence.Case, err error) {
	var opinions []confidence.Opinion
	var heard []trees.Token // what the opinions are of
	for _, parser := range parsers {
		tokens, err := parser.tag(ctx, gold.Tokens(), true)
		if err == nil && !slices.Equal(tokens, heard) {
			heard = tokens
			opinions, err = m.opinions(ctx, parser.lookup().known(tokens))
		}
		if err != nil {
			return nil, err
		}
		parse, err := parser.Parse(ctx, tokens)
		if err != nil {
			return nil, err
		}
		cases = append(cases, confidence.Judge(confidence.Gather(parse.Tree, opinions, m.file.Params), parse.Tree, gold, m.file.Params))
	}
	return cases, nil
}

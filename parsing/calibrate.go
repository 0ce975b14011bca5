package parsing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/parsing/internal/confidence"
	"github.com/beamscope/beamscope/trees"
)

// A Calibration turns the evidence on a bracket into its confidence, for the parses of one parser.
type Calibration struct {
	Scorers  []string           `json:"scorers"`
	Beam     int                `json:"beam"`
	Reranker Linearization      `json:"reranker,omitempty"`
	Weights  map[string]float64 `json:"weights"`
	// These say how well it fits the brackets that it was fitted on.
	Brackets int     `json:"brackets"`
	AUROC    float64 `json:"auroc"`
	Error    float64 `json:"calibration_error"` // over ten bins
}

// String names the parser that it is for.
func (c Calibration) String() string {
	name := fmt.Sprintf("%s at beam %d", strings.Join(c.Scorers, ","), c.Beam)
	if c.Reranker != "" {
		name += ", reranked with " + string(c.Reranker)
	}
	return name
}

func (p *Parser) blankCalibration() Calibration {
	return Calibration{Scorers: p.options.Scorers, Beam: p.options.Beam, Reranker: p.options.Rerank}
}

// Calibration returns the calibration that the parser's confidences come from, and whether it was
// fitted for just this parser. If not, the confidences rank brackets but are rough as chances: they
// borrow another of the model's calibrations or, if the result has no Weights, rest on a guess.
func (p *Parser) Calibration() (c Calibration, own bool) {
	for _, other := range p.model.info.Calibrations {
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
	if m.file == nil {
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
		parsers, dev = append(parsers, parser), withinLimits(dev, "dev", parser.options.MaxWords, parser.options.Beam, func(string) {})
	}
	if dev = lists.EvenSample(dev, cmp.Or(sample, defaultTuneSample)); wordsIn(dev) < fewestToCalibrate || len(parsers) == 0 {
		return nil, ErrTooFewTrees
	}
	cases, err := m.judgeAll(ctx, parsers, dev, progress)
	if err != nil {
		return nil, err
	}
	info := m.info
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
		info.Calibrations = append(info.calibrationsBut(func(old Calibration) bool { return old.String() == c.String() }), c)
		progress(Progress{Task: calibrateTask, Note: fmt.Sprintf("%s: AUROC %.3f, calibration error %.3f", c, c.AUROC, c.Error)})
	}
	return assemble(info, entries{}, m)
}

// calibrationsBut returns a copy of the calibrations, without those that are stale.
func (i Info) calibrationsBut(stale func(Calibration) bool) []Calibration {
	return slices.DeleteFunc(slices.Clone(i.Calibrations), stale)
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
		cases = append(cases, confidence.Judge(confidence.Gather(parse.Tree, opinions, m.params), parse.Tree, gold, m.params))
	}
	return cases, nil
}

// calibrate fits each parser of a new model, as it runs by default, unless dev is too small.
func (r *run) calibrate(ctx context.Context, model *Model) (*Model, error) {
	var choices []Options
	for _, parser := range model.Systems() {
		choices = append(choices, Options{Parser: parser, Threads: r.Threads})
	}
	calibrated, err := model.Calibrate(ctx, r.dev, r.TuneSample, r.Progress, choices...)
	if errors.Is(err, ErrTooFewTrees) {
		return model, nil
	}
	return calibrated, err
}

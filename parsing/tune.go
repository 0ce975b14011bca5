package parsing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A devSet is gold trees, and their words with the tags that a parser gets.
type devSet struct {
	gold    []*trees.Tree
	tokens  [][]trees.Token
	params  parseval.Params
	threads int
}

func (d devSet) f1(ctx context.Context, parser contract.Parser) (float64, error) {
	indexes := make([]int, len(d.gold))
	for i := range indexes {
		indexes[i] = i
	}
	var totals parseval.Totals
	for comparison, err := range parallel.Map(ctx, parallel.Slice(indexes), d.threads, func(ctx context.Context, i int) (parseval.Comparison, error) {
		parses, err := parser.Parse(ctx, d.tokens[i], 1)
		if err != nil {
			return parseval.Comparison{}, err
		}
		return d.params.Compare(d.gold[i], parses[0].Tree)
	}) {
		if err != nil {
			return 0, err
		}
		totals.Add(comparison)
	}
	return totals.F1, nil
}

// sample returns up to size sentences, evenly spaced.
func (d devSet) sample(size int) devSet {
	d.gold, d.tokens = lists.EvenSample(d.gold, size), lists.EvenSample(d.tokens, size)
	return d
}

// grid holds the values that a λ can take. F1 is flat near the best, so they are wide apart.
var grid = []float64{0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 8}

const defaultTuneSample = 1000

// Tune returns a copy of the model with the λs that give the best F1 on dev, for
// the scorers that the options choose. It searches on a sample of dev of the
// given size, 1,000 if that is 0. Progress may be nil.
//
// If the options name a reranker, Tune finds its λ, on all of dev, and tunes the
// scorers first only if they are untuned.
func (m *Model) Tune(ctx context.Context, dev []*trees.Tree, options Options, sample int, progress func(Progress)) (*Model, error) {
	if m.file == nil {
		return nil, errHasNoFile
	}
	options.Parser = ShiftReduce // the only parser that sums several scorers
	return m.tune(ctx, dev, options, sample, progress)
}

func (m *Model) tune(ctx context.Context, dev []*trees.Tree, options Options, sample int, progress func(Progress)) (*Model, error) {
	parser, err := m.Parser(options)
	if err != nil {
		return nil, err
	}
	if progress == nil {
		progress = func(Progress) {}
	}
	dev = withinLimits(dev, "dev", parser.options.MaxWords, parser.options.Beam, func(note string) { progress(Progress{Task: "data", Note: note}) })
	if len(dev) == 0 || sample < 0 {
		return nil, errors.New("there are no trees to tune on")
	}
	if options.Rerank == "" {
		return m.tuneScorers(ctx, parser, dev, sample, progress)
	}
	if !parser.tuned {
		if m, err = m.tuneScorers(ctx, parser, dev, sample, progress); err != nil {
			return nil, err
		}
		if parser, err = m.Parser(options); err != nil {
			return nil, err
		}
	}
	return parser.tuneReranker(ctx, dev, progress)
}

func (m *Model) tuneScorers(ctx context.Context, parser *Parser, dev []*trees.Tree, sample int, progress func(Progress)) (_ *Model, err error) {
	set := devSet{gold: dev, params: m.params, threads: parser.options.Threads}
	if frozen := m.frozen(); frozen != nil {
		frozen.Reserve(wordsIn(dev))
	}
	tag := func(ctx context.Context, tree *trees.Tree) ([]trees.Token, error) {
		return parser.tag(ctx, tree.Tokens(), true)
	}
	for tokens, err := range parallel.Map(ctx, parallel.Slice(dev), set.threads, tag) {
		if err != nil {
			return nil, err
		}
		set.tokens = append(set.tokens, parser.lookup().known(tokens))
	}
	scorers := parser.options.Scorers
	var lambdas map[string]float64
	tuned := parser.engine
	if len(scorers) > 1 {
		config := m.beamConfig(parser.options)
		search := gridSearch{
			config: config, names: scorers[1:], dev: set.sample(cmp.Or(sample, defaultTuneSample)),
			progress: progress, tried: map[string]float64{},
		}
		if lambdas, err = search.run(ctx); err != nil {
			return nil, err
		}
		tuned = beamparser.New(config.WithLambdas(lambdas))
	}
	f1, err := set.f1(ctx, tuned)
	if err != nil {
		return nil, err
	}
	progress(Progress{Task: tuneTask, Note: fmt.Sprintf("%s: dev F1 %.2f", strings.Join(scorers, "+"), f1)})
	tuning := Tuning{Scorers: scorers, Lambdas: lambdas, DevF1: f1, Dev: m.info.otherDev(new(describe(devRole, dev, nil)))}
	return assemble(m.info.withTuning(tuning), entries{}, m)
}

const tuneTask = "tuning"

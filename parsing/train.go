package parsing

import (
	"cmp"
	"context"
	"errors"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/internal/check"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/training"
	"github.com/beamscope/beamscope/parsing/internal/tuning"
	"github.com/beamscope/beamscope/trees"
)

// Training says what to train, and on what. Only Train is needed: the zero
// value of every other field is its default, or what From has.
type Training struct {
	Train, Dev *trees.Treebank // with no Dev, every tenth tree of Train is held out
	// Scorers are among those that [Scorers] lists; bo1:5 is an ensemble of five.
	// The default is perceptron, bo1, bo2 and nb. Dependency trees can have only the first two.
	Scorers []string
	Parser  System // for dependency trees: ArcEager, the default, or ArcStandard
	From    *Model // keep its tagger, and the scorers that are not named

	// Continue goes on from the weights of From's tagger and scorers, or of those in Scorers. It keeps From's
	// settings, λs and calibrations, and so needs no Dev.
	Continue bool
	Replay   *trees.Treebank // old trees to mix in, so that it forgets less
	FromName string          // for the model's Info

	Tags      Tags
	Heads     string  // english, german, left, right or a file
	Templates string  // default, zpar or a file
	Params    string  // collins, spmrl or a .prm file
	Context   string  // of the RNNs: pointer or attention; td always has attention
	Preset    string  // paper, for the papers' own networks
	Update    string  // of the perceptron: max-violation or early
	Prune     float64 // perceptron weights that average under this many updates are dropped

	WordsOnly bool // the RNNs read no tags, suffixes or shapes

	SharedEncoder bool // the RNNs and a tagger are heads of one encoder
	// Pretrained is the folder or Hugging Face name of a frozen BERT, RoBERTa or XLM-R
	// that feeds the shared encoder. It implies SharedEncoder.
	Pretrained string
	Layers     []int // of the pretrained encoder, whose states are read

	SSNThreshold  int  // rarer tag-word pairs are unknown words; -1 for tags only
	SSNSequential bool // the previous step is the only recurrent input

	Epochs, Beam, Threads int
	Seed                  uint64
	TuneSample            int  // dev sentences that λs are tuned on
	Untuned               bool // leave the λs to Model.Tune

	Checkpoints string // a folder; training goes on from those in it that fit. If empty, none are kept
	// Checkpointed, if not nil, is told of each checkpoint that is written or resumed from, by one goroutine at a time.
	Checkpointed func(path string)

	Command, Credit string // for the model's Info; From's credit serves only for the trees that it learned from
	// Progress, if not nil, is called by one goroutine at a time.
	Progress func(Progress)
}

// Progress reports on long work: how far a task has come, or a Note for the user.
type Progress struct {
	Task        string
	Done, Total int
	Note        string
}

func reportTo(progress func(Progress)) func(modelfile.Progress) {
	return func(p modelfile.Progress) {
		if progress != nil {
			progress(Progress(p))
		}
	}
}

// Check returns the error that Train would for t's choices, before any tree is read.
func (t Training) Check() error {
	_, err := t.config()
	return err
}

func (t Training) config() (training.Config, error) {
	c := training.Config{
		Train: t.Train, Dev: t.Dev, Scorers: t.Scorers, Tags: string(t.Tags), Heads: t.Heads, Templates: t.Templates, Params: t.Params,
		Parser: string(t.Parser), Continue: t.Continue, Replay: t.Replay, FromName: t.FromName,
		Context: t.Context, Preset: t.Preset, Update: t.Update, Prune: t.Prune, WordsOnly: t.WordsOnly,
		SharedEncoder: t.SharedEncoder, Pretrained: t.Pretrained, Layers: t.Layers, SSNThreshold: t.SSNThreshold, SSNSequential: t.SSNSequential,
		Epochs: t.Epochs, Beam: t.Beam, Threads: t.Threads, TuneSample: t.TuneSample, Seed: t.Seed,
		Checkpoints: t.Checkpoints, Checkpointed: t.Checkpointed, Command: t.Command, Credit: t.Credit, Progress: reportTo(t.Progress),
	}
	if t.From != nil {
		if t.From.Program() != nil {
			return c, errHasNoFile
		}
		var err error
		if c.From, err = t.From.file.At(Float32); err != nil {
			return c, err
		}
	}
	err := c.Settle()
	return c, err
}

// Train trains a tagger and the scorers, several at a time, and then tunes the λs and calibrates the confidences.
// The same data, seed and thread count give the same model.
func Train(ctx context.Context, t Training) (*Model, error) {
	model, err := t.runInFloats(ctx)
	if err != nil {
		return nil, err
	}
	return modelOf(model.file.At(pretrained.Fastest())) // as when it is read back
}

func (t Training) runInFloats(ctx context.Context) (*Model, error) {
	config, err := t.config()
	if err != nil {
		return nil, err
	}
	if t.Continue {
		return modelOf(training.Continue(ctx, config))
	}
	file, dev, err := training.Run(ctx, config)
	model, err := modelOf(file, err)
	if err != nil || t.Untuned {
		return model, err
	}
	for _, options := range model.untuned() {
		options.Beam, options.Threads = config.Beam, config.Threads
		if model, err = model.tune(ctx, dev, options, t.TuneSample, config.Progress); err != nil {
			return nil, err
		}
	}
	var usual []Options
	for _, parser := range model.Systems() {
		usual = append(usual, Options{Parser: parser, Threads: config.Threads})
	}
	calibrated, err := model.Calibrate(ctx, dev, t.TuneSample, t.Progress, usual...)
	if errors.Is(err, ErrTooFewTrees) {
		return model, nil
	}
	return calibrated, err
}

// untuned lists what a new model has no λs or F1 for: each parser with all its
// scorers together, and then with each scorer that only reranks.
func (m *Model) untuned() (all []Options) {
	for _, parser := range m.Systems() {
		options := Options{Parser: parser, Scorers: m.file.ScorersOf(string(parser))}
		_, tuned := m.file.TunedLambdas(options.Scorers)
		if !tuned {
			all = append(all, options)
		}
		for _, kind := range modelfile.Scorers {
			_, has := m.file.RerankLambda(options.Scorers, kind.Name)
			if kind.Parser == string(parser) && kind.OnlyReranks && m.file.Has(kind.Name) && (!tuned || !has) {
				options.Rerank = Linearization(kind.Name)
				all = append(all, options)
			}
		}
	}
	return all
}

const defaultTuneSample = 1000

// Tune returns a copy of the model with the λs that give the best F1 on dev, for
// the scorers that the options choose. It searches on a sample of dev of the
// given size, 1,000 if that is 0. Progress may be nil.
//
// If the options name a reranker, Tune finds its λ, on all of dev, and tunes the
// scorers first only if they are untuned.
func (m *Model) Tune(ctx context.Context, dev []*trees.Tree, options Options, sample int, progress func(Progress)) (*Model, error) {
	if m.Program() != nil {
		return nil, errHasNoFile
	}
	options.Parser = System(m.file.ParserOf(modelfile.Perceptron)) // the only parser that sums several scorers
	return m.tune(ctx, dev, options, sample, reportTo(progress))
}

func (m *Model) tune(ctx context.Context, dev []*trees.Tree, options Options, sample int, report func(modelfile.Progress)) (*Model, error) {
	p, err := m.Parser(options)
	if err != nil {
		return nil, err
	}
	o := p.options
	dev = check.WithinLimits(dev, "dev", o.MaxWords, o.Beam, func(note string) { report(modelfile.Progress{Task: "data", Note: note}) })
	if len(dev) == 0 || sample < 0 {
		return nil, errors.New("there are no trees to tune on")
	}
	if frozen := m.file.Frozen(); frozen != nil {
		frozen.Reserve(modelfile.WordsIn(dev))
	}
	set := tuning.DevSet{Gold: dev, Params: m.file.Params, Threads: o.Threads}
	tag := func(ctx context.Context, tree *trees.Tree) ([]trees.Token, error) {
		return p.tag(ctx, tree.Tokens(), true)
	}
	for tokens, err := range parallel.Map(ctx, parallel.Slice(dev), o.Threads, tag) {
		if err != nil {
			return nil, err
		}
		set.Tokens = append(set.Tokens, tokens)
	}
	if o.Rerank == "" || !p.tuned {
		known := set
		known.Tokens = nil
		for _, tokens := range set.Tokens {
			known.Tokens = append(known.Tokens, p.lookup().known(tokens))
		}
		m, err = modelOf(tuning.Scorers(ctx, m.file, o.Scorers, o.Beam, known, cmp.Or(sample, defaultTuneSample), report))
		if err != nil || o.Rerank == "" {
			return m, err
		}
		if p, err = m.Parser(options); err != nil {
			return nil, err
		}
	}
	return modelOf(tuning.Reranker(ctx, m.file, string(o.Rerank), p.options.Scorers, set, p.candidates, report))
}

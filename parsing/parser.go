package parsing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/shiftreduce"
	"github.com/beamscope/beamscope/trees"
)

// A System is one of the two parsers.
type System string

// The transition systems.
const (
	ShiftReduce System = "shift-reduce"
	LeftCorner  System = "left-corner"
)

// Options choose among what a model holds. The zero value is the default of each.
type Options struct {
	Parser   System   `json:"parser,omitempty"`
	Scorers  []string `json:"scorers,omitempty"` // of the shift-reduce parser; all by default
	Beam     int      `json:"beam,omitempty"`
	Tags     Tags     `json:"tags,omitempty"` // see Parser.Tag
	MaxWords int      `json:"max_words,omitempty"`
	Threads  int      `json:"-"` // for work on many sentences

	// Rerank, TD or BO1, reorders the shift-reduce parser's 16 best parses by their
	// scores plus λ times that RNN's log-probability. BO1 then scores in the beam
	// only if Scorers names it.
	Rerank Linearization `json:"rerank,omitempty"`
}

// An engine is what the two parsers have in common.
type engine interface {
	Parse(ctx context.Context, tokens []trees.Token, n int) ([]trace.Parse, error)
	Decoder(tokens []trees.Token, settings trace.Settings) (trace.Decoder, error)
	Parts() []string
}

// A Parser is a model with its options settled. It is safe for many goroutines.
type Parser struct {
	model   *Model
	options Options
	engine  engine
	tuned   bool

	reranker *reranker // may be nil
}

// A Result is one parse of a sentence.
type Result struct {
	Tree    *trees.Tree
	Actions []string
	Score   float64
	// Scores splits Score by scorer, the reranker among them, each already multiplied
	// by its λ. For the left-corner parser it splits it into type, label, tag and word.
	Scores map[string]float64
	// Surprisal has each word's surprisal in bits, from the left-corner parser only.
	Surprisal []float64
}

// Systems returns every parser that a model can hold. The first is the usual default.
func Systems() []System { return []System{ShiftReduce, LeftCorner} }

// Systems returns the parsers that the model can run, its default first.
func (m *Model) Systems() []System {
	var systems []System
	if checkScorers(m.info.beamScorers()) == nil {
		systems = append(systems, ShiftReduce)
	}
	if m.ssn != nil {
		systems = append(systems, LeftCorner)
	}
	return systems
}

// Parser returns the parser that options describe.
func (m *Model) Parser(options Options) (*Parser, error) {
	if slices.Equal(options.Scorers, []string{ssnName}) {
		options.Parser = cmp.Or(options.Parser, LeftCorner)
	}
	if systems := m.Systems(); len(systems) > 0 {
		options.Parser = cmp.Or(options.Parser, systems[0])
	}
	options.Parser = cmp.Or(options.Parser, ShiftReduce)
	options.MaxWords, options.Threads = cmp.Or(options.MaxWords, defaultMaxWords), cmp.Or(options.Threads, runtime.GOMAXPROCS(0))
	if err := cmp.Or(
		oneOf("parser", options.Parser, ShiftReduce, LeftCorner),
		oneOf("tags", cmp.Or(options.Tags, GoldTags), GoldTags, PredictedTags),
		oneOf("reranker", cmp.Or(options.Rerank, TD), TD, BO1),
		checkBeam(cmp.Or(options.Beam, 1)),
		checkThreads(options.Threads),
	); err != nil {
		return nil, err
	}
	p := &Parser{model: m, options: options, tuned: true}
	use := p.useShiftReduce
	if options.Parser == LeftCorner {
		use = p.useLeftCorner
	}
	if err := use(); err != nil {
		return nil, err
	}
	if err := p.useReranker(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Parser) useShiftReduce() error {
	available, o := p.model.info.beamScorers(), &p.options
	for _, name := range o.Scorers {
		if name == string(TD) && p.model.rnn(TD) != nil {
			return errors.New("td reads whole trees, and cannot score in the beam; use --rerank td")
		}
		if !slices.Contains(available, name) {
			return fmt.Errorf("the model's shift-reduce parser has no scorer %q; it has %s", name, cmp.Or(strings.Join(available, ", "), "none"))
		}
	}
	if len(o.Scorers) > 0 {
		available = slices.DeleteFunc(available, func(name string) bool { return !slices.Contains(o.Scorers, name) })
	} else if at := slices.Index(available, string(o.Rerank)); at >= 0 {
		if available = slices.Delete(available, at, at+1); checkScorers(available) != nil {
			return fmt.Errorf("without %s the model cannot make parses for it to rerank; name it in --scorers too", o.Rerank)
		}
	}
	o.Scorers, o.Beam = available, cmp.Or(o.Beam, shiftreduce.DefaultBeam)
	if err := checkScorers(o.Scorers); err != nil {
		return err
	}
	_, p.tuned = p.model.info.lambdas(o.Scorers)
	p.engine = shiftreduce.New(p.model.shiftReduce(*o))
	return nil
}

func checkScorers(scorers []string) error {
	switch {
	case len(scorers) == 0:
		return errors.New("the model has no shift-reduce parser; add one with `beamscope train --from MODEL --scorers perceptron`")
	case slices.Equal(scorers, []string{string(rnn.NB)}):
		return errors.New("nb cannot decode alone, since it says nothing of heads or temporary nodes; add the perceptron, bo1 or bo2")
	}
	return nil
}

// shiftReduce returns the shift-reduce parser's parts for settled options.
func (m *Model) shiftReduce(o Options) shiftreduce.Config {
	config := shiftreduce.Config{System: m.system, Heads: m.heads, Beam: o.Beam}
	config.Lambdas, _ = m.info.lambdas(o.Scorers)
	if slices.Contains(o.Scorers, perceptronName) {
		config.Perceptron = m.perceptron
	}
	for _, model := range m.rnns {
		if slices.Contains(o.Scorers, string(model.Linearization)) {
			config.RNNs = append(config.RNNs, model)
		}
	}
	return config
}

// Options returns the parser's options, with the defaults filled in.
func (p *Parser) Options() Options { return p.options }

// Tuned reports whether the model holds λs for just this set of scorers.
func (p *Parser) Tuned() bool { return p.tuned }

// TreebankTags says which tags a treebank's sentences get: those that the
// options ask for, or else those that the model was trained with.
func (p *Parser) TreebankTags() Tags { return cmp.Or(p.options.Tags, p.model.info.Tags) }

// Tag returns tokens with the tags that they are parsed with. A treebank's get
// TreebankTags. Other tokens keep any that they have, unless the options ask
// for predicted tags.
func (p *Parser) Tag(tokens []trees.Token, fromTreebank bool) []trees.Token {
	keep := p.options.Tags != PredictedTags && (!fromTreebank || p.TreebankTags() == GoldTags)
	if keep && !slices.ContainsFunc(tokens, func(t trees.Token) bool { return t.Tag == "" }) {
		return tokens
	}
	tags := p.model.tagger.Tag(wordsOf(tokens))
	for i, token := range tokens {
		if keep && token.Tag != "" {
			tags[i] = token.Tag
		}
	}
	return withTags(tokens, tags)
}

// Parse returns the best parse of a sentence, which it tags if need be.
func (p *Parser) Parse(ctx context.Context, tokens []trees.Token) (Result, error) {
	results, err := p.NBest(ctx, tokens, 1)
	if err != nil {
		return Result{}, err
	}
	return results[0], nil
}

// NBest returns from 1 to n parses with distinct trees, best first. They come
// from the end of the search, so there are seldom more than the beam's width.
// Each falls short of the first's Score by its margin at equal length.
// With a reranker there are at most 16, in its order.
func (p *Parser) NBest(ctx context.Context, tokens []trees.Token, n int) ([]Result, error) {
	if err := p.checkSize(tokens, p.options.Beam); err != nil {
		return nil, err
	}
	tokens = p.Tag(tokens, false)
	if p.reranker != nil {
		return p.rerank(ctx, tokens, n)
	}
	parses, err := p.engine.Parse(ctx, tokens, n)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(parses))
	for i, parse := range parses {
		results[i] = p.resultOf(parse)
	}
	return results, nil
}

func (p *Parser) resultOf(parse trace.Parse) Result {
	result := Result{Tree: parse.Tree, Actions: parse.Actions, Score: parse.Score, Scores: map[string]float64{}, Surprisal: parse.Surprisal}
	for part, name := range p.engine.Parts() {
		result.Scores[name] = parse.Parts[part]
	}
	return result
}

// Decoder is how package sessions watches the parser at work on tagged tokens.
// It shows the search, before any reranking. Its types are internal to this module.
func (p *Parser) Decoder(tokens []trees.Token, settings trace.Settings) (trace.Decoder, error) {
	if err := p.checkSize(tokens, cmp.Or(settings.Beam, p.options.Beam)); err != nil {
		return nil, err
	}
	return p.engine.Decoder(tokens, settings)
}

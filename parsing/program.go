package parsing

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/external"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
)

// outside is the provider of a model whose parser is another program.
type outside struct {
	*external.Program
	model *Model
	base  *Model // cuts prose, and tags it unless the program does
}

var errHasNoFile = errors.New("a model whose scores come from a program cannot be saved, tuned or trained")

// WithProgram returns a model whose one parser takes its scores from a program that has started.
// It keeps m's tokenizer and scoring parameters, and m's tagger unless the program tags.
// It has no file, and so cannot be saved, tuned or trained further.
func (m *Model) WithProgram(program *external.Program) (*Model, error) {
	d := program.Description()
	if d == nil {
		return nil, errors.New("the program has not started")
	}
	spec := d.System.Actions().Spec
	with := &Model{
		scorers: map[string]lazyScorer{}, heads: d.Heads,
		info:   Info{Tags: GoldTags, Labels: spec.Labels, MaxUnaries: spec.MaxUnaries},
		params: m.params, tokenizer: m.tokenizer, tagger: m.tagger, tags: m.tags, anyTag: len(d.Tags) == 0,
	}
	with.provider = &outside{program, with, m}
	for name, model := range program.Models() {
		with.scorers[name] = func() (beam.Model, error) { return model, nil }
	}
	with.system, _ = d.System.(*shiftreduce.System)
	if d.Tagger {
		with.info.Tags = PredictedTags
	}
	if len(d.Tags) > 0 {
		with.tags = d.Tags
	}
	if len(d.CommonWords) > 0 {
		counts := vocab.Counts{}
		for _, word := range d.CommonWords {
			counts[vocab.Form(word)]++
		}
		with.common = counts.Vocabulary(1, 0)
	}
	return with, nil
}

// Program returns the program that supplies the model's scores, or nil if it has its own.
func (m *Model) Program() *external.Program {
	if o, ok := m.provider.(*outside); ok {
		return o.Program
	}
	return nil
}

func (o *outside) hash() string {
	sum := sha256.Sum256([]byte(o.Description().Hash + o.base.Hash()))
	return hex.EncodeToString(sum[:])
}

func (o *outside) system() System { return System(o.Description().Parser) }

func (o *outside) tag(ctx context.Context, words []string) ([]string, error) {
	if o.Description().Tagger {
		return o.Tag(ctx, words)
	}
	return o.base.provider.tag(ctx, o.base.brackets.ToTag(words))
}

func (o *outside) systems() []System { return []System{o.system()} }

func (o *outside) doubts(ctx context.Context, words []string) ([]contract.TagDoubt, error) {
	if o.Description().Tagger {
		return make([]contract.TagDoubt, len(words)), nil // a program gives no second choice
	}
	return o.base.provider.doubts(ctx, words)
}

func (o *outside) uses(string) int { return contract.UsesUnknown }

// parser makes a scorer of each part of the program's score.
func (out *outside) parser(o Options) (*Parser, error) {
	d, m := out.Description(), out.model
	o.Parser = cmp.Or(o.Parser, out.system())
	o.Beam, o.MaxWords = cmp.Or(o.Beam, beamparser.DefaultBeam), cmp.Or(o.MaxWords, defaultMaxWords)
	// The program answers one request at a time, so two threads are enough to keep it busy.
	o.Threads = min(cmp.Or(o.Threads, runtime.GOMAXPROCS(0)), 2)
	if err := cmp.Or(
		oneOf("tags", cmp.Or(o.Tags, GoldTags), GoldTags, PredictedTags), checkBeam(o.Beam), out.offers(o),
	); err != nil {
		return nil, err
	}
	config := beamparser.Config{
		System: d.System, Beam: o.Beam, Bars: true,
		Opaque: "An outside program sends only its scores, and not what they are made of.",
	}
	for _, name := range d.Parts {
		if len(o.Scorers) == 0 || slices.Contains(o.Scorers, name) {
			config.Scorers = append(config.Scorers, beamparser.Scorer{Name: name, Model: m.scorer(name), Lambda: 1})
		}
	}
	o.Scorers = config.Parts()
	return &Parser{model: m, options: o, engine: beamparser.New(config), tuned: true}, nil
}

// offers returns an error if some options ask for what the program does not have.
func (o *outside) offers(options Options) error {
	if options.Parser != o.system() {
		return fmt.Errorf("the program has no %s parser; it scores for the %s one", options.Parser, o.system())
	}
	if options.Rerank != "" {
		return errors.New("an outside program has no reranker")
	}
	for _, name := range options.Scorers {
		if parts := o.Description().Parts; !slices.Contains(parts, name) {
			return fmt.Errorf("the program's score has no part %.40q; it has %s", name, prose.List(parts))
		}
	}
	return nil
}

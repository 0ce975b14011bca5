package parsing

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/external"
	"github.com/beamscope/beamscope/parsing/internal/check"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// outside is the provider of a model whose parser is another program.
type outside struct {
	*external.Program
	model *Model
	base  *Model // cuts prose, and tags it unless the program does
}

var errHasNoFile = errors.New("a model whose parser is a program cannot be saved, tuned or trained")

// WithProgram returns a model whose one parser is a program that has started.
// It keeps m's tokenizer and scoring parameters, and m's tagger unless the program tags.
// It has no file, and so cannot be saved, tuned or trained further.
func (m *Model) WithProgram(program *external.Program) (*Model, error) {
	if program.Description() == nil {
		return nil, errors.New("the program has not started")
	}
	return m.withStarted(program), nil
}

func (m *Model) withStarted(program *external.Program) *Model {
	d := program.Description()
	with := &Model{anyTag: len(d.Tags) == 0, file: &modelfile.File{
		Info: manifest.Info{Tags: string(GoldTags), Labels: d.Labels}, Heads: cmp.Or(d.Heads, m.file.Heads),
		Params: m.file.Params, Tokenizer: m.file.Tokenizer, Tagger: m.file.Tagger, Tags: m.file.Tags,
	}}
	with.provider = &outside{program, with, m}
	if d.Arcs {
		with.file.Info.System, with.file.Params = d.System, parseval.Dependencies()
	} else if m.BuildsArcs() {
		with.file.Params = parseval.Collins()
	}
	if d.Tagger {
		with.file.Info.Tags = string(PredictedTags)
	}
	if len(d.Tags) > 0 {
		with.file.Tags = d.Tags
	}
	if len(d.CommonWords) > 0 {
		counts := vocab.Counts{}
		for _, word := range d.CommonWords {
			counts[vocab.Form(word)]++
		}
		with.file.Common = counts.Vocabulary(1, 0)
	}
	return with
}

// Program returns the program that is the model's parser, or nil if it has its own.
func (m *Model) Program() *external.Program {
	if o, ok := m.provider.(*outside); ok {
		return o.Program
	}
	return nil
}

// ReadsUPOS reports whether the model's parsers take their tags from the UPOS column of CoNLL-U, for input.Options.
func (m *Model) ReadsUPOS() bool {
	return m.Program() != nil && m.Program().Description().UPOS || m.Program() == nil && m.BuildsArcs()
}

// knownAs reports whether a hash that was stored is this model's.
func (m *Model) knownAs(hash string) bool {
	o, isProgram := m.provider.(*outside)
	return hash == m.Hash() || isProgram && hash == o.withBase(o.Description().FormerHash)
}

func (o *outside) hash() string { return o.withBase(o.Description().Hash) }

func (o *outside) withBase(hash string) string {
	sum := sha256.Sum256([]byte(hash + o.base.Hash()))
	return hex.EncodeToString(sum[:])
}

func (o *outside) systems() []System { return []System{System(o.Description().System)} }

func (o *outside) tag(ctx context.Context, sentences [][]string) (tags [][]string, err error) {
	if !o.Description().Tagger {
		return o.base.provider.tag(ctx, sentences)
	}
	tags = make([][]string, len(sentences))
	for i := 0; i < len(sentences) && err == nil; i++ {
		tags[i], err = o.Tag(ctx, sentences[i])
	}
	return tags, err
}

// doubts has none for a program's tagger, which gives no second choice, and shows none of ours beside bare trees.
func (o *outside) doubts(ctx context.Context, words []string) ([]contract.TagDoubt, error) {
	if d := o.Description(); d.Tagger || d.System == external.Trees {
		return make([]contract.TagDoubt, len(words)), nil
	}
	return o.base.provider.doubts(ctx, words)
}

func (o *outside) uses(string) int { return contract.UsesUnknown }

func (o *outside) parser(options Options) (*Parser, error) {
	system := o.systems()[0]
	switch {
	case cmp.Or(options.Parser, system) != system:
		return nil, fmt.Errorf("the program has no %s parser; its system is %s", options.Parser, system)
	case options.Rerank != "":
		return nil, errors.New("an outside program has no reranker")
	case options.Confidence && system == external.Trees:
		return nil, fmt.Errorf("there are no confidences: %w", contract.ErrNoSteps)
	}
	engine, width, err := o.Parser(options.Beam, options.Scorers)
	if err := cmp.Or(err, check.OneOf("tags", cmp.Or(options.Tags, GoldTags), GoldTags, PredictedTags), check.Beam(cmp.Or(width, 1))); err != nil {
		return nil, err
	}
	options.Parser, options.Beam, options.Scorers = system, width, engine.Parts()
	options.MaxWords = cmp.Or(options.MaxWords, check.DefaultMaxWords)
	// The program answers one request at a time, so it is kept busy if the next one is ready.
	busy := 2 * o.Description().Batch
	options.Threads = min(cmp.Or(options.Threads, busy), busy)
	return &Parser{model: o.model, options: options, engine: engine, tuned: true}, nil
}

// checkTags refuses a sentence whose tags are mostly of another set than the program's, since its parse would
// be nonsense. A short sentence may have just one or two odd tags, so those count only if they are our tagger's.
func (o *outside) checkTags(tokens []trees.Token) error {
	if d := o.Description(); d.IgnoresTags || len(d.Tags) == 0 {
		return nil
	}
	tags := make([]string, len(tokens))
	for i, token := range tokens {
		tags[i] = token.Tag
	}
	unknown, most := o.unknownAmong(tags)
	if !most {
		return nil
	}
	const enoughToTell = 3
	_, taggerIsForeign := o.unknownAmong(o.base.file.Tags)
	if len(unknown) < enoughToTell && (!taggerIsForeign || !slices.Contains(o.base.file.Tags, unknown[0])) {
		return nil
	}
	column := "XPOS"
	if o.model.ReadsUPOS() {
		column = "UPOS"
	}
	const advice = "give it CoNLL-U with its tags in the %s column, or word/TAG pairs, or name with --model a model whose tagger has them"
	return fmt.Errorf("most of the tags, such as %.20q, are unknown to the program, which reads tags such as %.20q; "+advice,
		unknown[0], o.model.file.Tags[len(o.model.file.Tags)/2], column)
}

// unknownAmong returns the distinct tags that the program does not know, and whether most are such.
func (o *outside) unknownAmong(tags []string) (unknown []string, most bool) {
	unknown = slices.DeleteFunc(slices.Clone(tags), o.model.KnowsTag)
	most = 2*len(unknown) > len(tags)
	slices.Sort(unknown)
	return slices.Compact(unknown), most
}

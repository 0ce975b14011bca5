package corpus

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/nbest"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Comparison is another source of parses, for some of the sentences. The zero Comparison has none.
type Comparison struct {
	Name   string
	source Source
	lists  []nbest.List // by sentence, if the source has the first trees of these
	only   []int        // indexes, in order; nil for all
}

func (c Comparison) covers(index int) bool {
	_, listed := slices.BinarySearch(c.only, index)
	return listed || c.only == nil
}

// ParseAgainst returns the scored trees that Against has for a sentence. If they are an n-best list,
// it also returns the other parser's score for each, which is nil where the list gives none.
func (b *Browser) ParseAgainst(
	ctx context.Context, index int, s *sentence.Sentence,
) (parses []*scored.Parse, scores []*float64, err error) {
	switch {
	case b.Against.source == nil || s.FromTraining:
		return nil, nil, nil
	case index >= len(b.Against.lists):
		parse, err := b.corpus.score(ctx, b.Against.source, index, s.Sentence)
		if parse == nil {
			return nil, nil, err
		}
		return []*scored.Parse{parse}, nil, err
	}
	for _, listed := range b.Against.lists[index] {
		parse, err := scored.New(listed.Tree, s.Gold, b.corpus.Model.Style(), nil)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, nil, err
		}
		parses, scores = append(parses, parse), append(scores, listed.Score)
	}
	return parses, scores, nil
}

// A Trial is a branch's settings, tried on the corpus.
type Trial struct {
	Beam    int                `json:"beam,omitempty"`
	Lambdas map[string]float64 `json:"lambdas,omitempty"`
	Muted   []string           `json:"muted,omitempty"`
	Only    []int              `json:"only"` // indexes, in order; nil for all
}

// Settings returns the trial as a decoder takes it.
func (t *Trial) Settings() contract.Settings {
	return contract.Settings{Beam: t.Beam, Lambdas: t.Lambdas, Muted: t.Muted}
}

// A Loader reads what a corpus is to be compared with.
type Loader struct {
	Sentences sentence.List
	Params    parseval.Params
	Options   parsing.Options // another model parses under as many of these as fit it
	Read      trees.ReadOptions
	LoadModel func(name string) (*parsing.Model, error)
	Warn      func(format string, values ...any)
}

// Load reads a model, which is a zip file or a built-in one, or else another parser's trees for the same sentences.
func (l Loader) Load(path string) (c Comparison, err error) {
	if parsing.IsBuiltIn(path) || textfile.IsZip(path) {
		c.source, err = l.loadModel(path)
	} else {
		c, err = l.loadTrees(path)
	}
	if err != nil {
		return Comparison{}, err
	}
	c.Name = filepath.Base(textfile.Name(path))
	return c, nil
}

func (l Loader) loadModel(path string) (Source, error) {
	model, err := l.LoadModel(path)
	if err != nil {
		return nil, err
	}
	parser, err := model.Parser(FitOptions(model, l.Options))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return fromParser(parser, contract.Settings{}), nil
}

// FitOptions returns options without the scorers, and then the parser, that a model lacks.
func FitOptions(model *parsing.Model, options parsing.Options) parsing.Options {
	if _, err := model.Parser(options); err != nil {
		options.Scorers = nil
	}
	if _, err := model.Parser(options); err != nil {
		options.Parser, options.Beam = "", 0
	}
	return options
}

func (l Loader) loadTrees(path string) (Comparison, error) {
	file, err := nbest.Read(path, l.Read)
	if err != nil {
		return Comparison{}, err
	}
	for _, note := range file.Notes {
		l.Warn("%s: %s", textfile.Name(path), note)
	}
	var own []*trees.Tree
	for _, s := range l.Sentences {
		if !s.Typed && !s.FromTraining {
			own = append(own, cmp.Or(s.Given.Gold, trees.Flat(s.Tokens)))
		}
	}
	if len(file.Lists) > len(own) { // its empty trees answer gold trees with no words, which a session leaves out
		file.Lists = slices.DeleteFunc(file.Lists, func(list nbest.List) bool { return list[0].Tree.Len() == 0 })
	}
	if _, file, err = file.Align(l.Params, own, l.Read.SkipBad, func(note string) { l.Warn("%s: %s", textfile.Name(path), note) }); err != nil {
		return Comparison{}, fmt.Errorf("%s: %w", textfile.Name(path), err)
	}
	c := Comparison{source: fromTrees(file.Firsts())}
	if file.Ranked {
		c.lists = file.Lists
	}
	return c, nil
}

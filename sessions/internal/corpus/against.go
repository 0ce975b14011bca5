package corpus

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/beamscope/beamscope/internal/builtin"
	"github.com/beamscope/beamscope/internal/textfile"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/internal/files"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Comparison is another source of parses, for some of the sentences. The zero Comparison has none.
type Comparison struct {
	Name   string
	source Source
	only   []int // indexes, in order; nil for all
}

func (c Comparison) covers(index int) bool {
	_, listed := slices.BinarySearch(c.only, index)
	return listed || c.only == nil
}

// A Trial is a branch's settings, tried on the corpus.
type Trial struct {
	Beam    int                `json:"beam,omitempty"`
	Lambdas map[string]float64 `json:"lambdas,omitempty"`
	Muted   []string           `json:"muted,omitempty"`
	Only    []int              `json:"only"` // indexes, in order; nil for all
}

// Settings returns the trial as a decoder takes it.
func (t *Trial) Settings() trace.Settings {
	return trace.Settings{Beam: t.Beam, Lambdas: t.Lambdas, Muted: t.Muted}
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

// Load reads a model, which is a zip file or english-large, or else another parser's trees for the same sentences.
func (l Loader) Load(path string) (Comparison, error) {
	load := l.loadTrees
	if path == builtin.Large || files.IsZip(path) {
		load = l.loadModel
	}
	source, err := load(path)
	if err != nil {
		return Comparison{}, err
	}
	return Comparison{Name: filepath.Base(textfile.Name(path)), source: source}, nil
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
	return FromParser(parser, trace.Settings{}), nil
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

func (l Loader) loadTrees(path string) (Source, error) {
	options := l.Read
	options.KeepEmpty = true
	bank, err := trees.ReadTreebank(path, options)
	if err != nil {
		return nil, err
	}
	for _, note := range bank.Notes {
		l.Warn("%s: %s", textfile.Name(path), note)
	}
	var own []*trees.Tree
	for _, s := range l.Sentences {
		if !s.Typed && !s.FromTraining {
			own = append(own, cmp.Or(s.Given.Gold, flat(s.Tokens)))
		}
	}
	if len(bank.Trees) > len(own) { // its empty trees answer gold trees with no words, which a session leaves out
		bank.Trees = slices.DeleteFunc(bank.Trees, func(tree *trees.Tree) bool { return tree.Len() == 0 })
	}
	_, aligned, err := l.Params.Align(own, bank.Trees)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", textfile.Name(path), err)
	}
	return FromTrees(aligned), nil
}

func flat(tokens []trees.Token) *trees.Tree {
	leaves := make([]*trees.Tree, len(tokens))
	for i, token := range tokens {
		leaves[i] = trees.Leaf(token, i)
	}
	return trees.Phrase(trees.Top, leaves...)
}

package sessions

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/beamscope/beamscope/internal/textfile"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/trees"
)

// A second is another source of parses, for some of the sentences.
type second struct {
	name   string
	source corpus.Source
	only   []int // indexes, in order; nil for all
}

// A trial is a branch's settings, tried on the corpus.
type trial struct {
	Beam    int                `json:"beam,omitempty"`
	Lambdas map[string]float64 `json:"lambdas,omitempty"`
	Muted   []string           `json:"muted,omitempty"`
	Only    []int              `json:"only"` // as in a second
}

func (t *trial) settings() trace.Settings {
	return trace.Settings{Beam: t.Beam, Lambdas: t.Lambdas, Muted: t.Muted}
}

// loadAgainst reads what to compare with, unless the path is empty: a model,
// which is a zip file, or else another parser's trees for the same sentences.
func (s *Session) loadAgainst(path string) error {
	if path == "" {
		return nil
	}
	load := s.otherTrees
	if isZip(path) {
		load = s.otherModel
	}
	source, err := load(path)
	if err == nil {
		s.survey.against = second{name: filepath.Base(textfile.Name(path)), source: source}
	}
	return err
}

// otherModel parses with a second model, under as many of the session's options as fit it.
func (s *Session) otherModel(path string) (corpus.Source, error) {
	model, err := parsing.Load(path)
	if err != nil {
		return nil, err
	}
	parser, err := model.Parser(fitted(model, s.config.Options))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return corpus.FromParser(parser, trace.Settings{}), nil
}

// fitted returns options without the scorers, and then the parser, that a model lacks.
func fitted(model *parsing.Model, options parsing.Options) parsing.Options {
	if _, err := model.Parser(options); err != nil {
		options.Scorers = nil
	}
	if _, err := model.Parser(options); err != nil {
		options.Parser, options.Beam = "", 0
	}
	return options
}

func (s *Session) otherTrees(path string) (corpus.Source, error) {
	options := s.config.Read
	options.KeepEmpty = true
	bank, err := trees.ReadTreebank(path, options)
	if err != nil {
		return nil, err
	}
	for _, note := range bank.Notes {
		s.config.warn("%s: %s", textfile.Name(path), note)
	}
	var own []*trees.Tree
	for _, sentence := range s.sentences {
		if !sentence.typed && !sentence.visiting {
			own = append(own, cmp.Or(sentence.given.Gold, flat(sentence.Tokens)))
		}
	}
	if len(bank.Trees) > len(own) { // its empty trees answer gold trees with no words, which a session leaves out
		bank.Trees = slices.DeleteFunc(bank.Trees, func(tree *trees.Tree) bool { return tree.Len() == 0 })
	}
	_, aligned, err := s.config.Model.Params().Align(own, bank.Trees)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", textfile.Name(path), err)
	}
	return corpus.FromTrees(aligned), nil
}

func flat(tokens []trees.Token) *trees.Tree {
	leaves := make([]*trees.Tree, len(tokens))
	for i, token := range tokens {
		leaves[i] = trees.Leaf(token, i)
	}
	return trees.Phrase(trees.Top, leaves...)
}

func (s *Session) second() second {
	if t := s.survey.applied; t != nil {
		return second{"the branch", corpus.FromParser(s.parser, t.settings()), t.Only}
	}
	return s.survey.against
}

// applyBranch tries the branch's beam, λs and muted templates on the listed sentences.
func (s *Session) applyBranch(args arguments) error {
	var applied *trial
	switch settings := s.Settings; {
	case args.text == "none":
	case args.text != "corpus":
		return errors.New("`apply corpus` tries the branch on the corpus, and `apply none` drops the result")
	case settings.Beam == 0 && len(settings.Lambdas)+len(settings.Muted) == 0:
		return errors.New("the branch has nothing that applies to other sentences; first try `beam`, `lambda` or `mute`")
	default:
		applied = &trial{Beam: settings.Beam, Lambdas: settings.Lambdas, Muted: settings.Muted}
		if s.listFilter().String() != "" {
			applied.Only = []int{}
			for _, row := range s.sentenceList().Sentences {
				applied.Only = append(applied.Only, row.Number-1)
			}
			slices.Sort(applied.Only)
		}
		s.survey.Summary, s.survey.Row = "against", ""
	}
	s.background.stop(corpusTask)
	s.survey.corpus, s.survey.applied = s.survey.corpus.WithoutOthers(), applied
	return nil
}

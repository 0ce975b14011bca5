package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/manifest"
)

// ErrDamaged matches the error for a scorer that a file lists, and that cannot be read from it.
var ErrDamaged = errors.New("the model is damaged")

type damagedError struct{ error }

func (e damagedError) Is(target error) bool { return target == ErrDamaged }

func (e damagedError) Unwrap() error { return e.error }

// lazily returns a component's reader. Its errors start with prefix.
func (f *File) lazily(prefix string, component manifest.Component) lazyScorer {
	return sync.OnceValues(func() (beam.Model, error) {
		kind := ScorerNamed(component.Name)
		if kind.RNN != nil {
			kind.read = kind.RNN.read
		}
		scorer, err := kind.read(f, component)
		if err != nil {
			return nil, damagedError{fmt.Errorf("%s%w", prefix, err)}
		}
		return scorer, nil
	})
}

// Has reports whether the file holds a scorer.
func (f *File) Has(scorer string) bool { return f.scorers[scorer] != nil }

// A lazyScorer reads a scorer from the model's file, the first time that it is called.
// Its result is nil for a scorer that does not work in the beam search.
type lazyScorer func() (beam.Model, error)

// ReadAll reads every scorer that is still unread, and so finds any damage.
func (f *File) ReadAll() (err error) {
	if f.corrector != nil {
		_, err = f.corrector()
	}
	return cmp.Or(err, f.ReadScorers(slices.Collect(maps.Keys(f.scorers))...))
}

// ReadScorers reads those of some scorers that the model has, side by side.
func (f *File) ReadScorers(names ...string) error {
	var group errgroup.Group
	for _, name := range names {
		if read := f.scorers[name]; read != nil {
			group.Go(func() error {
				_, err := read()
				return err
			})
		}
	}
	return group.Wait()
}

// Scorer returns nil if the model lacks the scorer, or if ReadScorers would return an error for it.
func (f *File) Scorer(name string) beam.Model {
	if !f.Has(name) {
		return nil
	}
	scorer, _ := f.scorers[name]()
	return scorer
}

// CompileTemplates reads feature templates from a text, which errors call source.
func CompileTemplates(text, source string, lexicon feature.Lexicon, system transition.System) (*feature.Set, error) {
	templates, err := feature.Parse(text, source)
	if err != nil {
		return nil, err
	}
	return feature.Compile(templates, lexicon, system)
}

func readPerceptron(f *File, _ manifest.Component) (beam.Model, error) {
	lexicon, err := decodeEntry(f.archive, LexiconEntry, fromJSON[feature.Lexicon])
	if err != nil {
		return nil, err
	}
	set, err := decodeEntry(f.archive, TemplatesEntry, func(text []byte) (*feature.Set, error) {
		return CompileTemplates(string(text), TemplatesEntry, lexicon, f.System)
	})
	if err != nil {
		return nil, err
	}
	return decodeEntry(f.archive, WeightsEntry, func(data []byte) (beam.Model, error) {
		return perceptron.Decode(data, set, f.System)
	})
}

func (s *RNN) read(f *File, component manifest.Component) (beam.Model, error) {
	system, err := s.readSystem(f, component.Name)
	if err != nil {
		return nil, err
	}
	if component.Head != 0 {
		return f.readHead(component, s.Linearization(system))
	}
	var members []*neural.Seq2Seq
	for member := range component.Members {
		network, err := decodeEntry(f.archive, MemberEntry(component.Name, member), neural.ReadSeq2Seq)
		if err != nil {
			return nil, err
		}
		members = append(members, network)
	}
	return decodeEntry(f.archive, VocabulariesEntry(component.Name), func(data []byte) (beam.Model, error) {
		vocabularies, err := fromJSON[rnn.Vocabularies](data)
		if err != nil {
			return nil, err
		}
		return rnn.New(s.Linearization(system), vocabularies, members)
	})
}

func (s *RNN) readSystem(f *File, name string) (transition.System, error) {
	if s.NewSystem == nil {
		return f.System, nil
	}
	return decodeEntry(f.archive, SystemEntry(name), func(data []byte) (transition.System, error) {
		spec, err := fromJSON[transition.Spec](data)
		if err != nil {
			return nil, err
		}
		return s.NewSystem(spec)
	})
}

func readSSN(f *File, _ manifest.Component) (beam.Model, error) {
	_, err := f.SSN()
	return nil, err
}

// Engine returns the parser that sums some scorers, which must have been read.
func (f *File) Engine(scorers []string, width int) contract.Parser {
	parser, _ := ParserNamed(f.ParserOf(scorers[0])) // the tables agree
	return parser.newEngine(f, scorers, width)
}

func newBeamParser(f *File, scorers []string, width int) contract.Parser {
	return beamparser.New(f.BeamConfig(scorers, width))
}

// BeamConfig returns the parts of a parser whose scorers work in the beam search.
func (f *File) BeamConfig(scorers []string, width int) beamparser.Config {
	config := beamparser.Config{System: f.Scorer(scorers[0]).System(), Beam: width}
	for _, name := range scorers {
		config.Scorers = append(config.Scorers, beamparser.Scorer{Name: name, Model: f.Scorer(name), Lambda: 1})
	}
	lambdas, _ := f.Lambdas(scorers)
	return config.WithLambdas(lambdas)
}

func newLeftCorner(f *File, _ []string, width int) contract.Parser {
	network, _ := f.SSN()
	return leftcorner.NewParser(network, width, f.Tagger.Counts)
}

// Reranker returns an RNN with its λ for the parses of a set of scorers.
func (f *File) Reranker(name string, scorers []string) (*rnn.Reranker, error) {
	if err := f.ReadScorers(name); err != nil {
		return nil, err
	}
	model, ok := f.Scorer(name).(*rnn.Model)
	if !ok {
		return nil, fmt.Errorf("the model has no %s to rerank with; add one with `beamscope train --from MODEL --scorers %[1]s`", name)
	}
	lambda, tuned := f.RerankLambda(scorers, name)
	return &rnn.Reranker{Model: model, Lambda: lambda, Tuned: tuned}, nil
}

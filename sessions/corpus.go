package sessions

import (
	"cmp"
	"context"

	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/pane"
)

// Audit parses every sentence of a treebank, and diagnoses each wrong bracket
// that passes config.Where. It returns the summaries, and passes the errors in
// order to each, unless that is nil. With widths, it also looks for the beam that mends each search error.
//
// With config.Against, it classes the errors in those parses, and gives no verdicts.
func Audit(ctx context.Context, config Config, widths bool, each func(pane.Why) error) ([]pane.Summary, error) {
	config.Interactive = false
	s, err := newDebugger(config, sentence.NewList(config.Sentences))
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(s.corpus.CheckFilter(ctx), s.loadAgainst(config.Against)); err != nil {
		return nil, err
	}
	checks := corpus.Checks{Tags: each != nil, Widths: widths}
	checks.Influence, checks.Everything = config.Explain, config.Explain && each != nil
	audit := corpus.Audit{Checks: checks, Each: each, Progress: config.Progress, Warn: config.warn}
	return audit.Run(ctx, s.corpus)
}

// resetCorpus starts the corpus afresh, with the session's parser.
func (s *debugger) resetCorpus() {
	threads := s.parser.Options().Threads
	if s.config.Interactive && s.config.Options.Threads == 0 {
		threads-- // one core is for the keys
	}
	s.corpus.Reset(s.config.Model, s.parser, threads, s.sentences)
}

// loadAgainst reads what to compare the corpus with, unless the path is empty.
func (s *debugger) loadAgainst(path string) (err error) {
	if path == "" {
		return nil
	}
	c := s.config
	loader := corpus.Loader{
		Sentences: s.sentences, Params: c.Model.Params(), Options: c.Options, Read: c.Read, LoadModel: c.load, Warn: c.warn,
	}
	s.corpus.Against, err = loader.Load(path)
	return err
}

// changeCorpus makes a command that changes the Corpus view, and shows one of its panes.
func (s *debugger) changeCorpus(shown pane.Name, change func(arguments.Text) error) handler {
	return func(ctx context.Context, args arguments.Text) (result, error) {
		before := s.corpus.Filter()
		if err := change(args); err != nil {
			return result{}, err
		}
		if s.corpus.Filter() != before {
			if err := s.corpus.CheckFilter(ctx); err != nil {
				return result{}, err
			}
		}
		s.uncover(pane.CorpusView)
		if err := s.corpus.Fill(ctx); err != nil {
			return result{}, err
		}
		return result{content: s.pane(shown).content()}, nil
	}
}

// openListed opens a sentence of the list at its first error that passes the filter.
func (s *debugger) openListed(ctx context.Context, row pane.Sentence) (result, error) {
	if err := s.open(ctx, row.Number-1); err != nil {
		return result{}, err
	}
	s.corpus.Sentence = row.Number
	if row.First != nil && s.original == nil {
		return s.showWhy(ctx, *row.First)
	}
	s.uncover(pane.TreesView)
	return result{}, s.enterView(ctx)
}

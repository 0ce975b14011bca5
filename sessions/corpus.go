package sessions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees/audit"
)

// Survey parses every sentence of a treebank, and explains each wrong bracket that passes config.Where, to some
// depth. It returns the summaries, and passes the answers in order to each, unless that is nil.
// With config.Against, it explains the errors in those parses.
func Survey(ctx context.Context, config Config, depth why.Depth, each func(why.Answer) error) ([]pane.Summary, error) {
	config.Interactive = false
	s, err := newDebugger(config, sentence.NewList(config.Sentences))
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(s.corpus.CheckFilter(ctx), s.loadAgainst(config.Against)); err != nil {
		return nil, err
	}
	return s.corpus.Survey(ctx, depth, each, config.warn)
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
func (s *debugger) openListed(ctx context.Context, row pane.SentenceRow) (result, error) {
	if err := s.open(ctx, row.Number-1); err != nil {
		return result{}, err
	}
	s.corpus.Sentence = row.Number
	if row.First != nil && s.original == nil {
		return s.showWhy(ctx, diagnosis.Question{Error: *row.First})
	}
	s.uncover(pane.TreesView)
	return result{}, s.enterView(ctx)
}

// openSuspect opens a sentence at a place where gold may be wrong, and says how to correct it.
func (s *debugger) openSuspect(ctx context.Context, p audit.Place) (result, error) {
	if err := s.open(ctx, p.Sentence-1); err != nil {
		return result{}, err
	}
	s.corpus.Sentence = p.Sentence
	if at := slices.IndexFunc(s.Scored.Compared.Brackets, func(e why.Error) bool { return e.Span == p.Span }); at >= 0 {
		s.trees.Selected.Error = at
	}
	s.uncover(pane.TreesView)
	if p.Edits == nil {
		return said("%s %s", p.Statement, p.Evidence), s.enterView(ctx)
	}
	return said("%s To take it, type :%s", p.Statement, strings.Join(p.Edits, "; ")), s.enterView(ctx)
}

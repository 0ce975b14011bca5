package sessions

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/content"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/internal/saved"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/internal/training"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
)

func (s *debugger) save(_ context.Context, args arguments.Text) (result, error) {
	file := s.snapshot()
	kept, err := s.files.Save(args.File(), s.inputs(), file)
	return s.wrote(kept, "Saved. `beamscope debug %s` opens it here.", s.files.Session+programFlags(file)), err
}

// inputs returns the files that the session reads.
func (s *debugger) inputs() []string {
	return slices.Concat([]string{s.config.ModelPath, s.config.Against}, s.config.Train, s.config.Inputs)
}

// wrote says that a file was written, and first where an older one was kept, if one was.
func (s *debugger) wrote(kept, format string, values ...any) result {
	r := said(format, values...)
	if kept != "" {
		r.message = "Note: " + kept + ". " + r.message
		if s.config.Interactive { // the screen may be gone before anyone has read it
			s.config.warn("%s", kept)
		}
	}
	return r
}

// snapshot gathers what is stored of each part.
func (s *debugger) snapshot() saved.Session {
	c := s.config
	file := saved.Session{
		ModelHash: c.Model.Hash(), ModelPath: c.ModelPath, Options: c.Options, Against: c.Against, Train: c.Train,
		Program: c.programName(), BracketLookup: !c.literalBrackets, Parser: s.system(), Sentence: s.index + 1,
		View: s.view, Overlay: s.overlay, Layout: s.layout, Pruned: s.showPruned, Binarized: s.binarized, Precision: c.Model.Precision(),

		Cursor:      saved.StoreCursor(&s.cursor),
		Trees:       s.trees.Selected,
		Why:         saved.StoreWhy(&s.diagnosis),
		Corpus:      saved.StoreCorpus(&s.corpus),
		Breakpoints: s.breakpoints,
		Sources:     s.files.Sources,
		Sentences:   saved.StoreSentences(s.sentences, c.Model),
	}
	if e := s.evidence; s.overlay == pane.EvidencePane && e.Template != "" {
		file.Evidence = &saved.Evidence{Template: e.Template, Value: e.Value, Selected: e.Selected}
	}
	return file
}

// restore is the inverse of snapshot. It warns of what it has to leave out.
func restore(ctx context.Context, file saved.Session, config Config, sameModel bool) (*debugger, error) {
	s, err := restoreUnopened(ctx, file, config)
	if err != nil {
		return nil, err
	}
	if err := s.openFirst(ctx, file.Sentence-1); err != nil {
		return nil, err
	}
	if err := file.Corpus.Restore(&s.corpus, s.Decoding); err != nil {
		config.warn("dropped the branch that was applied to the corpus: %v", err)
	}
	if config.Sentence != 0 {
		return s, nil
	}
	if slices.Contains(s.shownViews(), file.View) {
		s.view = file.View
	}
	if sameModel {
		err = s.restorePlace(ctx, file)
	} else {
		config.warn("decoded again with another model: the cursor is on its winner, and notes keep their step numbers")
		s.cursor.GoToStep(file.Cursor.Step)
		err = s.askAgain(ctx, file.Why)
	}
	if err == nil {
		err = s.enterView(ctx)
	}
	if err != nil {
		s.background.Close()
		return nil, err
	}
	return s, nil
}

// restoreUnopened restores all that does not depend on which sentence is open.
func restoreUnopened(ctx context.Context, file saved.Session, config Config) (*debugger, error) {
	sentences, err := saved.RestoreSentences(file.Sentences)
	if err != nil {
		return nil, err
	}
	if _, same := config.Model.As(file.ModelHash); same {
		saved.RestoreTags(file.Sentences, sentences, config.Model)
	}
	config.Options = restoreOptions(file.Options, config)
	config.Where = cmp.Or(config.Where, file.Corpus.Filter)
	if config.Train == nil {
		config.Train = file.Train
	}
	s, err := newDebugger(config, sentences)
	if err != nil {
		return nil, err
	}
	against := cmp.Or(config.Against, file.Against)
	switch err := s.loadAgainst(against); {
	case err == nil:
		s.config.Against = against
	case config.Against != "":
		return nil, err
	default: // a colleague may not have been sent it
		config.warn("dropped the comparison: %v", err)
	}
	if parser, err := config.parser(file.Parser); err != nil {
		config.warn("this is the %s parser, since %v", s.system(), err)
	} else {
		s.parser = parser
		s.resetCorpus()
	}
	s.breakpoints, s.layout = file.Breakpoints, file.Layout
	s.showPruned, s.binarized = file.Pruned, file.Binarized && s.parser.Traits().Steps
	for i, stored := range sentences { // no state has been copied yet, so the list can be written to
		if sentences[i], err = withoutUnfitEdits(ctx, config, i+1, stored); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func restoreOptions(stored parsing.Options, config Config) parsing.Options {
	asked := config.Options
	if asked.Parser != "" || asked.Scorers != nil || asked.Beam != 0 || asked.Tags != "" {
		config.warn("a saved session keeps its own parser, scorers, beam and tags; change them with its commands")
	}
	stored.Threads, stored.MaxWords = asked.Threads, cmp.Or(asked.MaxWords, stored.MaxWords)
	options := corpus.FitOptions(config.Model, stored)
	if len(options.Scorers) < len(stored.Scorers) {
		config.warn("dropped the choice of %s, since this model lacks one of them", prose.List(stored.Scorers))
	}
	return options
}

// withoutUnfitEdits takes out of a sentence's branches the edits with which it no longer decodes.
func withoutUnfitEdits(ctx context.Context, c Config, number int, s *sentence.Sentence) (*sentence.Sentence, error) {
	checked := s.WithEdits(nil)
	for _, e := range s.Edits {
		tried := s.WithEdits(checked.Edits.With(e))
		parser, err := c.parser(e.Parser)
		if err == nil {
			err = tried.CheckBranch(ctx, c.Model, parser)
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, contract.ErrScorerFailed): // which is no fault of the edit's
			return nil, err
		case err != nil:
			c.warn("sentence %d: dropped `%s` from its branch: %v", number, e, err)
		default:
			checked = tried
		}
	}
	return checked, nil
}

// restorePlace puts back the cursor and the selections, which hold only for the same search.
func (s *debugger) restorePlace(ctx context.Context, file saved.Session) error {
	at, err := file.Cursor.Restore(ctx, s.Decoding)
	if err != nil {
		return err
	}
	if stored := file.Trees; stored != (content.TreesSelection{}) {
		if err := s.prepareTrees(ctx); err != nil {
			return err
		}
		stored.Error = saved.Within(stored.Error, len(s.Scored.Errors))
		stored.Parse = saved.Within(stored.Parse, len(s.trees.Parses()))
		s.trees.Selected = stored
	}
	if err := s.askAgain(ctx, file.Why); err != nil {
		return err
	}
	if file.Why != nil {
		s.diagnosis.Selected = file.Why.Selection
	}
	s.cursor = at
	if stored := file.Evidence; stored != nil && s.Stepper != nil {
		lookup := training.Lookup{Template: stored.Template, Value: stored.Value, Versus: s.stepContent().Features().Versus}
		// Without the training data, the evidence pane says how to get it.
		if found, err := s.training.Evidence(ctx, s.Decoding, lookup); err == nil {
			found.Selected = min(saved.Within(stored.Selected, len(found.Firings)), len(found.Firings)-1)
			s.evidence = found
		}
	}
	if file.Overlay != "" {
		s.overlay, err = s.readPane(ctx, string(file.Overlay))
	}
	return err
}

// askAgain asks a saved question, if there is one.
func (s *debugger) askAgain(ctx context.Context, stored *saved.Why) error {
	if stored == nil {
		return nil
	}
	question, was := stored.Question, stored.Error
	var err error
	if e := s.trees.SelectedError(); e != nil && e.Bracket == was.Bracket && e.Kind == was.Kind && question.Pair == diagnosis.ParseAndGold {
		question.Error = *e
	} else if question.Pair == diagnosis.ParseAndGold {
		question.Error, err = s.Question(was.Bracket, was.Kind == why.Absent)
	}
	if err == nil {
		err = s.ask(ctx, question)
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, contract.ErrScorerFailed) {
		s.config.warn("dropped the question about %s %d %d: %v", was.Label, was.Start, was.End, err)
		return nil
	}
	return err
}

// settle sets aside what Recover needs. A copy of the debugger will do, since no part writes to what it points to.
func (s *Session) settle() {
	if s.now.files.Unsaved {
		s.unsaved.Store(new(*s.now))
	} else {
		s.unsaved.Store(nil)
	}
}

// Recover writes the session to a new file if it has notes or gold trees that are not
// saved, and returns the file's path, or else "". It writes the session as the last whole
// command left it. So it may be called from any goroutine, even while a command runs.
func (s *Session) Recover() (path string, err error) {
	if last := s.unsaved.Load(); last != nil {
		return saved.Recover(last.snapshot())
	}
	return "", nil
}

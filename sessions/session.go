// Package sessions is the debugger without its screen: a recorded search, a
// cursor on it, breakpoints, diagnosis, what-if branches and saved files.
//
// Everything is done by commands, the same at the terminal's : prompt as in
// scripts. Each gives an output, and [Session.Screen] gives what is on view.
package sessions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/sessions/internal/background"
	"github.com/beamscope/beamscope/sessions/internal/breakpoint"
	"github.com/beamscope/beamscope/sessions/internal/content"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/internal/saved"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/internal/training"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/cases"
)

// A Config says what a session debugs, and with what.
type Config struct {
	Model     *parsing.Model
	ModelPath string // empty for the bundled model
	Options   parsing.Options
	// Load reads the other models that a session names: Against, and a saved
	// session's own. A name is a path, or a built-in model's. If nil, it is parsing.Load.
	Load func(name string) (*parsing.Model, error)

	Sentences []input.Sentence // the bundled examples, if there are none
	Cases     []cases.Case     // if there are any, the sentences are those that the parser fails
	Sentence  int              // to open, from 1; if 0, a treebank opens in the Corpus view
	Where     string           // the Corpus view's first filter
	Against   string           // a second model, or a file of another parser's trees
	Train     []string         // the treebanks to find evidence in
	Read      trees.ReadOptions
	// Inputs are the other files that the session was made from. No file of another kind is written over one.
	Inputs []string

	// Interactive makes long work go on in the background, where a script would wait for it.
	Interactive bool
	// TreeFirst makes a sentence that is typed in an interactive session open on its tree, and not at step 0.
	TreeFirst bool
	// Progress, if not nil, is told of the long work that a script waits for.
	Progress func(parsing.Progress)
	// Warn, if not nil, is told what New, Open or Survey had to leave out. In an interactive
	// session, a later command may also tell it where an older file was kept.
	Warn func(string)

	literalBrackets bool // Open has turned the model's lookup off
}

func (c Config) warn(format string, values ...any) {
	if c.Warn != nil {
		c.Warn(fmt.Sprintf(format, values...))
	}
}

func (c Config) load(name string) (*parsing.Model, error) {
	if c.Load == nil {
		return parsing.Load(name)
	}
	return c.Load(name)
}

// A Session belongs to one goroutine at a time.
type Session struct {
	now        *debugger
	background *background.Runner       // now's own, for the goroutines that must not read now
	unsaved    atomic.Pointer[debugger] // for Recover; nil if there is nothing to lose
}

// A debugger is all that a command can see and change. Each part replaces what it points to
// and never writes there, so a copy is enough to take a failed command back.
type debugger struct {
	config     Config
	background *background.Runner
	checks     *background.Task // of the diagnosis
	training   *training.Data

	parser    *parsing.Parser
	sentences sentence.List
	index     int
	opened    // the sentence at index

	breakpoints breakpoint.List
	corpus      corpus.Browser
	files       saved.Files
	evidence    pane.Evidence // of the last feature looked up

	view       pane.View
	overlay    pane.Name
	layout     pane.Layout
	showPruned bool
	binarized  bool
	searched   string // by find
}

// opened is all that belongs to one decoding of one sentence.
type opened struct {
	*decoding.Decoding
	original  *decoding.Decoding // with no edits; nil if there are none
	cursor    cursor.Cursor
	trees     content.Trees
	diagnosis diagnosis.Diagnosis

	actionInfluence pane.Influence // on the last choice that was asked about
	changes         pane.Changes   // for the last word that was opened
}

// New opens a session at step 0 of its first sentence.
func New(ctx context.Context, config Config) (*Session, error) {
	config.Model = config.Model.KeepingTags()
	if len(config.Sentences) == 0 && config.Model != nil && config.Model.BuildsArcs() { // the examples' trees are phrases
		for _, example := range examples.All() {
			words, err := input.FromText(example.Text, config.Model.Reading(input.Options{Format: input.Lines}))
			if config.Sentences = append(config.Sentences, words...); err != nil {
				return nil, err
			}
		}
	}
	s, err := newDebugger(config, sentence.NewList(config.Sentences))
	if err != nil {
		return nil, err
	}
	if config.Cases != nil {
		if s.sentences, err = config.failing(ctx, s.parser); err != nil {
			return nil, err
		}
		s.view = pane.WhyView
		s.resetCorpus()
	}
	s.files.AddSources(s.sentences...)
	if err := cmp.Or(s.corpus.CheckFilter(ctx), s.loadAgainst(config.Against)); err != nil {
		return nil, err
	}
	isTreebank := len(config.Sentences) > 1 && config.Sentences[0].Gold != nil
	if isTreebank && config.Sentence == 0 && config.Interactive {
		s.view = pane.CorpusView
	}
	if err := s.openFirst(ctx, 0); err != nil {
		return nil, err
	}
	return newSession(s), s.enterView(ctx)
}

func newSession(d *debugger) *Session {
	return &Session{now: d, background: d.background}
}

// newDebugger returns one that has yet to open a sentence.
func newDebugger(config Config, sentences sentence.List) (s *debugger, err error) {
	if len(sentences) == 0 {
		return nil, errors.New("there is no sentence to debug")
	}
	runner := background.New(config.Interactive, config.Progress)
	s = &debugger{
		config:     config,
		background: runner,
		checks:     runner.NewTask(),
		training:   training.New(config.Train, config.Read),
		sentences:  sentences,
	}
	for _, one := range sentences {
		if !one.FromTraining {
			s.training.Debugged = append(s.training.Debugged, one.File)
		}
	}
	s.training.Debugged, s.training.Warn = slices.Compact(s.training.Debugged), config.warn
	if s.parser, err = config.Model.Parser(config.Options); err != nil {
		return nil, err
	}
	s.view = s.firstView()
	if s.corpus, err = corpus.NewBrowser(config.Where, s.training, runner.NewTask()); err != nil {
		return nil, err
	}
	s.resetCorpus()
	return s, nil
}

// Close stops the work in the background.
func (s *Session) Close() { s.background.Close() }

// Changed gets a value when work in the background has changed the Screen.
func (s *Session) Changed() <-chan struct{} { return s.background.Changed() }

// SetLayout records the terminal's focus and zoom, which are saved with the session.
func (s *Session) SetLayout(layout pane.Layout) { s.now.layout = layout }

// Model returns the model that the session debugs.
func (s *Session) Model() *parsing.Model { return s.now.config.Model }

// Trees returns the open sentence's parse, and its gold tree, which may be nil.
func (s *Session) Trees() (parse, gold *trees.Tree) { return s.now.Scored.Tree, s.now.Gold }

// GoldErr says why the parser cannot derive the gold tree, if it takes steps and cannot.
func (s *Session) GoldErr() error { return s.now.GoldErr }

func (s *debugger) sentence() *sentence.Sentence { return s.sentences[s.index] }

func (s *debugger) system() parsing.System { return s.parser.Options().Parser }

// decode decodes a sentence, and only then puts it, and the parser, in place.
// The index may be one past the last.
func (s *debugger) decode(ctx context.Context, index int, next *sentence.Sentence, parser *parsing.Parser) (err error) {
	in, err := next.Input(ctx, s.config.Model, parser)
	if err != nil {
		return err
	}
	d := cmp.Or(s.original, s.Decoding)
	if d == nil || index != s.index || parser != s.parser || d.Gold != next.Gold {
		if d, err = decoding.New(ctx, in); err != nil {
			return err
		}
	}
	var original *decoding.Decoding
	if edits := next.Edits.Of(parser.Options().Parser); len(edits) > 0 {
		if in, err = edits.Apply(ctx, in, next.Sentence); err != nil {
			return err
		}
		original = d
		if d, err = decoding.New(ctx, in); err != nil {
			return err
		}
	}
	s.checks.Stop()
	s.sentences, s.index, s.parser = s.sentences.With(index, next), index, parser
	s.opened = opened{
		Decoding:  d,
		original:  original,
		cursor:    cursor.New(d),
		trees:     content.NewTrees(d, original),
		diagnosis: diagnosis.New(diagnosis.Subject{Decoding: d, Sentence: next, Number: index + 1, Training: s.training}, s.checks),
	}
	return nil
}

// A Bookmark is all that commands can change in a session, as it was at one moment.
type Bookmark struct{ at debugger }

// Bookmark marks where the session is.
func (s *Session) Bookmark() Bookmark { return Bookmark{*s.now} }

// Return takes back every command since one of the session's own bookmarks.
func (s *Session) Return(ctx context.Context, to Bookmark) {
	s.now.returnTo(ctx, to.at)
	s.settle()
}

func (s *debugger) returnTo(ctx context.Context, earlier debugger) {
	replaced := *s
	earlier.config = s.config // which says whether a script is running
	*s = earlier
	if !s.config.Interactive {
		return
	}
	// In the background, these only start their work, which cannot fail.
	_ = s.diagnosis.Resume(ctx, replaced.diagnosis)
	if s.view == pane.CorpusView {
		_ = s.corpus.Resume(ctx, replaced.corpus)
	}
}

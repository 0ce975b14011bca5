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

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
)

// A Config says what a session debugs, and with what.
type Config struct {
	Model     *parsing.Model
	ModelPath string // empty for the bundled model
	Options   parsing.Options

	Sentences []input.Sentence // the bundled examples, if there are none
	Sentence  int              // to open, from 1; if 0, a treebank opens in the Corpus view
	Where     string           // the Corpus view's first filter
	Against   string           // a second model, or a file of another parser's trees
	Train     string           // the treebank to find evidence in
	Read      trees.ReadOptions

	// Interactive makes long work go on in the background, where a script would wait for it.
	Interactive bool
	// Progress, if not nil, is told of the long work that a script waits for.
	Progress func(parsing.Progress)
}

// A Session belongs to one goroutine at a time.
type Session struct {
	config    Config
	parser    *parsing.Parser
	sentences []*sentence
	index     int
	opened    // the sentence at index

	view        pane.View
	overlay     pane.Name
	layout      pane.Layout
	showPruned  bool
	binarized   bool
	breakpoints []breakpoint
	searched    string // by find
	survey      survey
	evidence    evidence
	background  *background
	path        string // where it was saved
	unsaved     bool
}

// opened is all that belongs to one decoding of one sentence.
type opened struct {
	*decoding.Decoding
	original *decoding.Decoding // with no edits; nil if there are none
	cursor   cursor
	trees    treesState
	inquiry  *inquiry
}

// New opens a session at step 0 of its first sentence.
func New(ctx context.Context, config Config) (*Session, error) {
	s, err := newSession(config, sentencesOf(config.Sentences))
	if err != nil {
		return nil, err
	}
	if config.Sentence == 0 && len(config.Sentences) > 1 && config.Sentences[0].Gold != nil && config.Interactive {
		s.view = pane.CorpusView
	}
	if err := s.open(ctx, cmp.Or(config.Sentence, 1)-1); err != nil {
		return nil, err
	}
	return s, s.enterView(ctx)
}

func newSession(config Config, sentences []*sentence) (s *Session, err error) {
	if len(sentences) == 0 {
		return nil, errors.New("there is no sentence to debug")
	}
	s = &Session{config: config, sentences: sentences, view: pane.StepView, background: newBackground(config)}
	if s.parser, err = config.Model.Parser(config.Options); err != nil {
		return nil, err
	}
	return s, s.startSurvey()
}

// Close stops the work in the background.
func (s *Session) Close() { s.background.close() }

// Changed gets a value when work in the background has changed the Screen.
func (s *Session) Changed() <-chan struct{} { return s.background.changed }

// SetLayout records the terminal's focus and zoom, which are saved with the session.
func (s *Session) SetLayout(layout pane.Layout) { s.layout = layout }

func (s *Session) sentence() *sentence { return s.sentences[s.index] }

// open moves to step 0 of a sentence. If that fails, the session is as it was.
func (s *Session) open(ctx context.Context, index int) error {
	if index < 0 || index >= len(s.sentences) {
		return fmt.Errorf("there is no sentence %d; they run from 1 to %d", index+1, len(s.sentences))
	}
	return s.show(ctx, index, s.sentences[index], s.parser)
}

// show decodes a sentence, and only then puts it, and the parser, in place.
// The index may be one past the last.
func (s *Session) show(ctx context.Context, index int, sentence *sentence, parser *parsing.Parser) error {
	in := decoding.Input{Model: s.config.Model, Parser: parser, Tokens: parser.TagSentence(sentence.Sentence), Gold: sentence.Gold}
	var next opened
	var err error
	if index == s.index && parser == s.parser && s.Decoding != nil && s.Gold == sentence.Gold {
		next.Decoding = cmp.Or(s.original, s.Decoding)
	} else if next.Decoding, err = decoding.New(ctx, in); err != nil {
		return err
	}
	if edits := sentence.editsFor(parser); len(edits) > 0 {
		if in, err = branched(in, edits); err != nil {
			return err
		}
		next.original = next.Decoding
		if next.Decoding, err = decoding.New(ctx, in); err != nil {
			return err
		}
	}
	if index == len(s.sentences) {
		s.sentences = append(s.sentences, nil)
	}
	s.background.stop(remediesTask)
	s.sentences[index], s.index, s.parser, s.opened = sentence, index, parser, next
	s.moveTo(s.Winner, 0)
	return nil
}

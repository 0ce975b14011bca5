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
	// Warn, if not nil, is told what New, Open or Audit had to leave out.
	Warn func(string)
}

func (c Config) warn(format string, values ...any) {
	if c.Warn != nil {
		c.Warn(fmt.Sprintf(format, values...))
	}
}

// A Session belongs to one goroutine at a time.
type Session struct {
	config     Config
	background *background
	training   training
	state
}

// state is all that a command can change. A command replaces what it points to
// and never writes there, so a copy is enough to take a failed command back.
type state struct {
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
	evidence    pane.Evidence // of the last feature looked up
	path        string        // where it was saved
	exported    string        // the treebank that it last wrote
	written     []string      // the other files that it has exported
	unsaved     bool
}

// opened is all that belongs to one decoding of one sentence.
type opened struct {
	*decoding.Decoding
	original *decoding.Decoding // with no edits; nil if there are none
	cursor   cursor
	trees    treesState
	inquiry  *inquiry
	shares   sharesChoice
}

// New opens a session at step 0 of its first sentence.
func New(ctx context.Context, config Config) (*Session, error) {
	s, err := newSession(config, sentencesOf(config.Sentences))
	if err != nil {
		return nil, err
	}
	if err := s.loadAgainst(config.Against); err != nil {
		return nil, err
	}
	if config.Sentence == 0 && len(config.Sentences) > 1 && config.Sentences[0].Gold != nil && config.Interactive {
		s.view = pane.CorpusView
	}
	if err := s.openFirst(ctx, 0); err != nil {
		return nil, err
	}
	return s, s.enterView(ctx)
}

// openFirst opens the sentence that the Config names, or else the first from an index on that is within the limits.
func (s *Session) openFirst(ctx context.Context, index int) error {
	if s.config.Sentence != 0 {
		return s.open(ctx, s.config.Sentence-1)
	}
	skipped, err := s.openNear(ctx, index, 1)
	if skipped != "" {
		s.config.warn("%s", skipped)
	}
	return err
}

func newSession(config Config, sentences []*sentence) (s *Session, err error) {
	if len(sentences) == 0 {
		return nil, errors.New("there is no sentence to debug")
	}
	s = &Session{config: config, background: newBackground(config), state: state{sentences: sentences, view: pane.StepView}}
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

// openNear opens a sentence or, if that is too large, the next one in a
// direction that is not. It then says what it skipped.
func (s *Session) openNear(ctx context.Context, index, direction int) (skipped string, err error) {
	refusal := s.open(ctx, index)
	if !errors.Is(refusal, parsing.ErrTooLarge) {
		return "", refusal
	}
	refusal = fmt.Errorf("sentence %d is %w", index+1, refusal)
	for next := index + direction; next >= 0 && next < len(s.sentences); next += direction {
		switch err := s.open(ctx, next); {
		case err == nil:
			return fmt.Sprintf("this is sentence %d, since %v", next+1, refusal), nil
		case !errors.Is(err, parsing.ErrTooLarge):
			return "", err
		}
	}
	return "", refusal
}

// input returns what the search for a sentence depends on, with no branch.
func (s *Session) input(sentence *sentence, parser *parsing.Parser) decoding.Input {
	return decoding.Input{Model: s.config.Model, Parser: parser, Tokens: parser.TagSentence(sentence.Sentence), Gold: sentence.Gold}
}

// show decodes a sentence, and only then puts it, and the parser, in place.
// The index may be one past the last.
func (s *Session) show(ctx context.Context, index int, sentence *sentence, parser *parsing.Parser) error {
	in := s.input(sentence, parser)
	var next opened
	var err error
	if plain := cmp.Or(s.original, s.Decoding); plain != nil && index == s.index && parser == s.parser && plain.Gold == sentence.Gold {
		next.Decoding = plain
	} else if next.Decoding, err = decoding.New(ctx, in); err != nil {
		return err
	}
	if edits := sentence.editsFor(parser); len(edits) > 0 {
		if in, err = branched(in, sentence.Sentence, edits); err != nil {
			return err
		}
		next.original = next.Decoding
		if next.Decoding, err = decoding.New(ctx, in); err != nil {
			return err
		}
	}
	s.background.stop(remediesTask)
	s.put(index, sentence)
	s.index, s.parser, s.opened = index, parser, next
	s.moveTo(s.Winner, 0)
	return nil
}

// put replaces the sentence at an index, or adds one after the last.
func (s *Session) put(index int, sentence *sentence) {
	s.sentences = slices.Replace(slices.Clone(s.sentences), index, min(index+1, len(s.sentences)), sentence)
}

// rollBack returns to an earlier state, and takes up the work that it had in the background.
func (s *Session) rollBack(ctx context.Context, earlier state) {
	left := s.state
	if s.state = earlier; !s.config.Interactive {
		return
	}
	// In the background, these only start their work, which cannot fail.
	if s.inquiry != nil && s.inquiry != left.inquiry {
		_ = s.tryRemedies(ctx)
	}
	if s.view == pane.CorpusView && s.survey.corpus != left.survey.corpus {
		_ = s.fillCorpus(ctx)
	}
}

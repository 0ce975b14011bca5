package sessions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/pane"
)

// open moves to step 0 of a sentence. If that fails, the session is as it was.
func (s *debugger) open(ctx context.Context, index int) error {
	if index < 0 || index >= len(s.sentences) {
		return fmt.Errorf("there is no sentence %d; they run from 1 to %d", index+1, len(s.sentences))
	}
	return s.decode(ctx, index, s.sentences[index], s.parser)
}

// openFirst opens the sentence that the Config names, or else the first from an index on that gets a parse.
func (s *debugger) openFirst(ctx context.Context, index int) error {
	if s.config.Sentence != 0 {
		return s.open(ctx, s.config.Sentence-1)
	}
	skipped, err := s.openNear(ctx, index, 1)
	if skipped != "" {
		s.config.warn("%s", skipped)
	}
	return err
}

// openNear opens a sentence or, if that gets no parse, the next one in a
// direction that does. It then says what it skipped.
func (s *debugger) openNear(ctx context.Context, index, direction int) (skipped string, err error) {
	refusal := s.open(ctx, index)
	if !errors.Is(refusal, contract.ErrNoParse) {
		return "", refusal
	}
	refusal = fmt.Errorf("sentence %d is %w", index+1, refusal)
	for next := index + direction; next >= 0 && next < len(s.sentences); next += direction {
		switch err := s.open(ctx, next); {
		case err == nil:
			return fmt.Sprintf("this is sentence %d, since %v", next+1, refusal), nil
		case !errors.Is(err, contract.ErrNoParse):
			return "", err
		}
	}
	return "", refusal
}

func (s *debugger) goToSentence(ctx context.Context, args arguments.Text) (result, error) {
	number, err := args.Relative(s.index+1, "a sentence's number, +1 or -1")
	direction, skipped := cmp.Compare(number, s.index+1), ""
	switch {
	case err != nil:
	case !args.IsRelative() || direction == 0:
		err = s.open(ctx, number-1)
	case s.index+direction == len(s.sentences):
		return said("That was the last sentence."), nil
	case s.index+direction < 0:
		return said("This is the first sentence."), nil
	default:
		skipped, err = s.openNear(ctx, min(max(number, 1), len(s.sentences))-1, direction)
	}
	if err != nil {
		return result{}, err
	}
	s.corpus.Sentence = s.index + 1
	if skipped != "" {
		return said("Note: %s.", skipped), s.enterView(ctx)
	}
	return result{}, s.enterView(ctx)
}

// nextWrong opens the next sentence that the parser gets wrong, going round to the start.
func (s *debugger) nextWrong(ctx context.Context, _ arguments.Text) (result, error) {
	index, wrong, err := s.corpus.NextWrong(ctx, s.sentences, s.index)
	if err != nil {
		return result{}, err
	}
	if len(wrong) == 0 {
		return said("The parser gets no sentence with a gold tree wrong."), nil
	}
	if err := s.open(ctx, index); err != nil {
		return result{}, err
	}
	if s.view == pane.CorpusView {
		s.view = pane.TreesView
	}
	count := prose.Count(len(wrong), s.config.Model.Params().Worded("wrong bracket"))
	mistakes := prose.Count(wrong[len(wrong)-1].Mistake, "mistake")
	outcome := said("Sentence %d has %s, in %s.", index+1, count, mistakes).advising("Press w to see why.")
	if s.original != nil {
		outcome = said("The parser gets this sentence wrong. You are on a branch of it, which `undo` takes back.")
	}
	return outcome, s.enterView(ctx)
}

func (s *debugger) addSentences(ctx context.Context, args arguments.Text) (result, error) {
	added, err := sentence.Read(string(args), s.config.Model)
	if err != nil {
		return result{}, err
	}
	if err := s.decode(ctx, len(s.sentences), added[0], s.parser); err != nil {
		return result{}, err
	}
	s.sentences = slices.Concat(s.sentences, added[1:])
	s.files.Unsaved = s.files.Unsaved || added.HasGold()
	s.corpus.Sync(s.sentences)
	s.uncover(s.firstView())
	if s.config.TreeFirst && s.config.Interactive {
		s.view, s.layout = pane.TreesView, pane.Layout{}
	}
	if err := s.enterView(ctx); err != nil {
		return result{}, err
	}
	if len(added) > 1 {
		outcome := said("That is %s, and this is the first.", prose.Count(len(added), "sentence"))
		return outcome.advising("Press . for the next."), nil
	}
	return result{}, nil
}

// switchParser decodes the same sentence with the named parser, or with the model's next one.
func (s *debugger) switchParser(ctx context.Context, args arguments.Text) (result, error) {
	wanted := cmp.Or(parsing.System(args), nextSystem(s.config.Model, s.system()))
	if wanted == s.system() {
		return said("This is the %s parser already.", wanted), nil
	}
	parser, err := s.config.parser(wanted)
	if err != nil {
		return result{}, err
	}
	read, asked := s.cursor.State().Next, s.diagnosis.Answer()
	if err := s.decode(ctx, s.index, s.sentence(), parser); err != nil {
		return result{}, err
	}
	s.cursor.GoToStep(s.cursor.StepAtWord(read))
	s.resetCorpus()
	if asked != nil && s.view == pane.WhyView && s.Gold == nil && asked.Label != "" { // with gold, Why goes on to this parser's own mistakes
		question, err := s.Question(asked.Bracket, false)
		if err == nil {
			err = s.ask(ctx, diagnosis.Question{Error: question})
		}
		if err != nil {
			return result{}, err
		}
	}
	return said("Now with the %s parser.", wanted), s.enterView(ctx)
}

// nextSystem returns the model's parser after the current one, going round. If it has
// no other, that is one that it lacks, so that the user is told how to train it.
func nextSystem(model *parsing.Model, current parsing.System) parsing.System {
	systems := model.Systems()
	if len(systems) < 2 {
		systems = parsing.Systems()
	}
	return systems[(slices.Index(systems, current)+1)%len(systems)]
}

// parser returns one of the model's parsers. The beam and scorers that were
// asked for belong to the parser that they were asked for with.
func (c Config) parser(system parsing.System) (*parsing.Parser, error) {
	options := c.Options
	if first, err := c.Model.Parser(options); err == nil && first.Options().Parser != system {
		options.Beam, options.Scorers = 0, nil
	}
	options.Parser = system
	return c.Model.Parser(options)
}

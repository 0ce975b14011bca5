package sessions

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
)

func restore(ctx context.Context, file saved, config Config, sameModel bool) (*Session, error) {
	sentences, err := restoreSentences(file.Sentences)
	if err != nil {
		return nil, err
	}
	config.Options = restoreOptions(file.Options, config)
	config.Where, config.Train = cmp.Or(config.Where, file.Corpus.Filter), cmp.Or(config.Train, file.Train)
	s, err := newSession(config, sentences)
	if err != nil {
		return nil, err
	}
	if err := s.loadAgainst(cmp.Or(config.Against, file.Against)); config.Against != "" && err != nil {
		return nil, err
	} else if err != nil { // a colleague may not have been sent it
		config.warn("dropped the comparison: %v", err)
	} else {
		s.config.Against = cmp.Or(config.Against, file.Against)
	}
	if parser, err := config.Model.Parser(optionsFor(config.Model, config.Options, file.Parser)); err != nil {
		config.warn("this is the %s parser, since %v", s.parser.Options().Parser, err)
	} else {
		s.parser = parser
		s.resetCorpus()
	}
	s.breakpoints, s.showPruned, s.binarized, s.layout = file.Breakpoints, file.Pruned, file.Binarized, file.Layout
	if err := s.dropUnfitEdits(ctx); err != nil {
		return nil, err
	}
	if err := s.openFirst(ctx, file.Sentence-1); err != nil {
		return nil, err
	}
	if s.restoreCorpus(file.Corpus); config.Sentence != 0 {
		return s, nil
	}
	if slices.Contains(pane.Views, file.View) {
		s.view = file.View
	}
	if sameModel {
		err = s.restorePlace(ctx, file)
	} else {
		config.warn("decoded again with another model: the cursor is on its winner, and notes keep their step numbers")
		s.goToStep(file.Cursor.Step)
		err = s.askAgain(ctx, file.Why)
	}
	if err == nil {
		err = s.enterView(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func restoreOptions(stored parsing.Options, config Config) parsing.Options {
	asked := config.Options
	if asked.Parser != "" || asked.Scorers != nil || asked.Beam != 0 || asked.Tags != "" {
		config.warn("a saved session keeps its own parser, scorers, beam and tags; change them with its commands")
	}
	stored.Threads, stored.MaxWords = asked.Threads, cmp.Or(asked.MaxWords, stored.MaxWords)
	options := fitted(config.Model, stored)
	if len(options.Scorers) < len(stored.Scorers) {
		config.warn("dropped the choice of %s, since this model lacks one of them", prose.List(stored.Scorers))
	}
	return options
}

// dropUnfitEdits takes out of every branch the edits with which it no longer decodes.
func (s *Session) dropUnfitEdits(ctx context.Context) error {
	for i, sentence := range s.sentences {
		checked := *sentence
		checked.edits = nil
		for _, e := range sentence.edits {
			tried := checked
			tried.edits = append(slices.Clone(checked.edits), e)
			switch err := s.decodes(ctx, &tried, e.Parser); {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				s.config.warn("sentence %d: dropped `%s` from its branch: %v", i+1, e, err)
			default:
				checked = tried
			}
		}
		s.sentences[i] = &checked
	}
	return nil
}

func (s *Session) decodes(ctx context.Context, sentence *sentence, system parsing.System) error {
	parser, err := s.config.Model.Parser(optionsFor(s.config.Model, s.config.Options, system))
	if err != nil {
		return err
	}
	in, err := branched(s.input(sentence, parser), sentence.Sentence, sentence.editsFor(parser))
	if err == nil {
		_, err = decoding.Parses(ctx, parser, in.Tokens, in.Settings, 1)
	}
	return err
}

func restoreSentences(stored []savedSentence) ([]*sentence, error) {
	sentences := make([]*sentence, len(stored))
	for i, x := range stored {
		given, givenErr := withGold(input.Sentence{Tokens: x.Tokens, Format: x.Format}, x.Gold)
		given.Format = x.Format
		current, err := withGold(given, x.Adopted)
		if err := cmp.Or(givenErr, err); err != nil {
			return nil, fmt.Errorf("the gold tree of sentence %d is damaged: %w", i+1, err)
		}
		if len(current.Tokens) == 0 || len(current.Tokens) != len(given.Tokens) || x.Visiting && given.Gold == nil {
			return nil, fmt.Errorf("the words of sentence %d are damaged", i+1)
		}
		sentences[i] = &sentence{Sentence: current, given: given, title: x.Title, about: x.About, edits: x.Edits, notes: x.Notes, typed: x.Typed, visiting: x.Visiting}
	}
	return sentences, nil
}

// withGold returns the sentence of a bracketed tree or, if that is empty, the one given.
func withGold(in input.Sentence, brackets string) (input.Sentence, error) {
	if brackets == "" {
		return in, nil
	}
	gold, err := trees.Parse(brackets)
	if err != nil {
		return in, err
	}
	return fromTree(gold), nil
}

func (s *Session) restoreCorpus(stored savedCorpus) {
	if slices.Contains(corpus.Orders, stored.Order) && slices.Contains(corpus.Summaries(), stored.Summary) {
		s.survey.surveyChoice = stored.surveyChoice
	}
	if s.survey.selected = stored.Selected; stored.Applied == nil {
		return
	}
	if _, err := s.parser.Decoder(s.Tokens[:1], stored.Applied.settings()); err != nil {
		s.config.warn("dropped the branch that was applied to the corpus: %v", err)
		return
	}
	s.survey.applied = stored.Applied
}

// restorePlace puts back the cursor and the selections, which hold only for the same search.
func (s *Session) restorePlace(ctx context.Context, file saved) (err error) {
	path := s.Winner
	if actions := file.Cursor.Actions; s.GoldPath != nil && slices.Equal(actions, s.GoldPath.Actions) {
		path = s.GoldPath
	} else if actions != nil {
		if path, err = s.Trace(actions); err != nil {
			return err
		}
	}
	if file.Trees != (treesChoice{}) {
		if err := s.prepareTrees(ctx); err != nil {
			return err
		}
		s.trees.treesChoice = treesChoice{within(file.Trees.Error, len(s.Scored.Errors)), within(file.Trees.Parse, len(s.trees.nbest)), file.Trees.Beside}
	}
	if err := s.askAgain(ctx, file.Why); err != nil {
		return err
	}
	if s.inquiry != nil && s.inquiry.why().Contest != nil {
		c, stored := s.inquiry.why().Contest, file.Why
		s.shares = sharesChoice{within(stored.Weight, len(c.Features)), within(stored.Step, len(c.Steps)), within(stored.Token, len(c.Tokens))}
	}
	s.cursor = cursor{path: path, step: within(file.Cursor.Step, path.Len()+1), pinned: file.Cursor.Pinned, choice: file.Cursor.choice}
	// Without the training data, the evidence pane says how to get it.
	if stored := file.Evidence; stored != nil && s.findEvidence(ctx, stored.Template, stored.Value) == nil {
		s.evidence.Selected = min(within(stored.Selected, len(s.evidence.Firings)), len(s.evidence.Firings)-1)
	}
	if file.Overlay != "" {
		s.overlay, err = s.readPane(ctx, string(file.Overlay))
	}
	return err
}

// askAgain asks a saved question, if there is one.
func (s *Session) askAgain(ctx context.Context, stored *savedWhy) error {
	if stored == nil {
		return nil
	}
	was := stored.Question
	if selected := s.selectedError(); selected != nil && selected.Bracket == was.Bracket && selected.Kind == was.Kind {
		return s.ask(ctx, *selected)
	}
	question, err := s.Question(was.Bracket, was.Kind == pane.KindAbsent)
	if err != nil {
		s.config.warn("dropped the question about %s %d %d: %v", was.Label, was.Start, was.End, err)
		return nil
	}
	return s.ask(ctx, question)
}

// within returns an index from a file, or 0 if it is out of range.
func within(index, length int) int {
	if index < 0 || index >= length {
		return 0
	}
	return index
}

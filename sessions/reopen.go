package sessions

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/textfile"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/trees"
)

// ErrOtherModel is wrapped by the error for a session that was saved with another model.
var ErrOtherModel = errors.New("was saved with another model")

func readStart(path string, limit int64) ([]byte, error) {
	file, err := textfile.Open(path, "")
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	return data, errors.Join(err, file.Close())
}

// IsSaved reports whether a file starts as a saved session does.
func IsSaved(path string) bool {
	start, _ := readStart(path, 64)
	return strings.HasPrefix(strings.Join(strings.Fields(string(start)), ""), `{"beamscope_session"`)
}

func readSaved(path string) (file saved, err error) {
	const largest = 1 << 30
	data, err := readStart(path, largest)
	if err != nil {
		return file, err
	}
	var outer envelope
	err = json.Unmarshal(data, &outer)
	switch {
	case err != nil:
		return file, fmt.Errorf("the session is cut off or damaged: %w", err)
	case outer.Version > fileVersion:
		return file, fmt.Errorf("the session has format %d, and this beamscope reads up to %d; install a newer one", outer.Version, fileVersion)
	case outer.SHA256 != "" && outer.SHA256 != checksum(outer.Session):
		return file, errors.New(`the session has been altered since it was saved; if you meant that, delete its "sha256" line`)
	}
	if err := json.Unmarshal(outer.Session, &file); err != nil {
		return file, fmt.Errorf("the session is damaged: %w", err)
	}
	return file, nil
}

// Open opens a saved session where it was left. Its sentences and options take
// the place of config's. If it was saved with another model than config's, Open
// fails with ErrOtherModel, unless redecode says to go on with this one.
func Open(ctx context.Context, path string, config Config, redecode bool) (*Session, error) {
	file, err := readSaved(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	sameModel := file.ModelHash == config.Model.Hash()
	if !sameModel && !redecode {
		return nil, fmt.Errorf("%s %w (%s, SHA-256 %.12s)", path, ErrOtherModel, cmp.Or(file.ModelPath, "a bundled one"), file.ModelHash)
	}
	s, err := restore(ctx, file, config, sameModel)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s.path = path
	return s, nil
}

func restore(ctx context.Context, file saved, config Config, sameModel bool) (*Session, error) {
	sentences, err := restoreSentences(file.Sentences)
	if err != nil {
		return nil, err
	}
	file.Options.Threads = config.Options.Threads
	if !sameModel {
		file.Options.Scorers = nil
	}
	config.Options, config.Where = file.Options, cmp.Or(config.Where, file.Corpus.Filter)
	config.Train, config.Against = cmp.Or(config.Train, file.Train), cmp.Or(config.Against, ifPresent(file.Against))
	s, err := newSession(config, sentences)
	if err != nil {
		return nil, err
	}
	if parser, err := config.Model.Parser(optionsFor(config.Model, config.Options, file.Parser)); err == nil {
		s.parser = parser
		s.resetCorpus()
	}
	s.breakpoints, s.showPruned, s.binarized, s.layout = file.Breakpoints, file.Pruned, file.Binarized, file.Layout
	if err := s.open(ctx, cmp.Or(config.Sentence, file.Sentence)-1); err != nil {
		return nil, err
	}
	if config.Sentence != 0 {
		return s, nil
	}
	s.restoreCorpus(file.Corpus)
	if slices.Contains(pane.Views, file.View) {
		s.view = file.View
	}
	if sameModel {
		err = s.restorePlace(ctx, file)
	} else {
		s.goToStep(file.Cursor.Step)
	}
	return s, cmp.Or(err, s.enterView(ctx))
}

// ifPresent returns a path if there is such a file: a colleague may not have been sent it.
func ifPresent(path string) string {
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

func restoreSentences(stored []savedSentence) ([]*sentence, error) {
	sentences := make([]*sentence, len(stored))
	for i, x := range stored {
		in := input.Sentence{Tokens: x.Tokens, Format: x.Format}
		if x.Gold != "" {
			gold, err := trees.Parse(x.Gold)
			if err != nil {
				return nil, fmt.Errorf("the gold tree of sentence %d is damaged: %w", i+1, err)
			}
			in = fromTree(gold)
		}
		sentences[i] = &sentence{Sentence: in, title: x.Title, about: x.About, edits: x.Edits, notes: x.Notes, adopted: x.Adopted, typed: x.Typed, visiting: x.Visiting}
	}
	return sentences, nil
}

func (s *Session) restoreCorpus(stored savedCorpus) {
	if slices.Contains(corpus.Orders, stored.Order) && slices.Contains(corpus.Summaries(), stored.Summary) {
		s.survey.surveyChoice = stored.surveyChoice
	}
	s.survey.selected, s.survey.applied = stored.Selected, stored.Applied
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
	s.cursor = cursor{path: path, step: within(file.Cursor.Step, path.Len()+1), pinned: file.Cursor.Pinned, choice: file.Cursor.choice}
	if file.Trees != (treesChoice{}) {
		if err := s.prepareTrees(ctx); err != nil {
			return err
		}
		s.trees.treesChoice = treesChoice{within(file.Trees.Error, len(s.Scored.Errors)), within(file.Trees.Parse, len(s.trees.nbest)), file.Trees.Beside}
	}
	if stored := file.Why; stored != nil {
		question, err := s.Question(stored.Question.Bracket, stored.Question.Kind == pane.KindMissing || stored.Question.Kind == pane.KindAbsent)
		if err == nil {
			err = s.ask(ctx, question)
		}
		if err != nil {
			return err
		}
		if c := s.inquiry.why().Contest; c != nil {
			s.inquiry.inquiryChoice = inquiryChoice{within(stored.Weight, len(c.Features)), within(stored.Step, len(c.Steps)), within(stored.Token, len(c.Tokens))}
		}
	}
	// Without the training data, the evidence pane says how to get it.
	if stored := file.Evidence; stored != nil && s.findEvidence(ctx, stored.Template, stored.Value) == nil {
		s.evidence.shown.Selected = min(within(stored.Selected, len(s.evidence.shown.Firings)), len(s.evidence.shown.Firings)-1)
	}
	if file.Overlay != "" {
		s.overlay, err = s.readPane(ctx, string(file.Overlay))
	}
	return err
}

// within returns an index from a file, or 0 if it is out of range.
func within(index, length int) int {
	if index < 0 || index >= length {
		return 0
	}
	return index
}

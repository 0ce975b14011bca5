package sessions

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/trees"
)

// A sentence is an input, and what the user has added to it.
type sentence struct {
	input.Sentence
	title, about string
	edits        []edit
	notes        []note
	given        input.Sentence // as it came, before any gold tree was adopted
	visiting     bool           // it comes from the training data, and is no part of the corpus
	typed        bool           // it was added in the session
}

// A note is the user's remark on one step of one parser.
type note struct {
	Parser parsing.System `json:"parser"`
	Step   int            `json:"step"`
	Text   string         `json:"text"`
}

func newSentence(in input.Sentence) *sentence { return &sentence{Sentence: in, given: in} }

// adopted reports whether the gold tree is the user's choice.
func (s *sentence) adopted() bool { return s.Gold != s.given.Gold }

func sentencesOf(inputs []input.Sentence) []*sentence {
	var sentences []*sentence
	for _, in := range inputs {
		if len(in.Tokens) > 0 {
			sentences = append(sentences, newSentence(in))
		}
	}
	if len(inputs) > 0 {
		return sentences
	}
	for _, example := range examples.All() {
		x := newSentence(fromTree(example.Tree))
		x.title, x.about = example.Title, example.Note
		sentences = append(sentences, x)
	}
	return sentences
}

func fromTree(gold *trees.Tree) input.Sentence {
	return input.Sentence{Tokens: gold.Tokens(), Gold: gold}
}

// inCorpus returns the sentence as the corpus holds it.
func (s *sentence) inCorpus() input.Sentence {
	if s.visiting {
		return input.Sentence{}
	}
	return s.Sentence
}

func (s *Session) goToSentence(ctx context.Context, args arguments) (result, error) {
	number, err := args.relative(s.index+1, "a sentence's number, +1 or -1")
	direction, skipped := cmp.Compare(number, s.index+1), ""
	switch {
	case err != nil:
	case !args.isRelative() || direction == 0:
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
	if s.survey.selected = s.index + 1; skipped != "" {
		return said("Note: %s.", skipped), s.enterView(ctx)
	}
	return result{}, s.enterView(ctx)
}

// nextWrong opens the next sentence that the parser gets wrong, going round to the start.
func (s *Session) nextWrong(ctx context.Context, _ arguments) (result, error) {
	for offset := 1; offset <= len(s.sentences); offset++ {
		index := (s.index + offset) % len(s.sentences)
		if s.sentences[index].Gold == nil {
			continue
		}
		parse, err := s.survey.corpus.Score(ctx, corpus.FromParser(s.parser, trace.Settings{}), index, s.sentences[index].Sentence)
		if err != nil {
			return result{}, err
		}
		if len(parse.Errors) == 0 || parse.Comparison.Failed {
			continue
		}
		if err := s.open(ctx, index); err != nil {
			return result{}, err
		}
		if s.view == pane.CorpusView {
			s.view = pane.TreesView
		}
		if s.original != nil {
			return said("The parser gets this sentence wrong. You are on a branch of it, which `undo` takes back."), s.enterView(ctx)
		}
		return said("Sentence %d has %s: %s. Press w to see why.", index+1, prose.Count(len(parse.Errors), "wrong bracket"), parse.Errors[0].Cause), s.enterView(ctx)
	}
	return said("The parser gets no sentence with a gold tree wrong."), nil
}

func (s *Session) addSentences(ctx context.Context, args arguments) (result, error) {
	inputs, err := input.FromText(args.text, input.Options{Tokenizer: s.config.Model.Tokenizer()})
	if err != nil {
		return result{}, err
	}
	inputs = slices.DeleteFunc(inputs, func(in input.Sentence) bool { return len(in.Tokens) == 0 })
	if len(inputs) == 0 {
		return result{}, errors.New("type a sentence, word/TAG pairs or a bracketed tree")
	}
	added := sentencesOf(inputs)
	for _, sentence := range added {
		sentence.typed = true
	}
	if err := s.show(ctx, len(s.sentences), added[0], s.parser); err != nil {
		return result{}, err
	}
	s.sentences, s.view, s.overlay = slices.Concat(s.sentences, added[1:]), pane.StepView, ""
	s.syncCorpus()
	if len(added) > 1 {
		return said("That is %s, and this is the first. Press . for the next.", prose.Count(len(added), "sentence")), nil
	}
	return result{}, nil
}

// switchParser decodes the same sentence with the named parser, or with the other one.
func (s *Session) switchParser(ctx context.Context, args arguments) (result, error) {
	options, was := s.config.Options, s.parser.Options().Parser
	wanted := parsing.System(args.text)
	if wanted == "" {
		wanted = parsing.LeftCorner
		if was == wanted {
			wanted = parsing.ShiftReduce
		}
	}
	if wanted == was {
		return said("This is the %s parser already.", was), nil
	}
	parser, err := s.config.Model.Parser(optionsFor(s.config.Model, options, wanted))
	if err != nil {
		return result{}, err
	}
	word := s.cursor.path.State(s.cursor.step).Next
	if err := s.show(ctx, s.index, s.sentence(), parser); err != nil {
		return result{}, err
	}
	s.moveTo(s.Winner, s.stepAtWord(word))
	s.resetCorpus()
	return said("Now with the %s parser.", wanted), s.enterView(ctx)
}

// optionsFor returns the options for one parser. The beam and scorers that were
// asked for belong to the parser that they were asked for with.
func optionsFor(model *parsing.Model, asked parsing.Options, system parsing.System) parsing.Options {
	if first, err := model.Parser(asked); err == nil && first.Options().Parser != system {
		asked.Beam, asked.Scorers = 0, nil
	}
	asked.Parser = system
	return asked
}

func (s *Session) noteIndex() int {
	return slices.IndexFunc(s.sentence().notes, func(n note) bool { return n.Step == s.cursor.step && n.Parser == s.parser.Options().Parser })
}

func (s *Session) setNote(_ context.Context, args arguments) (result, error) {
	changed, at := *s.sentence(), s.noteIndex()
	if at < 0 && args.text == "" {
		return said("This step has no note to remove. `note TEXT` writes one."), nil
	}
	if changed.notes = slices.Clone(changed.notes); at >= 0 {
		changed.notes = slices.Delete(changed.notes, at, at+1)
	}
	if args.text != "" {
		changed.notes = append(changed.notes, note{s.parser.Options().Parser, s.cursor.step, args.text})
	}
	s.put(s.index, &changed)
	s.unsaved = true
	return result{}, nil
}

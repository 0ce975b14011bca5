package sessions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A sentence is an input, and what the user has added to it.
type sentence struct {
	input.Sentence
	title, about string
	edits        []edit
	notes        []note
	adopted      bool // its gold tree is the user's choice
	visiting     bool // it comes from the training data, and is no part of the corpus
	typed        bool // it was added in the session
}

// A note is the user's remark on one step of one parser.
type note struct {
	Parser parsing.System `json:"parser"`
	Step   int            `json:"step"`
	Text   string         `json:"text"`
}

func sentencesOf(inputs []input.Sentence) []*sentence {
	var sentences []*sentence
	for _, in := range inputs {
		if len(in.Tokens) > 0 {
			sentences = append(sentences, &sentence{Sentence: in})
		}
	}
	if len(inputs) > 0 {
		return sentences
	}
	for _, example := range examples.All() {
		sentences = append(sentences, &sentence{Sentence: fromTree(example.Tree), title: example.Title, about: example.Note})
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
	switch {
	case err != nil:
		return result{}, err
	case args.isRelative() && number > len(s.sentences):
		return said("That was the last sentence."), nil
	case args.isRelative() && number < 1:
		return said("This is the first sentence."), nil
	}
	if err := s.open(ctx, number-1); err != nil {
		return result{}, err
	}
	s.survey.selected = s.index + 1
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
		return said("%s here: %s. Press w to see why.", prose.Count(len(parse.Errors), "wrong bracket"), parse.Errors[0].Cause), s.enterView(ctx)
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
	s.sentences, s.view = append(s.sentences, added[1:]...), pane.StepView
	s.syncCorpus(s.index)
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
	current := s.sentence()
	if at := s.noteIndex(); at >= 0 {
		current.notes, s.unsaved = slices.Delete(current.notes, at, at+1), true
	}
	if args.text != "" {
		current.notes, s.unsaved = append(current.notes, note{s.parser.Options().Parser, s.cursor.step, args.text}), true
	}
	return result{}, nil
}

// adoptGold makes the tree on screen the sentence's gold tree.
func (s *Session) adoptGold(ctx context.Context, _ arguments) (result, error) {
	tree := s.cursor.path.Tree()
	if s.view == pane.WhyView && s.inquiry != nil && s.layout.Focus == pane.RivalPane && s.inquiry.why().Contest != nil {
		tree = s.inquiry.why().RivalTree
	}
	if tree == nil {
		return result{}, errors.New("this derivation does not finish; `follow winner`, or force the action, and then adopt its tree")
	}
	changed := *s.sentence()
	changed.Sentence, changed.adopted = fromTree(tree), true
	if err := s.redecode(ctx, &changed); err != nil {
		return result{}, err
	}
	s.unsaved = true
	s.syncCorpus(s.index)
	return said("This tree is now gold. `export treebank FILE` writes such trees for training."), s.enterView(ctx)
}

// bracket reads LABEL START END. With no label, it takes that of the parse or of gold over the span.
func (s *Session) bracket(words []string) (parseval.Bracket, error) {
	var b parseval.Bracket
	if len(words) == 3 {
		b.Label, words = words[0], words[1:]
	}
	if _, err := fmt.Sscanf(strings.Join(words, " ")+"\n", "%d %d\n", &b.Start, &b.End); err != nil {
		return b, errors.New("give a bracket as LABEL START END, such as NP 2 7; words count from 0, and the end is left out")
	}
	if upper := strings.ToUpper(b.Label); slices.Contains(s.config.Model.Info().Labels, upper) && !slices.Contains(s.config.Model.Info().Labels, b.Label) {
		b.Label = upper
	}
	if b.Label == "" {
		b.Label = cmp.Or(decoding.LabelOver(s.Scored.Tree, b.Span), decoding.LabelOver(s.Gold, b.Span))
	}
	if _, err := s.Target(b); err != nil {
		return b, err
	}
	if b.Label == "" {
		return b, fmt.Errorf("no phrase covers just %s; name a label, as in NP %d %d", prose.Quote(s.Tokens, b.Span, 5), b.Start, b.End)
	}
	return b, nil
}

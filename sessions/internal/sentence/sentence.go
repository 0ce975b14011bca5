// Package sentence holds a session's sentences, with the branches, notes and gold trees that the user has given them.
package sentence

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/sessions/internal/branch"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/cases"
)

// A Sentence is an input, and what the user has added to it. Once in a List it is never changed, only replaced.
type Sentence struct {
	input.Sentence
	Given input.Sentence // as it came, before any gold tree was adopted
	Extras

	corrections []correction
}

// Extras are what a sentence has besides its input. A saved session stores them as they are.
type Extras struct {
	Title        string       `json:"title,omitempty"`
	About        string       `json:"about,omitempty"`
	Edits        branch.Edits `json:"branch,omitempty"`
	Notes        []Note       `json:"notes,omitempty"`
	Typed        bool         `json:"typed,omitempty"`    // it was added in the session
	FromTraining bool         `json:"visiting,omitempty"` // it was opened from the training data, and is no part of the corpus
	Broken       *cases.Rule  `json:"broken,omitempty"`   // the first that the parser breaks, if it is a case
}

// A correction is what the sentence was before an edit of its gold tree, and how many what-ifs it had.
type correction struct {
	before input.Sentence
	edits  int
}

// A Note is the user's remark on one step of one parser.
type Note struct {
	Parser parsing.System `json:"parser"`
	Step   int            `json:"step"`
	Text   string         `json:"text"`
}

// New returns a sentence to which nothing has been added.
func New(in input.Sentence) *Sentence { return &Sentence{Sentence: in, Given: in} }

// Adopted reports whether the gold tree is the user's choice.
func (s *Sentence) Adopted() bool { return s.Gold != s.Given.Gold }

// WithInput returns the sentence with other tags and another gold tree.
func (s *Sentence) WithInput(in input.Sentence) *Sentence {
	changed := *s
	changed.Sentence, changed.corrections = in, nil
	changed.File, changed.Line = s.File, s.Line
	return &changed
}

// Corrected returns the sentence with an edited gold tree.
func (s *Sentence) Corrected(gold *trees.Tree) *Sentence {
	changed := s.WithInput(input.FromTree(gold))
	changed.corrections = append(slices.Clip(s.corrections), correction{s.Sentence, len(s.Edits)})
	return changed
}

// Uncorrected returns the sentence as it was before its last correction, or nil if there is none, or a what-if came after it.
func (s *Sentence) Uncorrected() *Sentence {
	last := len(s.corrections) - 1
	if last < 0 || s.corrections[last].edits < len(s.Edits) {
		return nil
	}
	changed := s.WithInput(s.corrections[last].before)
	changed.corrections = s.corrections[:last]
	return changed
}

// WithEdits returns the sentence with other branches.
func (s *Sentence) WithEdits(edits branch.Edits) *Sentence {
	changed := *s
	changed.Edits = edits
	return &changed
}

// WithNote returns the sentence with a note in place of any on the same step. An empty note only removes that.
func (s *Sentence) WithNote(note Note) *Sentence {
	changed := *s
	sameStep := func(n Note) bool { return n.Parser == note.Parser && n.Step == note.Step }
	changed.Notes = slices.DeleteFunc(slices.Clone(s.Notes), sameStep)
	if note.Text != "" {
		changed.Notes = append(changed.Notes, note)
	}
	return &changed
}

// NotesOf returns the text of one parser's notes, by step.
func (s *Sentence) NotesOf(parser parsing.System) map[int]string {
	notes := map[int]string{}
	for _, note := range s.Notes {
		if note.Parser == parser {
			notes[note.Step] = note.Text
		}
	}
	return notes
}

// TagSource says where the tags that a parser reads come from.
func (s *Sentence) TagSource(parser *parsing.Parser) string {
	switch {
	case !parser.Traits().ReadsTags:
		return "own"
	case s.Gold != nil:
		return string(parser.TreebankTags())
	case s.Tokens[0].Tag != "" && parser.Options().Tags != parsing.PredictedTags:
		return "given"
	}
	return string(parsing.PredictedTags)
}

// Input returns what a parser's search for the sentence depends on, with no branch.
func (s *Sentence) Input(ctx context.Context, model *parsing.Model, parser *parsing.Parser) (decoding.Input, error) {
	tokens, err := parser.TagSentence(ctx, s.Sentence)
	return decoding.Input{Model: model, Parser: parser, Tokens: tokens, Gold: s.Gold}, err
}

// CheckBranch returns the error, if any, that a parser meets in decoding the sentence with its edits.
func (s *Sentence) CheckBranch(ctx context.Context, model *parsing.Model, parser *parsing.Parser) error {
	in, err := s.Input(ctx, model, parser)
	if err == nil {
		in, err = s.Edits.Of(parser.Options().Parser).Apply(ctx, in, s.Sentence)
	}
	if err == nil {
		_, err = parser.BestTree(ctx, in.Tokens, in.Settings)
	}
	return err
}

// A List is a session's sentences. It is never changed in place.
type List []*Sentence

// NewList returns the inputs that have words or, if there are no inputs, the bundled examples.
func NewList(inputs []input.Sentence) List {
	var list List
	for _, in := range inputs {
		if len(in.Tokens) > 0 {
			list = append(list, New(in))
		}
	}
	if len(inputs) > 0 {
		return list
	}
	for _, example := range examples.All() {
		s := New(input.FromTree(example.Tree))
		s.Title, s.About = example.Title, example.Note
		list = append(list, s)
	}
	return list
}

// Read returns the sentences, at least one, of a text that the user has typed.
func Read(text string, model *parsing.Model) (List, error) {
	inputs, err := input.FromText(text, model.Reading(input.Options{}))
	if err != nil {
		return nil, err
	}
	inputs = slices.DeleteFunc(inputs, func(in input.Sentence) bool { return len(in.Tokens) == 0 })
	if len(inputs) == 0 {
		return nil, errors.New("type a sentence, word/TAG pairs or a bracketed tree")
	}
	list := NewList(inputs)
	for _, s := range list {
		s.Typed = true
	}
	return list, nil
}

// With returns the list with another sentence at an index, which may be one past the last.
func (l List) With(index int, s *Sentence) List {
	return slices.Replace(slices.Clone(l), index, min(index+1, len(l)), s)
}

// PlaceFor returns the sentence for the training tree with a number, and its index.
// That is one past the last, unless the tree has been opened before.
func (l List) PlaceFor(number int, in input.Sentence) (int, *Sentence) {
	for i, s := range l {
		if s.FromTraining && s.File == in.File && s.Line == in.Line && trees.Text(s.Tokens) == trees.Text(in.Tokens) {
			return i, s
		}
	}
	s := New(in)
	s.Title, s.FromTraining = fmt.Sprintf("Training sentence %d", number), true
	return len(l), s
}

// Written returns the list once the corrections of a file's trees are in that file.
func (l List) Written(file string) List {
	l = slices.Clone(l)
	for i, s := range l {
		if s.File == file && s.Adopted() && s.Given.Gold != nil {
			l[i] = new(*s)
			l[i].Given = s.Sentence
		}
	}
	return l
}

// HasUsersWork reports whether there is any note or gold tree that is in no treebank.
func (l List) HasUsersWork() bool {
	return len(l.UserTrees()) > 0 || slices.ContainsFunc(l, func(s *Sentence) bool { return len(s.Notes) > 0 })
}

// HasGold reports whether any sentence has a gold tree.
func (l List) HasGold() bool {
	return slices.ContainsFunc(l, func(s *Sentence) bool { return s.Gold != nil })
}

// UserTrees returns the gold trees that were adopted or typed, in brackets.
func (l List) UserTrees() []string {
	var lines []string
	for _, s := range l {
		if s.Adopted() || s.Typed && s.Gold != nil {
			lines = append(lines, s.Gold.String())
		}
	}
	return lines
}

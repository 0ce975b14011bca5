package sentence

import (
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/trees"
)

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
		s := New(FromTree(example.Tree))
		s.Title, s.About = example.Title, example.Note
		list = append(list, s)
	}
	return list
}

// Read returns the sentences, at least one, of a text that the user has typed.
func Read(text string, model *parsing.Model) (List, error) {
	inputs, err := input.FromText(text, input.Options{Tokenizer: model.Tokenizer()})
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
func (l List) PlaceFor(number int, gold *trees.Tree) (int, *Sentence) {
	for i, s := range l {
		if s.FromTraining && s.Gold.String() == gold.String() {
			return i, s
		}
	}
	s := New(FromTree(gold))
	s.Title, s.FromTraining = fmt.Sprintf("Training sentence %d", number), true
	return len(l), s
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

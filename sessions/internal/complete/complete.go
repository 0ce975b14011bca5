// Package complete offers the words that can follow those typed after a command's name.
package complete

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/breakpoint"
	"github.com/beamscope/beamscope/sessions/internal/content"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// An Offer returns the words that can come next.
type Offer func(typed []string) []string

// First offers some words as the first argument, and nothing after it.
func First[Word ~string](words ...Word) Offer {
	return func(typed []string) []string { return first(typed, words, func(w Word) string { return string(w) }) }
}

func first[T any](typed []string, items []T, word func(T) string) []string {
	if len(typed) > 0 {
		return nil
	}
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return words
}

// Offers are those that depend on where the cursor is. Each method is an Offer.
type Offers struct{ At *cursor.Cursor }

// Action offers every action of the parser.
func (o Offers) Action(typed []string) []string {
	return First(o.At.Decoding().Profile.Actions...)(typed)
}

// LegalAction offers the actions that are legal at the cursor, best first.
func (o Offers) LegalAction(typed []string) []string {
	moves, _ := o.At.Candidates()
	return first(typed, moves, func(m contract.Move) string { return m.Action })
}

// Label offers the labels of phrases, after "not" too.
func (o Offers) Label(typed []string) []string {
	if slices.Equal(typed, []string{"not"}) {
		typed = nil
	}
	return First(o.At.Decoding().Labels()...)(typed)
}

// Word offers the words of the sentence.
func (o Offers) Word(typed []string) []string {
	return first(typed, o.At.Decoding().Tokens, func(t trees.Token) string { return t.Word })
}

// WordAndTag offers a word, and then a tag.
func (o Offers) WordAndTag(typed []string) []string {
	if len(typed) == 1 {
		return o.At.Decoding().Model.TagSet()
	}
	return o.Word(typed)
}

// Scorer offers the parser's scorers.
func (o Offers) Scorer(typed []string) []string {
	return First(o.At.Decoding().Parser.Options().Scorers...)(typed)
}

// Template offers the templates of the features that fire at the cursor.
func (o Offers) Template(typed []string) []string {
	features := content.Step{At: o.At}.Features()
	return first(typed, features.Features, func(f pane.Feature) string { return f.Template })
}

// ScorerOrTemplate offers both.
func (o Offers) ScorerOrTemplate(typed []string) []string {
	return slices.Concat(o.Scorer(typed), o.Template(typed))
}

// Condition offers a kind of breakpoint or an action, and then what that kind takes.
func (o Offers) Condition(typed []string) []string {
	if len(typed) == 0 {
		return slices.Concat(breakpoint.Names(), o.Action(nil))
	}
	switch typed[0] {
	case "action":
		return o.Action(typed[1:])
	case "word":
		return o.Word(typed[1:])
	case "built", "lost":
		return o.Label(typed[1:])
	case "feature":
		return o.Template(typed[1:])
	}
	return nil
}

// Package branch holds what-ifs: it reads them from commands, keeps them in order, and applies them to a search's input.
package branch

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// An Edit is one what-if.
type Edit struct {
	Kind    string            `json:"kind"` // the command's name
	Parser  parsing.System    `json:"parser"`
	Actions []string          `json:"actions,omitempty"` // up to the one forced or banned
	Bracket *parseval.Bracket `json:"bracket,omitempty"`
	Word    int               `json:"word,omitempty"`
	Name    string            `json:"name,omitempty"` // a tag, a word, a scorer, a template or a shrunk tree
	Value   float64           `json:"value,omitempty"`
}

func (e Edit) String() string {
	switch {
	case len(e.Actions) > 0:
		return fmt.Sprintf("%s %s at step %d", e.Kind, e.Actions[len(e.Actions)-1], len(e.Actions))
	case e.Bracket != nil:
		return e.Kind + " " + e.Bracket.Command()
	case e.Kind == "retag" || e.Kind == "replace":
		return fmt.Sprintf("%s %d %s", e.Kind, e.Word, e.Name)
	case e.Kind == "shrink":
		return e.Kind
	case e.Kind == "beam":
		return fmt.Sprintf("beam %g", e.Value)
	case e.Kind == "lambda":
		return fmt.Sprintf("lambda %s %g", e.Name, e.Value)
	}
	return e.Kind + " " + e.Name
}

// Edits are a sentence's what-ifs, in order. Those of one parser make its branch. They are never changed in place.
type Edits []Edit

// Of returns one parser's edits.
func (edits Edits) Of(parser parsing.System) Edits {
	return slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return e.Parser != parser })
}

// With returns the edits and one more.
func (edits Edits) With(e Edit) Edits { return append(slices.Clone(edits), e) }

// Undo returns the edits without a parser's last one, and that edit. If it has none, ok is false.
func (edits Edits) Undo(parser parsing.System) (rest Edits, undone Edit, ok bool) {
	for i, e := range slices.Backward(edits) {
		if e.Parser == parser {
			return slices.Delete(slices.Clone(edits), i, i+1), e, true
		}
	}
	return edits, Edit{}, false
}

// Wordings returns a sentence's words, and then those that each edit that replaces one leaves in its parser's branch.
func (edits Edits) Wordings(words []string) [][]string {
	wordings, latest := [][]string{words}, map[parsing.System]int{}
	for _, e := range edits {
		if e.Kind == "replace" && e.Word >= 0 && e.Word < len(words) {
			replaced := slices.Clone(wordings[latest[e.Parser]])
			replaced[e.Word], latest[e.Parser] = e.Name, len(wordings)
			wordings = append(wordings, replaced)
		}
	}
	return wordings
}

// largestLambda keeps scores within what a float32 holds.
const largestLambda = 1e6

// Apply returns the input for a sentence with the edits made. They may come from a file, so each is checked.
func (edits Edits) Apply(ctx context.Context, in decoding.Input, sentence input.Sentence) (decoding.Input, error) {
	in.Tokens, sentence.Tokens = slices.Clone(in.Tokens), slices.Clone(sentence.Tokens)
	settings, retagged := &in.Settings, map[int]string{}
	for _, e := range edits {
		onWord := e.Word >= 0 && e.Word < len(in.Tokens) && e.Name != ""
		switch {
		case e.Kind == "force" && len(e.Actions) > 0:
			settings.Forced = e.Actions
		case e.Kind == "ban" && len(e.Actions) > 0:
			settings.Banned = append(settings.Banned, e.Actions)
		case (e.Kind == "require" || e.Kind == "forbid") && e.Bracket != nil:
			target, err := in.Target(*e.Bracket)
			if err != nil {
				return in, err
			}
			limit := contract.Limit{Target: target}
			if e.Kind == "require" {
				limit.AtLeast, limit.AtMost = 1, math.MaxInt
			}
			settings.Limits = append(settings.Limits, limit)
		case e.Kind == "retag" && onWord:
			retagged[e.Word] = e.Name
		case e.Kind == "replace" && onWord:
			// The tagger sees the new sentence, as it would if that had been typed.
			sentence.Tokens[e.Word] = trees.Token{Word: e.Name}
			delete(retagged, e.Word)
			tagged, err := in.Parser.TagSentence(ctx, sentence)
			if err != nil {
				return in, err
			}
			in.Tokens = slices.Clone(tagged)
			if in.Gold != nil {
				gold := in.Gold.Tokens()
				gold[e.Word].Word = e.Name
				in.Gold = in.Gold.WithTokens(gold)
			}
		case e.Kind == "shrink":
			var err error
			if in.Gold, err = trees.Parse(e.Name); err != nil {
				return in, err
			}
			// What was said of a position or an action does not hold of other words.
			sentence, settings.Forced, settings.Banned, settings.Limits = input.FromTree(in.Gold), nil, nil, nil
			clear(retagged)
			if in.Tokens, err = in.Parser.TagSentence(ctx, sentence); err != nil {
				return in, err
			}
			in.Tokens = slices.Clone(in.Tokens)
		case e.Kind == "beam" && e.Value >= 1 && e.Value <= math.MaxInt32:
			settings.Beam = int(e.Value)
		case e.Kind == "lambda" && math.Abs(e.Value) <= largestLambda:
			if settings.Lambdas == nil {
				settings.Lambdas = map[string]float64{}
			}
			settings.Lambdas[e.Name] = e.Value
		case e.Kind == "mute":
			settings.Muted = append(settings.Muted, e.Name)
		default:
			return in, fmt.Errorf("the branch has an edit, %q, that does not fit this sentence", e.Kind)
		}
	}
	for word, tag := range retagged {
		in.Tokens[word].Tag = tag
	}
	return in, nil
}

// Outcome says how the parse after an edit differs from the one before it.
func Outcome(branched, before *decoding.Decoding) string {
	now, was := branched.Scored, before.Scored
	switch {
	case now.Tree.WithTokens(before.Tokens).String() == was.Tree.String():
		return branched.Model.Params().Worded("The brackets are the same")
	case branched.Gold != nil:
		return fmt.Sprintf(branched.Model.Params().Worded("F1 %.1f, was %.1f"), *now.F1(), *was.F1())
	}
	return "The tree changes, as the Trees view shows"
}

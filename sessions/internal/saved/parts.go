package saved

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/trees"
)

// StoreSentences returns sentences as they are stored, with the tags that a model has kept for them.
func StoreSentences(list sentence.List, model *parsing.Model) []Sentence {
	var stored []Sentence
	for _, s := range list {
		one := Sentence{Tokens: s.Given.Tokens, Format: s.Given.Format, File: s.File, Line: s.Line, Extras: s.Extras}
		if s.Given.Gold != nil {
			one.Tokens, one.Gold = nil, s.Given.Gold.String()
		}
		if s.Adopted() {
			one.Adopted = s.Gold.String()
		}
		for _, words := range s.Edits.Wordings(trees.Words(s.Tokens)) {
			one.Tags = append(one.Tags, strings.Join(model.KeptTags(words), " "))
		}
		if strings.Join(one.Tags, "") == "" {
			one.Tags = nil
		}
		stored = append(stored, one)
	}
	return stored
}

// RestoreSentences is the inverse of StoreSentences.
func RestoreSentences(stored []Sentence) (sentence.List, error) {
	list := make(sentence.List, len(stored))
	for i, s := range stored {
		given, givenErr := withGold(input.Sentence{Tokens: s.Tokens}, s.Gold)
		given.Format = s.Format
		current, err := withGold(given, s.Adopted)
		given.File, given.Line, current.File, current.Line = s.File, s.Line, s.File, s.Line
		if err := cmp.Or(givenErr, err); err != nil {
			return nil, fmt.Errorf("the gold tree of sentence %d is damaged: %w", i+1, err)
		}
		words := len(current.Tokens)
		if words == 0 || words != len(given.Tokens) || s.FromTraining && given.Gold == nil {
			return nil, fmt.Errorf("the words of sentence %d are damaged", i+1)
		}
		list[i] = &sentence.Sentence{Sentence: current, Given: given, Extras: s.Extras}
	}
	return list, nil
}

// RestoreTags has a model keep the stored tags of a list, which is from RestoreSentences.
func RestoreTags(stored []Sentence, list sentence.List, model *parsing.Model) {
	for i, s := range list {
		wordings := s.Edits.Wordings(trees.Words(s.Tokens))
		for n, tags := range stored[i].Tags[:min(len(wordings), len(stored[i].Tags))] {
			model.KeepTags(wordings[n], strings.Fields(tags))
		}
	}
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
	return input.FromTree(gold), nil
}

// StoreCursor returns a cursor as it is stored.
func StoreCursor(at *cursor.Cursor) Cursor {
	stored := Cursor{Step: at.Step(), Pinned: at.Pinned(), Selection: at.Selected}
	if at.Path() != at.Decoding().Winner {
		stored.Actions = at.Path().Actions
	}
	return stored
}

// Restore returns the cursor, in the same search as it was stored from.
func (c Cursor) Restore(ctx context.Context, d *decoding.Decoding) (at cursor.Cursor, err error) {
	path := d.Winner
	if path == nil {
		return cursor.New(d), nil
	}
	if d.GoldPath != nil && slices.Equal(c.Actions, d.GoldPath.Actions) {
		path = d.GoldPath
	} else if c.Actions != nil {
		if path, err = d.Trace(ctx, c.Actions); err != nil {
			return at, err
		}
	}
	at = cursor.New(d)
	at.Pin(c.Pinned, path, Within(c.Step, path.Len()+1))
	at.Selected = c.Selection
	return at, nil
}

// StoreWhy returns the question of a diagnosis as it is stored, or nil if none has been asked.
func StoreWhy(g *diagnosis.Diagnosis) *Why {
	if g.Answer() == nil {
		return nil
	}
	question, _ := g.Asked()
	return &Why{question, g.Selected}
}

// StoreCorpus returns the state of the Corpus view as it is stored.
func StoreCorpus(b *corpus.Browser) Corpus {
	return Corpus{Filter: b.Filter(), Selected: b.Sentence, Applied: b.Trial, Selection: b.Selected}
}

// Restore puts back all but the filter. If the decoding's parser cannot take the
// applied branch, it leaves that out and returns the reason.
func (c Corpus) Restore(b *corpus.Browser, d *decoding.Decoding) error {
	if slices.Contains(corpus.Orders, c.Order) && slices.Contains(corpus.Summaries(), c.Summary) {
		b.Selected = c.Selection
	}
	b.Sentence = c.Selected
	if c.Applied == nil {
		return nil
	}
	_, err := d.Parser.Decoder(d.Tokens[:1], c.Applied.Settings())
	if err == nil {
		b.Trial = c.Applied
	}
	return err
}

// Within returns an index from a file, or 0 if it is out of range.
func Within(index, length int) int {
	if index < 0 || index >= length {
		return 0
	}
	return index
}

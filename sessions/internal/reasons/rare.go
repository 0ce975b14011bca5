package reasons

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// Of so many common words, so many must mend a mistake.
const standInCount, standInsNeeded = 3, 2

// testRareWords asks whether common words mend the mistake in the place of a rare one that is in it or beside it.
func (e *Examiner) testRareWords(ctx context.Context, why *pane.Why) error {
	if *why.RepairMargin < 0 {
		return nil // the repair needs no help
	}
	d := e.Decoding
	var rare []int
	for i, token := range d.Tokens {
		if touches(why, i) && d.Model.Rare(token.Word) {
			rare = append(rare, i)
		}
	}
	for _, i := range nearestFirst(rare, why) {
		menders, err := e.mendingStandIns(ctx, why, i)
		if err != nil {
			return err
		}
		if len(menders) < standInsNeeded {
			continue
		}
		word := d.Tokens[i].Word
		seen := fmt.Sprintf("training never has “%s”", word)
		if uses := d.Model.Lexicon().Uses(word); uses == contract.UsesUnknown {
			seen = fmt.Sprintf("“%s” is not among the model's common words", word)
		} else if uses > 0 {
			seen = fmt.Sprintf("training has “%s” only %s", word, strings.Replace(prose.Count(uses, "time"), "1 time", "once", 1))
		}
		const text = "A rare word is the cause: %s, and with “%s” or “%s” in its place the %s wins."
		found(why, pane.Finding{
			Reason: pane.RareReason, Try: replace(i, menders[0]),
			Text: fmt.Sprintf(text, seen, menders[0], menders[1], why.Other),
		})
		return nil
	}
	return nil
}

// mendingStandIns returns the common words that mend a mistake at a position. It stops once the outcome is sure.
func (e *Examiner) mendingStandIns(ctx context.Context, why *pane.Why, position int) (menders []string, err error) {
	token := e.Decoding.Tokens[position]
	words := standIns(e.Decoding, token)
	for tried, word := range words {
		if len(menders) == standInsNeeded || len(menders)+len(words)-tried < standInsNeeded {
			break
		}
		tokens := withToken(e.Decoding.Tokens, position, trees.Token{Word: word, Tag: token.Tag})
		margin, err := e.marginWith(ctx, why, tokens, func(other *pane.Why) bool { return touches(other, position) })
		if err != nil {
			return nil, err
		}
		if margin < 0 {
			menders = append(menders, word)
		}
	}
	return menders, nil
}

// standIns returns the commonest other words with a token's tag.
func standIns(d *decoding.Decoding, token trees.Token) []string {
	words := slices.DeleteFunc(d.Model.Lexicon().Common(token.Tag), func(word string) bool {
		return strings.EqualFold(word, token.Word) || strings.ContainsAny(word, " ;") // those would end a command
	})
	return words[:min(standInCount, len(words))]
}

// touches reports whether a word is in one of a mistake's brackets, or beside one.
func touches(why *pane.Why, position int) bool {
	return slices.ContainsFunc(bracketsOf(why), func(b pane.Error) bool { return b.Start-1 <= position && position <= b.End })
}

func replace(position int, word string) string { return fmt.Sprintf("replace %d %s", position, word) }

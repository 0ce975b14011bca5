package reasons

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/internal/wording"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

func everyMistake(*pane.Why) bool { return true }

// testTags asks whether another tag mends the mistake: gold's or, where nothing is known to be wrong, a close runner-up.
func (e *Examiner) testTags(ctx context.Context, why *pane.Why) error {
	if *why.RepairMargin < 0 {
		return nil // the repair needs no help
	}
	if why.Mistake == 0 {
		return e.testRunnersUp(ctx, why)
	}
	tokens, gold := e.Decoding.Tokens, e.Decoding.Scored.Tokens
	wrong := e.Decoding.WrongTags()
	// Of the tags that mend it, the one that does most is the cause.
	chief, lead := -1, 0.0
	for _, i := range nearestFirst(slices.Clone(wrong), why) {
		margin, err := e.marginWith(ctx, why, withToken(tokens, i, gold[i]), everyMistake)
		if err != nil {
			return err
		}
		if -margin > lead {
			chief, lead = i, -margin
		}
	}
	if chief >= 0 {
		const text = "A wrong tag is the cause: “%s” is tagged %s, and with gold's %s the repair wins by %s."
		found(why, pane.Finding{
			Reason: pane.TagReason, Try: retag(chief, gold[chief].Tag),
			Text: fmt.Sprintf(text, tokens[chief].Word, tokens[chief].Tag, gold[chief].Tag, wording.Points(lead)),
		})
		return nil
	}
	if len(wrong) < 2 {
		return nil
	}
	return e.testTagsTogether(ctx, why, wrong)
}

// testTagsTogether is for wrong tags of which none mends the mistake alone.
func (e *Examiner) testTagsTogether(ctx context.Context, why *pane.Why, wrong []int) error {
	tokens, gold := e.Decoding.Tokens, e.Decoding.Scored.Tokens
	margin, err := e.marginWith(ctx, why, gold, everyMistake)
	if err != nil || margin >= 0 {
		return err
	}
	var commands, words []string
	for _, i := range wrong {
		commands, words = append(commands, retag(i, gold[i].Tag)), append(words, "“"+tokens[i].Word+"”")
	}
	const named = 4
	if len(words) > named {
		words = append(words[:named-1], prose.Count(len(words)-named+1, "more word"))
	}
	const text = "Wrong tags are the cause: with gold's for %s together, the repair wins by %s."
	found(why, pane.Finding{
		Reason: pane.TagReason, Try: strings.Join(commands, "; "),
		Text: fmt.Sprintf(text, prose.List(words), wording.Points(-margin)),
	})
	return nil
}

// testRunnersUp tries the tagger's second choice for the words that it is least sure of.
func (e *Examiner) testRunnersUp(ctx context.Context, why *pane.Why) error {
	tokens := e.Decoding.Tokens
	doubts, err := e.Decoding.Model.Lexicon().Doubts(ctx, trees.Words(tokens))
	if err != nil {
		return err
	}
	var unsure []int
	for i, doubt := range doubts {
		if doubt.Close && doubt.Best == tokens[i].Tag {
			unsure = append(unsure, i)
		}
	}
	slices.SortStableFunc(unsure, func(a, b int) int { return cmp.Compare(doubts[a].Margin, doubts[b].Margin) })
	for _, i := range unsure[:min(mostTried, len(unsure))] {
		second := trees.Token{Word: tokens[i].Word, Tag: doubts[i].RunnerUp}
		margin, err := e.marginWith(ctx, why, withToken(tokens, i, second), everyMistake)
		if err != nil {
			return err
		}
		if margin < 0 {
			const text = "A tag is the cause: “%s” is tagged %s, and with the tagger's second choice, %s, the rival wins by %s."
			found(why, pane.Finding{
				Reason: pane.TagReason, Try: retag(i, second.Tag),
				Text: fmt.Sprintf(text, second.Word, tokens[i].Tag, second.Tag, wording.Points(-margin)),
			})
			return nil
		}
	}
	return nil
}

func retag(position int, tag string) string { return fmt.Sprintf("retag %d %s", position, tag) }

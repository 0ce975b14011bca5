package reasons

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// mostHidden bounds the words whose influence is measured, since each costs two readings of the sentence.
const mostHidden = 200

func (e *Examiner) measureInfluence(ctx context.Context, why *pane.Why) error {
	split := why.RepairSplit
	influence, err := Influence(ctx, e.Decoding, split.WinnerActions, split.RepairActions, split.Next)
	if err != nil {
		return err
	}
	influence.For, influence.Against = "the parse", "the "+why.Other
	why.Panes[pane.InfluencePane], why.Influence = influence, nil
	for _, row := range influence.Words {
		if row.Measured {
			why.Influence = append(why.Influence, row.WordInfluence)
		}
	}
	slices.SortFunc(why.Influence, func(a, b pane.WordInfluence) int { return a.Position - b.Position })
	return nil
}

// Influence hides each word, and each tag, from the networks in turn, and measures what that takes from the
// margin of one derivation over another. In a very long sentence it keeps to the words round a position.
func Influence(ctx context.Context, d *decoding.Decoding, ours, theirs []string, around int) (pane.Influence, error) {
	doubts, err := d.Model.Lexicon().Doubts(ctx, trees.Words(d.Tokens))
	if err != nil {
		return pane.Influence{}, err
	}
	influence := pane.Influence{Tokens: d.Tokens, Words: wordRows(d, doubts)}
	networked, ok := d.Decoder.(contract.Networked)
	if !ok || !slices.ContainsFunc(networked.Networks(), func(n contract.Network) bool { return n.Masks }) {
		influence.Note = "This parser has no network that can hide a word, so influence cannot be measured."
		return influence, nil
	}
	margin := func(mask *contract.Mask) (float64, error) {
		totals, err := networked.MaskedTotals(ctx, mask, [][]string{ours, theirs})
		if err != nil {
			return 0, err
		}
		return totals[0] - totals[1], nil
	}
	whole, err := margin(nil)
	if err != nil {
		return influence, err
	}
	start := max(0, min(around-mostHidden/2, len(d.Tokens)-mostHidden))
	for i := start; i < min(start+mostHidden, len(d.Tokens)); i++ {
		withoutWord, wordErr := margin(&contract.Mask{Position: i})
		withoutTag, tagErr := margin(&contract.Mask{Position: i, Tag: true})
		switch err := cmp.Or(wordErr, tagErr); {
		case err == nil:
			row := &influence.Words[i]
			row.Delta, row.TagDelta, row.Measured = whole-withoutWord, whole-withoutTag, true
		case !errors.Is(err, contract.ErrNoDerivation): // an outside scorer may bar an action once a word is hidden
			return influence, err
		}
	}
	if len(d.Tokens) > mostHidden {
		influence.Note = fmt.Sprintf("Only the %d words nearest to the choice were hidden.", mostHidden)
	}
	strength := func(row pane.WordRow) float64 { return max(math.Abs(row.Delta), math.Abs(row.TagDelta)) }
	slices.SortStableFunc(influence.Words, func(a, b pane.WordRow) int { return cmp.Compare(strength(b), strength(a)) })
	return influence, nil
}

// wordRows returns what is known of each word and its tag.
func wordRows(d *decoding.Decoding, doubts []contract.TagDoubt) []pane.WordRow {
	lexicon := d.Model.Lexicon()
	rows := make([]pane.WordRow, len(d.Tokens))
	for i, doubt := range doubts {
		token, row := d.Tokens[i], &rows[i]
		row.Position, row.Word, row.Tag, row.Uses = i, token.Word, token.Tag, lexicon.Uses(token.Word)
		if d.Gold != nil {
			row.GoldTag = d.Scored.Tokens[i].Tag
		}
		if doubt.Best == token.Tag { // otherwise the tag is not the tagger's
			row.RunnerUp, row.TagMargin, row.Doubtful = doubt.RunnerUp, doubt.Margin, doubt.Close
		}
	}
	return rows
}

// Changes lists the what-ifs that would show what a word and its tag do.
func Changes(d *decoding.Decoding, row pane.WordRow) pane.Changes {
	changes := pane.Changes{Word: row.Word}
	offer := func(command, about string) {
		changes.Changes = append(changes.Changes, pane.Change{Command: command, About: about})
	}
	if row.GoldTag != "" && row.GoldTag != row.Tag {
		offer(retag(row.Position, row.GoldTag), "give it gold's tag")
	}
	if row.RunnerUp != "" && row.RunnerUp != row.GoldTag {
		offer(retag(row.Position, row.RunnerUp), "give it the tagger's second choice")
	}
	for _, word := range standIns(d, d.Tokens[row.Position]) {
		offer(replace(row.Position, word), "put a common word with the tag "+row.Tag+" in its place")
	}
	offer(retag(row.Position, ""), "type another tag")
	offer(replace(row.Position, ""), "type another word")
	return changes
}

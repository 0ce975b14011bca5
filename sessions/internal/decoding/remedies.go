package decoding

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

// The widths that WithWidth tries, doubling from one to the other.
const (
	narrowestRemedy = 32
	widestRemedy    = 1024
)

// WithWidth returns why with the narrowest wider beam that mends a search error.
func (d *Decoding) WithWidth(ctx context.Context, why pane.Why) (pane.Why, error) {
	limit, err := d.limit(why.Error)
	if err != nil || why.Verdict != pane.Search {
		return why, err
	}
	contest, lost, settings := *why.Contest, *why.Lost, d.Settings
	lost.Width = new(0)
	for settings.Beam = narrowestRemedy; settings.Beam <= widestRemedy && *lost.Width == 0; settings.Beam *= 2 {
		if settings.Beam <= d.Beam() {
			continue
		}
		tree, err := d.decodeAgain(ctx, d.Tokens, settings)
		switch {
		case errors.Is(err, parsing.ErrTooLarge), errors.Is(err, trace.ErrNoDerivation):
		case err != nil:
			return why, err
		case limit.MetBy(tree):
			lost.Width = new(settings.Beam)
		}
	}
	contest.Lost, why.Contest = &lost, &contest
	why.Details = d.details(why)
	return why, nil
}

// Beam returns the width of the search.
func (d *Decoding) Beam() int { return cmp.Or(d.Settings.Beam, d.Parser.Options().Beam) }

// WithTags returns why with whether gold tags would mend the error, and which one.
func (d *Decoding) WithTags(ctx context.Context, why pane.Why) (pane.Why, error) {
	limit, err := d.limit(why.Error)
	if err != nil || d.Gold == nil || why.Contest == nil {
		return why, err
	}
	var wrong []int
	for i, token := range d.Scored.Tokens {
		if token.Tag != d.Tokens[i].Tag {
			wrong = append(wrong, i)
		}
	}
	tags := &pane.Tags{Wrong: len(wrong)}
	if len(wrong) > 0 {
		if tags.Mend, err = d.mendedByTag(ctx, limit, everyWord); err != nil {
			return why, err
		}
	}
	distance := func(word int) int { return max(why.Start-word, word-why.End+1, 0) }
	slices.SortStableFunc(wrong, func(a, b int) int { return distance(a) - distance(b) })
	for _, word := range wrong {
		enough := tags.Mend && len(wrong) == 1
		if tags.Mend && !enough {
			if enough, err = d.mendedByTag(ctx, limit, word); err != nil {
				return why, err
			}
		}
		if enough {
			tags.Word, tags.Tag = &word, d.Scored.Tokens[word].Tag
			break
		}
	}
	why.Tags = tags
	why.Details = d.details(why)
	return why, nil
}

const everyWord = -1

// mendedByTag reports whether the limit is met once a word has its gold tag.
func (d *Decoding) mendedByTag(ctx context.Context, limit trace.Limit, word int) (bool, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.retagged[word] == nil {
		tokens := d.Scored.Tokens
		if word != everyWord {
			tokens = slices.Clone(d.Tokens)
			tokens[word] = d.Scored.Tokens[word]
		}
		tree, err := d.decodeAgain(ctx, tokens, d.Settings)
		if errors.Is(err, trace.ErrNoDerivation) { // a beam may lose all that meet a branch's limits
			return false, nil
		}
		if err != nil {
			return false, err
		}
		d.retagged[word] = tree
	}
	return limit.MetBy(d.retagged[word]), nil
}

func (d *Decoding) decodeAgain(ctx context.Context, tokens []trees.Token, settings trace.Settings) (*trees.Tree, error) {
	parses, err := Parses(ctx, d.Parser, tokens, settings, 1)
	if err != nil {
		return nil, err
	}
	return parses[0].Tree, nil
}

// Parses returns the n best parses under some settings, with no record of the search.
func Parses(ctx context.Context, parser *parsing.Parser, tokens []trees.Token, settings trace.Settings, n int) ([]trace.Parse, error) {
	decoder, err := parser.Decoder(tokens, settings)
	if err != nil {
		return nil, err
	}
	return decoder.Parses(ctx, n)
}

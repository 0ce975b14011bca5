package decoding

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/wording"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// WithWidth returns why with the narrowest wider beam that it finds to mend a search error.
func (d *Decoding) WithWidth(ctx context.Context, why pane.Why) (pane.Why, error) {
	limit, err := d.limit(why.Error)
	if err != nil || why.Verdict != pane.Search {
		return why, err
	}
	width, err := NarrowestBeam(ctx, d, limit)
	if err != nil {
		return why, err
	}
	contest, lost := *why.Contest, *why.Lost
	lost.Width, contest.Lost, why.Contest = &width, &lost, &contest
	return Worded(d, why), nil
}

// NarrowestBeam returns the narrowest wider beam that it finds to give a tree within some limits, or 0.
// A wider beam can lose what a narrower one finds, so it tries the next few widths one by one. Then it doubles
// the width until that mends, and bisects: one less than its result is known to fail.
func NarrowestBeam(ctx context.Context, d *Decoding, limits ...contract.Limit) (int, error) {
	const oneByOne = 16
	failing, mending := d.Beam(), 0
	for mending != failing+1 && failing < wording.WidestBeam {
		settings := d.Settings
		switch {
		case mending > 0:
			settings.Beam = (failing + mending) / 2
		case failing < d.Beam()+oneByOne:
			settings.Beam = failing + 1
		default:
			settings.Beam = min(2*failing, wording.WidestBeam)
		}
		tree, err := d.decodeAtWidth(ctx, settings)
		switch {
		case err == nil && contract.MeetsAll(tree, limits):
			mending = settings.Beam
		case err == nil, errors.Is(err, parsing.ErrTooLarge), errors.Is(err, contract.ErrNoDerivation):
			failing = settings.Beam
		default:
			return 0, err
		}
	}
	return mending, nil
}

// decodeAtWidth keeps its results, since each bracket of a search error asks for the same ones.
func (d *Decoding) decodeAtWidth(ctx context.Context, settings contract.Settings) (_ *trees.Tree, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.widened[settings.Beam] == nil {
		d.widened[settings.Beam], err = d.Parser.BestTree(ctx, d.Tokens, settings)
	}
	return d.widened[settings.Beam], err
}

// Beam returns the width of the search.
func (d *Decoding) Beam() int { return cmp.Or(d.Settings.Beam, d.Parser.Options().Beam) }

// WrongTags returns the positions of the words whose tags are not gold's.
func (d *Decoding) WrongTags() (positions []int) {
	for i, token := range d.Scored.Tokens {
		if token.Tag != d.Tokens[i].Tag {
			positions = append(positions, i)
		}
	}
	return positions
}

// WithTags returns why with whether gold tags would mend the error, and which one.
func (d *Decoding) WithTags(ctx context.Context, why pane.Why) (pane.Why, error) {
	limit, err := d.limit(why.Error)
	if err != nil || d.Gold == nil || why.Contest == nil {
		return why, err
	}
	wrong := d.WrongTags()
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
	return Worded(d, why), nil
}

const everyWord = -1

// mendedByTag reports whether the limit is met once a word has its gold tag.
func (d *Decoding) mendedByTag(ctx context.Context, limit contract.Limit, word int) (bool, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.retagged[word] == nil {
		tokens := d.Scored.Tokens
		if word != everyWord {
			tokens = slices.Clone(d.Tokens)
			tokens[word] = d.Scored.Tokens[word]
		}
		tree, err := d.Parser.BestTree(ctx, tokens, d.Settings)
		if errors.Is(err, contract.ErrNoDerivation) { // a beam may lose all that meet a branch's limits
			return false, nil
		}
		if err != nil {
			return false, err
		}
		d.retagged[word] = tree
	}
	return limit.MetBy(d.retagged[word]), nil
}

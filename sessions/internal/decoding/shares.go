package decoding

import (
	"cmp"
	"math"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
)

// Each function here splits a match's margin one way. The first shared steps of
// the two derivations are the same, and add nothing.

func stepShares(m match, shared int) []pane.StepShare {
	var shares []pane.StepShare
	for step := shared; step < max(m.winner.Len(), m.rival.Len()); step++ {
		share := pane.StepShare{Step: step + 1, Parts: make([]float64, len(m.winner.Nodes[0].Parts))}
		add := func(p *Path, sign float64) (action string) {
			if step >= p.Len() {
				return ""
			}
			move := p.Moves()[step]
			share.Delta += sign * move.Adds
			for i, part := range move.Parts {
				share.Parts[i] += sign * part
			}
			return move.Action
		}
		share.Winner, share.Rival = add(m.winner, 1), add(m.rival, -1)
		shares = append(shares, share)
	}
	return shares
}

// A tally sums what the winner and the rival get from the same thing, which
// cancels whatever the two have in common, at whichever steps it comes.
type tally[Key comparable] struct {
	index map[Key]int
	rows  []tallied[Key]
}

type tallied[Key comparable] struct {
	key   Key
	delta float64
	uses  int    // by the winner, less those by the rival
	steps [2]int // the first in the winner, and in the rival
}

func (t *tally[Key]) add(key Key, side, step int, value float64) {
	i, ok := t.index[key]
	if !ok {
		i = len(t.rows)
		t.index[key], t.rows = i, append(t.rows, tallied[Key]{key: key})
	}
	row, sign := &t.rows[i], 1-2*side
	row.delta += float64(sign) * value
	row.uses += sign
	row.steps[side] = cmp.Or(row.steps[side], step)
}

// largest returns the rows that do not cancel. Those that do most to make the margin what it is come first.
func (t *tally[Key]) largest(margin float64) []tallied[Key] {
	rows := slices.DeleteFunc(t.rows, func(row tallied[Key]) bool { return row.delta == 0 })
	sign := math.Copysign(1, margin)
	slices.SortStableFunc(rows, func(a, b tallied[Key]) int { return cmp.Compare(sign*b.delta, sign*a.delta) })
	return rows
}

// place returns a step at which to look at the row, and whether it is the rival's.
func (t tallied[Key]) place() (step int, inRival bool) {
	if t.uses < 0 {
		return t.steps[1], true
	}
	return t.steps[0], false
}

func (d *Decoding) featureShares(m match, shared int) []pane.FeatureShare {
	shares := []pane.FeatureShare{}
	if d.Profile.Featured == "" {
		return shares
	}
	sums := tally[pane.FeatureShare]{index: map[pane.FeatureShare]int{}}
	for side, path := range []*Path{m.winner, m.rival} {
		for step := shared; step < path.Len(); step++ {
			for _, f := range path.Features(step, path.Actions[step]) {
				if f.Weight != 0 {
					sums.add(pane.FeatureShare{Template: f.Template, Value: f.Value, Action: path.Actions[step]}, side, step+1, f.Weight)
				}
			}
		}
	}
	for _, row := range sums.largest(m.margin()) {
		row.key.Delta = row.delta
		row.key.Step, row.key.InRival = row.place()
		shares = append(shares, row.key)
	}
	return shares
}

func (d *Decoding) tokenShares(m match, shared int) []pane.TokenShare {
	type token struct {
		scorer, name string
		next         int
	}
	sums := tally[token]{index: map[token]int{}}
	for side, path := range []*Path{m.winner, m.rival} {
		readings := path.Readings(path.Len())
		for step := shared; step < path.Len(); step++ {
			next := path.State(step).Next
			for _, reading := range readings {
				if emitted := reading.Tokens[step]; emitted.Token != "" {
					sums.add(token{reading.Name, emitted.Token, next}, side, step+1, reading.Lambda*emitted.LogProb)
				}
			}
		}
	}
	shares := []pane.TokenShare{}
	for _, row := range sums.largest(m.margin()) {
		share := pane.TokenShare{Scorer: row.key.scorer, Token: row.key.name, Delta: row.delta}
		if row.key.next < len(d.Tokens) {
			share.Before = d.Tokens[row.key.next].Word
		}
		share.Step, share.InRival = row.place()
		shares = append(shares, share)
	}
	return shares
}

// Blame returns the template whose features together add most to the margin.
func Blame(c *pane.Contest) (template string, share float64) {
	sums := map[string]float64{}
	for _, feature := range c.Features {
		sums[feature.Template] += feature.Delta
	}
	for _, feature := range c.Features {
		if sums[feature.Template] > share {
			template, share = feature.Template, sums[feature.Template]
		}
	}
	return template, share
}

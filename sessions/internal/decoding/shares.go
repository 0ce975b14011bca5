package decoding

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/pane"
)

// Each function here splits a match's margin one way. The first shared steps of
// the two derivations are the same, and add nothing.

func stepShares(m *match, shared int) []pane.StepShare {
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

// A weight is one feature's, for one action.
type weight struct{ template, value, action string }

// A tally sums what the winner and the rival get from the same weight, which
// cancels whatever the two have in common, at whichever steps it comes.
type tally struct {
	weight
	delta float64
	uses  int    // by the winner, less those by the rival
	steps [2]int // the first in the winner, and in the rival
}

func (c *comparison) featureShares(m *match, shared int) []pane.FeatureShare {
	shares := []pane.FeatureShare{}
	if c.Profile.Featured == "" {
		return shares
	}
	var tallies []tally
	index, twins := map[weight]int{}, c.twinSteps(m, shared)
	for side, path := range []*Path{m.winner, m.rival} {
		finished, sign := len(c.Stepper.Pad(path.Actions, 0)), 1-2*side
		for step := shared; step < path.Len(); step++ {
			if twins[side][step] {
				continue
			}
			for _, f := range c.featuresAt(path, step, path == m.winner) {
				if f.Weight == 0 {
					continue
				}
				key := weight{f.Template, f.Value, path.Actions[step]}
				if step >= finished {
					key.template, key.value = pane.LengthTemplate, ""
				}
				at, seen := index[key]
				if !seen {
					at, index[key], tallies = len(tallies), len(tallies), append(tallies, tally{weight: key})
				}
				t := &tallies[at]
				t.delta, t.uses, t.steps[side] = t.delta+float64(sign)*f.Weight, t.uses+sign, cmp.Or(t.steps[side], step+1)
			}
		}
	}
	for _, t := range tallies {
		share := pane.FeatureShare{Template: t.template, Value: t.value, Action: t.action, Delta: t.delta, Step: t.steps[0]}
		if t.uses < 0 {
			share.Step, share.InRival = t.steps[1], true
		}
		if t.delta != 0 {
			shares = append(shares, share)
		}
	}
	return largestFirst(shares, m.margin(), func(f pane.FeatureShare) (float64, bool) {
		return f.Delta, f.Template == pane.LengthTemplate
	})
}

// twinSteps marks, in the winner and in the rival, the steps at which both take the same action before the
// same word, for just the same sum of weights. Those cancel, and they are most of a long sentence.
func (c *comparison) twinSteps(m *match, shared int) (twins [2][]bool) {
	type move struct {
		action string
		next   int
		sum    float64
	}
	part, unpaired := slices.Index(c.Profile.Parts, c.Profile.Featured), map[move][]int{}
	for side, path := range []*Path{m.winner, m.rival} {
		twins[side] = make([]bool, path.Len())
		for step := shared; step < path.Len(); step++ {
			key := move{path.Actions[step], m.fronts[side][step], path.Moves()[step].Parts[part]}
			if steps := unpaired[key]; side == 0 {
				unpaired[key] = append(steps, step)
			} else if len(steps) > 0 {
				twins[0][steps[0]], twins[1][step], unpaired[key] = true, true, steps[1:]
			}
		}
	}
	return twins
}

// featuresAt returns the features of the action that a path takes from a step. Every match needs the winner's.
func (c *comparison) featuresAt(path *Path, step int, isWinner bool) []contract.Feature {
	if !isWinner {
		return path.Features(step, path.Actions[step])
	}
	if c.winnerFeatures[step] == nil {
		c.winnerFeatures[step] = path.Features(step, path.Actions[step])
	}
	return c.winnerFeatures[step]
}

// largestFirst puts first the shares that do most to make a margin what it is, and last those that only sum up a rest.
func largestFirst[Share any](shares []Share, margin float64, read func(Share) (delta float64, isRest bool)) []Share {
	key := func(share Share) float64 {
		delta, isRest := read(share)
		if isRest {
			return math.Inf(1)
		}
		return -math.Copysign(1, margin) * delta
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(key(a), key(b)) })
	return shares
}

// tokenShares gives each token of each derivation a row of its own, with what it costs that derivation. Those
// that cost next to nothing, or about the same in both, go into one last row for each network.
func (c *comparison) tokenShares(m *match, shared int) []pane.TokenShare {
	type token struct {
		scorer, name string
		next         int
	}
	var all []pane.TokenShare
	var tokens []token
	net := map[token]float64{}
	for side, path := range []*Path{m.winner, m.rival} {
		readings := path.Readings(path.Len())
		for step := shared; step < path.Len(); step++ {
			next := m.fronts[side][step]
			for _, reading := range readings {
				emitted := reading.Tokens[step]
				if emitted.Token == "" {
					continue
				}
				share := pane.TokenShare{Scorer: reading.Name, Token: emitted.Token, Step: step + 1, InRival: side == 1}
				share.Delta = float64(1-2*side) * reading.Lambda * emitted.LogProb
				if next < len(c.Tokens) {
					share.Before = c.Tokens[next].Word
				}
				all, tokens = append(all, share), append(tokens, token{reading.Name, emitted.Token, next})
				net[tokens[len(tokens)-1]] += share.Delta
			}
		}
	}
	const visible, cancelled = 0.005, 0.1
	shares, rests := []pane.TokenShare{}, map[string]pane.TokenShare{}
	for i, share := range all {
		if size := math.Abs(share.Delta); size >= visible && math.Abs(net[tokens[i]]) >= cancelled*size {
			shares = append(shares, share)
			continue
		}
		sum := rests[share.Scorer].Delta + share.Delta
		rests[share.Scorer] = pane.TokenShare{Scorer: share.Scorer, Token: pane.OtherTokens, Delta: sum, Step: shared + 1}
	}
	for _, name := range slices.Sorted(maps.Keys(rests)) {
		if math.Abs(rests[name].Delta) >= visible {
			shares = append(shares, rests[name])
		}
	}
	return largestFirst(shares, m.margin(), func(t pane.TokenShare) (float64, bool) {
		return t.Delta, t.Token == pane.OtherTokens
	})
}

// FeatureName writes a feature as "s0.word·q0.word = man·with".
func FeatureName(template, value string) string {
	return strings.TrimSuffix(template+" = "+value, " = ")
}

package why

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A Split divides the margin over the repair in four ways, each of which sums to it.
type Split struct {
	Scorers  map[string]float64 `json:"scorers"`
	Deciding StepShare          `json:"deciding"`
	Features []FeatureShare     `json:"features"`
	Steps    []StepShare        `json:"steps"`
	Tokens   []TokenShare       `json:"tokens"`

	Parts []string `json:"-"`
}

// LengthTemplate names the FeatureShare that sums what one derivation earns by idling while the other goes on.
const LengthTemplate = "length"

// OtherTokens names the TokenShare that sums those of a network that are tiny, or that cancel.
const OtherTokens = "(all others)"

// A FeatureShare is what one weight adds to the margin.
type FeatureShare struct {
	Template string  `json:"template"`
	Value    string  `json:"value"`
	Action   string  `json:"action"`
	Delta    float64 `json:"delta"`
	Step     int     `json:"step"` // the first at which it fires
	InRival  bool    `json:"in_rival"`
}

// A StepShare is what one step adds to the margin.
type StepShare struct {
	Step   int       `json:"step"`
	Winner string    `json:"winner"`
	Rival  string    `json:"rival"`
	Delta  float64   `json:"delta"`
	Parts  []float64 `json:"parts"`
}

// A TokenShare is what one token of a network adds to the margin, after λ.
type TokenShare struct {
	Scorer  string  `json:"scorer"`
	Token   string  `json:"token"`
	Before  string  `json:"before"` // the word at the front of the queue
	Delta   float64 `json:"delta"`
	Step    int     `json:"step"`
	InRival bool    `json:"in_rival"`
}

// Blame returns the template whose features together add most to the margin. The bias, and
// what comes of the derivations' lengths, say nothing of the sentence, and so are never blamed.
func (s *Split) Blame() (template string, share float64) {
	sums := map[string]float64{}
	for _, feature := range s.Features {
		if feature.Value != "" {
			sums[feature.Template] += feature.Delta
		}
	}
	for _, feature := range s.Features {
		if sums[feature.Template] > share {
			template, share = feature.Template, sums[feature.Template]
		}
	}
	return template, share
}

// stepShares splits a match's margin by step. The steps that the two share add nothing.
func stepShares(m *match) (shares []StepShare) {
	moves := [2][]contract.Move{m.winner.Moves(), m.other.Moves()}
	for step := range max(len(moves[0]), len(moves[1])) {
		var taken [2]*contract.Move
		for side := range moves {
			if step < len(moves[side]) {
				taken[side] = &moves[side][step]
			}
		}
		if share := shareOf(step+1, taken); shares != nil || share.Winner != share.Rival {
			shares = append(shares, share)
		}
	}
	return shares
}

// shareOf compares the parse's move with the other's. A derivation that has ended has none.
func shareOf(step int, moves [2]*contract.Move) StepShare {
	share := StepShare{Step: step, Parts: make([]float64, len(cmp.Or(moves[0], moves[1]).Parts))}
	for side, action := range []*string{&share.Winner, &share.Rival} {
		if move, sign := moves[side], float64(1-2*side); move != nil {
			*action, share.Delta = move.Action, share.Delta+sign*move.Adds
			for i, part := range move.Parts {
				share.Parts[i] += sign * part
			}
		}
	}
	return share
}

// A splitter has the parse's derivation and the repair's.
type splitter struct {
	stepper contract.Stepper
	profile contract.Profile
	tokens  []trees.Token
	paths   [2]path
	shared  int // steps
	margin  float64
}

type path struct {
	contract.Derivation
	actions []string
	fronts  []int // of the queue, by step
}

func (in *Inquiry) splitMargin(context.Context) error {
	m, stepper := in.weighing.repair, in.weighing.Stepper
	s := splitter{
		stepper: stepper, profile: stepper.Profile(), tokens: in.Parser.Tokens, shared: m.steps[0].Step - 1, margin: m.margin,
		paths: [2]path{{Derivation: m.winner, actions: m.winnerActions}, {Derivation: m.other, actions: m.actions}},
	}
	for side, p := range s.paths {
		s.paths[side].fronts = make([]int, len(p.actions))
		for step := s.shared; step < len(p.actions); step++ {
			s.paths[side].fronts[step] = p.State(step).Next
		}
	}
	split := &Split{
		Scorers: map[string]float64{}, Deciding: in.Deciding(), Parts: s.profile.Parts,
		Steps: m.steps, Features: s.featureShares(), Tokens: s.tokenShares(),
	}
	for i, margin := range m.byPart() {
		split.Scorers[s.profile.Parts[i]] = margin
	}
	in.account.RepairSplit, in.account.Details = split, in.details(split)
	return nil
}

// A weight is one feature's, for one action.
type weight struct{ template, value, action string }

// A weightSum sums what the parse and the repair get from the same weight, which
// cancels whatever the two have in common, at whichever steps it comes.
type weightSum struct {
	weight
	delta float64
	uses  int    // by the parse, less those by the repair
	steps [2]int // the first in the parse, and in the repair
}

func (s splitter) featureShares() []FeatureShare {
	shares := []FeatureShare{}
	if s.profile.Featured == "" {
		return shares
	}
	var sums []weightSum
	index, twins := map[weight]int{}, s.twinSteps()
	for side, path := range s.paths {
		finished, sign := len(s.stepper.Pad(path.actions, 0)), 1-2*side
		for step := s.shared; step < len(path.actions); step++ {
			if twins[side][step] {
				continue
			}
			for _, f := range path.Features(step, path.actions[step]) {
				if f.Weight == 0 {
					continue
				}
				key := weight{f.Template, f.Value, path.actions[step]}
				if step >= finished {
					key.template, key.value = LengthTemplate, ""
				}
				at, seen := index[key]
				if !seen {
					at, index[key], sums = len(sums), len(sums), append(sums, weightSum{weight: key})
				}
				t := &sums[at]
				t.delta, t.uses, t.steps[side] = t.delta+float64(sign)*f.Weight, t.uses+sign, cmp.Or(t.steps[side], step+1)
			}
		}
	}
	for _, t := range sums {
		share := FeatureShare{Template: t.template, Value: t.value, Action: t.action, Delta: t.delta, Step: t.steps[0]}
		if t.uses < 0 {
			share.Step, share.InRival = t.steps[1], true
		}
		if t.delta != 0 {
			shares = append(shares, share)
		}
	}
	return largestFirst(shares, s.margin, func(f FeatureShare) (float64, bool) {
		return f.Delta, f.Template == LengthTemplate
	})
}

// twinSteps marks, in the parse and in the repair, the steps at which both take the same action before the
// same word, for just the same sum of weights. Those cancel, and they are most of a long sentence.
func (s splitter) twinSteps() (twins [2][]bool) {
	type move struct {
		action string
		next   int
		sum    float64
	}
	part, unpaired := slices.Index(s.profile.Parts, s.profile.Featured), map[move][]int{}
	for side, path := range s.paths {
		twins[side] = make([]bool, len(path.actions))
		for step := s.shared; step < len(path.actions); step++ {
			key := move{path.actions[step], path.fronts[step], path.Moves()[step].Parts[part]}
			if steps := unpaired[key]; side == 0 {
				unpaired[key] = append(steps, step)
			} else if len(steps) > 0 {
				twins[0][steps[0]], twins[1][step], unpaired[key] = true, true, steps[1:]
			}
		}
	}
	return twins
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
func (s splitter) tokenShares() []TokenShare {
	type token struct {
		scorer, name string
		next         int
	}
	var all []TokenShare
	var tokens []token
	net := map[token]float64{}
	for side, path := range s.paths {
		readings := path.Linearizations(len(path.actions))
		for step := s.shared; step < len(path.actions); step++ {
			next := path.fronts[step]
			for _, reading := range readings {
				emitted := reading.Tokens[step]
				if emitted.Token == "" {
					continue
				}
				share := TokenShare{Scorer: reading.Name, Token: emitted.Token, Step: step + 1, InRival: side == 1}
				share.Delta = float64(1-2*side) * reading.Lambda * emitted.LogProb
				if next < len(s.tokens) {
					share.Before = s.tokens[next].Word
				}
				all, tokens = append(all, share), append(tokens, token{reading.Name, emitted.Token, next})
				net[tokens[len(tokens)-1]] += share.Delta
			}
		}
	}
	const visible, cancelled = 0.005, 0.1
	shares, rests := []TokenShare{}, map[string]TokenShare{}
	for i, share := range all {
		if size := math.Abs(share.Delta); size >= visible && math.Abs(net[tokens[i]]) >= cancelled*size {
			shares = append(shares, share)
			continue
		}
		sum := rests[share.Scorer].Delta + share.Delta
		rests[share.Scorer] = TokenShare{Scorer: share.Scorer, Token: OtherTokens, Delta: sum, Step: s.shared + 1}
	}
	for _, name := range slices.Sorted(maps.Keys(rests)) {
		if math.Abs(rests[name].Delta) >= visible {
			shares = append(shares, rests[name])
		}
	}
	return largestFirst(shares, s.margin, func(t TokenShare) (float64, bool) {
		return t.Delta, t.Token == OtherTokens
	})
}

package transition_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A noise scorer gives scores that depend on the whole history, and that sum with no rounding.
// Like log-probabilities they are negative, and idle adds nothing.
type noise struct {
	system transition.System
	seed   uint64
	fault  error
}

func (n noise) System() transition.System                  { return n.system }
func (n noise) NewScorer() beam.Scorer                     { return n }
func (n noise) Begin(context.Context, []trees.Token) error { return nil }

func (n noise) Score(_ context.Context, items []*beam.Item, rows [][]float32) error {
	for i, item := range items {
		n.fill(&item.State, rows[i])
	}
	return n.fault
}

func (n noise) fill(state *transition.State, row []float32) {
	history := uint64(1)
	for ; state.Parent != nil; state = state.Parent {
		history = history*1_000_003 + uint64(state.Action)
	}
	random := rand.NewPCG(n.seed, history)
	for action := range row {
		row[action] = -float32(1+random.Uint64()%(1<<16)) / (1 << 12)
	}
	row[transition.Idle] = 0
}

func noisyParser(newSystem constructor, seed uint64, width int) *beamparser.Parser {
	system := must(newSystem(specOf(1, 4, "A", "B")))
	return beamparser.New(beamparser.Config{System: system, Beam: width, Scorers: []beamparser.Scorer{
		{Name: "one", Model: noise{system: system, seed: seed}, Lambda: 1},
		{Name: "half", Model: noise{system: system, seed: ^seed}, Lambda: 0.5},
	}})
}

type scored struct {
	state *transition.State
	score float64
}

// extend returns every legal extension of the states, best first.
func extend(p *beamparser.Parser, states []scored) []scored {
	var next []scored
	row := make([]float32, p.System.Actions().Width())
	for _, from := range states {
		adds := make([]float64, len(row))
		for _, scorer := range p.Scorers {
			scorer.Model.(noise).fill(from.state, row)
			for action, score := range row {
				adds[action] += scorer.Lambda * float64(score)
			}
		}
		for _, action := range transition.LegalActions(p.System, from.state) {
			next = append(next, scored{transition.After(p.System, from.state, action), from.score + adds[action]})
		}
	}
	slices.SortStableFunc(next, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	return next
}

// everyDerivation returns all the finished derivations of a sentence, best first.
func everyDerivation(p *beamparser.Parser, words int) []scored {
	all := []scored{{state: new(p.System.Start(words))}}
	for slices.ContainsFunc(all, func(s scored) bool { return !s.state.Finished }) {
		all = extend(p, all)
	}
	return all
}

const unbounded = 1 << 20

func TestAnUnboundedBeamFindsTheBestOfAllDerivations(t *testing.T) {
	onEverySystem(t, func(t *testing.T, newSystem constructor) {
		for seed := range uint64(9) {
			parser, tokens := noisyParser(newSystem, seed, unbounded), wordsUpTo(1+int(seed%3))
			got, want := must(parser.Parse(t.Context(), tokens, 1))[0], everyDerivation(parser, len(tokens))[0]
			wantTree := parser.System.Tree(want.state, tokens)
			if got.Score != want.score || got.Tree.String() != wantTree.String() || got.Parts[0]+got.Parts[1] != got.Score {
				t.Errorf("seed %d: %s scores %g = %v, want %s with %g", seed, got.Tree, got.Score, got.Parts, wantTree, want.score)
			}
		}
	})
}

func TestEachRoundKeepsTheBestCandidates(t *testing.T) {
	onEverySystem(t, func(t *testing.T, newSystem constructor) {
		for _, width := range []int{1, 2, 16} {
			parser := noisyParser(newSystem, 1, width)
			for words := 1; words <= 12; words++ {
				search := must(must(parser.Decoder(wordsUpTo(words), contract.Settings{})).(contract.Stepper).Search(t.Context()))
				want := []scored{{state: new(parser.System.Start(words))}}
				for step, round := range search.Rounds[1:] {
					want = extend(parser, want)
					want = want[:min(width, len(want))]
					if !slices.EqualFunc(round.Kept, want, func(h *contract.Hypothesis, want scored) bool {
						return h.Score == want.score && h.Finished == want.state.Finished &&
							slices.Equal(h.Actions(), parser.System.Actions().Spell(want.state.Actions()))
					}) {
						t.Fatalf("width %d, %d words: the beams differ at step %d", width, words, step+1)
					}
				}
			}
		}
	})
}

// An unbounded beam must find the best derivation within a limit, and a beam of one must find some.
func TestTheConstrainedSearchAgreesWithBruteForce(t *testing.T) {
	onEverySystem(t, func(t *testing.T, newSystem constructor) {
		parser, tokens := noisyParser(newSystem, 1, unbounded), wordsUpTo(3)
		all := everyDerivation(parser, len(tokens))
		wide := must(parser.Decoder(tokens, contract.Settings{})).(contract.Stepper)
		narrow := must(parser.Decoder(tokens, contract.Settings{Beam: 1})).(contract.Stepper)
		wanted := targets(len(tokens), "A")
		if _, isArcs := parser.System.(transition.ArcSystem); isArcs {
			wanted = arcTargets(len(tokens), "A", "")
		}
		for _, target := range wanted {
			for _, copies := range [][2]int{{0, 0}, {1, math.MaxInt}, {2, 2}, {3, math.MaxInt}} {
				limit := contract.Limit{Target: target, AtLeast: copies[0], AtMost: copies[1]}
				best := slices.IndexFunc(all, func(s scored) bool { return limit.MetBy(parser.System.Tree(s.state, tokens)) })
				found, err := rivalOf(t.Context(), wide, limit)
				if best < 0 {
					if !errors.Is(err, contract.ErrNoDerivation) {
						t.Fatalf("%+v cannot be met, and gave %v (%v)", limit, found, err)
					}
					continue
				}
				want := parser.System.Actions().Spell(all[best].state.Actions())
				if !slices.Equal(wide.Pad(found, len(want)), want) {
					t.Fatalf("%+v gave %v (%v), want %v", limit, found, err, want)
				}
				if found, err = rivalOf(t.Context(), narrow, limit); err != nil || !limit.MetBy(must(narrow.Outline(found)).Tree()) {
					t.Fatalf("%+v at beam 1 gave %v (%v)", limit, found, err)
				}
			}
		}
	})
}

func TestASearchSaysWhyItStopped(t *testing.T) {
	parser, tokens := noisyParser(newShiftReduce, 1, 4), wordsUpTo(3)
	barred := must(parser.Decoder(tokens, contract.Settings{Banned: [][]string{{"shift"}}})).(contract.Stepper)
	if _, err := barred.Search(t.Context()); !errors.Is(err, contract.ErrNoDerivation) {
		t.Errorf("with its first action banned: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := parser.Parse(ctx, tokens, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: %v", err)
	}
	config, fault := parser.Config, errors.New("the scorer is broken")
	config.Scorers = []beamparser.Scorer{{Model: noise{system: config.System, fault: fault}}}
	broken := must(beamparser.New(config).Decoder(tokens, contract.Settings{})).(contract.Stepper)
	_, searchErr := broken.Search(t.Context())
	_, replayErr := broken.Replay(t.Context(), []string{"shift"})
	if !errors.Is(searchErr, fault) || !errors.Is(replayErr, fault) {
		t.Errorf("with a broken scorer, a search gave %v and a replay %v", searchErr, replayErr)
	}
}

func rivalOf(ctx context.Context, decoder contract.Decoder, limit contract.Limit) ([]string, error) {
	rival := must(decoder.(contract.Constrainer).Rivals(ctx, []contract.Limit{limit}))[0]
	return rival.Actions, rival.Err
}

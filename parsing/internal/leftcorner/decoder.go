package leftcorner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// rivalBeam is the width of the search among whose trees a rival is sought.
const rivalBeam = 100

// A decoder is the debugger's view of the parser at work on one sentence.
type decoder struct {
	*Model
	tokens      []trees.Token
	sentence    []pair
	beam        int
	constraints *constraints

	// Searches that were not cancelled leave their results here.
	surprisal atomic.Pointer[[]float64]
	rivals    atomic.Pointer[[][]decision]
}

var _ interface {
	contract.Scorer
	contract.Constrainer
	contract.Stepper
} = (*decoder)(nil)

// Decoder returns the parser's view of a tagged sentence, for the debugger.
func (m *Model) Decoder(tokens []trees.Token, settings contract.Settings) (contract.Decoder, error) {
	if err := checkSentence(tokens, settings.Beam); err != nil {
		return nil, err
	}
	if len(settings.Lambdas) > 0 {
		return nil, errors.New("the left-corner parser has one network and no λs: those belong to the shift-reduce parser")
	}
	if len(settings.Muted) > 0 {
		return nil, errors.New("the left-corner parser has no feature templates to mute: those belong to the shift-reduce parser")
	}
	d := &decoder{Model: m, tokens: slices.Clone(tokens), sentence: m.vocabulary.pairs(tokens), beam: settings.Beam}
	c := &constraints{grammar: m.grammar, words: len(tokens), limits: slices.Clone(settings.Limits)}
	var err error
	if c.forced, err = d.legalDecisions(settings.Forced); err != nil {
		return nil, err
	}
	for _, actions := range settings.Banned {
		if len(actions) == 0 {
			return nil, errors.New("a ban needs at least one action")
		}
		banned := make([]decision, len(actions))
		for i, action := range actions {
			if banned[i], err = m.decision(action); err != nil {
				return nil, err
			}
		}
		c.banned = append(c.banned, banned)
	}
	if len(c.forced)+len(c.banned)+len(c.limits) > 0 {
		d.constraints = c
	}
	return d, nil
}

// legalDecisions reads the start of a derivation of this sentence.
func (d *decoder) legalDecisions(actions []string) ([]decision, error) {
	s := startState()
	for step, action := range actions {
		next, err := d.decision(action)
		if err != nil {
			return nil, err
		}
		if r := d.barred(s, next, len(d.sentence)); r != "" {
			return nil, fmt.Errorf("%s is not legal at step %d: %s", action, step, r)
		}
		s = s.after(next)
	}
	return s.history(), nil
}

func (d *decoder) Profile() contract.Profile {
	return contract.Profile{
		Parts:    slices.Clone(partNames),
		Round:    "word",
		Features: "Inputs",
		Readings: "Decisions",
		Legend:   "S+VP one label for S over VP",
		Actions:  d.actions(d.decisions()),

		Unit:       1,
		Generative: true,
	}
}

func (d *decoder) search(beam int) *search {
	return &search{Model: d.Model, sentence: d.sentence, beam: beam, constraints: d.constraints}
}

func (d *decoder) Parses(ctx context.Context, n int) ([]contract.Parse, error) {
	s := d.search(d.beam)
	s.nbest = max(n, 1)
	finished, surprisal, err := s.run(ctx)
	var parses []contract.Parse
	for _, end := range finished[:min(s.nbest, len(finished))] {
		decisions := end.history()
		parses = append(parses, contract.Parse{Tree: d.build(decisions, d.tokens), Actions: d.actions(decisions), Score: end.score, Parts: end.totals(), Surprisal: surprisal})
	}
	return parses, err
}

func (d *decoder) Search(ctx context.Context) (*contract.Search, error) {
	s, r := d.search(d.beam), newRecorder(d.grammar)
	s.observe = r.endRound
	_, surprisal, err := s.run(ctx)
	if err != nil {
		return nil, err
	}
	d.surprisal.Store(&surprisal)
	return &contract.Search{Rounds: r.rounds, Winner: r.rounds[len(r.rounds)-1].Kept[0]}, nil
}

// surprisals returns the search's figure for each word, or none if the
// constraints leave no derivation.
func (d *decoder) surprisals() []float64 {
	if d.surprisal.Load() == nil {
		_, surprisal, _ := d.search(d.beam).run(context.Background())
		d.surprisal.Store(&surprisal)
	}
	return *d.surprisal.Load()
}

func (d *decoder) Rivals(ctx context.Context, limits []contract.Limit) ([]contract.Rival, error) {
	if d.rivals.Load() == nil {
		finished, _, err := d.search(rivalBeam).run(ctx)
		if err != nil {
			return nil, err
		}
		var rivals [][]decision
		for _, end := range finished {
			rivals = append(rivals, end.history())
		}
		d.rivals.Store(&rivals)
	}
	finished, rivals := *d.rivals.Load(), make([]contract.Rival, len(limits))
	for i, limit := range limits {
		at := slices.IndexFunc(finished, func(r []decision) bool { return limit.MetBy(d.build(r, d.tokens)) })
		if at >= 0 {
			rivals[i].Actions = d.actions(finished[at])
		} else {
			rivals[i].Err = fmt.Errorf("%w among the %d finished at beam %d", contract.ErrNoDerivation, len(finished), rivalBeam)
		}
	}
	return rivals, nil
}

func (d *decoder) Oracle(tree *trees.Tree) ([]string, error) {
	if err := checkTree(tree); err != nil {
		return nil, err
	}
	if words := len(tree.Tokens()); words != len(d.tokens) {
		return nil, fmt.Errorf("the tree has %d words, and the sentence %d", words, len(d.tokens))
	}
	var err error
	tree.Walk(func(node *trees.Tree) {
		if node != tree && !node.IsLeaf() && d.plain(node.Label) == unknownLabel {
			err = fmt.Errorf("the model has no label %s", node.Label)
		}
	})
	if err != nil {
		return nil, err
	}
	actions := d.actions(d.derive(tree))
	if _, err := d.legalDecisions(actions); err != nil {
		return nil, err
	}
	return actions, nil
}

func (d *decoder) Replay(_ context.Context, actions []string) (contract.Derivation, error) {
	decisions, err := d.legalDecisions(actions)
	if err != nil {
		return nil, err
	}
	return &derivation{decoder: d, states: d.run(decisions, d.sentence)}, nil
}

func (d *decoder) ReplayAll(ctx context.Context, derivations [][]string) (_ []contract.Derivation, err error) {
	all := make([]contract.Derivation, len(derivations))
	for i, actions := range derivations {
		if all[i], err = d.Replay(ctx, actions); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (d *decoder) Totals(ctx context.Context, derivations [][]string) ([]float64, error) {
	all, err := d.ReplayAll(ctx, derivations)
	totals := make([]float64, len(all))
	for i, derivation := range all {
		for _, move := range derivation.Moves() {
			totals[i] += move.Adds
		}
	}
	return totals, err
}

func (d *decoder) Scores(ctx context.Context, parses ...contract.Parse) ([]float64, error) {
	return contract.ScoresByDerivation(ctx, d, parses)
}

// Pad adds nothing, since all finished derivations have predicted the same words.
func (d *decoder) Pad(actions []string, _ int) []string { return actions }

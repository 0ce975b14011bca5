package leftcorner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/stepping"
	"github.com/beamscope/beamscope/trees"
)

// rivalBeam is the width of the search among whose trees a rival is sought.
const rivalBeam = 100

// A Parser is a model with a width for its beam. It implements contract.Parser.
type Parser struct {
	model   *Model
	beam    int
	lexicon func() *lexicon
}

// NewParser returns a parser that keeps so many derivations after each word.
// Only surprisal reads counts, which say how often training had each word with each tag.
func NewParser(model *Model, beam int, counts iter.Seq2[trees.Token, int]) *Parser {
	return &Parser{model, beam, sync.OnceValue(func() *lexicon { return newLexicon(model.vocabulary, counts) })}
}

// Parts implements contract.Parser.
func (*Parser) Parts() []string { return slices.Clone(partNames) }

// Traits implements contract.Parser.
func (*Parser) Traits() contract.Traits {
	return contract.Traits{Beam: true, ReadsTags: true, Steps: true}
}

// Parse implements contract.Parser. Every sentence gets a tree, whatever its words and tags.
func (p *Parser) Parse(ctx context.Context, tokens []trees.Token, n int) ([]contract.Parse, error) {
	d, err := p.Decoder(tokens, contract.Settings{})
	if err != nil {
		return nil, err
	}
	return d.Parses(ctx, n)
}

func checkSentence(tokens []trees.Token, beam int) error {
	if len(tokens) == 0 {
		return errors.New("the sentence has no words")
	}
	for i, token := range tokens {
		if token.Word == "" {
			return fmt.Errorf("word %d of the sentence is empty", i+1)
		}
	}
	if beam < 0 {
		return fmt.Errorf("the beam must be at least 1, not %d", beam)
	}
	return nil
}

// A decoder is the parser at work on one sentence.
type decoder struct {
	rules
	model       *Model
	sentence    []pair
	beam        int
	constraints *constraints // nil if there are none

	surprisal func() []float64
	rivals    atomic.Pointer[[][]decision] // from a search that was not cancelled
}

var _ interface {
	contract.Scorer
	contract.Constrainer
	contract.Stepper
} = (*decoder)(nil)

// Decoder implements contract.Parser.
func (p *Parser) Decoder(tokens []trees.Token, settings contract.Settings) (contract.Decoder, error) {
	m, beam := p.model, cmp.Or(settings.Beam, p.beam, DefaultBeam)
	if err := checkSentence(tokens, beam); err != nil {
		return nil, err
	}
	if len(settings.Lambdas) > 0 {
		return nil, errors.New("the left-corner parser has one network and no λs: those belong to the shift-reduce parser")
	}
	if len(settings.Muted) > 0 {
		return nil, errors.New("the left-corner parser has no feature templates to mute: those belong to the shift-reduce parser")
	}
	d := &decoder{rules: rules{steps{m.grammar, slices.Clone(tokens)}}, model: m, sentence: m.vocabulary.pairs(tokens), beam: beam}
	d.surprisal = sync.OnceValue(func() []float64 {
		bits, _, _ := p.Surprisal(context.Background(), d.tokens) // only a cancelled search fails
		return bits
	})
	if _, err := d.follow(settings.Forced); err != nil {
		return nil, err
	}
	prefixes, err := stepping.ReadPrefixes(m.decision, settings)
	if err != nil {
		return nil, err
	}
	if !prefixes.None() || len(settings.Limits) > 0 {
		d.constraints = &constraints{m.grammar, len(tokens), prefixes, slices.Clone(settings.Limits)}
	}
	return d, nil
}

func (d *decoder) Profile() contract.Profile {
	return contract.Profile{
		Parts:          slices.Clone(partNames),
		Round:          "word",
		Features:       "Inputs",
		Linearizations: "Decisions",
		Legend:         "S+VP one label for S over VP",
		Actions:        d.actions(d.decisions()),

		Unit:       1,
		Generative: true,
	}
}

func (d *decoder) search(beam int) *search {
	s := &search{Model: d.model, width: beam, constraints: d.constraints}
	for _, word := range d.sentence {
		s.sentence = append(s.sentence, []choice{{pair: word}})
	}
	return s
}

func (d *decoder) Parses(ctx context.Context, n int) ([]contract.Parse, error) {
	finished, err := d.search(d.beam).run(ctx, n)
	var parses []contract.Parse
	for _, end := range finished[:min(max(n, 1), len(finished))] {
		decisions := end.history()
		parses = append(parses, contract.Parse{Tree: d.build(decisions, d.tokens), Actions: d.actions(decisions), Score: end.score, Parts: end.totals()})
	}
	return parses, err
}

func (d *decoder) Search(ctx context.Context) (*contract.Search, error) {
	s, r := d.search(d.beam), &recorder{Record: stepping.NewRecord(len(partNames)), grammar: d.grammar, seen: map[*state]*contract.Hypothesis{}}
	s.observe = r.endRound
	if _, err := s.run(ctx, 1); err != nil {
		return nil, err
	}
	return &r.Search, nil
}

func (d *decoder) Rivals(ctx context.Context, limits []contract.Limit) ([]contract.Rival, error) {
	if d.rivals.Load() == nil {
		finished, err := d.search(rivalBeam).run(ctx, 1)
		if err != nil {
			return nil, err
		}
		rivals := lists.Map(finished, (*state).history)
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

func (d *decoder) Replay(_ context.Context, actions []string) (contract.Derivation, error) {
	outline, err := d.follow(actions)
	if err != nil {
		return nil, err
	}
	d.model.score(outline.Path, d.sentence)
	return &derivation{outline, d}, nil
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

// constraints narrow a search to the derivations that a user asks about.
type constraints struct {
	*grammar
	words    int
	prefixes stepping.Prefixes[decision]
	limits   []contract.Limit
}

// allow reports whether a legal decision may be taken in s. The bounds of a
// finished state are exact, so nothing that breaks a limit finishes.
func (c *constraints) allow(s *state, d decision) bool {
	if !c.prefixes.Allow(s.step, d, s.history) {
		return false
	}
	if len(c.limits) == 0 {
		return true
	}
	next := s.after(d)
	for i, built := range c.copies(next) {
		limit := c.limits[i]
		if reach := c.reach(next, limit.Target, built, c.words); reach.Most < limit.AtLeast || reach.Least > limit.AtMost {
			return false
		}
	}
	return true
}

// copies returns the number of copies of each limit's target that s has built.
func (c *constraints) copies(s *state) []int {
	if s.copies == nil {
		s.copies = make([]int, len(c.limits))
		if s.previous != nil {
			for i, before := range c.copies(s.previous) {
				s.copies[i] = before + c.closed(s, c.limits[i].Target)
			}
		}
	}
	return s.copies
}

// A recorder watches a search, and keeps its rounds without the network's vectors.
type recorder struct {
	*stepping.Record
	grammar *grammar
	seen    map[*state]*contract.Hypothesis // the states of the last round, and those met since
}

// hypothesis records s and its ancestors.
func (r *recorder) hypothesis(s *state) *contract.Hypothesis {
	if s.previous == nil {
		return r.Rounds[0].Kept[0]
	}
	if r.seen[s] == nil {
		r.seen[s] = stepping.Extend(r.hypothesis(s.previous), r.grammar.name(s.last), s.adds[:], s.score, s.finished())
	}
	return r.seen[s]
}

func (r *recorder) endRound(kept []*state, cut []candidate) {
	var round contract.Round
	survivors := map[*state]*contract.Hypothesis{}
	for _, s := range kept {
		survivors[s] = r.hypothesis(s)
		round.Kept = append(round.Kept, survivors[s])
	}
	for i, c := range cut {
		if i < contract.PrunedShown {
			round.Pruned = append(round.Pruned, r.hypothesis(c.state()))
		}
		round.PrunedScores = append(round.PrunedScores, float32(c.score))
	}
	r.EndRound(round)
	r.seen = survivors
}

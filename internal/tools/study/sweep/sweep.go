// Package sweep parses a treebank again and again, as the beam's width or one scorer's λ varies.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Sweep is a parser for each value of one setting.
type Sweep struct {
	params  parseval.Params
	scorer  string // whose λ varies; empty if the beam does
	points  []Point
	parsers []*parsing.Parser // by point
}

// A Report is what a sweep found.
type Report struct {
	Sentences int     `json:"sentences"`
	Skipped   int     `json:"skipped,omitempty"` // as too large for the widest beam
	Scorer    string  `json:"scorer,omitempty"`  // whose λ varies
	Points    []Point `json:"points"`
}

// A Point is the parser's work at one value of the setting. Percentages run from 0 to 100.
type Point struct {
	Beam   int      `json:"beam"`
	Lambda *float64 `json:"lambda,omitempty"`
	F1     float64  `json:"f1"`
	// OracleF1 is the F1 if each sentence got the tree of its final beam that has the best F1.
	OracleF1 float64 `json:"oracle_f1"`
	// Wrong counts the sentences with a wrong bracket, and SearchErrors those among
	// them whose gold tree outscores the parse.
	Wrong        int     `json:"wrong"`
	SearchErrors int     `json:"search_errors"`
	SearchShare  float64 `json:"search_error_share"`
	Seconds      float64 `json:"seconds"` // of searching, summed over the sentences
}

// OverBeams returns the sweep of a model's parser over some widths.
func OverBeams(model *parsing.Model, options parsing.Options, widths []int) (*Sweep, error) {
	s := &Sweep{params: model.Params()}
	for _, options.Beam = range widths {
		if options.Beam < 1 {
			return nil, errors.New("a beam's width must be 1 or more")
		}
		parser, err := model.Parser(options)
		if err != nil {
			return nil, err
		}
		s.points, s.parsers = append(s.points, Point{Beam: options.Beam}), append(s.parsers, parser)
	}
	return s, nil
}

// OverLambdas returns the sweep of a model's parser over some λs for one scorer. The others keep theirs.
func OverLambdas(model *parsing.Model, parser *parsing.Parser, scorer string, lambdas []float64) (*Sweep, error) {
	s := &Sweep{params: model.Params(), scorer: scorer}
	for _, lambda := range lambdas {
		changed, err := parser.WithLambda(scorer, lambda)
		if err != nil {
			return nil, err
		}
		s.points, s.parsers = append(s.points, Point{Beam: parser.Options().Beam, Lambda: &lambda}), append(s.parsers, changed)
	}
	return s, nil
}

// An outcome is what became of one sentence at one point.
type outcome struct {
	parse, oracle parseval.Comparison
	searchError   bool
	took          time.Duration
}

// Run parses the sentences of some gold trees at every point. It tells progress how many are done.
func (s *Sweep) Run(ctx context.Context, gold []*trees.Tree, progress func(done int)) (*Report, error) {
	report := &Report{Scorer: s.scorer, Points: s.points}
	parses, oracles := make([]parseval.Totals, len(s.points)), make([]parseval.Totals, len(s.points))
	for outcomes, err := range parallel.Map(ctx, parallel.Slice(gold), s.parsers[0].Options().Threads, s.sentence) {
		if err != nil {
			return nil, err
		}
		if outcomes == nil {
			report.Skipped++
		} else {
			report.Sentences++
		}
		for i, o := range outcomes {
			parses[i].Add(o.parse)
			oracles[i].Add(o.oracle)
			report.Points[i].add(o, parses[i].F1, oracles[i].F1)
		}
		progress(report.Sentences + report.Skipped)
	}
	if report.Sentences == 0 {
		return nil, errors.New("there are no trees to parse")
	}
	return report, nil
}

func (p *Point) add(o outcome, f1, oracleF1 float64) {
	p.F1, p.OracleF1, p.Seconds = f1, oracleF1, p.Seconds+o.took.Seconds()
	if o.searchError {
		p.SearchErrors++
	}
	if isWrong(o.parse) {
		p.Wrong++
		p.SearchShare = 100 * float64(p.SearchErrors) / float64(p.Wrong)
	}
}

func isWrong(c parseval.Comparison) bool { return len(c.Missing)+len(c.Extra) > 0 }

// sentence returns an outcome for each point. If any point refuses the sentence it
// returns none, so that all the points cover the same sentences.
func (s *Sweep) sentence(ctx context.Context, gold *trees.Tree) ([]outcome, error) {
	tokens, err := s.parsers[0].TagSentence(ctx, input.Sentence{Tokens: gold.Tokens(), Gold: gold})
	if err != nil {
		return nil, err
	}
	outcomes := make([]outcome, len(s.parsers))
	for i, parser := range s.parsers {
		if outcomes[i], err = s.try(ctx, parser, tokens, gold); errors.Is(err, parsing.ErrTooLarge) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

func (s *Sweep) try(ctx context.Context, parser *parsing.Parser, tokens []trees.Token, gold *trees.Tree) (o outcome, err error) {
	decoder, err := parser.Decoder(tokens, contract.Settings{})
	if err != nil {
		return o, err
	}
	start := time.Now()
	parses, err := decoder.Parses(ctx, parser.Options().Beam)
	if o.took = time.Since(start); err != nil {
		return o, err
	}
	for rank, parse := range parses {
		c, err := s.params.Compare(gold, parse.Tree.WithTokens(tokens)) // a decoder may spell [ as -LSB-
		if err != nil {
			return o, fmt.Errorf("scoring a parse: %w", err)
		}
		if rank == 0 {
			o.parse = c
		}
		if rank == 0 || c.F1() > o.oracle.F1() {
			o.oracle = c
		}
	}
	if isWrong(o.parse) {
		margin, err := marginOverGold(ctx, decoder, parses[0], gold.WithTokens(tokens))
		o.searchError = margin < 0
		return o, err
	}
	return o, nil
}

// marginOverGold returns by how much a parse outscores the gold tree.
func marginOverGold(ctx context.Context, decoder contract.Decoder, parse contract.Parse, gold *trees.Tree) (float64, error) {
	scorer, ok := decoder.(contract.Scorer)
	if !ok {
		return 0, contract.ErrNoSteps
	}
	scores, err := scorer.Scores(ctx, parse, contract.Parse{Tree: gold})
	if errors.Is(err, contract.ErrNoDerivation) { // no search could have found it
		return math.Inf(1), nil
	}
	if err != nil {
		return 0, err
	}
	return scores[0] - scores[1], nil
}

// Package sweep parses a treebank again and again, as the beam's width or one scorer's λ varies.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/study/chart"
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
	UAS    *float64 `json:"uas,omitempty"` // these two are nil for phrases
	LAS    *float64 `json:"las,omitempty"`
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
			report.Points[i].add(o, parses[i], oracles[i].F1)
		}
		progress(report.Sentences + report.Skipped)
	}
	if report.Sentences == 0 {
		return nil, errors.New("there are no trees to parse")
	}
	return report, nil
}

func (p *Point) add(o outcome, totals parseval.Totals, oracleF1 float64) {
	p.UAS, p.LAS = totals.UAS, totals.LAS
	p.F1, p.OracleF1, p.Seconds = totals.F1, oracleF1, p.Seconds+o.took.Seconds()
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
	tokens, err := s.parsers[0].TagSentence(ctx, input.FromTree(gold))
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

func (r *Report) worded(text string) string { return parseval.Worded(r.Points[0].LAS != nil, text) }

// setting names what varies.
func (r *Report) setting() string {
	if r.Scorer == "" {
		return "beam"
	}
	return "λ of " + r.Scorer
}

func (p Point) value() string {
	if p.Lambda == nil {
		return fmt.Sprint(p.Beam)
	}
	return fmt.Sprint(*p.Lambda)
}

// String returns the report as a table, with a row for each point.
func (r *Report) String() string {
	var text strings.Builder
	width, uasHeading := len([]rune(r.setting())), ""
	if r.Points[0].UAS != nil {
		uasHeading = fmt.Sprintf(" %8s", "UAS")
	}
	fmt.Fprintf(&text, "%s%s %8s %10s %8s %16s %9s\n", r.setting(), uasHeading, r.worded("F1"), r.worded("oracle F1"), "wrong", "search errors", "seconds")
	for _, p := range r.Points {
		searchErrors := fmt.Sprintf("%s (%.1f%%)", prose.Number(p.SearchErrors), p.SearchShare)
		if fmt.Fprintf(&text, "%*s", width, p.value()); p.UAS != nil {
			fmt.Fprintf(&text, " %8.2f", *p.UAS)
		}
		fmt.Fprintf(&text, " %8.2f %10.2f %8s %16s %9.2f\n", p.F1, p.OracleF1, prose.Number(p.Wrong), searchErrors, p.Seconds)
	}
	fmt.Fprintf(&text, "\nOf %s, \"wrong\" counts those with a wrong "+r.worded("bracket")+". One is a\n"+
		"search error if its gold tree outscores its parse.\n", prose.Count(r.Sentences, "sentence"))
	return text.String()
}

// Plot draws the F1s, the search errors and the time, one under another, in one of chart.Formats.
func (r *Report) Plot(format string) ([]byte, error) {
	accuracy, errors, time := r.panel(r.worded("F1")), r.panel("Search errors, % of wrong"), r.panel("Seconds")
	accuracy.Title.Text = fmt.Sprintf("%s, by %s", prose.Count(r.Sentences, "sentence"), r.setting())
	time.X.Label.Text = r.setting()
	for _, series := range []struct {
		panel  *plot.Plot
		pen    chart.Pen
		legend string
		of     func(Point) float64
	}{
		{accuracy, chart.Pens[1], "best tree of the final beam", func(p Point) float64 { return p.OracleF1 }},
		{accuracy, chart.Pens[0], "parse", func(p Point) float64 { return p.F1 }},
		{errors, chart.Pens[0], "", func(p Point) float64 { return p.SearchShare }},
		{time, chart.Pens[0], "", func(p Point) float64 { return p.Seconds }},
	} {
		points := make(plotter.XYs, len(r.Points))
		for i, p := range r.Points {
			points[i] = plotter.XY{X: float64(i), Y: series.of(p)}
		}
		key, err := series.pen.Line(series.panel, points)
		if err != nil {
			return nil, err
		}
		if series.legend != "" {
			series.panel.Legend.Add(series.legend, key...)
		}
	}
	accuracy.Y.Max += (accuracy.Y.Max - accuracy.Y.Min) / 4 // for the legend
	errors.Y.Min, time.Y.Min = 0, 0
	return chart.Render(format, accuracy, errors, time)
}

// panel returns a plot whose points are evenly spaced, since widths and λs usually grow by factors.
func (r *Report) panel(measure string) *plot.Plot {
	p := chart.New()
	var ticks plot.ConstantTicks
	for i, point := range r.Points {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: point.value()})
	}
	p.X.Tick.Marker, p.X.Min, p.X.Max, p.Y.Label.Text = ticks, -0.5, float64(len(ticks))-0.5, measure
	return p
}

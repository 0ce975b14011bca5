// Package contrast sets two parsers' outputs, A and B, beside the same gold
// trees: how far B is ahead, whether that is chance, and where it comes from.
package contrast

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/errorclass"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
	"github.com/beamscope/beamscope/trees/significance"
)

// Options say what is compared, and how.
type Options struct {
	Params parseval.Params
	// Where selects what every figure covers. It must not ask about diagnoses.
	Where scored.Filter
	// Origins has what Where may ask of each gold tree. It may be nil.
	Origins map[*trees.Tree]scored.Origin
	// Rare may be nil, unless Where or RareSpans asks about rare words.
	Rare      func(word string) bool
	RareSpans bool // Report.Spans covers only the spans with a rare word
	Resamples int
	Seed      uint64
}

// An Output is a parse for each gold tree.
type Output struct {
	Name  string
	Trees []*trees.Tree
}

// A Report is all that is found. Every difference is B less A.
type Report struct {
	Sentences int                     `json:"sentences"`
	Where     string                  `json:"where,omitempty"`
	A         Side                    `json:"a"`
	B         Side                    `json:"b"`
	McNemar   significance.ChiSquared `json:"mcnemar"`
	Bootstrap significance.Difference `json:"bootstrap"`
	Resamples int                     `json:"resamples"`
	Seed      uint64                  `json:"seed"`
	Classes   []Change                `json:"classes"`
	RareSpans bool                    `json:"rare_spans"`
	Spans     []SpanRow               `json:"spans"`
}

// A Side is one output's score.
type Side struct {
	Name string `json:"name"`
	parseval.Score
	Failed int      `json:"failed"`
	UAS    *float64 `json:"uas,omitempty"` // these two are nil for phrases
	LAS    *float64 `json:"las,omitempty"`
}

// A Change counts the wrong brackets of one class that only one output has.
type Change struct {
	Class  errorclass.Class `json:"class"`
	Mended int              `json:"mended"` // wrong in A alone
	Broken int              `json:"broken"` // wrong in B alone
}

// A SpanRow compares the brackets in one range of lengths.
type SpanRow struct {
	Name string         `json:"name"`
	A    parseval.Score `json:"a"`
	B    parseval.Score `json:"b"`
	significance.Difference
}

// Compare reports on two outputs, each of which parseval has aligned with gold.
func Compare(ctx context.Context, gold []*trees.Tree, a, b Output, o Options) (*Report, error) {
	all, err := selectPairs(ctx, gold, a, b, o)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errors.New("no bracket passes the filter, so there is nothing to compare")
	}
	inA, inB := all.comparisons()
	r := &Report{
		Sentences: len(all), Where: o.Where.String(), A: side(a.Name, inA), B: side(b.Name, inB),
		McNemar: significance.McNemar(all.discordant()), Resamples: o.Resamples, Seed: o.Seed,
		Classes: all.changes(), RareSpans: o.RareSpans,
	}
	if r.Bootstrap, err = significance.Bootstrap(ctx, inA, inB, o.Resamples, o.Seed); err != nil {
		return nil, err
	}
	if o.RareSpans {
		all = all.narrow(func(p pair, b parseval.Bracket) bool { return p.a.HasRare(b.Span) })
	}
	r.Spans, err = bySpan(ctx, all, o)
	return r, err
}

// selectPairs scores each sentence, and keeps what passes the filter.
func selectPairs(ctx context.Context, gold []*trees.Tree, a, b Output, o Options) (pairs, error) {
	var all pairs
	for i := range gold {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var parses [2]*scored.Parse
		for j, output := range []Output{a, b} {
			var err error
			if parses[j], err = scored.New(output.Trees[i], gold[i], readings.Style{Params: o.Params}, o.Rare); err != nil {
				return nil, fmt.Errorf("%s: sentence %d: %w", output.Name, i+1, err)
			}
			parses[j].Origin = o.Origins[gold[i]]
		}
		if p, ok := newPair(parses[0], parses[1]).where(o.Where); ok {
			all = append(all, p)
		}
	}
	return all, nil
}

func side(name string, comparisons []parseval.Comparison) Side {
	var totals parseval.Totals
	for _, c := range comparisons {
		totals.Add(c)
	}
	return Side{Name: name, Score: totals.Score, Failed: totals.Failed, UAS: totals.UAS, LAS: totals.LAS}
}

// bySpan has a row for each range of lengths that occurs in gold or in either output.
func bySpan(ctx context.Context, all pairs, o Options) ([]SpanRow, error) {
	rows := []SpanRow{}
	for _, lengths := range parseval.BySpan(slices.Concat(all.comparisons())) {
		a, b := all.narrow(func(_ pair, b parseval.Bracket) bool {
			return b.Reach() >= lengths.Min && (lengths.Max == 0 || b.Reach() <= lengths.Max)
		}).comparisons()
		difference, err := significance.Bootstrap(ctx, a, b, o.Resamples, o.Seed)
		if err != nil {
			return nil, err
		}
		rows = append(rows, SpanRow{Name: lengths.Name, A: side("", a).Score, B: side("", b).Score, Difference: difference})
	}
	return rows, nil
}

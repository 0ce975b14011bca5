package experiment

import (
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/tools/study/contrast"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/significance"
)

// results are all that an experiment reports, in the shape of results.json.
type results struct {
	Settings settings  `json:"settings"`
	Rows     []scores  `json:"rows"` // the baseline first
	Figure   *figure   `json:"figure3,omitempty"`
	Examples []pattern `json:"table3,omitempty"`
	Counts   counts    `json:"counts"`
}

// scores are one row's on test. The tests set it against the baseline.
type scores struct {
	Name string `json:"name"`
	parseval.Score
	Lambdas   map[string]float64      `json:"lambdas,omitempty"`
	McNemar   significance.ChiSquared `json:"mcnemar"`
	Bootstrap significance.Difference `json:"bootstrap"`

	row      row
	parses   []*trees.Tree
	contrast *contrast.Report
}

// A figure has F1 by length for the spans with a rare word: A is the baseline's.
type figure struct {
	Alone series `json:"alone"`
	Joint series `json:"joint"`
}

type series struct {
	Name  string             `json:"name"`
	Spans []contrast.SpanRow `json:"spans"`
}

const figureFile = "figure3.svg"

// report scores every finished row, writes the results, and returns their Markdown.
func (e *Experiment) report(ctx context.Context) (_ string, err error) {
	found := &results{Settings: e.settings()}
	for _, r := range e.folder.finishedRows() {
		s, err := e.score(ctx, r, found.Rows)
		if err != nil {
			return "", err
		}
		found.Rows = append(found.Rows, s)
	}
	if found.Counts, err = e.count(); err != nil {
		return "", err
	}
	if err := e.contrastSpans(found); err != nil {
		return "", err
	}
	data, err := encode(found)
	if err == nil {
		err = e.writeResult("results.json", data)
	}
	if err != nil {
		return "", err
	}
	text := found.markdown()
	return text, e.writeResult("results.md", []byte(text))
}

// score compares a row with the first of those before it, or else with itself.
func (e *Experiment) score(ctx context.Context, r row, before []scores) (scores, error) {
	s, path, params := scores{Name: r.name, row: r}, e.folder.parsesPath(r), e.baseline.Params()
	bank, err := trees.ReadTreebank(path, trees.ReadOptions{})
	if err != nil {
		return s, err
	}
	if _, s.parses, err = params.Align(e.Test.Trees, bank.Trees); err != nil {
		return s, fmt.Errorf("%s: %w; delete the file to parse again", path, err)
	}
	first := append(before, s)[0]
	s.contrast, err = contrast.Compare(ctx, e.Test.Trees, contrast.Output{Name: first.Name, Trees: first.parses}, contrast.Output{Name: s.Name, Trees: s.parses},
		contrast.Options{Params: params, Rare: e.baseline.Rare, RareSpans: true, Resamples: 2000, Seed: 1})
	if err != nil {
		return s, err
	}
	s.Score, s.McNemar, s.Bootstrap = s.contrast.B.Score, s.contrast.McNemar, s.contrast.Bootstrap
	if r.hasLambdas() {
		s.Lambdas, err = lambdasOf(e.folder.modelPath(r))
	}
	return s, err
}

// lambdasOf returns the λs in a row's model, which was tuned just once.
func lambdasOf(path string) (lambdas map[string]float64, err error) {
	model, err := parsing.Load(path)
	if err != nil {
		return nil, err
	}
	for _, tuning := range model.Info().Tunings {
		if len(tuning.Lambdas) > 0 {
			lambdas = tuning.Lambdas
		}
	}
	for _, reranking := range model.Info().Rerankings {
		lambdas = map[string]float64{string(reranking.Reranker): reranking.Lambda}
	}
	return lambdas, nil
}

// contrastSpans adds Fig. 3 and Table 3, if there is an RNN both alone and in the beam.
// The paper's joint parser there is bo1:5.
func (e *Experiment) contrastSpans(found *results) error {
	rnns, joints := found.of(alone), found.of(joint)
	if len(rnns) == 0 || len(joints) == 0 {
		return nil
	}
	rnn, ours := rnns[0], joints[max(0, slices.IndexFunc(joints, func(s scores) bool { return s.Name == "bo1:5" }))]
	if len(rnn.contrast.GoldSpans()) == 0 {
		return nil // test has no rare word
	}
	found.Figure = &figure{series{rnn.Name, rnn.contrast.GoldSpans()}, series{ours.Name, ours.contrast.GoldSpans()}}
	found.Examples = e.patterns(found.Rows[0].parses, rnn.parses, ours.parses)
	picture, err := contrast.PlotBoth("svg", rnn.contrast, ours.contrast)
	if err != nil {
		return err
	}
	return e.writeResult(figureFile, picture)
}

func (r *results) of(k kind) []scores {
	return slices.DeleteFunc(slices.Clone(r.Rows), func(s scores) bool { return s.row.kind != k })
}

package parsing_test

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees/parseval"
)

// toyModelWithTD is toyModel and an ensemble of two top-down RNNs.
var toyModelWithTD = sync.OnceValue(func() *parsing.Model {
	training := toyTraining("td:2")
	training.From = toyModel()
	return must(parsing.Train(context.Background(), training))
})

// rerankingParser reranks the perceptron's parses under a given λ.
func rerankingParser(t *testing.T, reranker parsing.Linearization, lambda float64) *parsing.Parser {
	t.Helper()
	info, scorers := toyModelWithTD().Info(), []string{"perceptron"}
	info.Rerankings = []manifest.Reranking{{Scorers: scorers, Reranker: string(reranker), Lambda: lambda}}
	model := must(parsing.Read(rezip(t, unzip(fileOf(t, toyModelWithTD())), "manifest.json", must(json.Marshal(info)))))
	return must(model.Parser(parsing.Options{Scorers: scorers, Rerank: reranker}))
}

func treesOf(results []parsing.Result) (list []string) {
	for _, result := range results {
		list = append(list, result.Tree.String())
	}
	return list
}

func TestTDStaysOutOfTheBeam(t *testing.T) {
	tokens := toybank.John().Tokens()
	want := must(toyParser(parsing.Options{}).Parse(t.Context(), tokens))
	if diff := cmp.Diff(want, must(must(toyModelWithTD().Parser(parsing.Options{})).Parse(t.Context(), tokens))); diff != "" {
		t.Error(diff)
	}
	components := toyModelWithTD().Info().Components
	td := components[slices.IndexFunc(components, func(c manifest.Component) bool { return c.Name == "td" })]
	if td.Members != 2 || !strings.Contains(td.Summary, "attention") {
		t.Errorf("got %+v", td)
	}
}

func TestALambdaOfZeroLeavesTheListAsItWas(t *testing.T) {
	plain := toyParser(parsing.Options{Scorers: []string{"perceptron"}})
	for _, reranker := range []parsing.Linearization{parsing.TD, parsing.BO1} {
		parser := rerankingParser(t, reranker, 0)
		for _, tree := range toybank.Trees(3, 5) {
			want := must(plain.NBest(t.Context(), tree.Tokens(), 16))
			for _, result := range want {
				result.Scores[string(reranker)] = 0
			}
			if diff := cmp.Diff(want, must(parser.NBest(t.Context(), tree.Tokens(), 16))); diff != "" || len(want) < 2 {
				t.Errorf("%s, on a list of %d:\n%s", reranker, len(want), diff)
			}
		}
	}
}

func TestRerankingReordersTheSameTreesByTheirTotals(t *testing.T) {
	plain := toyParser(parsing.Options{Scorers: []string{"perceptron"}})
	for _, reranker := range []parsing.Linearization{parsing.TD, parsing.BO1} {
		parser, reordered := rerankingParser(t, reranker, 50), false
		for _, tree := range toybank.Trees(3, 5) {
			results := must(parser.NBest(t.Context(), tree.Tokens(), 100))
			before, after := treesOf(must(plain.NBest(t.Context(), tree.Tokens(), 16))), treesOf(results)
			reordered = reordered || !slices.Equal(before, after)
			if !slices.Equal(slices.Sorted(slices.Values(before)), slices.Sorted(slices.Values(after))) {
				t.Errorf("%s changed the trees of the list", reranker)
			}
			for i, r := range results {
				share := r.Scores[string(reranker)]
				if share >= 0 || math.Abs(r.Scores["perceptron"]+share-r.Score) > 1e-3 || i > 0 && r.Score > results[i-1].Score {
					t.Errorf("%s, rank %d: the score is %g, of %v", reranker, i+1, r.Score, r.Scores)
				}
			}
			if best := must(parser.Parse(t.Context(), tree.Tokens())); best.Tree.String() != after[0] {
				t.Errorf("%s: the best parse does not head the list", reranker)
			}
		}
		if !reordered {
			t.Errorf("%s reordered nothing", reranker)
		}
	}
}

func TestBO1RerankingLeavesTheBeamUnlessNamed(t *testing.T) {
	if got := toyParser(parsing.Options{Rerank: parsing.BO1}).Options().Scorers; !slices.Equal(got, []string{"perceptron", "bo2", "nb"}) {
		t.Errorf("the beam has %v", got)
	}
	// Alone in the beam, and untuned as the reranker, bo1 counts twice.
	options, tokens := parsing.Options{Scorers: []string{"bo1"}}, toybank.John().Tokens()
	once := must(toyParser(options).Parse(t.Context(), tokens))
	options.Rerank = parsing.BO1
	twice := must(toyParser(options).Parse(t.Context(), tokens))
	if math.Abs(twice.Score-2*once.Score) > 1e-3 || math.Abs(twice.Scores["bo1"]-twice.Score) > 1e-3 {
		t.Errorf("got %g, and then %g of %v", once.Score, twice.Score, twice.Scores)
	}
}

func TestTheTunedF1IsThatOfParsing(t *testing.T) {
	dev, options := toybank.Trees(6, 3), parsing.Options{Scorers: []string{"perceptron", "nb"}, Rerank: parsing.BO1}
	model := must(toyModel().Tune(t.Context(), dev, options, 1, nil))
	parser := must(model.Parser(options))
	if toyParser(options).RerankerTuned() || !parser.RerankerTuned() || !parser.Tuned() {
		t.Fatalf("after tuning: %+v", model.Info())
	}
	var totals parseval.Totals
	for _, gold := range dev {
		totals.Add(must(model.Params().Compare(gold, must(parser.Parse(t.Context(), must(parser.TagSentence(t.Context(), input.Sentence{Tokens: gold.Tokens(), Gold: gold})))).Tree)))
	}
	if got := model.Info().Rerankings[0].DevF1; got != totals.F1 {
		t.Errorf("tuning found %g, and parsing %g", got, totals.F1)
	}
}

func TestARerankersLambdaGoesWithWhatItWasTunedFor(t *testing.T) {
	tuned := func(model *parsing.Model) bool {
		return must(model.Parser(parsing.Options{Rerank: parsing.TD})).RerankerTuned()
	}
	if !tuned(toyModelWithTD()) {
		t.Error("training left td untuned")
	}
	dev := toybank.Trees(1, 3)
	if tuned(must(toyModelWithTD().Tune(t.Context(), dev, parsing.Options{Beam: 2}, 0, nil))) {
		t.Error("td's λ outlived those of the beam")
	}
	training := toyTraining("perceptron")
	training.From = must(toyModelWithTD().Tune(t.Context(), dev, parsing.Options{Scorers: []string{"perceptron"}, Rerank: parsing.BO1}, 0, nil))
	if model := must(parsing.Train(t.Context(), training)); !tuned(model) || len(model.Info().Rerankings) != 1 {
		t.Errorf("a new perceptron has the rerankings %v", model.Info().Rerankings)
	}
}

func TestBadRerankingIsRefused(t *testing.T) {
	for want, options := range map[string]parsing.Options{
		"no td to rerank with":    {Rerank: parsing.TD},
		`unknown reranker "nb"`:   {Rerank: parsing.NB},
		"only the shift-reduce p": {Parser: parsing.LeftCorner, Rerank: parsing.BO1},
	} {
		_, err := toyModel().Parser(options)
		wantError(t, err, want)
	}
	_, err := toyModelWithTD().Parser(parsing.Options{Scorers: []string{"perceptron", "td"}})
	wantError(t, err, "use --rerank td")
}

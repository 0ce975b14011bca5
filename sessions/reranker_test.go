package sessions

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/pane"
)

func TestTheNBestListIsRerankedAsParseReranksIt(t *testing.T) {
	config := trained(parsing.ShiftReduce)
	config.Options.Scorers, config.Options.Beam = []string{"perceptron"}, 16
	u := start(t, config)
	u.do("view trees")
	list := shown[pane.NBest](u, pane.NBestPane).Parses
	for i, name := range []parsing.Linearization{parsing.TD, parsing.BO1} {
		options := config.Options
		options.Rerank = name
		want := must(must(config.Model.Parser(options)).NBest(t.Context(), u.Tokens, 16))
		for _, parse := range list {
			r := parse.Reranked[i]
			if got := want[r.Rank-1]; got.Tree.String() != parse.Tree || math.Abs(got.Score-parse.Score-r.Adds) > 1e-3 {
				t.Errorf("%s ranks %s at %d with %g, but parse has %s with %g", name, parse.Tree, r.Rank, parse.Score+r.Adds, got.Tree, got.Score)
			}
		}
	}

	u.do("select nbest 2")
	readings := shown[pane.Linearizations](u, pane.RerankerPane).Linearizations
	for i, r := range readings {
		if want := list[1].Reranked[i].Adds; math.Abs(r.Sum*r.Lambda-want) > 1e-3 {
			t.Errorf("%s's tokens add %g, and the list says %g", r.Name, r.Sum*r.Lambda, want)
		}
	}
	for _, token := range readings[0].Tokens {
		if sum := floats.Sum(token.Heat); math.Abs(sum-1) > 1e-3 {
			t.Errorf("td's attention for %s sums to %g", token.Token, sum)
		}
	}
}

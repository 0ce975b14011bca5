package sessions

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
)

func TestModelError(t *testing.T) {
	u := start(t, weighted(t, 16, testmodel.Misled))
	why := u.do("why NP 0 1").Content.(pane.Why)
	equal(t, "kind", why.Kind, why.Missing)
	equal(t, "verdict", why.Verdict, pane.Model)
	equal(t, "margin", why.Margin, 2)
	equal(t, "step", why.Step, 2)
	equal(t, "actions", []string{why.Decisive.Winner, why.Decisive.Rival}, []string{"shift", "unary-NP"})
	equal(t, "rival", why.Rival, testmodel.Gold)
	equal(t, "mends", why.Mends, []why.Error{why.Error})
	has(t, fmt.Sprint(why.Details), "the repair makes “John” an NP (unary-NP); shift leads by 3.0")
	equal(t, "Enter goes to", u.do("open why").Status.Step, 1)
}

func TestSearchError(t *testing.T) {
	u := start(t, weighted(t, 1, testmodel.Hasty))
	why := u.do("why NP 2 4").Content.(pane.Why)
	equal(t, "verdict", why.Verdict, pane.Search)
	equal(t, "margin", why.Margin, -0.5)
	equal(t, "lost", *why.Lost, pane.Lost{Step: 5, Rank: 2, Width: new(2)})
	equal(t, "reason", why.Reason, pane.SearchReason)
	has(t, why.Explanation, "Try :beam 2, which mends it")
	has(t, u.do("beam 2").Message, "F1 100.0")
	// Each what-if reports against the screen before it.
	has(t, u.do("beam 1").Message, "was 100.0")
	has(t, u.do("beam 2").Message, "F1 100.0")
}

func TestUnreachable(t *testing.T) {
	u := start(t, weighted(t, 16))
	for tree, cause := range map[string]string{"(ADJP (NNP John))": "no label ADJP", "(NP (NP (NNP John)))": "unary actions"} {
		u.do("input %s", strings.Replace(testmodel.Gold, "(NP (NNP John))", tree, 1))
		answer := u.do("why not %s 0 1", strings.Fields(tree[1:])[0]).Content.(pane.Why)
		equal(t, "verdict", answer.Verdict, pane.Unreachable)
		has(t, answer.Explanation, cause)
		u.fails("follow rival", "no rival")
		u.fails("follow gold", "gold has no derivation")
	}
}

func TestTheWinnerIdlesBesideALongerRival(t *testing.T) {
	u := start(t, weighted(t, 16, testmodel.Misled, testmodel.Weight{Template: "s0.cat", Value: "S", Action: "idle", Weight: 0.25}))
	why := u.do("why NP 0 1").Content.(pane.Why)
	equal(t, "margin", why.Margin, 2.25)
	equal(t, "the last step", why.Steps[len(why.Steps)-1].Winner, "idle")
	checkSums(t, why)
	has(t, u.do("select steps %d; open steps", len(why.Steps)).Message, "idles through step 11")
}

func TestWhyWithNoGold(t *testing.T) {
	u := start(t, weighted(t, 16))
	u.do("input John/NNP has/VBZ a/DT dog/NN ./.")
	has(t, u.do("why").Message, "The least sure bracket. This model's confidences are uncalibrated.")
	u.fails("why NP 3 9", "not a span")
	u.fails("why NP 4 5", "all punctuation")
	u.fails("why 0 2", "name a label")
	equal(t, "kind", u.do("why 2 4").Content.(pane.Why).Kind, why.Present)
	equal(t, "kind", u.do("why not vp 0 2").Content.(pane.Why).Kind, why.Absent)
	has(t, u.do("why not NP 2 4").Content.(pane.Why).Explanation, "no further copy")
}

func TestNextErrorPassesTwoCopiesOfABracket(t *testing.T) {
	u := start(t, weighted(t, 16, testmodel.Misled))
	u.do("input %s", strings.Replace(testmodel.Gold, "(NNP John)", "(NP (NNP John))", 1))
	equal(t, "numbers", []int{u.do("why").Content.(pane.Why).Number, u.do("why +1").Content.(pane.Why).Number}, []int{1, 2})
}

func TestRivalsMeetTheirConstraintsAndSharesSumToTheMargin(t *testing.T) {
	for _, system := range systems {
		config, contests := trained(system), 0
		check := func(why pane.Why) error {
			if why.Contest == nil {
				return nil
			}
			contests++
			checkSums(t, why)
			if why.RepairMargin != nil && why.Margin > *why.RepairMargin {
				t.Errorf("%+v: the rival trails by %v, and the repair by only %v", why.Error, why.Margin, *why.RepairMargin)
			}
			gold, winner := config.Sentences[why.Sentence-1].Gold, must(trees.Parse(why.Winner))
			target := must(decoding.Input{Model: config.Model, Gold: gold}.Target(why.Bracket))
			if more := target.Copies(why.RivalTree) - target.Copies(winner); more == 0 || more > 0 != (why.Kind == why.Missing) {
				t.Errorf("%+v: the rival has %+d copies", why.Error, more)
			}
			equal(t, "a search error has a negative margin", why.Verdict == pane.Search, why.Margin < 0)
			equal(t, "there is a second opinion", why.SecondOpinion != nil, system == parsing.ShiftReduce)
			if why.SecondOpinion != nil {
				near(t, "the second opinion", *why.SecondOpinion, must(config.Model.LogProb(winner))-must(config.Model.LogProb(why.RivalTree)))
			}
			return nil
		}
		must(Audit(t.Context(), config, false, check))
		equal(t, "some errors have rivals", contests > 0, true)
	}
}

func checkSums(t *testing.T, why pane.Why) {
	t.Helper()
	shares, steps := map[string]float64{}, 0.0
	for _, step := range why.Steps {
		steps += step.Delta
	}
	for _, f := range why.Features {
		shares["perceptron"] += f.Delta
	}
	for _, token := range why.Tokens {
		shares[token.Scorer] += token.Delta
	}
	near(t, "scorers", sum(slices.Collect(maps.Values(why.Scorers))), why.Margin)
	near(t, "steps", steps, why.Margin)
	const unlisted = 0.005 // what is left of a network's tokens is not listed if it would show as 0.00
	if total := sum(slices.Collect(maps.Values(shares))); math.Abs(total-why.Margin) > unlisted*float64(len(why.Parts)) {
		t.Errorf("features and tokens sum to %v, and the margin is %v", total, why.Margin)
	}
	for name, share := range shares {
		if name != "ssn" && math.Abs(share-why.Scorers[name]) > unlisted+1e-3 {
			t.Errorf("%s's rows sum to %v, and its share is %v", name, share, why.Scorers[name])
		}
	}
}

func TestGoldTagsNameTheTagToMend(t *testing.T) {
	u := start(t, weighted(t, 16))
	equal(t, "tags", *u.do("retag John NN; why NP 0 1").Content.(pane.Why).Tags, pane.Tags{Wrong: 1, Mend: true, Word: new(0), Tag: "NNP"})
}

func TestEvidenceAgreesWithADirectCount(t *testing.T) {
	config, bank, want := trained(parsing.ShiftReduce), "", 0
	config.Options.Tags = parsing.GoldTags
	for _, example := range examples.All() {
		bank += example.Tree.String() + "\n"
		want += strings.Count(strings.ToLower(example.Tree.String()), "(dt the)")
	}
	start(t, config).fails("evidence", "--train")
	config.Train = []string{writeTemp(t, "train.mrg", bank)}
	u := start(t, config)
	// Whatever else happens while "the" is next, it is shifted once.
	evidence := u.do("evidence q0.word+q0.tag=the+DT").Content.(pane.Evidence)
	equal(t, "shifts", slices.Contains(evidence.Actions, pane.ActionCount{Action: "shift", Count: want}), true)
	status := u.do("open evidence").Status
	equal(t, "step", status.Step, evidence.Firings[0].Step)
	equal(t, "next tag", status.Tokens[status.Next].Tag, "DT")
	equal(t, "sentences after a second visit", u.do("open evidence").Status.Sentences, status.Sentences)
	equal(t, "sentences in the corpus", len(shown[pane.Sentences](u, pane.SentencesPane).Sentences), len(config.Sentences))
	u.fails("evidence s9.tag=DT", "no template")
}

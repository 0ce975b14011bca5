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
	answer := u.do("why NP 0 1").Content.(pane.Why)
	equal(t, "kind", answer.Kind, why.Missing)
	equal(t, "verdict", answer.Verdict, why.ModelError)
	equal(t, "margin", answer.Margin, 2)
	equal(t, "step", answer.Step, 2)
	equal(t, "actions", []string{answer.Decisive.Winner, answer.Decisive.Rival}, []string{"shift", "unary-NP"})
	equal(t, "rival", answer.Rival, testmodel.Gold)
	equal(t, "mends", answer.Mends, []why.Error{answer.Error})
	has(t, fmt.Sprint(answer.Details), "gold makes “John” an NP (unary-NP); shift leads by 3.0")
	equal(t, "Enter goes to", u.do("open why").Status.Step, 1)
}

func TestSearchError(t *testing.T) {
	u := start(t, weighted(t, 1, testmodel.Hasty))
	answer := u.do("why NP 2 4").Content.(pane.Why)
	equal(t, "verdict", answer.Verdict, why.SearchError)
	equal(t, "margin", answer.Margin, -0.5)
	equal(t, "lost", *answer.Lost, why.Lost{Step: 5, Rank: 2, Width: new(2)})
	equal(t, "reason", answer.Reason, "search")
	has(t, answer.Findings[0].Try, "beam ")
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
		equal(t, "verdict", answer.Verdict, why.Unreachable)
		has(t, answer.Explanation, cause)
		u.fails("follow rival", "no rival")
		u.fails("follow gold", "gold has no derivation")
	}
}

func TestTheWinnerIdlesBesideALongerRival(t *testing.T) {
	u := start(t, weighted(t, 16, testmodel.Misled, testmodel.Weight{Template: "s0.cat", Value: "S", Action: "idle", Weight: 0.25}))
	answer := u.do("why NP 0 1").Content.(pane.Why)
	equal(t, "margin", answer.Margin, 2.25)
	steps := answer.RepairSplit.Steps
	equal(t, "the last step", steps[len(steps)-1].Winner, "idle")
	checkSums(t, answer.Answer)
	has(t, u.do("select steps %d; open steps", len(steps)).Message, "idles through step 11")
}

func TestWhyWithNoGold(t *testing.T) {
	u := start(t, weighted(t, 16))
	u.do("input John/NNP has/VBZ a/DT dog/NN ./.")
	has(t, u.do("why").Message, "The least sure bracket. This model's confidences are uncalibrated.")
	u.fails("why NP 3 9", "not a span")
	u.fails("why NP 4 5", "all punctuation")
	equal(t, "a span with no label", u.why("why 0 2").Kind, why.Absent)
	equal(t, "kind", u.do("why 2 4").Content.(pane.Why).Kind, why.Present)
	equal(t, "kind", u.do("why not vp 0 2").Content.(pane.Why).Kind, why.Absent)
	has(t, u.why("why not NP 2 4").Repair, "(NP (NP (DT a) (NN dog)))")
}

func TestNextErrorPassesTwoCopiesOfABracket(t *testing.T) {
	u := start(t, weighted(t, 16, testmodel.Misled))
	u.do("input %s", strings.Replace(testmodel.Gold, "(NNP John)", "(NP (NNP John))", 1))
	u.do("why; why +1")
	equal(t, "the selected error", u.trees.Selected.Error, 1)
}

func TestRivalsMeetTheirConstraintsAndSharesSumToTheMargin(t *testing.T) {
	for _, system := range systems {
		config, contests := trained(system), 0
		check := func(answer why.Answer) error {
			if answer.Contest == nil {
				return nil
			}
			contests++
			checkSums(t, answer)
			if answer.RepairMargin != nil && answer.Margin > *answer.RepairMargin {
				t.Errorf("%+v: the rival trails by %v, and the repair by only %v", answer.Error, answer.Margin, *answer.RepairMargin)
			}
			gold, winner, rival := config.Sentences[answer.Sentence-1].Gold, must(trees.Parse(answer.Winner)), must(trees.Parse(answer.Rival))
			target := must(decoding.Input{Model: config.Model, Gold: gold}.Target(answer.Bracket))
			if more := target.Copies(rival) - target.Copies(winner); more == 0 || more > 0 != (answer.Kind == why.Missing) {
				t.Errorf("%+v: the rival has %+d copies", answer.Error, more)
			}
			equal(t, "a search error has a negative margin", answer.Verdict == why.SearchError, answer.Margin < 0)
			equal(t, "there is a second opinion", answer.SecondOpinion != nil, system == parsing.ShiftReduce)
			if answer.SecondOpinion != nil {
				near(t, "the second opinion", *answer.SecondOpinion, must(config.Model.LogProb(winner))-must(config.Model.LogProb(rival)))
			}
			return nil
		}
		must(Survey(t.Context(), config, why.Depth{Split: true}, check))
		equal(t, "some errors have rivals", contests > 0, true)
	}
}

func checkSums(t *testing.T, answer why.Answer) {
	t.Helper()
	if answer.RepairMargin == nil {
		return
	}
	split, margin := answer.RepairSplit, *answer.RepairMargin
	shares, steps := map[string]float64{}, 0.0
	for _, step := range split.Steps {
		steps += step.Delta
	}
	for _, f := range split.Features {
		shares["perceptron"] += f.Delta
	}
	for _, token := range split.Tokens {
		shares[token.Scorer] += token.Delta
	}
	near(t, "scorers", sum(slices.Collect(maps.Values(split.Scorers))), margin)
	near(t, "steps", steps, margin)
	const unlisted = 0.005 // what is left of a network's tokens is not listed if it would show as 0.00
	if total := sum(slices.Collect(maps.Values(shares))); math.Abs(total-margin) > unlisted*float64(len(split.Parts)) {
		t.Errorf("features and tokens sum to %v, and the margin is %v", total, margin)
	}
	for name, share := range shares {
		if name != "ssn" && math.Abs(share-split.Scorers[name]) > unlisted+1e-3 {
			t.Errorf("%s's rows sum to %v, and its share is %v", name, share, split.Scorers[name])
		}
	}
}

func TestGoldTagsNameTheTagToMend(t *testing.T) {
	u := start(t, weighted(t, 16))
	equal(t, "tags", *u.do("retag John NN; why NP 0 1").Content.(pane.Why).Tags, why.Tags{Wrong: 1, Mend: true, Word: new(0), Tag: "NNP"})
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

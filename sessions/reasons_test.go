package sessions

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
)

func (u user) why(script string) pane.Why {
	u.t.Helper()
	return u.do("%s", script).Content.(pane.Why)
}

func TestAGardenPathComesOfATag(t *testing.T) {
	u := start(t, Config{Model: must(english.Model())})
	answer := u.why("input The horse raced past the barn fell.; why NP 0 6")
	equal(t, "reason", answer.Reason, "tag")
	has(t, answer.Explanation, "“raced” is tagged VBD")
	equal(t, "what to try", answer.Findings[0].Try, "retag 2 VBN")
	has(t, answer.Repair, "(S (NP (NP (DT The) (NN horse)) (VP ")

	words := shown[pane.Influence](u, pane.InfluencePane).Words
	row := slices.IndexFunc(words, func(w why.WordRow) bool { return w.Word == "raced" })
	offered := u.do("select influence %d; open influence", row+1).Content.(pane.Changes)
	equal(t, "the first what-if on offer", offered.Changes[0].Command, "retag 2 VBN")
	equal(t, "the branch", u.do("open changes").Status.Branch, []string{"retag 2 VBN"})
}

func TestTheNextParserIsAskedTheSameQuestion(t *testing.T) {
	u := start(t, Config{Model: must(english.Model())})
	u.do("input Owls hunt mice at night.; why NP 2 5; parser left-corner")
	answer := shown[pane.Why](u, pane.WhyPane)
	equal(t, "the question", fmt.Sprint(answer.Label, answer.Span), fmt.Sprint("NP", trees.Span{Start: 2, End: 5}))
}

func TestAWrongTagIsNamed(t *testing.T) {
	u := start(t, weighted(t, 16))
	answer := u.why("retag John NN; why NP 0 1")
	equal(t, "reason", answer.Reason, "tag")
	has(t, answer.Explanation, "“John” is tagged NN")
	equal(t, "mended", answer.Trial.Mends, true)
	equal(t, "F1", *answer.Trial.F1, *u.do("%s", answer.Findings[0].Try).Status.F1)
}

func TestTheTreebanksOwnBracketingIsAReason(t *testing.T) {
	config := weighted(t, 16, testmodel.Misled)
	bare := "(S (NNP John) (VP (VBZ sleeps)))\n"
	config.Train = []string{filepath.Dir(writeTemp(t, "bare.mrg", strings.Repeat(bare, 3)))}
	other := []byte("(S (NP (NNP John)) (VP (VBZ sleeps)))\n")
	if err := os.WriteFile(filepath.Join(config.Train[0], "other.mrg"), other, 0o600); err != nil {
		t.Fatal(err)
	}
	u := start(t, config)
	answer := u.why("why NP 0 1")
	equal(t, "reason", answer.Reason, "annotation")
	equal(t, "counts", []int{*answer.Readings.Parser.Count, *answer.Readings.Gold.Count}, []int{3, 1})
	has(t, answer.Explanation, "bare.mrg")
	equal(t, "the last precedent's reading", answer.Precedents[3].Reading, "gold")
	has(t, u.do("select precedents 4; open precedents").Status.Title, "Training sentence 4")
}

func TestWhatCannotBeTestedIsSaid(t *testing.T) {
	u := start(t, weighted(t, 16, testmodel.Weight{Template: "s0.cat", Value: "NNP", Action: "shift", Weight: 60}))
	answer := u.why("why NP 0 1")
	equal(t, "reason", answer.Reason, why.Unexplained)
	has(t, answer.Explanation, "--train")
	has(t, shown[pane.Influence](u, pane.InfluencePane).Note, "no network")
	equal(t, "training data", shown[pane.Precedents](u, pane.PrecedentsPane).HasTraining, false)
	u.fails("filter blame=nonsense", "no template")
	u.fails("filter reason=nonsense", "one of")
}

// The claims of influence and of a rare word can be checked by scoring the two trees on other words.
func TestInfluenceAgreesWithScoringAnUnknownWord(t *testing.T) {
	model := must(english.Model())
	answer := start(t, Config{Model: model}).why("sentence 10; why")
	parser := must(model.Parser(parsing.Options{}))
	winner, repair := must(trees.Parse(answer.Winner)), must(trees.Parse(answer.Repair))
	networksMargin := func(tokens []trees.Token) (margin float64) {
		ours, theirs := must(parser.Score(t.Context(), winner.WithTokens(tokens))), must(parser.Score(t.Context(), repair.WithTokens(tokens)))
		for _, name := range []string{"bo1", "bo2", "nb"} {
			margin += ours.Scores[name] - theirs.Scores[name]
		}
		return margin
	}
	equal(t, "entries", len(answer.Influence), winner.Len())
	for i, entry := range answer.Influence {
		tokens := winner.Tokens()
		tokens[i].Word = "Q9-é§x"
		if want := networksMargin(winner.Tokens()) - networksMargin(tokens); entry.Position != i || math.Abs(entry.Delta-want) > 0.01 {
			t.Errorf("%+v, want a delta of %v", entry, want)
		}
	}
}

func TestAMistakesBracketsShareItsRepairAndReason(t *testing.T) {
	for _, system := range systems {
		config, mistakes := trained(system), map[[2]int]string{}
		check := func(answer why.Answer) error {
			key, story := [2]int{answer.Sentence, answer.Mistake}, fmt.Sprint(answer.Repair, answer.Reason, answer.RepairStep)
			if was, seen := mistakes[key]; seen && was != story || answer.Reason == "" || answer.Gold == "" {
				t.Errorf("%+v has %s, and another of its mistake's brackets %s", answer.Error, story, was)
			}
			if mistakes[key] = story; answer.RepairMargin != nil {
				equal(t, "the view's reason", start(t, config).askAbout(answer).Reason, answer.Reason)
			}
			return nil
		}
		config.Sentences = config.Sentences[:2]
		summaries := must(Survey(t.Context(), config, why.Depth{Split: true}, check))
		summary, counted := summaries[slices.IndexFunc(summaries, func(s pane.Summary) bool { return s.Name == "reasons" })], 0.0
		for _, row := range summary.Rows {
			counted += row.Values[slices.Index(summary.Columns, "mistakes")-1]
		}
		equal(t, "mistakes in the summary", int(counted), len(mistakes))
		equal(t, "there are some", len(mistakes) > 0, true)
	}
}

func (u user) askAbout(answer why.Answer) pane.Why {
	return u.why(fmt.Sprintf("sentence %d; mistake %d", answer.Sentence, answer.Mistake))
}

func TestInfluenceOnAnAction(t *testing.T) {
	u := start(t, trained(parsing.ShiftReduce))
	influence := u.do("goto 2; influence").Content.(pane.Influence)
	features := shown[pane.Features](u, pane.FeaturesPane)
	equal(t, "the actions", []string{influence.For, influence.Against}, []string{features.Action, features.Versus})
	equal(t, "some word matters", influence.Words[0].Delta != 0, true)
	u.do("goto end")
	u.fails("influence", "two actions")
}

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
	"github.com/beamscope/beamscope/trees"
)

func (u user) why(script string) pane.Why {
	u.t.Helper()
	return u.do("%s", script).Content.(pane.Why)
}

// ownCache keeps a test's indexes out of the user's cache, and returns where they go.
func ownCache(t *testing.T) string {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	return filepath.Join(must(os.UserCacheDir()), "beamscope", "precedents")
}

func TestAGardenPathComesOfATag(t *testing.T) {
	u := start(t, Config{Model: must(english.Model())})
	why := u.why("input The horse raced past the barn fell.; why NP 0 6")
	equal(t, "reason", why.Reason, pane.TagReason)
	has(t, why.Explanation, "“raced” is tagged VBD")
	equal(t, "what to try", why.Findings[0].Try, "retag 2 VBN")
	equal(t, "the rival serves as the repair", why.Repair, why.Rival)

	words := shown[pane.Influence](u, pane.InfluencePane).Words
	row := slices.IndexFunc(words, func(w why.WordRow) bool { return w.Word == "raced" })
	offered := u.do("select influence %d; open influence", row+1).Content.(pane.Changes)
	equal(t, "the first what-if on offer", offered.Changes[0].Command, "retag 2 VBN")
	equal(t, "the branch", u.do("open changes").Status.Branch, []string{"retag 2 VBN"})
}

func TestTheNextParserIsAskedTheSameQuestion(t *testing.T) {
	u := start(t, Config{Model: must(english.Model())})
	u.do("input Owls hunt mice at night.; why NP 2 5; parser left-corner")
	why := shown[pane.Why](u, pane.WhyPane)
	equal(t, "the question", fmt.Sprint(why.Label, why.Span), fmt.Sprint("NP", trees.Span{Start: 2, End: 5}))
}

func TestARemedyGoesAsFarAsItMustAndSaysWhatElseItMends(t *testing.T) {
	u := start(t, Config{Model: must(english.Model()), Options: parsing.Options{Scorers: []string{"bo1"}, Beam: 2}})
	why := u.why("input (S (NP (PRP She)) (VP (VBD looked) (PP (IN up) (NP (DT the) (NN word)))) (. .)); why")
	has(t, why.Explanation, "Try :require PP 2 5, which mends it and 1 other mistake")
	equal(t, "F1", *u.do("%s", why.Findings[0].Try).Status.F1, 100)

	why = u.why("input (S (NP (NNS Owls)) (VP (VBP hunt) (FRAG (JJ small) (NNS mice))) (. .)); why")
	has(t, why.Explanation, "Try :forbid NP 2 4; require FRAG 2 4, which mends it, but breaks other brackets")
}

func TestAWrongTagIsNamed(t *testing.T) {
	u := start(t, weighted(t, 16))
	why := u.why("retag John NN; why NP 0 1")
	equal(t, "reason", why.Reason, pane.TagReason)
	has(t, why.Explanation, "“John” is tagged NN, and with gold's NNP the repair wins")
	equal(t, "mended", why.Trial.Mends, true)
	equal(t, "F1", *why.Trial.F1, *u.do("%s", why.Findings[0].Try).Status.F1)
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
	why := u.why("why NP 0 1")
	equal(t, "reason", why.Reason, pane.AnnotationReason)
	has(t, why.Explanation, "3 of 4 times, the training data has “John” with no phrase of its own, in an S, all in bare.mrg")
	equal(t, "the repair's way", why.Usage.Ways[1].Repairs, true)
	has(t, u.do("select usage 2; open usage").Status.Title, "Training sentence 4")
}

func TestWhatCannotBeTestedIsSaid(t *testing.T) {
	u := start(t, weighted(t, 16, testmodel.Weight{Template: "s0.cat", Value: "NNP", Action: "shift", Weight: 60}))
	why := u.why("why NP 0 1")
	equal(t, "reason", why.Reason, pane.Unexplained)
	has(t, why.Explanation, "--train")
	has(t, shown[pane.Influence](u, pane.InfluencePane).Note, "no network")
	has(t, shown[pane.Text](u, pane.PrecedentsPane).Text, "gives none")
	u.fails("filter blame=nonsense", "no template")
	u.fails("filter reason=nonsense", "one of")
	equal(t, "a small margin", start(t, weighted(t, 16, testmodel.Misled)).why("why NP 0 1").Reason, pane.CloseReason)
}

// The claims of influence and of a rare word can be checked by scoring the two trees on other words.
func TestInfluenceAgreesWithScoringAnUnknownWord(t *testing.T) {
	model := must(english.Model())
	why := start(t, Config{Model: model}).why("sentence 10; why")
	parser := must(model.Parser(parsing.Options{}))
	winner, repair := must(trees.Parse(why.Winner)), must(trees.Parse(why.Repair))
	networksMargin := func(tokens []trees.Token) (margin float64) {
		ours, theirs := must(parser.Score(t.Context(), winner.WithTokens(tokens))), must(parser.Score(t.Context(), repair.WithTokens(tokens)))
		for _, name := range []string{"bo1", "bo2", "nb"} {
			margin += ours.Scores[name] - theirs.Scores[name]
		}
		return margin
	}
	equal(t, "entries", len(why.Influence), winner.Len())
	for i, entry := range why.Influence {
		tokens := winner.Tokens()
		tokens[i].Word = "Q9-é§x"
		if want := networksMargin(winner.Tokens()) - networksMargin(tokens); entry.Position != i || math.Abs(entry.Delta-want) > 0.01 {
			t.Errorf("%+v, want a delta of %v", entry, want)
		}
	}
}

func TestPrecedentsAreGoldsOwnStepsAndAreIndexedOnce(t *testing.T) {
	cache, config := ownCache(t), trained(parsing.ShiftReduce)
	var lines []string
	for _, s := range config.Sentences {
		lines = append(lines, s.Gold.String())
	}
	config.Train = []string{writeTemp(t, "train.mrg", strings.Join(lines, "\n"))}
	indexed := 0
	config.Progress = func(parsing.Progress) { indexed++ }
	u := start(t, config)
	first := u.why("why not S 0 1")
	equal(t, "sentences indexed", indexed, len(lines))
	equal(t, "files in the cache", len(must(os.ReadDir(cache))), 1)
	equal(t, "precedents from the cache", start(t, config).why("why not S 0 1").Precedents, first.Precedents)
	equal(t, "sentences indexed after that", indexed, len(lines))

	equal(t, "one from each sentence", len(first.Precedents), len(lines))
	for i, p := range first.Precedents {
		equal(t, "line", p.Line, p.Sentence)
		u.do("sentence 1; why not S 0 1; select precedents %d; open precedents", i+1)
		equal(t, "gold's next action", u.GoldPath.Actions[u.cursor.Step()], p.Action)
	}
}

func TestAMistakesBracketsShareItsRepairAndReason(t *testing.T) {
	for _, system := range systems {
		config, mistakes := trained(system), map[[2]int]string{}
		check := func(why pane.Why) error {
			key, story := [2]int{why.Sentence, why.Mistake}, fmt.Sprint(why.Repair, why.Reason, why.RepairStep)
			if was, seen := mistakes[key]; seen && was != story || why.Reason == "" || why.Gold == "" {
				t.Errorf("%+v has %s, and another of its mistake's brackets %s", why.Error, story, was)
			}
			if mistakes[key] = story; why.RepairMargin != nil {
				equal(t, "the view's reason", start(t, config).askAbout(why).Reason, why.Reason)
			}
			return nil
		}
		config.Sentences = config.Sentences[:2]
		summaries := must(Audit(t.Context(), config, false, check))
		counted := 0.0
		for _, row := range summaries[slices.IndexFunc(summaries, func(s pane.Summary) bool { return s.Name == "reasons" })].Rows {
			counted += row.Values[2]
		}
		equal(t, "mistakes in the summary", int(counted), len(mistakes))
		equal(t, "there are some", len(mistakes) > 0, true)
	}
}

func (u user) askAbout(why pane.Why) pane.Why {
	return u.why(fmt.Sprintf("sentence %d; mistake %d", why.Sentence, why.Mistake))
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

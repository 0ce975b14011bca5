package sessions

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/pane"
)

func TestPanesAddUpToTheParsersScore(t *testing.T) {
	for _, system := range systems {
		u := start(t, trained(system))
		for _, opening := range []string{"sentence 1", "sentence 2", "input " + longSentence(20)} {
			u.do("%s", opening)
			parse := must(u.parser.Parse(t.Context(), must(u.parser.TagSentence(t.Context(), u.sentence().Sentence))))
			totals := make([]float64, len(u.Profile.Parts))
			for range parse.Actions {
				for i, part := range checkStep(u) {
					totals[i] += part
				}
				u.do("step")
			}
			near(t, "the last step's score", u.status().Score, parse.Score)
			beam := u.stepContent().Beam()
			for i, name := range beam.Parts {
				near(t, name+" over the actions", totals[i], parse.Scores[name])
				near(t, name+" in the beam", beam.Hypotheses[beam.Selected].Parts[i], parse.Scores[name])
			}
			for _, reading := range u.stepContent().Linearizations().Linearizations {
				want, isPart := parse.Scores[reading.Name]
				if !isPart {
					want = parse.Score
				}
				near(t, "λ × the sum of "+reading.Name, reading.Lambda*reading.Sum, want)
			}
		}
	}
}

// checkStep checks the sums within one step, and returns the parts of the next action.
func checkStep(u user) []float64 {
	for _, h := range u.stepContent().Beam().Hypotheses {
		near(u.t, "a hypothesis's parts", sum(h.Parts), h.Score)
	}
	actions := u.stepContent().Actions()
	for _, c := range actions.Candidates {
		near(u.t, "an action's parts", sum(c.Parts), c.Adds)
	}
	taken := actions.Candidates[actions.Selected]
	equal(u.t, "the selected action wins", taken.Winning, true)
	if features := u.stepContent().Features(); features.Sum != nil {
		want := taken.Parts[0]
		if at := slices.IndexFunc(actions.Candidates, func(c pane.Candidate) bool { return c.Action == features.Versus }); at >= 0 {
			want -= actions.Candidates[at].Parts[0]
		}
		near(u.t, "the features' sum", *features.Sum, want)
	}
	return taken.Parts
}

func TestAStepLooksTheSameHoweverItWasReached(t *testing.T) {
	for _, system := range systems {
		u := start(t, trained(system))
		u.do("step 3; note look here")
		want := u.screen()
		for _, way := range []string{
			"goto end; goto 3", "goto 0; step; step; step", "step 4; back 4", "goto 0; open actions; open actions; open actions",
			"select actions 2; select features 3; step; back", "select beam 2; follow winner; goto 3", "follow gold; follow winner; goto 3",
			"sentence 3; sentence 1; step 3", "beam 1; undo; goto 3", "view search; view step", "parser; parser; goto 3",
		} {
			u.do("%s", way)
			sameScreen(t, "after "+way, want, u.screen())
		}
	}
}

func TestEveryTemplateCanBeNamed(t *testing.T) {
	u := start(t, trained(parsing.ShiftReduce))
	for line := range strings.Lines(must(u.config.Model.Templates())) {
		if line, _, _ = strings.Cut(line, "#"); strings.TrimSpace(line) != "" {
			u.do("break feature %s", line)
		}
	}
}

func TestLeftCornerKeepsItsBeamRowBetweenShifts(t *testing.T) {
	u := start(t, trained(parsing.LeftCorner))
	u.do("word 1")
	want, wentOn := u.stepContent().Beam(), 0
	for i, c := range u.stepContent().Actions().Candidates {
		u.do("follow winner; word 1; select actions %d; open actions", i+1)
		if c.Action != "shift" {
			equal(t, "the beam after "+c.Action, u.stepContent().Beam(), want)
		}
		child := u.cursor.Path().Nodes[2]
		if slices.ContainsFunc(u.Search.Rounds[2].Kept, func(h *contract.Hypothesis) bool { return h.Actions()[1] == c.Action }) {
			wentOn++
			equal(t, c.Action+" leads on in the beam", child.Rank > 0 || u.cursor.Path().Len() > 2, true)
		}
	}
	equal(t, "some action was kept", wentOn > 0, true)
}

func TestAScriptSelectsInPanesOfOtherViews(t *testing.T) {
	u := start(t, weighted(t, 1, testmodel.Hasty))
	second := shown[pane.Errors](u, pane.ErrorsPane).Errors[1]
	has(t, u.do("select errors 2").Message, errorText(second))
	equal(t, "the question", u.do("open errors").Content.(pane.Why).Error, second)
	u.do("view step; select steps 1; open steps")
	equal(t, "the step before the parting", u.cursor.Step(), 4)
	u.do("open summary")
	equal(t, "the view", u.view, pane.CorpusView)
	u.fails("select stack 1", "no rows")
	u.fails("select errors 99", "no row 99")
}

func TestSentencesPastTheLimitAreSteppedOver(t *testing.T) {
	config, warnings := trained(parsing.ShiftReduce), ""
	config.Options.MaxWords, config.Warn = 4, func(text string) { warnings += text }
	u := start(t, config)
	has(t, warnings, "sentence 1 is too large")
	equal(t, "the first that opens", u.status().Sentence, 2)
	has(t, u.do("sentence +1").Message, "sentence 3 is too large")
	equal(t, "the next", u.status().Sentence, 4)
	u.fails("sentence 3", "--max-words")
	u.fails("sentence +1", "--max-words")
	equal(t, "sentences listed", len(shown[pane.Sentences](u, pane.SentencesPane).Sentences), 5)
}

func TestSplitLeavesProseItsSemicolons(t *testing.T) {
	equal(t, "commands", new(Session).Split("step;; :note one; two;:back 2; stpe"), []string{"step", " :note one; two", ":back 2", " stpe"})
}

func TestComplete(t *testing.T) {
	u := start(t, weighted(t, 1))
	for line, want := range map[string][]string{
		"fo": {"follow", "force", "forbid"}, "force ": {"shift"}, "why not v": {"VP"}, "retag dog nn": {"NN", "NNP"}, "break lo": {"lost"},
	} {
		equal(t, line, slices.Sorted(slices.Values(u.Complete(line))), slices.Sorted(slices.Values(want)))
	}
}

func TestEveryPaneAndViewHasOneRecord(t *testing.T) {
	s := start(t, weighted(t, 0)).now
	var names []pane.Name
	for _, record := range s.panes() {
		names = append(names, record.name)
	}
	equal(t, "panes", slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(pane.Names())))
	equal(t, "views", slices.Sorted(maps.Keys(s.views())), slices.Sorted(slices.Values(pane.Views)))
}

func TestParserGoesRoundTheModelsParsers(t *testing.T) {
	config := trained("")
	u, all := start(t, config), config.Model.Systems()
	for i := range len(all) + 1 {
		equal(t, "the next parser", u.do("parser").Status.Parser, string(all[(i+1)%len(all)]))
	}
	start(t, weighted(t, 0)).fails("parser", "beamscope train")
}

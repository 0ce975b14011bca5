package practice

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/internal/tools/teach/homework"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

const (
	hasA = "shift, reduce NP 1, shift, shift"
	john = hasA + ", shift, reduce NP 2, reduce VP 2, shift, reduce S 3"
)

func TestFeedback(t *testing.T) {
	const headed = "headed, shift, unary-NP, shift, shift"
	for _, c := range []struct {
		entries string
		verdict Verdict
		text    string
	}{
		{"s, R np 1", Right, "Right: you made “John” an NP."},
		{"shift, shift", Wrong, "It makes the NP “John” impossible."},
		{hasA + ", reduce VP 2", Wrong, "It commits you to a VP “has a”, which gold lacks. It makes the NP “a dog” impossible."},
		{"shift, reduce NP 1, reduce NP 1", Wrong, "It commits you to an NP “John”"},
		{"shift, shift, shift", Astray, "loses nothing more. The mistake was step 2."},
		{"shift, shift, reduce S 2", Astray, "It makes the VP “has a dog” impossible."},
		{"shift, shift, shift, hint", 0, "Undo 2 actions"},
		{"shift, shift, undo", 0, "within reach again"},
		{"shift, reduce NP 2", Illegal, "the stack holds only 1 item"},
		{"shift, finish", Illegal, "finish needs an empty queue"},
		{"shift, reduce XP 1", 0, "No phrase is labelled XP"},
		{"shift, reduce NP 0", 0, "The actions are shift and reduce LABEL N"},
		{"shift, unary-NP", 0, "Type headed"},
		{"undo", 0, "nothing to undo"},
		{"sentence 3", 0, "from 1 to 2"},
		{john + ", reduce S 1", 0, "finished"},
		{headed + ", shift, reduce-L-NP", Right, "Any head will do; the head rules have reduce-R-NP here."},
		{headed + ", shift, hint", 0, "Type reduce-R-NP,"},
		{headed + ", shift, reduce R np*", Wrong, "an NP that takes in more than “a dog”, which gold lacks. It makes the NP “a dog” impossible."},
		{headed + ", shift, reduce-R-NP*, shift", Illegal, "s0 is a temporary node"},
		{"headed, s, unary-NP, s, reduce-R-S*", Illegal, "a head takes its right siblings first"},
		{headed + ", idle", 0, "The actions are shift, unary-X"},
	} {
		if got := play(johnCourse(t, Config{}), c.entries); got.Verdict != c.verdict || !strings.Contains(got.Text, c.text) {
			t.Errorf("%s: got verdict %d, %q", c.entries, got.Verdict, got.Text)
		}
	}
}

func TestFeedbackWhereNoBracketIsLost(t *testing.T) {
	for _, c := range []struct {
		notation            Notation
		tree, entries, text string
	}{
		{Textbook, "(B (A (t a)))", "shift, reduce B 1", "Gold has a B over these words, but with other children."},
		{Notation(parsing.LeftCorner), "(A (t a) (B (t b)))", "shift, project-B", "a B that starts with “a”"},
		{Notation(parsing.LeftCorner), "(A (A (t a)) (t b))", "shift, project-A, project-A", "goes another way"},
	} {
		if got := play(awkwardCourse(t, c.notation, c.tree), c.entries); got.Verdict != Wrong || !strings.Contains(got.Text, c.text) {
			t.Errorf("%s: got verdict %d, %q", c.entries, got.Verdict, got.Text)
		}
	}
}

func TestTheModelsOpinionIsItsOwn(t *testing.T) {
	good, misled := johnModel(t), johnModel(t, testmodel.Misled)
	for _, c := range []struct {
		config        Config
		entries, want string
	}{
		{Config{Model: good}, "shift, reduce NP 1", "would have done the same"},
		{Config{Model: good}, john, "would have done the same"},
		{Config{Model: good}, "shift, shift", "chosen reduce NP 1, which is right"},
		{Config{Model: good}, "shift, shift, shift, shift, shift", "chosen reduce NP 2."},
		{Config{Model: misled}, "shift, reduce NP 1", "chosen shift, which is wrong"},
		{Config{Model: misled, Notation: Headed}, "shift, unary-NP", "chosen shift, which is wrong"},
	} {
		if got := play(johnCourse(t, c.config), c.entries).Opinion(t.Context()); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q", c.entries, got)
		}
	}
}

func TestOnlyAnUnaidedFirstTryEarnsAPoint(t *testing.T) {
	for entries, want := range map[string]Tally{
		john:                           {Finished: 1, Exact: 1, Tried: 9, Points: 9},
		"shift, undo, shift, undo":     {Tried: 1, Pending: 1, Undos: 2},
		hasA + ", undo 3, reduce NP 1": {Tried: 4, Points: 2, Pending: 2, Undos: 3},
		"hint, shift, reduce NP 1":     {Tried: 2, Points: 1, Hints: 1},
		"reduce NP 1, shift":           {Tried: 1, Illegal: 1},
		"shfit, reduce PN 1, shift":    {Tried: 1, Pending: 1},
		"s, s, s, u, u, reduce NP 1":   {Tried: 2, Points: 1, Wrong: 1, Undos: 2},
		"s, s, s, s, s, reduce S 5, f": {Finished: 1, Tried: 2, Wrong: 1},
		john + ", shift":               {Finished: 1, Exact: 1, Tried: 10, Points: 9, Pending: 1},
	} {
		c := johnCourse(t, Config{})
		play(c, entries)
		if want.Sentences, want.Steps = 2, 18; c.View().Total != want {
			t.Errorf("%s: got %#v", entries, c.View().Total)
		}
	}
}

func TestShiftingAloneEarnsNothing(t *testing.T) {
	for _, notation := range Notations() {
		c := awkwardCourse(t, notation, awkward[2], awkward[7])
		if play(c, "s, s, s, s, next, s, s, s, s, s"); c.View().Total.Points != 0 {
			t.Errorf("%s: got %#v", notation, c.View().Total)
		}
	}
}

func TestActionsAreReadAsPeopleTypeThem(t *testing.T) {
	const aDog = hasA + ", shift"
	model := johnModel(t)
	// Each case has some entries, the lines that may follow, and what those add or else what the reply asks.
	for _, c := range []struct{ before, lines, adds, asks string }{
		{"", "Shift John|shift “john”|SHIFT(John)|sh|s John|1. shift|shift.", "shift", ""},
		{"", "shift shift shift|s,s,s|shift John; shift has, then shift", "shift|shift|shift", ""},
		{"", "s r np 1 s|shift; NP -> NNP; shift", "shift|reduce NP 1|shift", ""},
		{"", "shift dog|shift 3", "", "which is “John”"},
		{"", "s, reduce VP 5, s", "shift", "was not legal: the stack holds only 1"},
		{"", "s, s, reduce NP", "shift|shift", "“reduce NP”, was not taken: how many"},
		{"s", "reduce NP|NP -> NNP|reduce NP -> NNP|NP→John|NNP -> NP|reduce to NP|NP|(NP John)", "reduce NP 1", ""},
		{"s", "r s 1|S -> NNP|S 1", "reduce S 1", ""},
		{aDog, "reduce 2 NP|reduce(NP,2)|Reduce-NP-2|r NP2|reduce NP two|NP --> DT NN|reduce a dog to NP|[NP a dog]|NP 2", "reduce NP 2", ""},
		{aDog + ", r NP 2", "VP -> VBZ NP|VP -> has a dog", "reduce VP 2", ""},
		{aDog, "reduce NP", "", "from 1 to 4"},
		{aDog, "NP -> DT JJ NN", "", "ends with “has a dog”"},
		{"s, s", "back|undo 1", "-1", ""},
		{"headed, s", "unary NP|NP -> NNP|reduce NP 1|unary(NP)", "unary-NP", ""},
		{"headed, s, s", "reduce left VP|r(L,VP)", "reduce-L-VP", ""},
		{"headed, s, s", "reduce VP|reduce VP 2", "", "Which child is the head?"},
		{"arc-eager", "shift John la ra", "shift|left-arc|right-arc", ""},
	} {
		for line := range strings.SplitSeq(c.lines, "|") {
			course := johnCourse(t, Config{Model: model})
			play(course, c.before)
			had := len(course.View().Taken)
			reply, taken := course.Do(line).Text, course.View().Taken
			adds := "-1"
			if len(taken) >= had {
				adds = strings.Join(taken[had:], "|")
			}
			if adds != c.adds || !strings.Contains(reply, c.asks) || adds == "" && course.View().Total.Illegal > 0 {
				t.Errorf("after %q, %q adds %q, with the reply %q", c.before, line, adds, reply)
			}
		}
	}
	c := awkwardCourse(t, Notation(parsing.TopDown), "(A (t a))")
	if c.Do("NT(TOP) open a shift reduce A r"); c.View().Total.Exact != 1 {
		t.Errorf("top-down took %q", c.View().Taken)
	}
}

// Whatever gold is, a student who cannot see it hears the same until the tree is finished.
func TestHiddenGoldGivesNothingAway(t *testing.T) {
	model, err := awkwardModel()
	must(t, err)
	rapid.Check(t, func(rt *rapid.T) {
		notation := rapid.SampledFrom(Notations()).Draw(rt, "notation")
		var courses []*Course
		for _, tree := range parseAll(t, "(A (t a) (B (t b) (t c)))", "(B (A (t a) (t b)) (t c))") {
			c, err := New(Config{Model: model, Notation: notation, Trees: []*trees.Tree{tree}, HideGold: true, HeadRules: leftHeads})
			must(t, err)
			courses = append(courses, c)
		}
		for range 20 {
			a := courses[0].current()
			typed := rapid.SampledFrom(slices.Concat(a.rights(a.taken), a.gold(), []string{undo, hint, "tree", "score"})).Draw(rt, "typed")
			var heard [2]string
			for i, c := range courses {
				feedback, v := c.Do(typed), c.View()
				if c.current().finished() {
					return
				}
				heard[i] = fmt.Sprint(feedback, c.heading(), c.position(), c.FinalScore(), c.Scores(), c.Complete("reduce "), v.Gold.Root, v.Total)
			}
			if heard[0] != heard[1] {
				rt.Fatalf("after %q the two hear\n%s\n%s", typed, heard[0], heard[1])
			}
		}
	})
}

var leftHeads, _ = heads.Named("left")

func TestCompletion(t *testing.T) {
	c := johnCourse(t, Config{})
	check := func(typed, want string) {
		if got := strings.Join(c.Complete(typed), " "); got != want {
			t.Errorf("%q: got %q", typed, got)
		}
	}
	play(c, "shift, shift")
	check("", "shift reduce")
	check("s", "shift sentence score")
	check("reduce v", "VP")
	check("reduce VP ", "1 2")
	play(c, "headed")
	check("", "shift finish unary- reduce-")
	check("reduce-", "reduce-L- reduce-R-")
	check("reduce-l-v", "reduce-L-VP reduce-L-VP*")
}

func TestTreesThatTheModelCannotBuildAreLeftOut(t *testing.T) {
	c := awkwardCourse(t, Headed, "(C (t a))", "(A (t a))")
	if v := c.View(); v.Number != 2 || v.Total.Sentences != 1 || !strings.Contains(c.Welcome(), "cannot build 1 tree") {
		t.Errorf("got %+v, %q", v, c.Welcome())
	}
}

func TestAnySessionResumesAsItWasLeft(t *testing.T) {
	model, err := awkwardModel()
	must(t, err)
	others := strings.Split("undo,undo,hint,next,previous,,finish,headed,textbook,arc-standard,arc-eager,la,ra,reduce,reduce A 2,reduce TOP 2,reduce-R-A*,unary-B,project-A,attach,modify,sentence x,é", ",")
	rapid.Check(t, func(rt *rapid.T) {
		record := &Record{&homework.File[content]{Path: filepath.Join(t.TempDir(), "work.json")}}
		c, err := New(Config{Model: model, Notation: rapid.SampledFrom(Notations()).Draw(rt, "notation"), Trees: parseAll(t, awkward[3], awkward[8]), HideGold: rapid.Bool().Draw(rt, "hidden")})
		must(t, err)
		for range 40 {
			a := c.current()
			choices := slices.Concat(others, slices.Repeat(append(a.rights(a.taken), shift), 6))
			c.Do(rapid.SampledFrom(choices).Draw(rt, "typed"))
			if v := c.View(); v.Total.Points > v.Total.Tried || v.Total.Tried > v.Total.Steps {
				rt.Fatalf("got %#v", v.Total)
			}
		}
		c.config.Record = record
		must(t, c.Close(nil))
		again, err := load(model, record.Path)
		if err != nil || !slices.Equal(again.FinalScore(), c.FinalScore()) {
			rt.Fatalf("%q is graded otherwise (%v)", c.FinalScore(), err)
		}
	})
}

func TestAWholeButWrongTreeHasAWayOut(t *testing.T) {
	for notation, entries := range map[Notation]string{
		Textbook:                     "s, s, reduce B 2",
		Headed:                       "s, s, reduce-L-B",
		Notation(parsing.InOrder):    "s, project-B, s, reduce",
		Notation(parsing.TopDown):    "open-TOP, open-B, s, s, reduce",
		Notation(parsing.LeftCorner): "s, project-B, s, attach",
	} {
		c, ending := awkwardCourse(t, notation, "(A (t a) (t b))"), notation.guide().ending
		if play(c, entries); !strings.Contains(c.View().WayOut, "Type "+ending+" to keep it, or undo") {
			t.Errorf("%s: got %q", notation, c.View().WayOut)
		}
		if play(c, ending); c.View().WayOut != "" || !strings.Contains(c.View().Outcome, "not the gold tree") {
			t.Errorf("%s: after %s the outcome is %q", notation, ending, c.View().Outcome)
		}
	}
}

func TestOtherActionsKeepTheSentenceUntilTheSetIsDone(t *testing.T) {
	for entries, want := range map[string]int{
		"next, headed": 2, "next, arc-eager, textbook": 2, john + ", next, " + john + ", headed": 1,
	} {
		c := johnCourse(t, Config{})
		if play(c, entries); c.View().Number != want {
			t.Errorf("%s: it is at sentence %d", entries, c.View().Number)
		}
	}
}

func TestTabOffersNoTagAsALabel(t *testing.T) {
	model, err := english.Model()
	must(t, err)
	c := johnCourse(t, Config{Model: model})
	if offers := c.Complete("reduce "); !slices.Contains(offers, "PP") || slices.Contains(offers, "JJ") {
		t.Errorf("got %q", offers)
	}
	if play(c, "headed"); !slices.Equal(c.Complete("unary-V"), []string{"unary-VP"}) {
		t.Errorf("got %q", c.Complete("unary-V"))
	}
}

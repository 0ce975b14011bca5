package why

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var english = func() readings.Style {
	rules, _ := heads.Named("english")
	return readings.Style{Params: must(parseval.LoadParams("collins")), Heads: rules}
}()

// The readings of "ate the NOUN with NOUNs".
const (
	high  = "(S (NP (PRP We)) (VP (VBD ate) (NP (DT the) (NN %s)) (PP (IN with) (NP (NNS %s)))))"
	low   = "(S (NP (PRP We)) (VP (VBD ate) (NP (NP (DT the) (NN %s)) (PP (IN with) (NP (NNS %s))))))"
	third = "(S (NP (PRP We)) (VP (VBD ate) (S (NP (DT the) (NN %s)) (PP (IN with) (NP (NNS %s))))))"
)

func soup(reading string) *trees.Tree {
	return must(trees.Parse(fmt.Sprintf(reading, "soup", "dumplings")))
}

// bank has so many trees of each reading, with other nouns than soup has.
func bank(highs, lows int) (all []*trees.Tree) {
	for i, reading := range append(slices.Repeat([]string{high}, highs), slices.Repeat([]string{low}, lows)...) {
		all = append(all, must(trees.Parse(fmt.Sprintf(reading, fmt.Sprint("dish", i), fmt.Sprint("tools", i)))))
	}
	return all
}

// trainedOn returns the case of a file of parses that has attached the PP too high.
func trainedOn(bank []*trees.Tree) *Case {
	var sentences []input.Sentence
	for i, tree := range bank {
		sentences = append(sentences, input.Sentence{Tokens: tree.Tokens(), Gold: tree, File: "train.mrg", Line: i + 1})
	}
	training := NewTraining(sentences, english)
	return &Case{Name: "the parser", Parse: soup(high), Gold: soup(low), Style: english, Training: training, Counts: training.Counts()}
}

func explain(t *testing.T, c *Case, depth Depth) Answer {
	inquiries := must(c.Ask(t.Context(), must(Compare(c.Parse, c.Gold, c.Style)), Gold, 1))
	must(0, inquiries[0].Finish(t.Context(), depth, nil))
	return inquiries[0].Answers()[0]
}

func TestTheCountedReasons(t *testing.T) {
	for _, c := range []struct {
		highs, lows, sameWords int
		want                   Reason
	}{
		{30, 30, 2, "annotation"}, {30, 30, 1, "divided"}, {100, 1, 0, "unusual"}, {40, 0, 0, "unusual"},
		{45, 5, 0, "habit"}, {20, 20, 0, "divided"}, {5, 45, 0, "slip"}, {4, 4, 0, Unexplained},
	} {
		answer := explain(t, trainedOn(append(bank(c.highs, c.lows), slices.Repeat([]*trees.Tree{soup(high)}, c.sameWords)...)), Depth{})
		want := [2]int{c.highs, c.lows}
		if c.want == "annotation" {
			want = [2]int{c.sameWords, 0}
		} else {
			want[0] += c.sameWords
		}
		got := [2]int{*answer.Readings.Parser.Count, *answer.Readings.Gold.Count}
		if answer.Reason != c.want || got != want || answer.Findings[0].Try != "" {
			t.Errorf("%v: got %s with %v: %s", c, answer.Reason, got, answer.Explanation)
		}
	}
}

func TestPrecedentsShowEachReadingWithTheSameWordsFirst(t *testing.T) {
	answer := explain(t, trainedOn(append(bank(8, 2), soup(high))), Depth{})
	lines := map[string][]int{}
	for _, p := range answer.Precedents {
		lines[p.Reading] = append(lines[p.Reading], p.Line)
	}
	if got := fmt.Sprint(lines); got != "map[gold:[9 10] parser:[11 1 2 3 4]]" {
		t.Errorf("got the lines %s", got)
	}
}

func TestAPrunedCountIsNeverCalledNone(t *testing.T) {
	for _, lows := range []int{0, 2} {
		c := trainedOn(nil)
		c.Training, c.Counts = nil, english.Index(bank(200, lows)).Table()
		answer := explain(t, c, Depth{})
		if gold := answer.Readings.Gold; answer.Reason != "unusual" || gold.Count != nil || gold.Under != 3 || answer.Precedents != nil {
			t.Errorf("got %s with %+v", answer.Reason, gold)
		}
		if text := answer.Explanation; !strings.Contains(text, "under 3") || strings.Contains(text, "never") || strings.Contains(text, " 0 times") {
			t.Error(text)
		}
	}
}

func TestADifferenceOfTagsAloneIsNotUnusual(t *testing.T) {
	const adverb, adjective = "(VP (VBD ran) (ADVP (RB fast)))", "(VP (VBD ran) (ADJP (JJ fast)))"
	common := slices.Repeat([]*trees.Tree{must(trees.Parse("(VP (VBD ran) (ADVP (RB far)))"))}, 300)
	c := trainedOn(append(common, slices.Repeat([]*trees.Tree{must(trees.Parse("(VP (VBD ran) (ADJP (JJ wild)))"))}, 5)...))
	c.Parse, c.Gold = must(trees.Parse(adverb)), must(trees.Parse(adjective))
	if answer := explain(t, c, Depth{}); answer.Reason != "habit" || !strings.Contains(answer.Explanation, "own tags") {
		t.Errorf("got %s: %s", answer.Reason, answer.Explanation)
	}
}

// fewWords is a lexicon in which one word is rare.
type fewWords struct{ rare string }

func (fewWords) Doubts(context.Context, []string) ([]contract.TagDoubt, error) { return nil, nil }

func (w fewWords) Uses(word string) int { return choose(word == w.rare, 0, 100) }

func (fewWords) Common(tag string) []string {
	return choose(tag == "NNS", []string{"years", "days", "people", "things", "words"}, nil)
}

// withParser gives a case a parser that has mistagged "soup" and "We", and takes one reading after the listed what-ifs.
func withParser(c *Case, reading string, whatIfs ...string) *Case {
	tokens := c.Parse.Tokens()
	tokens[0].Tag, tokens[3].Tag = "NNP", "NNP"
	c.Parse = c.Parse.WithTokens(tokens)
	c.Parser = &Parser{
		Foresee: func(context.Context, [][]string) error { return nil },
		Tokens:  tokens, Beam: 1, Lexicon: fewWords{"dumplings"}, TakesTag: func(string) bool { return true },
		Again: func(_ context.Context, edits []Edit) (*trees.Tree, error) {
			return soup(choose(slices.Contains(whatIfs, commands(edits)), reading, high)), nil
		},
	}
	return c
}

func TestTheReasonsThatAWhatIfShows(t *testing.T) {
	const bothTags, years, days, things = "retag 0 PRP; retag 3 NN", "replace 5 years", "replace 5 days", "replace 5 things"
	for _, c := range []struct {
		menders []string
		want    Reason
		try     string
	}{
		{[]string{"beam 4", bothTags}, "search", "beam 4"},
		{[]string{bothTags, "retag 3 NN", years, days, things}, "tag", "retag 3 NN"},
		{[]string{bothTags}, "tag", bothTags},
		{[]string{years, days, things}, "word", years},
		{[]string{years, days}, "divided", ""},
		{nil, "divided", ""},
	} {
		answer := explain(t, withParser(trainedOn(bank(20, 20)), low, c.menders...), Depth{})
		if answer.Reason != c.want || answer.Findings[0].Try != c.try || (answer.Trial != nil) != (c.try != "") {
			t.Errorf("%q: got %+v", c.menders, answer.Findings)
		}
		if answer := explain(t, withParser(trainedOn(bank(20, 20)), third, c.menders...), Depth{}); answer.Reason != "divided" {
			t.Errorf("%q gives a third reading, and yet %+v", c.menders, answer.Findings)
		}
	}
}

func TestStandInsForADependentEndLikeIt(t *testing.T) {
	token := trees.Token{Word: "dumplings", Tag: "NNS"}
	c := &Case{Parse: trees.FromArcs([]trees.Token{token}, []trees.Arc{{Dependent: 1, Label: "root"}}), Parser: &Parser{Lexicon: fewWords{}}}
	if got := c.standIns(token); !slices.Equal(got, []string{"things", "years", "days", "words", "people"}) {
		t.Errorf("got %v", got)
	}
}

func TestEveryReasonThatHoldsCanBeListed(t *testing.T) {
	c := withParser(trainedOn(bank(45, 5)), low, "beam 4", "retag 3 NN")
	var got []Reason
	for _, finding := range explain(t, c, Depth{AllReasons: true}).Findings {
		got = append(got, finding.Reason)
	}
	if !slices.Equal(got, []Reason{"search", "tag", "habit"}) {
		t.Errorf("got %v", got)
	}
}

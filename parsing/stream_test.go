package parsing_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/parsing/linearize"
)

func parseAll(t *testing.T, options parsing.Options, format input.Format, text string, n int) (all []parsing.Parsed, warnings []string) {
	t.Helper()
	sentences := parallel.Slice(must(input.FromText(text, input.Options{Format: format})))
	for parsed, err := range toyParser(options).ParseAll(t.Context(), sentences, n, func(w string) { warnings = append(warnings, w) }) {
		all = append(all, must(parsed, err))
	}
	return all, warnings
}

func TestParsesDoNotDependOnThreads(t *testing.T) {
	var text strings.Builder
	for _, tree := range toybank.Trees(12, 3) {
		text.WriteString(tree.String() + "\n")
	}
	for _, system := range toyModel().Systems() {
		one, _ := parseAll(t, parsing.Options{Parser: system, Beam: 4, Threads: 1}, input.Auto, text.String(), 3)
		five, _ := parseAll(t, parsing.Options{Parser: system, Beam: 4, Threads: 5}, input.Auto, text.String(), 3)
		if diff := cmp.Diff(one, five); diff != "" || len(one) != 12 {
			t.Errorf("%s gave %d sentences:\n%s", system, len(one), diff)
		}
	}
}

func TestEveryLineIsAnsweredInOrder(t *testing.T) {
	lengths := []int{1, 255, 256, 0, 257, 1000, 1001, 2}
	var text strings.Builder
	for _, length := range lengths {
		text.WriteString(strings.Repeat("fern ", length) + "\n")
	}
	all, _ := parseAll(t, parsing.Options{Scorers: []string{"perceptron"}, Beam: 2, MaxWords: 1000}, input.Tokens, text.String(), 1)
	var got []int
	for i, parsed := range all {
		got = append(got, 0)
		for _, result := range parsed.Results {
			got[i] += result.Tree.Len()
		}
		refused := errors.Is(parsed.Refused, parsing.ErrTooLarge)
		if parsed.Number != i+1 || refused != (got[i] > 1000) || refused && len(parsed.Results[0].Tree.Children) != got[i] {
			t.Errorf("line %d has the number %d, and Refused is %v", i+1, parsed.Number, parsed.Refused)
		}
	}
	if !slices.Equal(got, lengths) {
		t.Errorf("trees of %v words, want %v", got, lengths)
	}
}

func TestWhichTagsAreKept(t *testing.T) {
	const (
		tagged   = "John/JJ has/QQ\nJohn/ZZ has/VBZ"
		conllu   = "1\tJohn\t_\t_\tJJ\t_\t_\t_\t_\t_\n2\thas\t_\t_\tQQ\t_\t_\t_\t_\t_\n"
		treebank = "(S (NP (JJ John)) (VP (VBZ has)))"
	)
	for _, test := range []struct {
		tags                parsing.Tags
		text, want, warning string
	}{
		{"", tagged, "JJ QQ", `sentence 1: the model does not know the tag "QQ"; such tags are kept`},
		{parsing.PredictedTags, tagged, "NNP VBZ", ""},
		{"", conllu, "JJ VBZ", `"QQ"; such words get the tagger's tags`},
		{"", treebank, "NNP VBZ", ""},
		{parsing.GoldTags, treebank, "JJ VBZ", ""},
		{"", "(CS (AP (NE John)) (VZ (VVFIN has)))", "NNP VBZ", "most of this treebank's tags and labels are unknown"},
	} {
		options := parsing.Options{Tags: test.tags, Beam: 2}
		all, warnings := parseAll(t, options, input.Auto, test.text, 1)
		tokens := all[0].Results[0].Tree.Tokens()
		if got := tokens[0].Tag + " " + tokens[1].Tag; got != test.want || !slices.Equal(tokens, must(toyParser(options).TagSentence(t.Context(), all[0].Sentence))) {
			t.Errorf("%q with tags %q: got %s, want %s", test.text, test.tags, got, test.want)
		}
		if len(warnings) != min(1, len(test.warning)) || !strings.Contains(strings.Join(warnings, ""), test.warning) {
			t.Errorf("%q with tags %q: warned %q, want %q", test.text, test.tags, warnings, test.warning)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, options := range map[string]parsing.Options{
		`no scorer "td"`:         {Scorers: []string{"td"}},
		"nb cannot decode alone": {Scorers: []string{"nb"}},
		"only scorer is ssn":     {Parser: parsing.LeftCorner, Scorers: []string{"bo1"}},
		`unknown parser "cky"`:   {Parser: "cky"},
		"limits of 1 to 4,096":   {Beam: 4097},
	} {
		_, err := toyModel().Parser(options)
		wantError(t, err, want)
	}
	_, err := toyParser(parsing.Options{}).Parse(t.Context(), nil)
	wantError(t, err, "at least one word")
	all, _ := parseAll(t, parsing.Options{Beam: 4096}, input.Tokens, strings.Repeat("owl ", 62), 1)
	wantError(t, all[0].Refused, "62 words × beam 4096 is over the limit of 250,000")
}

func TestAParseIsLinearizedByItsOwnActions(t *testing.T) {
	// The oracle would head this NP on the right.
	result := parsing.Result{Tree: toybank.John(), Actions: strings.Fields(
		"shift unary-NP shift shift shift reduce-L-NP reduce-L-VP shift reduce-L-S* reduce-R-S finish idle")}
	linearizer := must(linearize.For(toyModel(), parsing.ShiftReduce))
	if got := must(linearizer.Linearize(parsing.BO1, result)); got[5] != "REDUCE-L-NP" || got[len(got)-1] != "FINISH" {
		t.Errorf("got %v", got)
	}
	result.Actions[0] = "finish"
	_, err := linearizer.Linearize(parsing.NB, result)
	wantError(t, err, "finish is not an action that this parser can take at step 0")
}

package cases

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

const soup = "(S (NP (PRP We)) (VP (VBD ate) (NP (DT the) (NN soup)) (PP (IN with) (NP (NNS beans)))) (. .))"

func TestCheck(t *testing.T) {
	parse, err := trees.Parse(soup)
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"We ate [NP the soup] [_ with beans] .":   "",
		"We [VP ate the soup with beans . ]":      "",
		"We ate [!NP [NP the soup]] with beans .": "",
		"We ate [!_ the soup with beans] .":       "",
		soup:                                      "",
		"We ate [NP the soup with beans] .": "“the soup with beans” should be an NP, " +
			"but the parser has [VP ate [NP the soup] [PP with beans]]",
		"We ate the soup [!_ with beans] .":      "“with beans” should not be a phrase",
		"We ate [NP [NP the soup]] with beans .": "“the soup” should be an NP",
		strings.Replace(soup, "(PP", "(ADVP", 1): "“with beans” should be an ADVP",
	} {
		all, err := Parse("# a comment\n\n"+line, "f")
		if err != nil {
			t.Fatal(err)
		}
		got := strings.Join(all[0].Check(parse, parseval.Collins()), "\n")
		if !strings.HasPrefix(got, want) || want == "" && got != "" || all[0].Line != 3 {
			t.Errorf("%s, on line %d:\ngot  %s\nwant %s", line, all[0].Line, got, want)
		}
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"We ate .":         "checks nothing",
		"We [VP ate .":     "[VP is never closed",
		"We ate] .":        "closes no bracket",
		"[laughs] okay":    "has no words",
		"[ We ] ate":       "needs a label",
		"(S (NP (PRP We))": "on one line",
	} {
		if _, err := Parse("\n"+line, "f"); err == nil || !strings.HasPrefix(err.Error(), "f:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestCasesAreToldFromProseAndTreebanks(t *testing.T) {
	for text, want := range map[string]bool{
		"We ate [NP the soup] .":             true,
		"[NP The soup] was hot .":            true,
		"[!QP A lot of] soup\n" + soup:       true,
		soup:                                 false,
		"[S [NP We] [VP ate]]":               false,
		"It was [very nearly] done.":         false,
		"We ate [NP the soup] .\nIt was hot": false,
	} {
		if Are(text, "f.txt") != want {
			t.Errorf("%q: got %v", text, !want)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.SampledFrom([]string{"a", "[", "]", `\`, "#", "(", ")", "x]y", `1\/2`, "[!NP", "é"})
		var tokens []trees.Token
		for _, w := range rapid.SliceOfN(word, 1, 5).Draw(t, "words") {
			tokens = append(tokens, trees.Token{Word: w})
		}
		start := rapid.IntRange(0, len(tokens)-1).Draw(t, "start")
		rules := []Rule{
			{parseval.Bracket{Span: trees.Span{Start: start, End: len(tokens)}}, true},
			{parseval.Bracket{Label: "NP", Span: trees.Span{Start: start, End: start + 1}}, false},
		}
		all, err := Parse(Write(tokens, []Rule{rules[1], rules[0]}), "f")
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(tokens, all[0].Tokens) + cmp.Diff(rules, all[0].Rules); diff != "" {
			t.Fatal(all[0].Text, diff)
		}
	})
}

package scored

import (
	"cmp"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
)

// attached is a parse that hangs a PP too low and gets one label wrong.
func attached(t *testing.T) *Parse {
	t.Helper()
	gold, goldErr := trees.Parse("(S (NP (DT The) (NNS cooks)) (VP (VBD ate) (NP (NN soup)) (PP (IN with) (NP (NNS spoons)))) (. .))")
	test, testErr := trees.Parse("(S (ADJP (DT The) (NNS cooks)) (VP (VBD ate) (NP (NP (NN soup)) (PP (IN with) (NP (NNS spoons))))) (. .))")
	params, paramsErr := parseval.LoadParams("collins")
	if err := cmp.Or(goldErr, testErr, paramsErr); err != nil {
		t.Fatal(err)
	}
	s, err := New(test, gold, readings.Style{Params: params}, func(word string) bool { return word == "spoons" })
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFiltersSelectBrackets(t *testing.T) {
	s := attached(t)
	s.File = "bank/dev/cooks.mrg.gz"
	for text, want := range map[string][3]int{ // matched, missing, extra
		`pattern="VP < (PP <<# with)" label=PP`: {1, 0, 0}, `pattern='S <- "."'`: {5, 1, 2}, "pattern=NP<,DT": {5, 1, 2},
		`pattern="nopunct: S <- VP"`: {5, 1, 2}, `pattern="NP < PP"`: {}, "pattern!=ADJP": {5, 1, 2},
		"file=cooks": {5, 1, 2}, "file=x,dev/cooks.mrg": {5, 1, 2}, "file=./bank/dev/": {5, 1, 2}, "file=c*.gz": {5, 1, 2},
		"file=ooks": {}, "file=bank/cooks": {}, "file!=dev": {},
		"": {5, 1, 2}, "label=NP": {2, 1, 1}, "label==np": {2, 1, 1}, "label=NP,ADJP len<3": {2, 1, 1}, "label!=NP": {3, 0, 1},
		"len>=3": {2, 0, 1}, "len!=1 len<=3": {1, 1, 2}, "rare": {4, 0, 1}, "rare=no": {1, 1, 1},
		"kind=m": {0, 1, 0}, "class=PP": {0, 0, 1}, `class="different label" kind=extra`: {0, 0, 1}, "confusion=NP>ADJP": {0, 1, 1},
		"words=7 f1<100": {5, 1, 2}, "SOUP": {5, 1, 2}, `"ate soup" label=PP`: {1, 0, 0},
		"words>7": {}, "salad": {}, "text=,": {}, "and": {}, "verdict=model": {}, "against=better": {},
	} {
		filter, err := ParseFilter(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		var got [3]int
		if c := filter.Brackets(s); filter.Passes(OfSentence, s, nil) {
			got = [3]int{len(c.Matched), len(c.Missing), len(c.Extra)}
		}
		if got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestFiltersThatCouldBeMisreadAreRefused(t *testing.T) {
	for text, reason := range map[string]string{
		"len >= 3": "no spaces", "len >=3": "no spaces", "len>= 3": "a number", "len=NaN": "a number", "size=3": "no field", "label>NP": "= or !=",
		"pattern=NP $ PP": "in quotes", `pattern="NP <"`: "column 5",
		"label=": "a value", "label=NP and len>3": "leave out and", "class=NP": "any of", "verdict=un": "any of", "kind=wrong": "one of",
	} {
		if _, err := ParseFilter(text); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want %q", text, err, reason)
		}
	}
}

func TestEveryCompletedTermReads(t *testing.T) {
	for _, start := range Completions() {
		if strings.HasSuffix(start, "=") {
			start += "1"
		}
		if _, err := ParseFilter(start); err != nil {
			t.Error(err)
		}
	}
}

func TestASentenceWithNoGoldHasNoF1ToFilter(t *testing.T) {
	for _, text := range []string{"f1<50", "f1>=50"} {
		if filter, _ := ParseFilter(text); filter.Passes(OfSentence, &Parse{}, nil) {
			t.Errorf("it passes %s", text)
		}
	}
}

func TestUnshared(t *testing.T) {
	s := attached(t)
	if all, none := s.Unshared(&Parse{}), s.Unshared(s); len(all) != 3 || len(none) != 0 {
		t.Errorf("got %v and %v", all, none)
	}
}

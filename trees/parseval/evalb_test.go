package parseval_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

func readBank(t *testing.T, path string) []*trees.Tree {
	t.Helper()
	bank, err := trees.ReadTreebank(path, trees.ReadOptions{KeepEmpty: true})
	if err != nil {
		t.Fatal(err)
	}
	return bank.Trees
}

func writeLines(t *testing.T, lines ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "trees.mrg")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func figures(t parseval.Totals) string {
	return fmt.Sprintf("%d %.2f %.2f %.2f %.2f %.2f %.2f", t.Sentences, t.Recall, t.Precision, t.F1, t.CompleteMatch, t.AverageCrossing, t.NoCrossing)
}

func TestZParGetsTheFiguresThatEVALBGivesIt(t *testing.T) {
	params, testPath := parseval.Collins(), corpora.Path(t, "reference/craft-test.zpar.mrg")
	gold, test, err := params.Align(readBank(t, corpora.Path(t, "treebanks/craft/test.mrg")), readBank(t, testPath))
	if err != nil {
		t.Fatal(err)
	}
	comparisons, cleaned := make([]parseval.Comparison, len(gold)), make([]string, len(gold))
	for i := range gold {
		if comparisons[i], err = params.Compare(gold[i], test[i]); err != nil {
			t.Fatal(err)
		}
		cleaned[i] = gold[i].String()
	}
	strict, err := params.Strict(writeLines(t, cleaned...), testPath, "")
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"2789 83.69 84.81 84.25 29.26 1.69 52.49", "2340 86.00 87.34 86.67 34.40 1.14 59.36", "45005 53774 53068"}
	for name, s := range map[string]parseval.Summary{"default": params.Summarize(comparisons), "strict": strict.Summary} {
		got := []string{figures(s.Totals), figures(s.WithinCutoff), fmt.Sprint(s.Matched, s.Gold, s.Test)}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestStrictReproducesEVALBsSample(t *testing.T) {
	sample := filepath.Join(corpora.Path(t, "samples/evalb"), "sample")
	params, err := parseval.LoadParams(sample + ".prm")
	if err != nil {
		t.Fatal(err)
	}
	report, err := params.Strict(sample+".gld", sample+".tst", "")
	if err != nil {
		t.Fatal(err)
	}
	want, err := os.ReadFile(sample + ".rsl")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), report.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if len(report.Warnings) != 5 {
		t.Errorf("warnings = %q, want one for each of 5 error sentences", report.Warnings)
	}
}

func TestCollinsIsEVALBsFile(t *testing.T) {
	params, err := parseval.LoadParams(corpora.Path(t, "samples/evalb/COLLINS.prm"))
	if err != nil || params.String() != parseval.Collins().String() {
		t.Errorf("got %v, %v\nwant %v", params, err, parseval.Collins())
	}
}

func TestStrictFallsIntoEVALBsTraps(t *testing.T) {
	quoting, err := parseval.ParseParams(parseval.Collins().String()+"QUOTE_LABEL '' # closing\nQUOTE_LABEL POS", "quoting")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		params     parseval.Params
		gold, test string
		want       string // matched, gold, errors, skipped
	}{
		"ROOT matches":              {parseval.Collins(), "(ROOT " + owls + ")", "(ROOT (FRAG (NNS Owls) (VBP hoot) (. !)))", "1 4 0 0"},
		"no label matches":          {parseval.Collins(), "( " + owls + " )", "( " + owls + " )", "4 4 0 0"},
		"but not in SPMRL":          {parseval.SPMRL(), "( " + owls + " )", "(VROOT " + owls + ")", "3 3 0 0"},
		"SPMRL features":            {parseval.SPMRL(), "(NP##a## (NN##b## Uhu))", "(NP (NN Uhu))", "1 1 0 0"},
		"SPMRL keeps traces":        {parseval.SPMRL(), "(S (NP (-NONE- *)) (V go))", "(S (-NONE- *) (V go))", "1 2 0 0"},
		"SPMRL hides an error":      {parseval.SPMRL(), owls, "(S (NNS Owls))", "0 0 0 0"},
		"a deleted quote is paired": {quoting, "(S (X ('' ') (. !)) (NN a))", "(S (X ('' ') (POS ')) (NN a))", "2 2 0 0"},
		"a quote is paired twice":   {quoting, "(S ('' ') (NN a) (POS '))", "(S (POS ') (POS ') (NN a) (POS '))", "1 1 0 0"},
		"mistagged punctuation":     {parseval.Collins(), owls, strings.Replace(owls, "(. ", "(NN ", 1), "0 0 1 0"},
		"a failed parse":            {parseval.Collins(), owls, "(())", "0 0 0 1"},
		"only punctuation":          {parseval.Collins(), "(X (. !))", "(X (. !))", "0 0 0 1"},
		"blank lines at the end":    {parseval.Collins(), owls, owls + "\n\n", "3 3 0 0"},
		"a mistagged quote":         {quoting, "(NP (NP (NNS owls) (POS ')) (NN tree))", "(NP (NNS owls) ('' ') (NN tree))", "1 2 0 0"},
	} {
		r, err := c.params.Strict(writeLines(t, c.gold), writeLines(t, c.test), "")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := fmt.Sprint(r.Matched, r.Gold, r.Errors, r.Skipped); got != c.want || strings.Contains(r.String(), "NaN") {
			t.Errorf("%s: got %s, want %s\n%s", name, got, c.want, r)
		}
	}
}

func TestStrictKnowsTheParametersOfEvalbSPMRL(t *testing.T) {
	stock := strings.Replace(parseval.SPMRL().String(), "SPMRL 1\n", "", 1)
	gold := writeLines(t, "( (S (NP-SB (ART-NK##lem=ein## Ein) (NN=1 Uhu)) (V#x ruft) (-LRB- -)))")
	test := writeLines(t, "( (S (NP (ART Ein) (NN Uhu)) (V ruft) (-RRB- -)))")
	for text, want := range map[string]string{stock: "2 100 1", stock + "SPMRL 0": "3 0 0", stock + "DELETE_LABEL .": "3 0 0"} {
		params, err := parseval.ParseParams(text, "stock")
		if err != nil {
			t.Fatal(err)
		}
		r, err := params.Strict(gold, test, "")
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(r.Gold, r.TaggingAccuracy, len(r.Warnings)); got != want {
			t.Errorf("got %s, want %s from\n%s", got, want, text)
		}
		if again, err := parseval.ParseParams(params.String(), "again"); err != nil || again.String() != params.String() {
			t.Errorf("%s reads back as %s, %v", params, again, err)
		}
	}
}

func TestStrictExplainsBadFiles(t *testing.T) {
	const good = "(S (NN a))"
	for text, want := range map[string]string{
		"(S\n (NN a))":     "trees.mrg:1:1: the tree does not end on its line; --strict needs one tree a line",
		"(S (NN a)))":      "trees.mrg:1:11: unexpected",
		good + "\n" + good: "has 1 lines but",
		good + "\n\xe9":    "trees.mrg:2: the text is not UTF-8",
	} {
		if _, err := parseval.Collins().Strict(writeLines(t, good), writeLines(t, text), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzStrict(f *testing.F) {
	for _, text := range []string{owls, "(())", "( (A ) ( b) ())", "(A (B c d))", ")(", "(A (B c)) (. .)\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := writeLines(t, text)
		if r, err := parseval.Collins().Strict(path, path, ""); err == nil && (r.Errors > 0 || r.Matched != r.Gold) {
			t.Fatalf("a file does not match itself:\n%s", r)
		}
	})
}

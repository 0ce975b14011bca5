package contrast

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/beamscope/beamscope/internal/tools/study/chart"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/errorclass"
	"github.com/beamscope/beamscope/trees/parseval"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func bank(texts ...string) (all []*trees.Tree) {
	for _, text := range texts {
		all = append(all, must(trees.Parse(text)))
	}
	return all
}

const (
	high       = "(S (NP (PRP I)) (VP (VBD saw) (NP (NNS owls)) (PP (IN at) (NP (NN dusk)))))"
	low        = "(S (NP (PRP I)) (VP (VBD saw) (NP (NP (NNS owls)) (PP (IN at) (NP (NN dusk))))))"
	hoot       = "(S (NP (NNS Owls)) (VP (VBP hoot)))"
	relabelled = "(S (ADVP (NNS Owls)) (VP (VBP hoot)))"
)

func options(where string) Options {
	return Options{
		Params: must(parseval.LoadParams("collins")), Where: must(scored.ParseFilter(where)),
		Rare: func(word string) bool { return word == "dusk" }, Resamples: 100,
	}
}

// example has B mend an attachment, and break a label.
func example(t *testing.T, o Options) *Report {
	t.Helper()
	return must(Compare(t.Context(), bank(low, hoot), Output{"a", bank(high, hoot)}, Output{"b", bank(low, relabelled)}, o))
}

func TestAFilterNarrowsEveryFigure(t *testing.T) {
	type figures struct {
		Sentences, Gold, InSpans, OnlyA, OnlyB int
		Classes                                []Change
	}
	attachment, label := Change{errorclass.PPAttachment, 1, 0}, Change{errorclass.SingleWordPhrase, 0, 2}
	for where, want := range map[string]figures{
		"":           {2, 10, 10, 1, 1, []Change{attachment, label}},
		"f1<100":     {2, 10, 10, 1, 1, []Change{attachment, label}},
		"words<3":    {1, 3, 3, 1, 0, []Change{label}},
		"len>=3":     {1, 3, 3, 0, 1, []Change{attachment}},
		"label=VP":   {2, 2, 2, 0, 0, []Change{}},
		"label=ADVP": {1, 0, 0, 0, 0, []Change{{errorclass.SingleWordPhrase, 0, 1}}},
		"rare":       {1, 5, 5, 0, 1, []Change{attachment}},
		"class=PP":   {1, 1, 1, 0, 1, []Change{attachment}},
	} {
		r := example(t, options(where))
		got := figures{r.Sentences, r.A.Gold, 0, r.McNemar.OnlyA, r.McNemar.OnlyB, r.Classes}
		for _, row := range r.Spans {
			got.InSpans += row.B.Gold
		}
		if diff := cmp.Diff(want, got); diff != "" || r.A.Gold != r.B.Gold || r.Bootstrap.F1 != r.B.F1-r.A.F1 {
			t.Errorf("where %q: %+v\n%s", where, r, diff)
		}
	}
}

func TestRareSpansNarrowOnlyTheirTable(t *testing.T) {
	o := options("")
	o.RareSpans = true
	got := example(t, o)
	if got.A != example(t, options("")).A || !cmp.Equal(got.Spans, example(t, options("rare")).Spans) {
		t.Errorf("got %+v", got)
	}
}

func TestCopiesOfABracketThatDifferInPunctuationAreOne(t *testing.T) {
	gold := bank("(S (NP (NP (NNS Owls)) (, ,)) (VP (VBP hoot)))")
	inner, outer := bank("(S (NP (NNS Owls)) (, ,) (VP (VBP hoot)))"), bank("(S (NP (NNS Owls) (, ,)) (VP (VBP hoot)))")
	r := must(Compare(t.Context(), gold, Output{"a", inner}, Output{"b", outer}, options("")))
	if r.McNemar.OnlyA+r.McNemar.OnlyB+len(r.Classes) != 0 {
		t.Errorf("got %+v", r)
	}
}

func TestEveryFormatIsDrawn(t *testing.T) {
	r := example(t, options(""))
	for _, format := range chart.Formats() {
		if picture, err := r.Plot(format); err != nil || len(picture) < 1000 {
			t.Errorf("%s: %d bytes, and the error %v", format, len(picture), err)
		}
	}
	if svg := must(r.Plot("svg")); !bytes.Contains(svg, []byte(">(5)<")) {
		t.Error("the plot does not count the five gold brackets of one word")
	}
}

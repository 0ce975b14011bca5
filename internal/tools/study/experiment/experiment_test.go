package experiment

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/trees"
)

func tiny(dir string, rows ...string) Config {
	var all []*trees.Tree
	for _, example := range examples.All() {
		all = append(all, example.Tree)
	}
	return Config{
		Training: parsing.Training{
			Train: &trees.Treebank{Trees: all[:12]}, Dev: &trees.Treebank{Trees: all[:2]},
			Tags: parsing.GoldTags, Epochs: 2, Beam: 2, Threads: 1,
		},
		Test: &trees.Treebank{Trees: all[:5]}, Dir: dir, Rows: rows,
	}
}

// run returns the notes of a run, which it stops at the first note that holds stopAt.
func run(t *testing.T, c Config, stopAt string) (notes []string, err error) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	c.Progress = func(p parsing.Progress) {
		if note := p.Task + ": " + p.Note; p.Note != "" {
			if notes = append(notes, note); stopAt != "" && strings.Contains(note, stopAt) {
				stop()
			}
		}
	}
	e, err := New(c)
	if err == nil {
		_, err = e.Run(ctx)
	}
	return notes, err
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestInterruptedRunsGiveTheSameResultsAndRepeatNoPass(t *testing.T) {
	rows := []string{"bo1", "bo1:2+nb", "bo1-attention", "bo1-alone", "rerank-td", "ssn-tags"}
	whole, broken := t.TempDir(), t.TempDir()
	if _, err := run(t, tiny(whole, rows...), ""); err != nil {
		t.Fatal(err)
	}
	var passes []string
	for _, stopAt := range []string{"perceptron: pass 1", "bo1#2: pass 1", "bo1:2+nb tuning: λ", "ssn: pass 1", ""} {
		notes, err := run(t, tiny(broken, rows...), stopAt)
		if errors.Is(err, context.Canceled) != (stopAt != "") || err != nil && stopAt == "" {
			t.Fatalf("stopping at %q: %v", stopAt, err)
		}
		for _, note := range notes {
			if pass, _, _ := strings.Cut(note, ","); strings.Contains(pass, ": pass") {
				passes = append(passes, pass)
			}
		}
	}
	const learners = 7 // the perceptron, two bo1, nb, td, bo1 with attention, and the SSN
	slices.Sort(passes)
	if len(passes) != 2*learners || len(slices.Compact(slices.Clone(passes))) != len(passes) {
		t.Errorf("passes: %q", passes)
	}
	for _, name := range []string{"results.md", "results.json", figureFile, "rows/bo1x2+nb.model"} {
		if read(t, whole, name) != read(t, broken, name) {
			t.Errorf("%s differs after the interruptions", name)
		}
	}
	var found results
	if err := json.Unmarshal([]byte(read(t, whole, "results.json")), &found); err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, row := range found.Rows {
		names = append(names, row.Name)
	}
	if diff := cmp.Diff([]string{"perceptron", "bo1", "bo1-attention", "bo1:2+nb", "rerank-td", "bo1-alone", "ssn-tags"}, names); diff != "" {
		t.Error(diff)
	}
}

// Ma et al.'s Table 1 writes out "John has a dog ." in each linearization.
func TestCountsOfThePapersSentence(t *testing.T) {
	c := tiny(t.TempDir(), baselineName)
	c.Test.Trees = c.Test.Trees[:1]
	if _, err := run(t, c, ""); err != nil {
		t.Fatal(err)
	}
	var found results
	if err := json.Unmarshal([]byte(read(t, c.Dir, "results.json")), &found); err != nil {
		t.Fatal(err)
	}
	want := []sequenceCounts{{"bo1", 11, 0, 7}, {"bo2", 11, 0, 7}, {"nb", 10, 1, 6}, {"td", 13, 0, 11}}
	if diff := cmp.Diff(want, found.Counts.Sequences); diff != "" || found.Counts.Delayed != 1 || found.Counts.Unknown != 0 {
		t.Errorf("%+v\n%s", found.Counts, diff)
	}
}

func TestRowNames(t *testing.T) {
	rows, err := chooseRows(nil)
	if err != nil || len(rows) != 20 {
		t.Errorf("%d rows, %v", len(rows), err)
	}
	for _, name := range []string{"bo3", "bo1+bo1", "bo1:0", "bo1:33", "nb-alone", "ssn-0", "rerank-nb", "td", "bo1+", "table3"} {
		if _, err := chooseRows([]string{name}); err == nil {
			t.Errorf("%s is taken as a row", name)
		}
	}
}

package practice

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/tools/teach/homework"
)

func FuzzRecord(f *testing.F) {
	data, err := os.ReadFile("testdata/version1.json")
	must(f, err)
	model, err := awkwardModel()
	must(f, err)
	for _, notation := range Notations() {
		f.Add(strings.ReplaceAll(string(data), string(Textbook), string(notation)))
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), "work.json")
		must(t, os.WriteFile(path, []byte(text), 0o644))
		var out strings.Builder
		warned := false
		grader := &Grader{Assignment: Config{Model: model, Trees: parseAll(t, owls)}, Warn: func(string) { warned = true }}
		failure := homework.Check(t.Context(), &out, []string{path}, func(string) homework.Grader { return grader }, homework.Grades, grader.Warn)
		if _, err := csv.NewReader(strings.NewReader(out.String())).ReadAll(); err != nil || failure != nil && !warned {
			t.Errorf("the table is %q (%v), and the failure %v", out.String(), err, failure)
		}
	})
}

func FuzzEntries(f *testing.F) {
	f.Add(uint8(0), "shift, reduce A 1, undo, hint, sentence 2, s, s, reduce B 2, tree, score")
	f.Add(uint8(1), "shift, unary-A, shift, reduce-L-A*, finish, help")
	f.Add(uint8(6), "shift, la, ra x, re, undo, arc-standard, ra")
	f.Add(uint8(2), "shift, project-A, attach, next")
	f.Fuzz(func(t *testing.T, notation uint8, entries string) {
		c := awkwardCourse(t, Notations()[int(notation)%len(Notations())], awkward[2:5]...)
		for entry := range strings.SplitSeq(entries, ", ") {
			c.Complete(entry)
			c.Do(entry)
			c.View()
		}
	})
}

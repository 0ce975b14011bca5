package practice

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/tools/teach/homework"
)

const owls = "(S (NP (NNS Owls)) (VP (VBP hoot)))"

// check grades the stored record of version 1 with one piece of its text replaced.
func check(t *testing.T, old, replacement string) (row map[string]string, err error) {
	t.Helper()
	data, err := os.ReadFile("testdata/version1.json")
	must(t, err)
	path := filepath.Join(t.TempDir(), "work.json")
	must(t, os.WriteFile(path, []byte(strings.Replace(string(data), old, replacement, 1)), 0o644))
	model, err := awkwardModel()
	must(t, err)
	var out strings.Builder
	grader := &Grader{Assignment: Config{Model: model, Trees: parseAll(t, owls)}, Warn: func(string) {}}
	failure := homework.Check(t.Context(), &out, []string{path}, func(string) homework.Grader { return grader }, homework.Grades, grader.Warn)
	table, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
	if err != nil || len(table) != 2 {
		t.Fatalf("got %q, %v", out.String(), err)
	}
	row = map[string]string{}
	for i, column := range table[0] {
		row[column] = table[1][i]
	}
	return row, failure
}

func TestTheGradeComesFromTheActions(t *testing.T) {
	row, err := check(t, `"name"`, `"score": 100, "points": 5, "name"`)
	must(t, err)
	for column, want := range map[string]string{"score": "40.0", "points": "2", "steps": "5", "exact": "1", "wrong": "1", "illegal": "1", "hints": "1", "undos": "1"} {
		if row[column] != want {
			t.Errorf("%s is %s, not %s", column, row[column], want)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", `\t=1`: "'=1", `\r\n =1`: "'=1",
		`O'Neil, \"Jo\"`: `O'Neil, "Jo"`, "a=b": "a=b", `\u001b[2J`: "[2J", "": "work",
	} {
		if row, err := check(t, "NAME", name); err != nil || row["name"] != want {
			t.Errorf("%s: got %q, %v", name, row["name"], err)
		}
	}
}

func TestBadRecordsSayWhatIsWrong(t *testing.T) {
	for _, c := range [][3]string{
		{`practice": 1`, `practice": 4`, "format 4, and this beamscope reads up to 3"},
		{"beamscope_practice", "beamscope_session", "not a record of practice"},
		{" ]\n}", "", "work.json:16: the record is cut off"},
		{`"sentence": 1`, `"sentence": "one"`, "the record is damaged"},
		{`"sentence": 1`, `"sentence": 2`, "sentence 2: there is no such sentence"},
		{`"textbook"`, `"other"`, "the record is damaged"},
		{"(VBP hoot))))", "(VBP hoot)", "sentence 1: "},
		{`"hint"`, `"reduce NP -1"`, `sentence 1: entry 5: "reduce NP -1" is not one of the textbook actions`},
		{`["shift"`, `["undo"`, "entry 1: there is nothing to undo"},
		{"  }\n", `}, {"sentence": 1, "actions": "textbook", "log": ["shift"]}`, "logged twice"},
	} {
		if row, err := check(t, c[0], c[1]); err == nil || row["score"] != "" || !strings.Contains(row["error"], c[2]) {
			t.Errorf("%s: got %v, %v", c[1], row, err)
		}
	}
}

func recorded(t *testing.T, path string) *Course {
	t.Helper()
	record, err := OpenRecord(path, "")
	must(t, err)
	return johnCourse(t, Config{Record: record})
}

func TestEveryEntryIsSavedAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "work.json")
	play(recorded(t, path), john+", headed, next, shift") // and never closed
	if v := recorded(t, path).View(); v.Notation != Headed || v.Number != 2 || len(v.Taken) != 1 {
		t.Errorf("got %+v", v)
	}
}

func TestTwoSessionsOnOneRecordBothKeepTheirWork(t *testing.T) {
	path := filepath.Join(t.TempDir(), "work.json")
	first, second := recorded(t, path), recorded(t, path)
	play(first, "hint, shift")
	play(second, hasA)
	if first.Close(nil) != nil || second.Unsaved() == nil {
		t.Fatalf("got %v and %v", first.Unsaved(), second.Unsaved())
	}
	var kept string
	must(t, second.Close(func(note string) { _, kept, _ = strings.Cut(note, " is kept as ") }))
	if one, other := recorded(t, kept).View().Taken, recorded(t, path).View().Taken; len(one) != 1 || len(other) != 4 {
		t.Errorf("got %q and %q", one, other)
	}
}

func TestWorkThatCannotBeSavedGoesToATemporaryFile(t *testing.T) {
	folder := t.TempDir()
	for _, variable := range []string{"TMPDIR", "TMP"} {
		t.Setenv(variable, t.TempDir())
	}
	course := recorded(t, filepath.Join(folder, "work.json"))
	must(t, os.RemoveAll(folder))
	play(course, hasA)
	_, rescued, _ := strings.Cut(course.Close(nil).Error(), "your work is in ")
	if taken := recorded(t, rescued).View().Taken; len(taken) != 4 {
		t.Errorf("got %q", taken)
	}
}

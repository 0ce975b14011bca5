package lessons

import (
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/sessions"
)

// The record answers other texts of four lessons. A new question, or a choice in a new place, would cost it points.
func TestFullMarksOutlastTheRewritingOfALesson(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir()) // for the copy of the starter treebank
	}
	grader := Grader{
		Config: sessions.Config{Model: must(english.Model())},
		Assignment: slices.DeleteFunc(must(Course()), func(l *Lesson) bool {
			return !slices.Contains([]string{"scoring", "errors", "left-corner", "causes"}, l.Name)
		}),
		Warn: func(warning string) {
			if !strings.Contains(warning, "it answers another text") {
				t.Error(warning)
			}
		},
	}
	grades := must(grader.Grade(t.Context(), "testdata/full-marks.json"))
	if len(grades) != 4 {
		t.Fatalf("there are %d grades", len(grades))
	}
	for _, grade := range grades {
		if grade.Cells["score"] != "100.0" {
			t.Errorf("“%s” gets %s", grade.Cells["lesson"], grade.Cells["score"])
		}
	}
}

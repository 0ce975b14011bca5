package lessons

import (
	"regexp"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing"
)

var placed = regexp.MustCompile(`^f:\d+: [^\n]+$`)

func FuzzLesson(f *testing.F) {
	model := must(parsing.Load("../../../../parsing/testdata/version1.model"))
	for _, lesson := range must(Course()) {
		pages := strings.SplitAfterN(lesson.File, "\n## ", 4)
		f.Add(strings.Join(pages[:3], "") + "Last\nProse")
	}
	f.Add(opening + ":step 2\n@let n = len(stack)\n? How many?\n= {n}\n  so")
	f.Add(opening + "? A\n@goal status.step == 1\n  so\n@solution step\n@hint Go")
	f.Fuzz(func(t *testing.T, text string) {
		lesson, err := Read("f", text)
		if err != nil && !placed.MatchString(err.Error()) {
			t.Errorf("the error is not one line with a place: %q", err)
		}
		if err == nil && !strings.Contains(text, "save") && !strings.Contains(text, "export") {
			_ = play(t, lesson, model) // its claims may well be false, but it must not panic
		}
	})
}

package lessons

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFaultsInPlayNameTheirLine(t *testing.T) {
	model := setModel(t)
	for text, want := range map[string]string{
		":goto 99\nProse":               "f:3: goto: there is no step 99",
		"@claim 1\nProse":               "neither true nor false",
		"Prose\n{status.nothing}":       `f:4: in "status.nothing": there is no such value`,
		"{stack[5].label}":              `f:3: in "stack[5].label"`,
		"{queue}":                       "a list or a record",
		"@update 999\nProse":            "f:2: there are only",
		"? A\n+ {1+1}\n  so\n- 2\n  no": "f:6: with this model, \"2\" is both a right and a wrong answer",
		"? A\n@goal true\n  so\n@solution step\n@hint Go":  "f:4: the goal is met before",
		"? A\n@goal false\n  so\n@solution step\n@hint Go": "f:4: the @solution does not meet the goal",
	} {
		if err := play(t, must(Read("f", opening+text)), model); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestAScorerThatTheModelLacksIsRefusedAtItsLine(t *testing.T) {
	_, err := start(t, must(Read("f", "# Title\n@scorers bo7\n## Page\nProse")), setModel(t))
	if err == nil || !strings.HasPrefix(err.Error(), "f:2: ") || !strings.Contains(err.Error(), "bo7") {
		t.Errorf("got %v", err)
	}
}

func TestAPageIsTheSameWhateverTheStudentDidBefore(t *testing.T) {
	ctx := t.Context()
	p := must(start(t, must(Read("f", opening+":step 2\nOne\n## Two\n:step\n{status.step} {join(words, \" \")} {status.beam}")), setModel(t)))
	must(0, p.Open(ctx, 1))
	for _, command := range []string{"beam 7", "replace John Mary", "goto end"} {
		must(p.Session().Run(ctx, command))
	}
	must(0, p.Open(ctx, 2))
	if got, want := p.Page().Body[0].Text.String(), "3 John has a dog . 16"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProgress(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "lessons.json")
	one, other := must(Course())[0], must(Course())[1]
	window, second := LoadProgress(path), LoadProgress(path)
	must(0, window.Reach(one, 3))
	must(0, second.Answer(other, 1))
	if must(0, second.Reach(other, other.Pages()+1)); !strings.HasPrefix(second.Describe(other), "page 2/") {
		t.Errorf("with questions skipped, the lesson is %q", second.Describe(other))
	}
	for _, page := range other.QuestionPages() {
		must(0, second.Answer(other, page))
	}
	must(0, second.Reach(other, other.Pages()+1))
	if later := LoadProgress(path); !strings.HasPrefix(later.Describe(one), "page 3/") || later.Describe(other) != "done" {
		t.Errorf("it remembers %q and %q", later.Describe(one), later.Describe(other))
	}

	must(0, os.WriteFile(path, []byte(`{"shift-reduce": {"page": 9}}`), 0o600)) // with no list of answered pages
	bare := LoadProgress(path)
	if must(0, bare.Answer(one, 9)); len(bare.Skipped(one)) > 0 {
		t.Errorf("with no such list, the pages %v count as skipped", bare.Skipped(one))
	}

	must(0, os.WriteFile(path, []byte(`{"shift-reduce": [`), 0o600))
	if got := LoadProgress(path).Describe(one); got != "" {
		t.Errorf("a damaged file gives %q", got)
	}

	blocked := LoadProgress(filepath.Join(path, "under-a-file"))
	if first, next := blocked.Reach(one, 2), blocked.Reach(one, 3); first == nil || next != nil || blocked.Of(one).Page != 3 {
		t.Errorf("with nowhere to write, it gives %v, then %v, and is at %+v", first, next, blocked.Of(one))
	}
}

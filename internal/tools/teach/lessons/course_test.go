package lessons

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/sessions"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// setModel loads a model with set weights.
func setModel(t *testing.T, further ...testmodel.Weight) *parsing.Model {
	path := filepath.Join(t.TempDir(), "set.model")
	if err := testmodel.Write(path, further...); err != nil {
		t.Fatal(err)
	}
	return must(parsing.Load(path))
}

func start(t *testing.T, lesson *Lesson, model *parsing.Model) (*Player, error) {
	player, err := Start(t.Context(), lesson, sessions.Config{Model: model})
	if err == nil {
		t.Cleanup(player.Session().Close)
	}
	return player, err
}

// play goes through a lesson, with every wrong answer that it foresees, one that it does not,
// and the right one. It returns the pages' faults, and every answer that was misjudged.
func play(t *testing.T, lesson *Lesson, model *parsing.Model) error {
	ctx := t.Context()
	p, err := start(t, lesson, model)
	if err != nil {
		return err
	}
	var faults []error
	try := func(answer string, right bool) {
		faults = append(faults, p.Answer(ctx, answer))
		if reply := p.Page().Reply; reply.Right != right || reply.Explanation.String() == "" {
			faults = append(faults, fmt.Errorf("page %d: the answer %q gets %+v", p.Page().Number, answer, reply))
		}
	}
	for number := 1; number <= lesson.Pages(); number++ {
		if err := p.Open(ctx, number); err != nil {
			return err
		}
		q := p.Page().Question
		if faults = append(faults, p.Page().Faults...); q == nil {
			continue
		}
		if q.Kind != Choice {
			try("nonsense", false)
		}
		if q.Kind == Task {
			faults = append(faults, p.Tell(ctx))
		}
		for i, option := range q.Options {
			if q.Kind == Choice {
				try(strconv.Itoa(i+1), option.Right)
			} else {
				try(option.Text.String(), option.Right)
			}
		}
	}
	return errors.Join(faults...)
}

func TestTheBundledModelBearsOutEveryLesson(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir()) // for the copy of the starter treebank
	}
	course := must(Course())
	if len(course) < 8 {
		t.Errorf("there are only %d lessons", len(course))
	}
	for _, lesson := range course {
		t.Run(lesson.Name, func(t *testing.T) {
			if err := play(t, lesson, must(english.Model())); err != nil {
				t.Error(err)
			}
			if questions := strings.Count(lesson.File, "\n? "); lesson.Minutes < 5 || lesson.Minutes > 10 || questions < 5 || lesson.Summary == "" {
				t.Errorf("it has %d minutes, %d questions and the summary %q", lesson.Minutes, questions, lesson.Summary)
			}
		})
	}
}

// With this model "John" gets no NP, so the first lesson no longer tells the truth.
func TestAnotherModelMakesAClaimUntrue(t *testing.T) {
	lesson := must(Read("john", "# John\n## One\n:goto 2\n@claim status.action == \"unary-NP\"\nJohn is an NP.\n"))
	if err := play(t, lesson, setModel(t)); err != nil {
		t.Fatal(err)
	}
	const want = `john:4: this is untrue of the model: status.action == "unary-NP"`
	if err := play(t, lesson, setModel(t, testmodel.Misled)); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	if err := play(t, must(Course())[0], setModel(t, testmodel.Misled)); err == nil || !strings.Contains(err.Error(), `status.action == "unary-NP"`) {
		t.Errorf("the first bundled lesson gives %v", err)
	}
}

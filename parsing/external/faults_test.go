package external

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/beamscope/beamscope/parsing/contract"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, which lacks %q", err, part)
		}
	}
}

func TestEachFaultGivesOneLastingError(t *testing.T) {
	for fault, want := range map[string]string{
		"exit":        `exited before it answered "score" (exit status 3)`,
		"echo":        "echoes its input",
		"flood":       "floods its output",
		"flood-lines": `wrote "y", which is not a line of JSON`,
		"chatter":     `wrote "loading the model"`,
		"repeat":      "answered request 5 with the id 4",
		"short":       "a row of the wrong length: 7 scores for 8 actions",
		"NaN":         "sent NaN",
		"-Infinity":   "sent -Infinity",
		"1e99":        "1e99 is no score",
		`"1"`:         `"1" is no score`,
		"1],[2":       "sent 2 rows for a state",
	} {
		parser := parserOf(start(t, "-fault", fault), 2)
		_, err := parser.Parse(t.Context(), owls, 1)
		wantError(t, err, want, "its standard error ends: about to")
		_, later := parser.Parse(t.Context(), owls[:2], 1)
		if !errors.Is(err, contract.ErrScorerFailed) || !errors.Is(later, err) || strings.Contains(err.Error(), "\x1b") {
			t.Errorf("%s: got %q, and then %q", fault, err, later)
		}
	}
}

func TestFaultsAtTheStart(t *testing.T) {
	wantError(t, must(New("no-such-program 'a b'", time.Minute)).Start(t.Context()), "could not be started: no-such-program")
	for fault, want := range map[string]string{"exit": "exit status 3", "echo": "echoes", "flood-lines": "floods"} {
		wantError(t, newProgram(t, "-on", "hello", "-fault", fault).Start(t.Context()), want)
	}
	start(t, "-on", "hello", "-fault", "chatter") // is no fault there
	_, err := New("python 'a", time.Minute)
	wantError(t, err, "cannot be split")
}

func TestAWrongGreetingIsNamed(t *testing.T) {
	const right = `"id":1,"protocol":1,"name":"x","system":"top-down","labels":["TOP","S"],"max_unaries":0,"max_open":2`
	for wrong, want := range map[string]string{
		`"protocol":2`:         "speaks version 2",
		`"name":""`:            "no name",
		`"system":"arc-eager"`: `and not "arc-eager"`,
		`"labels":["TOP"]`:     "no labels",
		`"labels":["S","S"]`:   `the label "S" twice`,
		`"labels":"S"`:         "misplaced string",
		`"parts":["a b"]`:      "not one word",
		`"max_open":null`:      "needs a max_open",
		`"max_unaries":-1`:     "needs a max_unaries",
		`"tag_column":"lemma"`: "xpos or upos",
		`"batch":-1`:           "needs a batch",
		`"heads":"my.heads"`:   "the text of some rules",
	} {
		a, err := readAnswer([]byte("{"+right+","+wrong+"}"), request{ID: 1})
		if err == nil {
			_, err = describe(a)
		}
		wantError(t, err, want)
	}
	must(describe(must(readAnswer([]byte("{"+right+"}"), request{ID: 1}))))
}

func TestAHangTimesOutAndStartMendsIt(t *testing.T) {
	program := start(t, "-fault", "hang", "-word", "stuck")
	parser := parserOf(program, 2)
	program.conversation().timeout = 50 * time.Millisecond // only now, since a busy machine is slow to start it
	_, err := parser.Parse(t.Context(), tokensOf("stuck fast"), 1)
	wantError(t, err, "timed out", "within 50ms")
	if err := program.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	checkAgainstTwin(t, parser, owls)
}

func TestAStoppedWaitLeavesTheProgramInStep(t *testing.T) {
	program := start(t, "-fault", "dawdle", "-on", "sentence")
	parser := parserOf(program, 2)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := parser.Parse(ctx, owls[:2], 1)
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the wait ended with %v", err)
	}
	checkAgainstTwin(t, parser, owls)
}

func TestCloseEndsAProgramThatHangs(t *testing.T) {
	program := start(t, "-fault", "hang")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, _ = parserOf(program, 2).Parse(ctx, owls, 1)
	program.Close()
	if program.conversation().command.ProcessState == nil {
		t.Error("it still runs")
	}
	wantError(t, program.Start(t.Context()), "has been closed")
}

func FuzzReadAnswer(f *testing.F) {
	f.Add(`{"id":1,"scores":[[[1,null,-2e3]]]}`)
	f.Add(`{"id":1,"protocol":1,"name":"x","system":"shift-reduce","labels":["S"],"max_unaries":1,"heads":"left"}`)
	f.Fuzz(func(t *testing.T, line string) {
		a, err := readAnswer([]byte(line), request{ID: 1})
		if err != nil {
			return
		}
		if d, err := describe(a); err == nil && d.system != nil && len(d.columns) != len(d.system.Actions().Names())-1 {
			t.Errorf("it has %d columns", len(d.columns))
		}
	})
}

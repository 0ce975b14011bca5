package sessions

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/pane"
)

// A walker makes up commands, good and bad.
type walker struct {
	user
	random *rand.Rand
	folder string
}

func (w walker) pick(choices ...string) string { return choices[w.random.IntN(len(choices))] }

func (w walker) command() string {
	name := w.pick(append(w.Complete(""), "select", "select", "select", "open", "open", "open", "step", "step", "undo", "undo", "why")...)
	start := w.random.IntN(len(w.Tokens))
	span := fmt.Sprint(" ", start, " ", start+1+w.random.IntN(3))
	switch {
	case name == "save":
		return "save " + filepath.Join(w.folder, w.pick("walk.json", "absent/walk.json"))
	case name == "pin":
		return "pin " + filepath.Join(w.folder, "cases.txt")
	case name == "export":
		form := w.pick(exportForms()...)
		return "export " + form + " " + filepath.Join(w.folder, "walk."+form)
	case name == "input":
		return "input " + w.pick("Hi", "?", "a/DT dog/NN", "(S (XP (NN one)) (. .))", "(S (NP", "Go. Stop (now).", "(NP (NP (NP (NP (NN deep)))))", "")
	case w.random.IntN(8) == 0:
		return name + " " + w.pick("", "-1", "0", "99999999999", "é", "NP 9 1", "not", "+", "* *", "=", `"`, "NP 0")
	}
	line := name + " "
	if offers := w.Complete(line); len(offers) > 0 && (name != "why" || w.random.IntN(2) == 0) {
		line += w.pick(offers...)
	}
	switch words := strings.Fields(line); words[len(words)-1] {
	case "built", "lost":
		return line + " NP" + span
	case "margin":
		return line + " 1"
	}
	switch name {
	case "why", "require", "forbid":
		return line + w.pick(span, span, "")
	case "retag", "replace":
		return line + " " + w.pick("NN", "VBZ", ".", "(")
	case "filter":
		return line + w.pick("", "", "NP", "2")
	case "select", "step", "back", "word", "sentence", "beam", "lambda":
		return line + " " + w.pick("1", "2", "3", "+1", "-1", "+9")
	case "find", "note":
		return line + w.pick("shift", "NP", "")
	}
	return line
}

// run runs a command, now and then as if the user had cancelled it.
func (w walker) run(line string) (pane.Output, error) {
	ctx, cancel := context.WithCancel(w.t.Context())
	defer cancel()
	if w.random.IntN(12) == 0 {
		cancel()
	}
	return w.Run(ctx, line)
}

func walkConfig(t *testing.T, system parsing.System, scorers ...string) Config {
	config := trained(system)
	config.Options.Scorers, config.Sentences = scorers, slices.Delete(config.Sentences, 2, 3)
	config.Train = []string{writeTemp(t, "train.mrg", testmodel.Gold)}
	return config
}

var walkSeed = flag.Uint64("walk", 1, "the seed of the random walks")

func TestRandomWalk(t *testing.T) {
	for i, config := range []Config{walkConfig(t, parsing.ShiftReduce, "perceptron"), walkConfig(t, parsing.LeftCorner)} {
		w := walker{start(t, config), rand.New(rand.NewPCG(*walkSeed, uint64(i))), t.TempDir()}
		before := w.screen()
		for range 1500 {
			line := w.command()
			if line == "parser shift-reduce" && i == 1 {
				continue // with every RNN, the search for a mending width is slow
			}
			t.Log(line)
			output, err := w.run(line)
			after := w.screen()
			switch {
			case err != nil:
				sameScreen(t, "after a failed command", before, after)
			case strings.HasPrefix(line, "save"):
				sameReopened(t, "once reopened", after, reopen(w.user, config).screen())
			default:
				must(json.Marshal(output))
			}
			before = after
		}
	}
}

// Run with -race, this shows that the session and its background work share nothing unguarded.
func TestInteractiveSessionCatchesUpWithAScript(t *testing.T) {
	config := walkConfig(t, parsing.ShiftReduce, "perceptron")
	config.Interactive = true
	w := walker{start(t, config), rand.New(rand.NewPCG(*walkSeed, 2)), t.TempDir()}
	equal(t, "the first view", w.view, pane.CorpusView)
	for range 300 {
		if _, err := w.run(w.command()); err == nil {
			w.screen()
		}
	}
	w.do("filter; summary verdicts")
	saveAndScreen(w.user)
	want := reopen(w.user, config).screen()
	for timeout := time.After(time.Minute); !reflect.DeepEqual(w.screen(), want); {
		select {
		case <-w.Changed():
		case <-timeout:
			sameScreen(t, "once the work is done", want, w.screen())
		}
	}
}

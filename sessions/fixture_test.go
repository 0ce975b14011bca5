package sessions

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

var systems = []parsing.System{parsing.ShiftReduce, parsing.LeftCorner}

// trainedModel has every kind of scorer. Its numbers differ between processors, so tests only relate them to each other.
var trainedModel = sync.OnceValues(func() (*parsing.Model, error) {
	bank := &trees.Treebank{}
	for _, example := range examples.All() {
		bank.Trees = append(bank.Trees, example.Tree)
	}
	return parsing.Train(context.Background(), parsing.Training{
		Train: bank, Dev: &trees.Treebank{Trees: bank.Trees[:2]}, Scorers: []string{"perceptron", "bo1", "bo2", "nb", "td", "ssn"},
		Epochs: 2, Beam: 4, TuneSample: 1,
	})
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// trained returns a Config for the trained model, on the first examples, which are short.
func trained(system parsing.System) Config {
	config := Config{Model: must(trainedModel()), Options: parsing.Options{Parser: system, Beam: 4}}
	for _, example := range examples.All()[:5] {
		config.Sentences = append(config.Sentences, input.FromTree(example.Tree))
	}
	return config
}

// weighted returns a Config for a model with set weights, on "John has a dog."
func weighted(t *testing.T, beam int, further ...testmodel.Weight) Config {
	t.Helper()
	path := filepath.Join(t.TempDir(), "set.model")
	if err := testmodel.Write(path, further...); err != nil {
		t.Fatal(err)
	}
	return Config{Model: must(parsing.Load(path)), ModelPath: path, Options: parsing.Options{Beam: beam}, Sentences: []input.Sentence{input.FromTree(must(trees.Parse(testmodel.Gold)))}}
}

// A user types commands into a session, and fails the test if one fails.
type user struct {
	*Session
	*debugger
	t testing.TB
}

func userOf(t testing.TB, s *Session) user { return user{s, s.now, t} }

func start(t testing.TB, config Config) user {
	t.Helper()
	s, err := New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return userOf(t, s)
}

// do runs a script, and returns its last output.
func (u user) do(format string, values ...any) (last pane.Output) {
	u.t.Helper()
	script := fmt.Sprintf(format, values...)
	for output, err := range u.Script(u.t.Context(), script, script) {
		if err != nil {
			u.t.Fatal(err)
		}
		last = output
	}
	return last
}

// fails runs a command that must be refused, with some text in the reason, and must change nothing.
func (u user) fails(line, reason string) {
	u.t.Helper()
	before := u.screen()
	if _, err := u.Run(u.t.Context(), line); err == nil || !strings.Contains(err.Error(), reason) {
		u.t.Errorf("%s: got the error %v, want one with %q", line, err, reason)
	}
	sameScreen(u.t, "after the failed "+line, before, u.screen())
}

func (u user) screen() pane.Screen {
	u.t.Helper()
	screen, err := u.Screen()
	if err != nil {
		u.t.Fatal(err)
	}
	return screen
}

func shown[T pane.Content](u user, name pane.Name) T {
	u.t.Helper()
	return u.do("show %s", name).Content.(T)
}

func sameScreen(t testing.TB, when string, want, got pane.Screen) {
	t.Helper()
	if !reflect.DeepEqual(want, got) {
		t.Fatalf("the screen differs %s:\n%s", when, gocmp.Diff(want, got, gocmp.Exporter(func(reflect.Type) bool { return true })))
	}
}

// sameReopened is sameScreen, but for what Why says of the whole file, which waits until all of that is parsed.
func sameReopened(t testing.TB, when string, want, got pane.Screen) {
	t.Helper()
	if answer, asked := got.Panes[pane.WhyPane].(pane.Why); asked && answer.InFile == "" {
		before, _ := want.Panes[pane.WhyPane].(pane.Why)
		answer.InFile = before.InFile
		got.Panes[pane.WhyPane] = answer
	}
	sameScreen(t, when, want, got)
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func near(t testing.TB, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 2e-3) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func has(t testing.TB, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q lacks %q", text, part)
	}
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

func writeTemp(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// longSentence has a number of words, a multiple of 10.
func longSentence(words int) string {
	return strings.Repeat("the old man saw a dog in the park and ", words/10-1) + "the young woman put her keys on the table ."
}

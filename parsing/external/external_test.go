package external

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/kballard/go-shellquote"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/outside"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// TestMain lets the tests run their own binary as the outside program.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "outside" {
		outside.Main(os.Args[2:])
		return
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newProgram(t *testing.T, args ...string) *Program {
	program := must(New(shellquote.Join(append([]string{os.Args[0], "outside"}, args...)...), time.Minute))
	t.Cleanup(program.Close)
	return program
}

func start(t *testing.T, args ...string) *Program {
	program := newProgram(t, args...)
	if err := program.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	return program
}

func parserOf(program *Program, width int) *beamparser.Parser {
	parser, _, err := program.Parser(width, nil)
	return must(parser, err).(*beamparser.Parser)
}

func tokensOf(text string) (tokens []trees.Token) {
	for word := range strings.FieldsSeq(text) {
		tokens = append(tokens, trees.Token{Word: word, Tag: "NN"})
	}
	return tokens
}

var owls = tokensOf("owls hunt \"small\" mice at night")

func decoderOf(parser *beamparser.Parser, tokens []trees.Token) contract.Stepper {
	return must(parser.Decoder(tokens, contract.Settings{})).(contract.Stepper)
}

// A twin works out one part of the outside program's scores with no protocol between.
type twin struct {
	system transition.System
	part   int
	words  []string
}

func (w twin) System() transition.System { return w.system }
func (w twin) NewScorer() beam.Scorer    { return &w }

func (w *twin) Begin(_ context.Context, tokens []trees.Token) error {
	w.words = nil
	for _, token := range tokens {
		w.words = append(w.words, token.Word)
	}
	return nil
}

func (w *twin) Score(_ context.Context, items []*beam.Item, rows [][]float32) error {
	for rank, item := range items {
		history := w.system.Actions().Spell(item.Actions())
		for action, name := range w.system.Actions().Names() {
			rows[rank][action] = outside.Score(w.words, history, w.part, name)
		}
		rows[rank][transition.Idle] = 0
	}
	return nil
}

func twinOf(parser *beamparser.Parser) *beamparser.Parser {
	config := parser.Config
	config.Scorers = slices.Clone(config.Scorers)
	for i := range config.Scorers {
		config.Scorers[i].Model = twin{system: config.System, part: i}
	}
	return beamparser.New(config)
}

func checkAgainstTwin(t *testing.T, parser *beamparser.Parser, tokens []trees.Token) {
	got, err := parser.Parse(t.Context(), tokens, 4)
	if diff := cmp.Diff(must(twinOf(parser).Parse(t.Context(), tokens, 4)), got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestSearchesThatShareAProgramFindWhatTheyWouldWithNoProtocol(t *testing.T) {
	for _, system := range []string{"shift-reduce", "in-order", "top-down"} {
		parser := parserOf(start(t, "-system", system, "-parts", "a,b"), 4)
		var group sync.WaitGroup
		for _, words := range []int{1, 3, 6, 6} {
			group.Go(func() { checkAgainstTwin(t, parser, owls[:words]) })
		}
		group.Wait()
	}
}

func requestsIn(log string) (requests []request) {
	for line := range strings.Lines(string(must(os.ReadFile(log)))) {
		if r := (request{}); json.Unmarshal([]byte(line), &r) == nil {
			requests = append(requests, r)
		}
	}
	return requests
}

func TestOneRequestScoresABeamAndNothingIsAskedTwice(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	decoder := decoderOf(parserOf(start(t, "-parts", "a,b", "-log", log), 4), owls)
	search := must(decoder.Search(t.Context()))
	must(decoder.Search(t.Context()))
	must(decoder.Replay(t.Context(), search.Winner.Actions()))
	kinds := map[string]int{}
	for _, r := range requestsIn(log) {
		kinds[r.Kind]++
	}
	want := map[string]int{"hello": 1, "actions": 1, "sentence": 1, "score": search.Winner.Step - 1}
	if diff := cmp.Diff(want, kinds); diff != "" {
		t.Error(diff)
	}
}

func TestForgottenStatesAreSentAgainIfNeeded(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	program := start(t, "-log", log)
	must(parserOf(program, 2).Parse(t.Context(), owls, 1))
	for text := ""; program.conversation().lastNumber < fewestHeld+200; text += "x" {
		must(parserOf(program, 64).Parse(t.Context(), tokensOf(text+"x b c d"), 1))
	}
	checkAgainstTwin(t, parserOf(program, 8), owls) // which branches from states of the first search
	held, sent := 0, 0
	for _, r := range requestsIn(log) {
		held += len(r.States) - len(r.Forget)
		if len(r.Words) == len(owls) {
			sent++
		}
	}
	if held > fewestHeld+64 || sent != 2 {
		t.Errorf("the program holds %d states, and had the sentence %d times", held, sent)
	}
}

func TestABarredActionIsNeitherTakenNorOffered(t *testing.T) {
	decoder := decoderOf(parserOf(start(t, "-bar", "NP"), 8), owls)
	for _, parse := range must(decoder.Parses(t.Context(), 8)) {
		if slices.Contains(parse.Actions, "project-NP") {
			t.Errorf("the search took it in %v", parse.Actions)
		}
	}
	first := must(decoder.Replay(t.Context(), []string{"shift"}))
	offered := slices.ContainsFunc(first.Candidates(1), func(m contract.Move) bool { return m.Action == "project-NP" })
	if offered || first.Barred(1, "project-NP") == "" || first.Barred(1, "project-VP") != "" {
		t.Errorf("the candidates are %v", first.Candidates(1))
	}
	if _, err := decoder.Replay(t.Context(), []string{"shift", "project-NP"}); !errors.Is(err, contract.ErrBarred) {
		t.Errorf("a replay of it gave %v", err)
	}
	_, err := parserOf(start(t, "-bar", "shift"), 8).Parse(t.Context(), owls, 1)
	wantError(t, err, "bars every legal action at step 0")
}

func TestAScorerHasJustTheDeclaredAbilities(t *testing.T) {
	for _, abilities := range []string{"", "hide", "vector", "hide,vector,telepathy"} {
		scorer := parserOf(start(t, "-abilities", abilities), 1).Scorers[0].Model.NewScorer()
		if _, hides := scorer.(beam.Masker); hides != strings.Contains(abilities, "hide") {
			t.Errorf("with %q it hides: %v", abilities, hides)
		}
	}
}

func TestHiddenWordsAndTagsComeFromTheProgram(t *testing.T) {
	program := start(t, "-abilities", "hide,tag")
	networks := decoderOf(parserOf(program, 1), owls[:2]).(contract.Networked)
	for mask, words := range map[*contract.Mask][]string{
		nil: {"owls", "hunt"}, {Position: 1}: {"owls", "hidden word"}, {Tag: true}: {"hidden tag", "hunt"},
	} {
		got := must(networks.MaskedTotals(t.Context(), mask, [][]string{{"shift"}}))
		if want := float64(outside.Score(words, nil, 0, "shift")); got[0] != want {
			t.Errorf("with the mask %v the score is %v, and not %v", mask, got, want)
		}
	}
	tags := must(program.Tag(t.Context(), []string{"owls", "hunt"}))
	if diff := cmp.Diff([]string{"OWN", "OWN"}, tags); diff != "" {
		t.Error(diff)
	}
}

func TestAProgramIsStillKnownOnceItDropsTheAbilityVector(t *testing.T) {
	for stored, now := range map[string]string{"tag,vector,hide": "tag,hide", "vector,hide": "hide", "vector": ""} {
		if start(t, "-abilities", stored).Description().Hash != start(t, "-abilities", now).Description().FormerHash {
			t.Errorf("a session that was saved with %q does not know %q", stored, now)
		}
	}
}

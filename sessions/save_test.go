package sessions

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/internal/plumbing/testkit/tinybert"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/internal/saved"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// saveAndScreen saves a session, and returns the screen that it should reopen on.
func saveAndScreen(u user) pane.Screen {
	u.t.Helper()
	u.do("save %s", cmp.Or(u.files.Session, filepath.Join(u.t.TempDir(), "session.json")))
	return u.screen()
}

func reopen(u user, config Config) user {
	u.t.Helper()
	s, err := Open(u.t.Context(), u.files.Session, Config{Model: config.Model, ModelPath: config.ModelPath}, false)
	if err != nil {
		u.t.Fatal(err)
	}
	return userOf(u.t, s)
}

func TestASavedSessionReopensOnTheSameScreen(t *testing.T) {
	for _, system := range systems {
		config := trained(system)
		config.Options.Scorers = map[parsing.System][]string{parsing.ShiftReduce: {"perceptron"}}[system]
		u := start(t, config)
		for _, script := range []string{
			"sentence 4; step 2; note why <this> & not that?; break shift; break word 1; pruned; select actions 2; select features 2",
			"select beam +2", "follow gold; step", "view search", "retag 0 NN; require VP 0 2; view trees; select nbest 2; beside gold; binarized",
			"why not NP 1 2; select steps +1", "follow rival; view step", "gold; input He (really) left; note typed", "parser; beam 3",
			"filter len>=2; sort f1; summary labels; select summary 2; open summary", "apply corpus",
		} {
			u.do("%s", script)
			want := saveAndScreen(u)
			again := reopen(u, config)
			sameScreen(t, "after "+script, want, again.screen())
			equal(t, "breakpoints", again.breakpoints, u.breakpoints)
		}
	}
}

func TestDamagedSessionFiles(t *testing.T) {
	config := weighted(t, 4)
	u := start(t, config)
	u.do("note cafe\u0301 first")
	saveAndScreen(u)
	has(t, reopen(u, config).status().Note, "first")
	text := string(must(os.ReadFile(u.files.Session)))
	for reason, damaged := range map[string]string{
		"cut off":         text[:len(text)/2],
		"or damaged":      "// from a colleague\n" + text,
		"altered":         strings.Replace(text, "first", "second", 1),
		"install a newer": strings.Replace(text, `"beamscope_session": 1`, `"beamscope_session": 2`, 1),
		"not a beamscope": `{"beamscope_session": 0}`,
		"no sentence":     `{"beamscope_session": 1, "session": {}}`,
		"sentence 1 are":  `{"beamscope_session": 1, "session": {"sentences": [{}]}}`,
	} {
		path := writeTemp(t, "damaged.json", damaged)
		equal(t, "it looks like a session", IsSaved(path), true)
		_, err := Open(t.Context(), path, config, true)
		has(t, fmt.Sprint(err), reason)
	}
}

func TestAnotherModelDropsOnlyWhatDoesNotFit(t *testing.T) {
	config := trained(parsing.LeftCorner)
	u := start(t, config)
	u.do("sentence 3; parser; require PP 3 6; sentence 1; lambda bo1 2; retag 0 NN; apply corpus; parser; beam 2; note keep me")
	saveAndScreen(u)
	other, warnings := weighted(t, 0), ""
	other.Warn = func(text string) { warnings += text + "\n" }
	if _, err := Open(t.Context(), u.files.Session, other, false); !errors.Is(err, ErrOtherModel) {
		t.Errorf("got %v", err)
	}
	again := userOf(t, must(Open(t.Context(), u.files.Session, other, true)))
	for _, dropped := range []string{"sentence 1: dropped `lambda bo1 2`", "sentence 3: dropped `require PP 3 6`", "`beam 2`", "no left-corner parser"} {
		has(t, warnings, dropped)
	}
	equal(t, "the branch", again.status().Branch, []string{"retag 0 NN"})
	equal(t, "notes", len(again.sentence().Notes), 1)
	again.do("sentence 3; view corpus")
}

func TestASessionFindsItsModel(t *testing.T) {
	u := start(t, weighted(t, 4))
	sameScreen(t, "with no model named", saveAndScreen(u), reopen(u, Config{Model: must(trainedModel())}).screen())
}

func TestVersion1Opens(t *testing.T) {
	// The test's model is made afresh, so it need not have the hash in the file.
	u := userOf(t, must(Open(t.Context(), "testdata/version1.json", weighted(t, 0, testmodel.Hasty), true)))
	status := u.status()
	equal(t, "view", u.view, pane.WhyView)
	equal(t, "question", u.diagnosis.Answer().Words, "a dog")
	equal(t, "place", []int{status.Sentence, status.Sentences, status.Step, status.Beam}, []int{1, 2, 5, 1})
	equal(t, "note", status.Note, "the VP closes too soon")
	equal(t, "branch", status.Branch, []string{"require NP 0 1"})
	equal(t, "breakpoints", []string(u.breakpoints), []string{"gold"})
	equal(t, "the second's gold is adopted", u.sentences[1].Adopted(), true)
}

func TestASavedSessionFindsABuiltInModelByItsName(t *testing.T) {
	config := weighted(t, 2)
	load := func(name string) (*parsing.Model, error) {
		if name != "english-large" {
			return nil, fmt.Errorf("there is no model %s", name)
		}
		return config.Model, nil
	}
	config.ModelPath, config.Against, config.Load = "english-large", "english-large", load
	u := start(t, config)
	want := saveAndScreen(u)
	usual := Config{Model: trained(parsing.ShiftReduce).Model, Load: load}
	s, err := Open(t.Context(), u.files.Session, usual, false)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	sameScreen(t, "reopened", want, userOf(t, s).screen())
}

func TestASessionOpensWithTheTagsThatItStored(t *testing.T) {
	config := trained(parsing.ShiftReduce)
	u := start(t, config)
	u.do("input John has a dog; replace 3 cat")
	saveAndScreen(u)
	file := storedIn(u.files.Session)
	stored := file.Sentences[file.Sentence-1].Tags
	equal(t, "the tags of the sentence and its branch", stored, []string{tagsOf(u.original.Tokens), tagsOf(u.Tokens)})

	// This is how another tagger would have left them.
	stored[0], stored[1] = "NN NN NN NN", "DT NN DT NN"
	file.Cursor = saved.Cursor{}
	u.files.Session = writeTemp(t, "other.json", `{"beamscope_session":1,"session":`+string(must(json.Marshal(file)))+`}`)
	again := reopen(u, config)
	equal(t, "the tags on opening", []string{tagsOf(again.original.Tokens), tagsOf(again.Tokens)}, stored)

	other := start(t, config)
	other.do("input John has a dog")
	equal(t, "another session's tags", tagsOf(other.Tokens), tagsOf(u.original.Tokens))
}

func TestASessionOpensAtItsPrecision(t *testing.T) {
	config := trained(parsing.ShiftReduce)
	bank := &trees.Treebank{Trees: []*trees.Tree{config.Sentences[0].Gold, config.Sentences[1].Gold}}
	model := must(parsing.Train(t.Context(), parsing.Training{
		Train: bank, Dev: bank, Scorers: []string{"bo1"}, Pretrained: tinybert.Write(t, 1), Epochs: 1, Beam: 2,
	}))
	floats, bytes := must(model.WithPrecision(parsing.Float32)), must(model.WithPrecision(parsing.Int8))
	config.Model = bytes
	u := start(t, config)
	want := saveAndScreen(u)
	again := reopen(u, Config{Model: floats})
	equal(t, "the precision", again.config.Model.Precision(), parsing.Int8)
	sameScreen(t, "reopened", want, again.screen())

	file := storedIn(u.files.Session)
	file.Precision = ""
	u.files.Session = writeTemp(t, "other.json", `{"beamscope_session":1,"session":`+string(must(json.Marshal(file)))+`}`)
	equal(t, "the precision, if none is stored", reopen(u, config).snapshot().Precision, parsing.Float32)
}

func tagsOf(tokens []trees.Token) string {
	var tags []string
	for _, token := range tokens {
		tags = append(tags, token.Tag)
	}
	return strings.Join(tags, " ")
}

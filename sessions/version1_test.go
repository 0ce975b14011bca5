package sessions

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/saved"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// These files are never made again: they stand for users' old ones.
const (
	wholeSession = "testdata/version1-whole.json"
	wholeModel   = "../parsing/testdata/version1.model"
)

func TestAVersion1SessionOpensWholeWithItsOwnModel(t *testing.T) {
	config := weighted(t, 0)
	config.ModelPath, config.Warn = "", func(text string) { t.Errorf("it warned: %s", text) }
	u := userOf(t, must(Open(t.Context(), wholeSession, config, false)))
	defer u.Close()
	status := u.status()
	equal(t, "place", []int{status.Sentence, status.Sentences, status.Step, status.Beam}, []int{1, 3, 3, 6})
	equal(t, "note", status.Note, "café; <here>")
	equal(t, "the branch's length", len(status.Branch), 9)
	equal(t, "overlay", u.screen().Overlay, pane.EvidencePane)
	now := u.snapshot().From("testdata")
	for i := range now.Sentences {
		now.Sentences[i].Tags = nil // which the file lacks
	}
	equal(t, "what it would save", string(must(json.Marshal(now))), string(must(json.Marshal(storedIn(wholeSession)))))
}

// storedIn returns a session as its file has it, with the paths unresolved.
func storedIn(path string) saved.Session {
	var file struct{ Session saved.Session }
	must(0, json.Unmarshal(must(os.ReadFile(path)), &file))
	file.Session.BracketLookup = true // as it is saved, if it has no square or curly bracket
	return file.Session
}

// showAll fails if a pane panics, or if the screen or an output cannot be had.
func showAll(u user) {
	for _, name := range prose.Strings(pane.Names()) {
		if output, err := u.Run(u.t.Context(), "show "+name); err == nil {
			must(json.Marshal(output))
		}
	}
	u.screen()
}

func FuzzSessionFile(f *testing.F) {
	model := must(parsing.Load(wholeModel))
	stored := storedIn(wholeSession)
	stored.Against, stored.Train = "", nil
	whole := string(must(json.Marshal(stored)))
	f.Add(whole)
	f.Add(string(must(json.Marshal(storedIn("testdata/version1.json")))))
	for _, number := range []string{"-1", "0", "99"} {
		f.Add(regexp.MustCompile(`"(step|selected|start|end|word|position)":\d+`).ReplaceAllString(whole, `"$1":`+number))
	}
	f.Fuzz(func(t *testing.T, session string) {
		path := writeTemp(t, "session.json", `{"beamscope_session":1,"session":`+session+`}`)
		s, err := Open(t.Context(), path, Config{Model: model}, true)
		if err != nil {
			has(t, err.Error(), path)
			return
		}
		defer s.Close()
		showAll(userOf(t, s))
	})
}

func FuzzCommands(f *testing.F) {
	config := Config{Model: must(parsing.Load(wholeModel)), Options: parsing.Options{Beam: 2}, Train: []string{must(filepath.Abs("testdata/version1.mrg"))}}
	config.Sentences = append(config.Sentences, input.FromTree(must(trees.Parse(testmodel.Gold))))
	for _, script := range []string{
		"step 3; force shift; ban unary-NP; undo; back; goto end; word +1; follow gold; versus none; legal finish",
		"break margin 2; break built NP 2 4; break reduce-*-VP; break feature s0.word=dog; continue; reverse; delete all",
		"why not NP 0 2; select steps +1; open steps; evidence s0.word+q0.word=a dog; find NP; close",
		"require VP 1 3; forbid NP 2 4; retag dog VB; replace 0 Mary; lambda bo1 1e300; mute nb; apply corpus",
		"input (S (NP (NNS Owls)) (VP (VBP hoot))); parser; beam 3; gold; note a; b\nsentence -1; wrong",
		"filter label!=NP,VP len>=2 f1<80 class=PP rare verdict=search; sort f1; summary +1; view corpus; help why",
	} {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		if regexp.MustCompile("(?i)save|export|pin").MatchString(script) {
			t.Skip("these write wherever they are told to")
		}
		u := start(t, config)
		u.Complete(script)
		for _, line := range u.Split(strings.ReplaceAll(script, "\n", ";")) {
			before := u.screen()
			if output, err := u.Run(t.Context(), line); err != nil {
				sameScreen(t, "after the failed "+line, before, u.screen())
			} else {
				must(json.Marshal(output))
			}
		}
		showAll(u)
	})
}

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/outside"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/trees"
)

var update = flag.Bool("update", false, "rewrite docs/reference/commands.md, and the files that transcripts compare with")

// TestMain puts the real program, and an outside scorer, on the PATH.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"beamscope": main, "outside": func() { outside.Main(os.Args[1:]) }})
}

func exampleBank() *trees.Treebank {
	bank := &trees.Treebank{}
	for _, example := range examples.All() {
		bank.Trees = append(bank.Trees, example.Tree)
	}
	return bank
}

// tinyModel has every kind of scorer, and has seen the examples and nothing else.
var tinyModel = sync.OnceValues(func() (*parsing.Model, error) {
	bank := exampleBank()
	return parsing.Train(context.Background(), parsing.Training{
		Train: bank, Dev: &trees.Treebank{Trees: bank.Trees[:2]}, Scorers: []string{"perceptron", "bo1", "bo2", "nb", "ssn"},
		Epochs: 2, Beam: 4, TuneSample: 1, Credit: "model-labelled examples",
	})
})

// writeFixtures puts tiny.model and its training trees, bank.mrg, in a folder.
func writeFixtures(dir string) error {
	var text strings.Builder
	for _, tree := range exampleBank().Trees {
		fmt.Fprintln(&text, tree)
	}
	if err := os.WriteFile(filepath.Join(dir, "bank.mrg"), []byte(text.String()), 0o644); err != nil {
		return err
	}
	model, err := tinyModel()
	if err != nil {
		return err
	}
	return model.Save(filepath.Join(dir, "tiny.model"))
}

func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		Setup:               func(env *testscript.Env) error { return writeFixtures(env.WorkDir) },
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "expand": expand},
		UpdateScripts:       *update,
		RequireExplicitExec: true,
	})
}

var repetition = regexp.MustCompile(`«(\d+) (.*?)»`)

// expand is the transcripts' command "expand FILE...". It replaces each «COUNT TEXT»
// by so many copies of a text with Go's escapes, and drops the last newline.
func expand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		text := repetition.ReplaceAllStringFunc(strings.TrimSuffix(ts.ReadFile(file), "\n"), func(match string) string {
			parts := repetition.FindStringSubmatch(match)
			count, countErr := strconv.Atoi(parts[1])
			piece, err := strconv.Unquote(`"` + parts[2] + `"`)
			ts.Check(errors.Join(countErr, err))
			return strings.Repeat(piece, count)
		})
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(text), 0o644))
	}
}

// exits is the transcripts' command "exits STATUS PROGRAM ARGS...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d", status)
	}
}

package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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

// tinyModel is the file of a model that has every kind of scorer, and has seen the examples and nothing else.
var tinyModel = sync.OnceValues(func() ([]byte, error) {
	bank := exampleBank()
	model, err := parsing.Train(context.Background(), parsing.Training{
		Train: bank, Dev: &trees.Treebank{Trees: bank.Trees[:2]}, Scorers: []string{"perceptron", "bo1", "bo2", "nb", "ssn"},
		Epochs: 2, Beam: 4, TuneSample: 1, Credit: "model-labelled examples",
	})
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	_, err = model.WriteTo(&file)
	return file.Bytes(), err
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
	return os.WriteFile(filepath.Join(dir, "tiny.model"), model, 0o644)
}

func TestTranscripts(t *testing.T) { runTranscripts(t, "testdata", writeFixtures) }

// runTranscripts runs the scripts in a folder, each in a new folder that setUp has filled.
func runTranscripts(t *testing.T, scripts string, setUp func(dir string) error) {
	scripts, err := filepath.Abs(scripts) // since runHere changes the working directory
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:   scripts,
		Setup: func(env *testscript.Env) error { return setUp(env.WorkDir) },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"call": call, "exits": exits, "expand": expand, "append": appendLine,
		},
		UpdateScripts:       *update,
		RequireExplicitExec: true,
	})
}

// process guards what runHere borrows of the tests' process: its working directory and its standard input.
var process sync.Mutex

// runHere runs a command line, which may end in < FILE, in the tests' own process. That reads each built-in model
// only once, where a new process takes most of a second each time. No test that runs beside it may use a relative path.
func runHere(dir string, args []string, stdout, stderr io.Writer) (status int, err error) {
	process.Lock()
	defer process.Unlock()
	if at := slices.Index(args, "<"); at >= 0 {
		input, err := os.Open(filepath.Join(dir, args[at+1]))
		if err != nil {
			return 0, err
		}
		defer func() { _ = input.Close() }() // nothing was written
		defer func(own *os.File) { os.Stdin = own }(os.Stdin)
		os.Stdin, args = input, args[:at]
	}
	home, err := os.Getwd()
	if err == nil {
		err = os.Chdir(dir)
	}
	if err != nil {
		return 0, err
	}
	return run(context.Background(), args, stdout, stderr), os.Chdir(home)
}

// call is the transcripts' command "call beamscope ARGS...". It is as exec, but goes by runHere,
// and so heeds neither stdin nor env.
func call(ts *testscript.TestScript, mustFail bool, args []string) {
	status, err := runHere(ts.MkAbs("."), args[1:], ts.Stdout(), ts.Stderr())
	ts.Check(err)
	if failed := status != 0; failed != mustFail {
		ts.Fatalf("the exit status is %d", status)
	}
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

// appendLine is the transcripts' command "append FILE LINE".
func appendLine(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+"\n"+args[1]+"\n"), 0o644))
}

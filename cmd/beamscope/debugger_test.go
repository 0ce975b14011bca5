package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
)

// TestDebuggerTranscripts also has models with set weights, whose output is the same on every processor.
func TestDebuggerTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/debugger",
		Setup: func(env *testscript.Env) error {
			return errors.Join(
				writeFixtures(env.WorkDir),
				os.WriteFile(filepath.Join(env.WorkDir, "john.mrg"), []byte(testmodel.Gold+"\n"), 0o644),
				testmodel.Write(filepath.Join(env.WorkDir, "right.model")),
				testmodel.Write(filepath.Join(env.WorkDir, "misled.model"), testmodel.Misled),
				testmodel.Write(filepath.Join(env.WorkDir, "hasty.model"), testmodel.Hasty),
			)
		},
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "append": appendLine, "expand": expand},
		UpdateScripts:       *update,
		RequireExplicitExec: true,
	})
}

// appendLine is the transcripts' command "append FILE LINE".
func appendLine(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+"\n"+args[1]+"\n"), 0o644))
}

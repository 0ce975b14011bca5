package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
)

// TestDebuggerTranscripts also has models with set weights, whose output is the same on every processor.
func TestDebuggerTranscripts(t *testing.T) {
	runTranscripts(t, "testdata/debugger", func(dir string) error {
		return errors.Join(
			writeFixtures(dir),
			os.WriteFile(filepath.Join(dir, "john.mrg"), []byte(testmodel.Gold+"\n"), 0o644),
			testmodel.Write(filepath.Join(dir, "right.model")),
			testmodel.Write(filepath.Join(dir, "misled.model"), testmodel.Misled),
			testmodel.Write(filepath.Join(dir, "hasty.model"), testmodel.Hasty),
		)
	})
}

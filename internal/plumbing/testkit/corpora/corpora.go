// Package corpora finds the treebanks and reference files that some tests read.
// They are not part of the repository.
package corpora

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the path of a data file such as "treebanks/craft/dev.mrg", and
// skips the test if it is absent. Data lives in $BEAMSCOPE_DATA, or else in a
// folder named shared beside the repository.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	_, source, _, _ := runtime.Caller(0)
	beside := filepath.Join(filepath.Dir(source), "..", "..", "..", "..", "..", "shared")
	path := filepath.Join(cmp.Or(os.Getenv("BEAMSCOPE_DATA"), beside), name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("%s is absent; set BEAMSCOPE_DATA to run this test", name)
	}
	return path
}

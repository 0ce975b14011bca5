package main

import (
	"os"

	"github.com/beamscope/beamscope/internal/wholefile"
)

// checkWritable finds out, before any long work, whether a model can be saved
// at path, and whether that would overwrite one of the treebanks.
func checkWritable(path string, treebanks ...string) error {
	if path == "-" {
		return usagef("--out needs a file's name, since a model cannot go to standard output")
	}
	if old, err := os.Stat(path); err == nil {
		for _, treebank := range treebanks {
			if info, err := os.Stat(treebank); err == nil && os.SameFile(old, info) {
				return usagef("--out %s would overwrite a treebank", path)
			}
		}
	}
	return wholefile.Check(path)
}

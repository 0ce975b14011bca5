package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/moby/sys/atomicwriter"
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
	file, err := atomicwriter.New(path, 0o644)
	if err == nil {
		return file.Close() // which leaves no trace, as nothing was written
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // its path is that of a temporary file
	}
	return fmt.Errorf("%s: the model cannot be saved there: %w", path, err)
}

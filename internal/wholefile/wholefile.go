// Package wholefile writes a file whole or not at all, through a temporary file
// and a rename, so that a failure leaves an older file as it was.
package wholefile

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/moby/sys/atomicwriter"
)

const mode = 0o644

// Write replaces the file at path.
func Write(path string, data []byte) error {
	return explain(path, atomicwriter.WriteFile(path, data, mode))
}

// Check finds out, before any long work, whether Write could start. It leaves no trace.
func Check(path string) error {
	file, err := atomicwriter.New(path, mode)
	if err == nil {
		err = file.Close()
	}
	return explain(path, err)
}

func explain(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // its path is that of the temporary file
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", path, err)
	}
	return nil
}

// Package wholefile writes a file whole or not at all, through a temporary file
// and a rename, so that a failure leaves an older file as it was.
package wholefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/moby/sys/atomicwriter"
)

const (
	usualMode   = 0o644
	privateMode = 0o600
)

// Write replaces the file at path.
func Write(path string, data []byte) error {
	return explain(path, atomicwriter.WriteFile(path, data, usualMode))
}

// WritePrivate is Write for a file that only its owner may read.
func WritePrivate(path string, data []byte) error {
	return explain(path, atomicwriter.WriteFile(path, data, privateMode))
}

// Stream is Write for content that is too large to hold in memory. It does the
// rename itself, since atomicwriter cannot abandon a file that is half made.
func Stream(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path+".part", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, usualMode)
	if err != nil {
		return explain(path, err)
	}
	if err := cmp.Or(write(file), file.Sync(), file.Close()); err != nil {
		return errors.Join(explain(path, err), os.Remove(file.Name()))
	}
	return explain(path, os.Rename(file.Name(), path))
}

// Check finds out, before any long work, whether Write could start. It leaves no trace.
func Check(path string) error {
	file, err := atomicwriter.New(path, usualMode)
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

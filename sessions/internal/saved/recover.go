package saved

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// Recover writes a session to a new file, in the first folder that takes it. The working
// folder comes first: once a terminal has closed, nobody reads a message, but they will look there.
func Recover(session Session) (path string, err error) {
	var failures []error
	for _, folder := range []string{".", filepath.Join(xdg.StateHome, "beamscope"), os.TempDir()} {
		if path, err = recoverIn(folder, session.From(folder)); err == nil {
			return path, nil
		}
		failures = append(failures, err)
	}
	return "", errors.Join(failures...)
}

func recoverIn(folder string, session Session) (path string, err error) {
	data, err := session.encode()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	return wholefile.WriteNew(filepath.Join(folder, "beamscope-recovered.json"), data)
}

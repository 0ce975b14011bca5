package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// checkpoints are the files in a folder that one run of train wrote or resumed from.
type checkpoints struct {
	folder string
	names  []string
}

func (c *checkpoints) add(path string) { c.names = append(c.names, filepath.Base(path)) }

// owns reports whether a file is one of the checkpoints, or is left of a killed attempt to write one.
func (c *checkpoints) owns(file string) bool {
	draftOf := wholefile.DraftOf(file)
	return slices.ContainsFunc(c.names, func(name string) bool {
		return file == name || draftOf != "" && strings.HasPrefix(name, draftOf)
	})
}

// remove removes the checkpoints, and their folder unless it holds anything else.
func (c *checkpoints) remove(warn func(string)) error {
	files, err := os.ReadDir(c.folder)
	others := 0
	for _, file := range files {
		if c.owns(file.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(c.folder, file.Name())))
		} else {
			others++
		}
	}
	if others > 0 {
		warn(c.folder + " stays, with " + prose.Count(others, "file") + " that this run did not write")
		return err
	}
	if info, statErr := os.Lstat(c.folder); err != nil || statErr != nil || !info.IsDir() {
		return err // a link to another disk is the user's
	}
	return os.Remove(c.folder)
}

package saved

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/export"
	"github.com/beamscope/beamscope/sessions/internal/files"
)

// Files remembers what a session has written, so that it can write there again and overwrite nothing else.
// Writing leaves copies of it as they were.
type Files struct {
	Session string // where the session was saved, or opened from
	Unsaved bool   // notes or gold trees have changed since

	treebank string   // the one that was last exported
	exported []string // the other exports
}

// Save writes a session to a path or, if that is empty, to where it was saved before.
func (f *Files) Save(path string, session Session) error {
	path = cmp.Or(path, f.Session)
	if path == "" {
		return errors.New("give a file to save to, as in `save pp-errors.json`")
	}
	if files.HasContent(path) && !Is(path) {
		return fmt.Errorf("%s is there already and is no session; choose another name", path)
	}
	session = session.From(filepath.Dir(path))
	data, err := session.encode()
	if err != nil {
		return err
	}
	if err := files.Write(path, data); err != nil {
		return err
	}
	f.Session, f.Unsaved = path, false
	return nil
}

// Export writes data, unless that would replace something other than an export.
func (f *Files) Export(path string, data []byte) error {
	if files.HasContent(path) && !slices.Contains(f.exported, path) {
		old, err := files.ReadStart(path, files.Largest)
		if err != nil || !export.IsSigned(old) && !bytes.Equal(old, data) {
			return wouldBeLost(path)
		}
	}
	if err := files.Write(path, data); err != nil {
		return err
	}
	f.exported = append(slices.Clone(f.exported), path)
	return nil
}

// ExportTreebank writes a tree on each line, unless a line of some other file would be lost.
func (f *Files) ExportTreebank(path string, lines []string) error {
	if path != f.treebank && holdsMoreThan(path, lines) {
		return wouldBeLost(path)
	}
	if err := files.Write(path, []byte(strings.Join(lines, "\n")+"\n")); err != nil {
		return err
	}
	f.treebank = path
	return nil
}

func wouldBeLost(path string) error {
	return fmt.Errorf("%s is there already, and what it holds would be lost; choose another name", path)
}

// holdsMoreThan reports whether there is a file with any line besides these.
func holdsMoreThan(path string, lines []string) bool {
	if !files.HasContent(path) {
		return false
	}
	old, err := files.ReadStart(path, files.Largest)
	for line := range strings.Lines(string(old)) {
		if !slices.Contains(lines, strings.TrimSpace(line)) {
			return true
		}
	}
	return err != nil
}

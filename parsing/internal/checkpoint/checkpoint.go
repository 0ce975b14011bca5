// Package checkpoint keeps the state of training between passes, so that an
// interrupted run can go on where it stopped.
package checkpoint

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// A Store is a folder of checkpoints. With no Dir it keeps nothing.
type Store struct {
	Dir  string
	Used func(path string) // if not nil, it is told of each file that is saved or restored
}

// A File is the checkpoint of one task.
type File struct {
	store      Store
	task, path string
}

// File returns the checkpoint of a task. The recipe says all that the result
// depends on, so that a run never takes up the work of a different one.
func (s Store) File(task, recipe string) File {
	sum := sha256.Sum256([]byte(recipe))
	return File{s, task, filepath.Join(s.Dir, fmt.Sprintf("%s-%x.zip", task, sum[:6]))}
}

const entry = "state"

// Save replaces the checkpoint, whole or not at all. The zip gives it a checksum.
func (f File) Save(state io.WriterTo) error {
	if f.store.Dir == "" {
		return nil
	}
	if err := os.MkdirAll(f.store.Dir, wholefile.FolderMode); err != nil {
		return err
	}
	if err := wholefile.Replace(f.path, zipped(state)); err != nil {
		return fmt.Errorf("writing a checkpoint: %w", err)
	}
	f.used()
	return nil
}

func (f File) used() {
	if f.store.Used != nil {
		f.store.Used(f.path)
	}
}

// zipped returns a state as a zip file.
func zipped(state io.WriterTo) wholefile.Content {
	return func(file io.Writer) error {
		archive := zip.NewWriter(file)
		content, err := archive.CreateHeader(&zip.FileHeader{Name: entry})
		if err == nil {
			_, err = state.WriteTo(content)
		}
		return cmp.Or(err, archive.Close())
	}
}

// Restore passes the checkpoint to restore, and reports whether there was one.
func (f File) Restore(restore func(state []byte) error) (bool, error) {
	if f.store.Dir == "" {
		return false, nil
	}
	archive, err := zip.OpenReader(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	var state []byte
	if err == nil {
		state, err = fs.ReadFile(archive, entry)
		err = errors.Join(err, archive.Close())
	}
	if err == nil {
		err = restore(state)
	}
	if err != nil {
		return false, fmt.Errorf("%s: the checkpoint is damaged (%w); delete it to train that part again", f.path, err)
	}
	f.used()
	return true, nil
}

// HasOthers reports whether the folder holds a checkpoint of the same task, from another recipe.
func (f File) HasOthers() bool {
	files, _ := os.ReadDir(f.store.Dir) // there may be no folder yet
	return slices.ContainsFunc(files, func(file fs.DirEntry) bool {
		return strings.HasPrefix(file.Name(), f.task+"-") && file.Name() != filepath.Base(f.path)
	})
}

// Once returns what work made in an earlier run, or else does the work and keeps it.
func (f File) Once(work func() ([]byte, error)) ([]byte, error) {
	var result []byte
	found, err := f.Restore(func(state []byte) error { result = state; return nil })
	if found || err != nil {
		return result, err
	}
	if result, err = work(); err != nil {
		return nil, err
	}
	return result, f.Save(bytes.NewReader(result))
}

// Package homework has what all work that a student hands in shares: the file that keeps it, and the table of grades.
package homework

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// A Format is a kind of record. Each is a JSON object, whose field beamscope_NAME holds its version.
type Format struct {
	Name    string // as in "a record of practice"
	Version int    // the latest
}

func (f Format) field() string { return "beamscope_" + f.Name }

// Claims reports whether a file says that it has this format, even if it is damaged further on.
func (f Format) Claims(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false // a pipe can be read only once
	}
	data, _ := os.ReadFile(path) // whoever reads it next reports any fault
	text, _ := textfile.DecodeAll(data, "")
	return bytes.Contains([]byte(text), []byte(`"`+f.field()+`"`))
}

// A File keeps a student's work, of type T.
type File[T any] struct {
	Path    string
	Content T

	onDisk []byte // as last read or written
	fault  error  // why Content is not on disk
}

// Open reads a record to add to. A file that is absent or empty is a new record.
func Open[T any](path string, format Format) (*File[T], error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return &File[T]{Path: path}, nil
	}
	return Read[T](path, format)
}

// Read reads a record that must be there.
func Read[T any](path string, format Format) (*File[T], error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	f := &File[T]{Path: path, onDisk: data}
	text, err := textfile.DecodeAll(data, "")
	if err != nil {
		return nil, fmt.Errorf("%s: it is not a record of %s, or is no longer UTF-8", path, format.Name)
	}
	data = []byte(text)
	err = json.Unmarshal(data, &f.Content)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	version := versionOf(data, format)
	tooNew := limit.CheckFormat("the record", version, format.Version)
	switch {
	case malformed && bytes.Contains(data, []byte(`"`+format.field()+`"`)):
		line := 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: the record is cut off or damaged: %w", path, line, err)
	case version < 1:
		return nil, fmt.Errorf("%s: it is not a record of %s", path, format.Name)
	case tooNew != nil:
		return nil, fmt.Errorf("%s: %w", path, tooNew)
	case err != nil:
		return nil, fmt.Errorf("%s: the record is damaged: %w", path, err)
	}
	return f, nil
}

// versionOf returns 0 for data that has no version in a format.
func versionOf(data []byte, format Format) (version int) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) != nil || json.Unmarshal(fields[format.field()], &version) != nil {
		return 0
	}
	return version
}

func (f *File[T]) encode() []byte {
	data, _ := json.MarshalIndent(f.Content, "", " ") // a record holds only plain data
	return append(data, '\n')
}

// Save replaces the file in one step, unless something else has changed it. Two
// windows on one record would otherwise set each other's work aside at every entry.
func (f *File[T]) Save() error {
	data := f.encode()
	now, err := os.ReadFile(f.Path)
	switch {
	case err == nil && bytes.Equal(now, data):
	case err == nil && len(now) > 0 && !bytes.Equal(now, f.onDisk):
		err = fmt.Errorf("%s cannot be saved: another program has changed it; both versions are kept when you leave", f.Path)
	case err == nil || errors.Is(err, fs.ErrNotExist):
		err = f.write(data, nil)
	}
	if err != nil {
		f.fault = err
		return err
	}
	f.onDisk, f.fault = data, nil
	return nil
}

func (f *File[T]) write(data []byte, tell func(string)) error {
	return wholefile.Target{Path: f.Path, Own: wholefile.StampFor(f.onDisk), Tell: tell}.Write(data)
}

// cause leaves out a system call and its path.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

// Unsaved says why the file lags behind its content, if it does.
func (f *File[T]) Unsaved() error { return f.fault }

// Close saves the record. If another program has changed the file, that version is kept, and tell is told where.
// If the record cannot be saved, Close puts the work in a temporary file, and its error says where.
func (f *File[T]) Close(tell func(string)) error {
	fault := f.Save()
	if fault == nil {
		return nil
	}
	data := f.encode()
	if f.write(data, tell) == nil {
		f.onDisk, f.fault = data, nil
		return nil
	}
	path, err := wholefile.WriteNew(filepath.Join(os.TempDir(), "beamscope-record.json"), data)
	if err != nil {
		return errors.Join(fault, err)
	}
	return fmt.Errorf("%w; your work is in %s", fault, path)
}

// Sign gives a record a student's name, which may be empty, unless the record is another student's.
func (f *File[T]) Sign(stored *string, name string) error {
	switch name = strings.TrimSpace(name); {
	case strings.TrimSpace(*stored) == "":
		*stored = name
	case name != "" && !strings.EqualFold(name, strings.TrimSpace(*stored)):
		const format = "%s is the record of %q, and not of %q; record in another file, or leave out --name to go on as %[2]q"
		return fmt.Errorf(format, f.Path, *stored, name)
	}
	return nil
}

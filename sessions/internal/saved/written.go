package saved

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/trees"
)

// Files remembers what a session has written, since it may replace those files for as long as
// nothing else changes them. Writing leaves copies of it as they were.
//
// Each method that writes takes the session's inputs, and says where it kept an older file, if it did.
type Files struct {
	Session string // where the session was saved, or opened from
	Unsaved bool   // notes or gold trees have changed since

	// Sources are the files that its gold trees came from.
	Sources []Source

	own []ownFile
}

// A Source is a file of gold trees, as it was when they were read.
type Source struct {
	Name   string `json:"name"` // as its sentences have it
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// AddSources notes how the files of some sentences are now, unless that is known.
func (f *Files) AddSources(sentences ...*sentence.Sentence) {
	for _, s := range sentences {
		if s.Gold != nil && f.source(s.File) < 0 && textfile.HasContent(s.File) {
			f.Sources = append(slices.Clip(f.Sources), Source{s.File, s.File, fmt.Sprintf("%x", wholefile.StampOf(s.File))})
		}
	}
}

func (f *Files) source(name string) int {
	return slices.IndexFunc(f.Sources, func(s Source) bool { return s.Name == name })
}

// Source returns the bytes of a file of gold trees, unless it has changed since they were read.
func (f *Files) Source(name string) ([]byte, error) {
	at := f.source(name)
	if at < 0 {
		return nil, fmt.Errorf("%s is not a file that can be corrected", name)
	}
	data, err := os.ReadFile(f.Sources[at].Path)
	if err == nil && fmt.Sprintf("%x", wholefile.StampFor(data)) != f.Sources[at].SHA256 {
		err = fmt.Errorf("%s has changed since it was read", name)
	}
	return data, err
}

// ReplaceSource writes a corrected file in the place of one that Source has returned.
func (f *Files) ReplaceSource(name string, data []byte) error {
	old, err := f.Source(name)
	if err != nil {
		return err
	}
	f.Sources = slices.Clone(f.Sources)
	source := &f.Sources[f.source(name)]
	if err = (wholefile.Target{Path: source.Path, Own: wholefile.StampFor(old)}).Write(data); err == nil {
		source.SHA256 = fmt.Sprintf("%x", wholefile.StampFor(data))
	}
	return err
}

// An ownFile is a file as this session opened or wrote it.
type ownFile struct {
	path  string // absolute
	form  string // of export, or sessionForm
	stamp wholefile.Stamp
}

const sessionForm = "session"

// Opened returns the Files of a session that comes from the file at path.
func Opened(path string) Files {
	return Files{Session: path, own: []ownFile{{absolute(path), sessionForm, wholefile.StampOf(path)}}}
}

// Save writes a session to a path or, if that is empty, to where it was saved before.
func (f *Files) Save(path string, inputs []string, session Session) (kept string, err error) {
	path = cmp.Or(path, f.Session)
	if path == "" {
		return "", errors.New("give a file to save to, as in `save pp-errors.json`")
	}
	session = session.From(folderOf(path))
	data, err := session.encode()
	if err != nil {
		return "", err
	}
	if kept, err = f.Write(path, inputs, sessionForm, data); err == nil {
		f.Session, f.Unsaved = path, false
	}
	return kept, err
}

// Write writes a file in some form, and remembers it.
func (f *Files) Write(name string, inputs []string, form string, data []byte) (kept string, err error) {
	path := absolute(name)
	target := wholefile.Target{Path: name, Inputs: inputs, Reads: trees.IsTreebankFile, Tell: func(note string) { kept = note }}
	isThere := func(own ownFile) bool { return own.path == path }
	if i := slices.IndexFunc(f.own, isThere); i >= 0 && f.own[i].form == form {
		target.Own, target.Inputs = f.own[i].stamp, nil
	}
	stamp, err := writeFile(target, data)
	if err == nil {
		f.own = append(slices.DeleteFunc(slices.Clone(f.own), isThere), ownFile{path, form, stamp})
	}
	return kept, err
}

func absolute(path string) string {
	whole, _ := filepath.Abs(path) // with no working folder, the path serves as it is
	return cmp.Or(whole, path)
}

// writeFile writes a file, gzipped if its name ends in .gz, as the readers expect. It returns the file's stamp.
func writeFile(target wholefile.Target, data []byte) (wholefile.Stamp, error) {
	if target.Path == "-" {
		return wholefile.Stamp{}, errors.New("give a file's name; standard output is for what commands show")
	}
	if strings.HasSuffix(strings.ToLower(target.Path), ".gz") {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		if _, err := writer.Write(data); errors.Join(err, writer.Close()) != nil {
			return wholefile.Stamp{}, fmt.Errorf("%s could not be gzipped", target.Path)
		}
		data = packed.Bytes()
	}
	return wholefile.StampFor(data), target.Write(data)
}

// folderOf returns the folder that the paths in a file start from. For a kept file, that is where it was written.
func folderOf(path string) string {
	folder := filepath.Dir(path)
	if whole, _ := filepath.Abs(folder); filepath.Base(whole) == wholefile.KeptFolder {
		return filepath.Join(folder, "..")
	}
	return folder
}

// pathFrom returns the way to a file from a folder, with forward slashes. An empty path stays empty.
func pathFrom(folder, path string) string {
	from, fromErr := filepath.Abs(folder)
	to, toErr := filepath.Abs(path)
	if way, err := filepath.Rel(from, to); path != "" && cmp.Or(fromErr, toErr, err) == nil {
		path = way
	}
	return filepath.ToSlash(path)
}

// pathIn is the inverse of pathFrom.
func pathIn(folder, path string) string {
	if path = filepath.FromSlash(path); path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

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

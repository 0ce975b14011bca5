package practice

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/beamscope/beamscope/internal/fileformat"
	"github.com/beamscope/beamscope/internal/textfile"
	"github.com/beamscope/beamscope/internal/wholefile"
)

// recordVersion is the version of the records that this program writes.
const recordVersion = 1

// content is a record as version 1 stores it. It holds no score.
type content struct {
	Version   int      `json:"beamscope_practice"`
	Name      string   `json:"name"`
	ModelHash string   `json:"model_sha256"`
	Notation  Notation `json:"actions"` // the one last in use
	Trees     []string `json:"trees"`
	Attempts  []logged `json:"attempts"`
}

type logged struct {
	Sentence int      `json:"sentence"` // from 1
	Notation Notation `json:"actions"`
	Log      []string `json:"log"`
}

// A Record is the file that keeps a student's work.
type Record struct {
	path    string
	content content
	onDisk  []byte // as last read or written
	fault   error  // why the content is not on disk
}

// OpenRecord reads a record to add to. A file that is absent or empty is a new record.
func OpenRecord(path string) (*Record, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return &Record{path: path}, nil
	}
	return readRecord(path)
}

func readRecord(path string) (*Record, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	r := &Record{path: path, onDisk: data}
	text, err := textfile.DecodeAll(data, "")
	if err != nil {
		return nil, fmt.Errorf("%s: it is not a record of practice, or is no longer UTF-8", path)
	}
	data = []byte(text)
	err = json.Unmarshal(data, &r.content)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	tooNew := fileformat.Check("the record", r.content.Version, recordVersion)
	switch {
	case malformed && bytes.Contains(data, []byte(`"beamscope_practice"`)):
		return nil, fmt.Errorf("%s:%d: the record is cut off or damaged: %w", path, 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	case r.content.Version < 1:
		return nil, fmt.Errorf("%s: it is not a record of practice", path)
	case tooNew != nil:
		return nil, fmt.Errorf("%s: %w", path, tooNew)
	case err != nil:
		return nil, fmt.Errorf("%s: the record is damaged: %w", path, err)
	case len(r.content.Trees) == 0 || !slices.Contains(Notations(), r.content.Notation):
		return nil, fmt.Errorf("%s: the record is damaged: it lacks its trees or its kind of actions", path)
	}
	return r, nil
}

// HasWork reports whether r, which may be nil, was read from a file.
func (r *Record) HasWork() bool { return r != nil && r.content.Version > 0 }

func (c content) encode() []byte {
	data, _ := json.MarshalIndent(c, "", " ") // it is all strings and integers
	return append(data, '\n')
}

// write replaces the file in one step, unless something else has changed it.
func (r *Record) write(content content) error {
	r.content, r.fault = content, nil
	data := content.encode()
	now, err := os.ReadFile(r.path)
	switch {
	case err == nil && bytes.Equal(now, data):
	case err == nil && len(now) > 0 && !bytes.Equal(now, r.onDisk):
		err = errors.New("another program has changed it")
	case err == nil || errors.Is(err, fs.ErrNotExist):
		err = wholefile.Target{Path: r.path, Kind: wholefile.Kind{Replaces: wholefile.StampFor(r.onDisk).Matches}}.Write(data)
	}
	if err != nil {
		r.fault = fmt.Errorf("%s cannot be saved: %w", r.path, cause(err))
		return r.fault
	}
	r.onDisk = data
	return nil
}

// cause leaves out a system call and its path, which may be that of a temporary file.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

// Unsaved says why the record lags behind the work, if it does.
func (c *Course) Unsaved() error {
	if c.config.Record == nil {
		return nil
	}
	return c.config.Record.fault
}

// Close saves the record. If it cannot, it puts the work in a temporary file, and its error says where.
func (c *Course) Close() error {
	fault := c.save()
	if fault == nil {
		return nil
	}
	file, err := os.CreateTemp("", "beamscope-practice-*.json")
	if err == nil {
		_, err = file.Write(c.config.Record.content.encode())
		err = cmp.Or(err, file.Close())
	}
	if err != nil {
		return errors.Join(fault, err)
	}
	return fmt.Errorf("%w; your work is in %s", fault, file.Name())
}

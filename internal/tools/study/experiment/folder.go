package experiment

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/jsonline"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

// A folder holds one experiment: its settings, the checkpoints of its training,
// a model and the parses of test for each row, and the results.
type folder string

const settingsFile = "settings.json"

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// rowPath spells bo1:5 as bo1x5, since Windows allows no colon in a name.
func (f folder) rowPath(r row, extension string) string {
	return filepath.Join(string(f), "rows", strings.ReplaceAll(r.name, ":", "x")+extension)
}

func (f folder) modelPath(r row) string  { return f.rowPath(r, ".model") }
func (f folder) parsesPath(r row) string { return f.rowPath(r, ".mrg") }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (f folder) finished(r row) bool { return exists(f.modelPath(r)) && exists(f.parsesPath(r)) }

// finishedRows returns every row that this or an earlier run has finished.
func (f folder) finishedRows() []row {
	files, _ := os.ReadDir(f.path("rows")) // a new folder has none
	var rows []row
	for _, file := range files {
		name, parses := strings.CutSuffix(file.Name(), ".mrg")
		if r, err := parseRow(strings.ReplaceAll(name, "x", ":")); parses && err == nil && f.finished(r) {
			rows = append(rows, r)
		}
	}
	slices.SortFunc(rows, compareRows)
	return rows
}

// settings are all that the networks depend on, by the names of their flags.
type settings map[string]string

func fingerprint(bank *trees.Treebank) string {
	hash := sha256.New()
	for _, tree := range bank.Trees {
		fmt.Fprintln(hash, tree)
	}
	return fmt.Sprintf("%d trees, SHA-256 %.6x", len(bank.Trees), hash.Sum(nil))
}

// check refuses a folder whose rows were made otherwise, since one table would then mix the two.
func (f folder) check(now settings) error {
	data, err := os.ReadFile(f.path(settingsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var before settings
	if err == nil {
		err = json.Unmarshal(data, &before)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.path(settingsFile), err)
	}
	for _, flag := range slices.Sorted(maps.Keys(now)) {
		if before[flag] != now[flag] {
			return fmt.Errorf("%s holds an experiment whose --%s was %q, not %q; repeat its flags, or choose another --dir", f, flag, before[flag], now[flag])
		}
	}
	return nil
}

func (f folder) create(s settings) error {
	data, err := encode(s)
	if err := cmp.Or(err, os.MkdirAll(f.path("rows"), wholefile.FolderMode)); err != nil {
		return err
	}
	return wholefile.Target{Path: f.path(settingsFile)}.Write(data)
}

// target returns one of the folder's files, to be written.
func (e *Experiment) target(path string) wholefile.Target {
	tell := func(note string) { e.progress("")(parsing.Progress{Task: "files", Note: note}) }
	return wholefile.Target{Path: path, Inputs: e.Inputs, Reads: trees.IsTreebankFile, Tell: tell}
}

// writeResult writes a file that every run makes anew. Its stamp stays in the folder, so that
// the next run keeps the file only if someone has changed it.
func (e *Experiment) writeResult(name string, data []byte) error {
	target, stampPath := e.target(e.folder.path(name)), e.folder.path("."+name+".stamp")
	old, _ := os.ReadFile(stampPath) // with none, any older file is kept
	copy(target.Own[:], old)
	if err := target.Write(data); err != nil {
		return err
	}
	stamp := wholefile.StampFor(data)
	return wholefile.Replace(stampPath, bytes.NewReader(stamp[:]))
}

func encode[T settings | *results](value T) ([]byte, error) {
	data, err := json.MarshalIndent(value, "", " ")
	return []byte(jsonline.Escape(string(data)) + "\n"), err
}

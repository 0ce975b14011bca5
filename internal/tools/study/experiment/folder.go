package experiment

import (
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
	if err := os.MkdirAll(f.path("rows"), wholefile.FolderMode); err != nil {
		return err
	}
	return writeJSON(wholefile.Target{Path: f.path(settingsFile)}, s)
}

// The kinds of an experiment's own results.
var (
	resultsJSON     = wholefile.StartingWith("{\n \"settings\": {\n  \"beam\":")
	resultsMarkdown = wholefile.StartingWith("# Results\n\nOn test (")
)

// target returns one of the folder's files, to be written.
func (e *Experiment) target(path string, kind wholefile.Kind) wholefile.Target {
	tell := func(note string) { e.progress("")(parsing.Progress{Task: "files", Note: note}) }
	return wholefile.Target{Path: path, Kind: kind, Inputs: e.Inputs, Tell: tell}
}

func writeJSON[T settings | *results](target wholefile.Target, value T) error {
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return target.Write([]byte(jsonline.Escape(string(data)) + "\n"))
}

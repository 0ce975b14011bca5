// Package starter holds the files that a class starts from: the debugger's
// examples, and a small treebank. All of their trees are model-labelled.
package starter

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/sessions/examples"
)

//go:embed files
var embedded embed.FS

// ErrInTheWay is wrapped by the error for files that Write would have to replace.
var ErrInTheWay = errors.New("nothing was written")

func contents() map[string][]byte {
	files := map[string][]byte{}
	for _, name := range []string{"README.md", "train.mrg", "dev.mrg", "test.mrg"} {
		files[name], _ = embedded.ReadFile("files/" + name) // they are compiled in
	}
	for _, example := range examples.All() {
		files["examples.mrg"] = fmt.Appendln(files["examples.mrg"], example.Tree)
		files["examples.txt"] = fmt.Appendln(files["examples.txt"], example.Text)
	}
	return files
}

// Write puts the files in a folder, which it makes if need be, and returns their
// paths. Unless told to replace them, it first makes sure that none is there with other content.
// One that it replaces is kept under another name, which tell is told.
func Write(folder string, replace bool, tell func(string)) ([]string, error) {
	files := contents()
	names := slices.Sorted(maps.Keys(files))
	if err := os.MkdirAll(folder, wholefile.FolderMode); err != nil {
		return nil, err
	}
	var inTheWay []string
	for _, name := range names {
		old, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if err == nil && !bytes.Equal(old, files[name]) {
			inTheWay = append(inTheWay, name)
		}
	}
	if len(inTheWay) > 0 && !replace {
		return nil, fmt.Errorf("%s already has a different %s, so %w", folder, prose.List(inTheWay), ErrInTheWay)
	}
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = filepath.Join(folder, name)
		if err := (wholefile.Target{Path: paths[i], Tell: tell}).Write(files[name]); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// TrainingFile returns the path of a copy of train.mrg, which it keeps in the user's cache, or else in the temporary folder.
func TrainingFile() (path string, err error) {
	data, _ := embedded.ReadFile("files/train.mrg") // it is compiled in
	cache, _ := os.UserCacheDir()
	for _, folder := range []string{cache, os.TempDir()} {
		if folder == "" {
			continue
		}
		path = filepath.Join(folder, "beamscope", "starter", "train.mrg")
		if old, _ := os.ReadFile(path); bytes.Equal(old, data) {
			return path, nil
		}
		if err = os.MkdirAll(filepath.Dir(path), wholefile.FolderMode); err == nil {
			err = wholefile.Replace(path, bytes.NewReader(data))
		}
		if err == nil {
			break
		}
	}
	return path, err
}

package trees

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/trees/treeformat"
)

var (
	// paperwork matches the names of files that come with a treebank, or that editors and Windows leave
	// beside it. They may quote trees, and an .onf file of OntoNotes repeats those of its .parse file.
	paperwork = regexp.MustCompile(`(?i)^(readme|licen[sc]e|copying|changelog)([._-].*)?$|^(thumbs\.db|desktop\.ini)$|` +
		`\.(md|rst|tex|log|pdf|html?|xsd|dtd|prm|py|sh|onf|bak|orig)$|~$`)
	// treebankName matches the names of files that are meant as treebanks, whatever they hold.
	treebankName = regexp.MustCompile(`(?i)\.(mrg|ptb|penn|psd|gld|trees?|parse|dbr|export)(\.gz)?$`)
)

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && err == nil && info.IsDir()
}

// realPath returns one name for a file, however it was reached.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// readFolder reads the treebanks under a folder, and counts the other files.
func (t *traversal) readFolder(folder string) error {
	files, err := treebankFiles(folder, t.counts)
	if err != nil {
		return err
	}
	var refusal error // of the first file in a format that is not read
	for _, file := range files {
		if t.included[realPath(file)] {
			continue
		}
		if treebankName.MatchString(file) || mayHoldTrees(file, t.options.Encoding) {
			err := t.readFile(file)
			if err == nil {
				continue
			} else if _, foreign := errors.AsType[notATreebank](err); !foreign {
				return err
			}
			refusal = cmp.Or(refusal, err)
		}
		name, _ := filepath.Rel(folder, file) // it was found under the folder
		t.counts.addNamed(treelessFiles, name)
	}
	if !t.hasSeenTrees() {
		return refusal
	}
	return nil
}

func isPaperwork(name string) bool {
	return strings.HasPrefix(name, ".") || paperwork.MatchString(name) && !treebankName.MatchString(name)
}

// IsTreebankFile reports whether a file would be read for its trees if its folder were read.
func IsTreebankFile(path string) bool {
	return !isPaperwork(filepath.Base(path)) && (treebankName.MatchString(path) || mayHoldTrees(path, ""))
}

// mayHoldTrees looks at the start of a file, and is false for raw text, tagged
// text and the like. A file that cannot be opened is left for reading to report.
func mayHoldTrees(path, encoding string) bool {
	const sampleSize = 64 << 10
	file, err := textfile.Open(path, encoding)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }()                         // nothing was written
	sample, err := io.ReadAll(io.LimitReader(file, sampleSize)) // up to any byte that is not text
	start := strings.TrimLeftFunc(string(sample), textfile.Invisible)
	first, _, _ := strings.Cut(start, "\n")
	if start == "" {
		return err == nil
	}
	return start[0] == '(' && !scanLine(first, 1).isText() || treeformat.Is(start)
}

// treebankFiles lists the files under a folder, but for those whose names show that they are no treebanks.
func treebankFiles(path string, counts *tally) ([]string, error) {
	var files []string
	// The separator makes the walk enter a folder that is a symbolic link.
	root := path + string(filepath.Separator)
	err := filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == root {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		switch {
		case entry.IsDir() && hidden:
			return filepath.SkipDir
		case entry.IsDir():
		case isPaperwork(entry.Name()):
			counts.add(otherFiles, 1)
		case wholefile.IsKept(file):
			counts.add(keptFiles, 1)
		default:
			files = append(files, file)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s: the folder holds no treebank files", path)
	}
	return files, err
}

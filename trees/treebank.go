package trees

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/beamscope/beamscope/internal/textfile"
)

// A Treebank is the cleaned trees of a file or a folder.
type Treebank struct {
	Trees []*Tree
	Notes []string // a line for each kind of thing skipped or changed, with its count
}

// ReadTreebank reads all the trees that Stream yields.
func ReadTreebank(path string, o ReadOptions) (*Treebank, error) {
	bank := &Treebank{}
	for tree, err := range Stream(path, o, func(note string) { bank.Notes = append(bank.Notes, note) }) {
		if err != nil {
			return nil, err
		}
		bank.Trees = append(bank.Trees, tree)
	}
	return bank, nil
}

// Stream yields the cleaned trees at path: a file of brackets or TIGER-XML,
// which may be gzipped; a folder of such files, in sorted order; or "-" for
// standard input. An error is the last thing yielded. After the last tree,
// note, unless it is nil, gets a line for each kind of thing skipped or changed.
func Stream(path string, o ReadOptions, note func(string)) iter.Seq2[*Tree, error] {
	return func(yield func(*Tree, error) bool) {
		counts, found := &tally{}, false
		files, err := treebankFiles(path, counts)
		if err != nil {
			yield(nil, err)
			return
		}
		for _, file := range files {
			for tree, err := range fileTrees(file, o, counts) {
				if !yield(tree, err) || err != nil {
					return
				}
				found = true
			}
		}
		notes := counts.notes()
		if !found && len(notes) > 0 && counts.counts[badTrees]+counts.counts[wordlessTrees] == 0 {
			yield(nil, fmt.Errorf("%s: no trees; a treebank is TIGER-XML, or has lines that begin like (S (NP (NNS Owls)) …", textfile.Name(path)))
			return
		}
		for _, line := range notes {
			if note != nil {
				note(line)
			}
		}
	}
}

// paperwork matches the names of files that come with a treebank, or that editors and Windows leave beside it.
var paperwork = regexp.MustCompile(`(?i)^((readme|licen[sc]e|copying)(\.txt|\.1st)?|thumbs\.db|desktop\.ini)$|\.(md|log|pdf|html|xsd|dtd|prm|bak|orig)$|~$`)

// treebankFiles lists the files to read: path itself, or those under it.
func treebankFiles(path string, counts *tally) ([]string, error) {
	if path == "-" {
		return []string{path}, nil
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil // opening it reports what is wrong
	}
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
		case hidden || paperwork.MatchString(entry.Name()):
			counts.add(otherFiles, 1)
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

// A source delivers one file's trees, and then io.EOF.
type source interface{ Next() (*Tree, error) }

func fileTrees(path string, o ReadOptions, counts *tally) iter.Seq2[*Tree, error] {
	return func(yield func(*Tree, error) bool) {
		file, err := textfile.OpenBytes(path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer func() { _ = file.Close() }() // nothing was written
		trees, err := newSource(file, textfile.Name(path), o, counts)
		if err != nil {
			yield(nil, err)
			return
		}
		for {
			tree, err := trees.Next()
			if errors.Is(err, io.EOF) || !yield(tree, err) || err != nil {
				return
			}
		}
	}
}

// newSource returns the reader for the format that file is in.
func newSource(file io.Reader, name string, o ReadOptions, counts *tally) (source, error) {
	raw := bufio.NewReader(file)
	if o.Encoding == "" && startsAsXML(raw) {
		decoder := xml.NewDecoder(raw)
		decoder.CharsetReader = charset.NewReaderLabel
		return &tigerReader{decoder: decoder, name: name, options: o, counts: counts}, nil
	}
	decoded, err := textfile.Decode(raw, o.Encoding)
	if err != nil {
		return nil, err
	}
	text := bufio.NewReader(decoded)
	if !startsAsXML(text) {
		return newReader(text, name, o, counts), nil
	}
	// A byte order mark or the option has overruled the file's own declaration.
	decoder := xml.NewDecoder(text)
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return &tigerReader{decoder: decoder, name: name, options: o, counts: counts}, nil
}

// startsAsXML goes by what has arrived, since a pipe may have no more yet.
func startsAsXML(r *bufio.Reader) bool {
	_, _ = r.Peek(len("<?xml")) // an error comes again with the next read
	start, _ := r.Peek(r.Buffered())
	return textfile.StartsAsXML(start)
}

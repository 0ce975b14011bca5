package trees

import (
	"bufio"
	"cmp"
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

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/trees/treeformat"
)

// A Treebank is the cleaned trees of a file or a folder.
type Treebank struct {
	Trees  []*Tree
	Places []Place  // of each tree, if the treebank was read
	Notes  []string // a line for each kind of thing skipped or changed, with its count
}

// A Place is where a tree starts.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// ReadTreebank reads all the trees that Stream yields.
func ReadTreebank(path string, o ReadOptions) (*Treebank, error) {
	bank, tell := &Treebank{}, o.Locate
	o.Locate = func(file string, line int) {
		if bank.Places = append(bank.Places, Place{file, line}); tell != nil {
			tell(file, line)
		}
	}
	for tree, err := range Stream(path, o, func(note string) { bank.Notes = append(bank.Notes, note) }) {
		if err != nil {
			return nil, err
		}
		bank.Trees = append(bank.Trees, tree)
	}
	return bank, nil
}

// Stream yields the cleaned trees at path: a file, which may be gzipped; a
// folder of files, in sorted order; or "-" for standard input. A file may hold
// brackets, discbracket, TIGER-XML, NEGRA export, CoNLL-2012 or CoNLL-U. An error is the
// last thing yielded. After the last tree, note, unless it is nil, gets a line
// for each kind of thing skipped or changed.
func Stream(path string, o ReadOptions, note func(string)) iter.Seq2[*Tree, error] {
	return traverse(o, note, func(t *traversal) error { return t.readPath(path) })
}

func traverse(o ReadOptions, note func(string), read func(*traversal) error) iter.Seq2[*Tree, error] {
	return func(yield func(*Tree, error) bool) {
		t := &traversal{options: o, yield: yield, counts: newTally(), opened: map[string]bool{}, included: map[string]bool{}}
		switch err := read(t); {
		case errors.Is(err, errStopped):
		case err != nil:
			yield(nil, err)
		case note != nil:
			for _, line := range t.counts.notes() {
				note(line)
			}
		}
	}
}

// A traversal is one reading of a treebank's files.
type traversal struct {
	options ReadOptions
	yield   func(*Tree, error) bool
	counts  *tally
	found   bool // a tree has been yielded

	// By real path: the files read so far, and those of them that are another's subcorpus.
	opened, included map[string]bool
}

// errStopped unwinds a traversal whose caller wants no more trees.
var errStopped = errors.New("stopped")

// notATreebank is the error for a file in another format. A folder may have such files beside its trees.
type notATreebank struct{ error }

func (t *traversal) readPath(path string) error {
	read := t.readFile
	if t.options.Content == nil && isFolder(path) {
		read = t.readFolder
	}
	if err := read(path); err != nil {
		return err
	}
	if !t.hasSeenTrees() && len(t.counts.notes()) > 0 {
		return fmt.Errorf("%s: no trees; a treebank has lines like (S (NP (NNS Owls)) …, and may be in %s",
			textfile.Name(path), treeformat.Readable)
	}
	return nil
}

func (t *traversal) hasSeenTrees() bool {
	return t.found || t.counts.counts[badTrees]+t.counts.counts[wordlessTrees]+t.counts.counts[unparsedSentences] > 0
}

func (t *traversal) open(path string) (io.ReadCloser, error) {
	if content := t.options.Content; content != nil {
		t.options.Content = nil // a file that this one names has its own
		return io.NopCloser(content), nil
	}
	return textfile.OpenBytes(path)
}

func (t *traversal) readFile(path string) error {
	file, err := t.open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	t.opened[realPath(path)] = true
	text := bufio.NewReader(file)
	charsets := charset.NewReaderLabel
	if t.options.Encoding != "" || !textfile.StartsAsXML(arrived(text)) {
		decoded, err := textfile.Decode(text, t.options.Encoding)
		if err != nil {
			return err
		}
		// A byte order mark or the option has overruled any declaration in the file.
		text, charsets = bufio.NewReader(decoded), func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	}
	if !textfile.StartsAsXML(arrived(text)) {
		return t.readText(text, textfile.Name(path))
	}
	if err := treeformat.Refusal(string(arrived(text))); err != nil {
		return notATreebank{fmt.Errorf("%s: %w", textfile.Name(path), err)}
	}
	limited := &io.LimitedReader{R: text}
	tiger := tigerReader{traversal: t, decoder: xml.NewDecoder(limited), text: limited, path: path}
	tiger.decoder.CharsetReader = charsets
	return tiger.read()
}

// arrived returns the start of r. It waits for only a few bytes, since a pipe may have no more yet.
func arrived(r *bufio.Reader) []byte {
	_, _ = r.Peek(len("<?xml")) // an error comes again with the next read
	start, _ := r.Peek(r.Buffered())
	return start
}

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

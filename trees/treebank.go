package trees

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"

	"golang.org/x/net/html/charset"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees/treeformat"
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

// Stream yields the cleaned trees at path: a file, which may be gzipped; a
// folder of files, in sorted order; or "-" for standard input. A file may hold
// brackets, discbracket, TIGER-XML, NEGRA export or CoNLL-2012. An error is the
// last thing yielded. After the last tree, note, unless it is nil, gets a line
// for each kind of thing skipped or changed.
func Stream(path string, o ReadOptions, note func(string)) iter.Seq2[*Tree, error] {
	return func(yield func(*Tree, error) bool) {
		t := &traversal{options: o, yield: yield, counts: &tally{}, opened: map[string]bool{}, included: map[string]bool{}}
		switch err := t.readPath(path); {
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

func (t *traversal) emit(tree *Tree) error {
	if t.found = true; !t.yield(tree, nil) {
		return errStopped
	}
	return nil
}

func (t *traversal) readPath(path string) error {
	read := t.readFile
	if isFolder(path) {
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
		return t.readText(newReader(text, textfile.Name(path), t.options, t.counts))
	}
	if err := treeformat.Refusal(string(arrived(text))); err != nil {
		return notATreebank{fmt.Errorf("%s: %w", textfile.Name(path), err)}
	}
	limited := &io.LimitedReader{R: text}
	tiger := tigerReader{traversal: t, decoder: xml.NewDecoder(limited), text: limited, path: path}
	tiger.decoder.CharsetReader = charsets
	return tiger.read()
}

func (t *traversal) readText(reader *Reader) error {
	for {
		tree, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := t.emit(tree); err != nil {
			return err
		}
	}
}

// arrived returns the start of r. It waits for only a few bytes, since a pipe may have no more yet.
func arrived(r *bufio.Reader) []byte {
	_, _ = r.Peek(len("<?xml")) // an error comes again with the next read
	start, _ := r.Peek(r.Buffered())
	return start
}

// Package input reads the sentences that users bring: running prose, a sentence
// a line, tokens, tagged words, CoNLL-U, or a treebank.
//
// Reading is streamed, and holds one sentence at a time.
package input

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/treeformat"
)

// A Format is a way of writing sentences down.
type Format string

// The formats, named as --input names them.
const (
	Auto   Format = "auto"   // Trees, CoNLLU or Tagged where that is plain, and else Text
	Text   Format = "text"   // running prose
	Lines  Format = "lines"  // a sentence a line, to be tokenized
	Tokens Format = "tokens" // a sentence a line, with spaces between its words
	Tagged Format = "tagged" // a sentence a line, as word/TAG or word_TAG
	CoNLLU Format = "conllu" // a word a line, as in Universal Dependencies
	Trees  Format = "trees"  // a treebank
)

// check returns an error that lists the formats, unless f is one or is empty.
func (f Format) check() error {
	if slices.Contains([]Format{"", Auto, Text, Lines, Tokens, Tagged, CoNLLU, Trees}, f) {
		return nil
	}
	return fmt.Errorf("unknown input format %q; use auto, text, lines, tokens, tagged, conllu or trees", string(f))
}

// A Sentence is one sentence of the input.
type Sentence struct {
	// Tokens have empty tags if the input has none. In Lines, Tokens and Tagged,
	// an empty or skipped line has no tokens, so that sentence n is line n.
	Tokens []trees.Token
	Gold   *trees.Tree // only in Trees, and in CoNLL-U under Options.Arcs
	File   string      // as messages name it; within a folder, the tree's own file
	Line   int         // where the sentence starts, from 1
	Format Format      // that it was read in; never Auto
	// Cut says which limit the sentence is past, and so why its tree is flat, or
	// a word or the sentence is cut short. It is set only under Options.CutLarge.
	Cut error
	// ID and Links are set only in CoNLLU: the sent_id, if there is one, and a Link for each token.
	ID    string
	Links []trees.Link
	Lines []string // of CoNLL-U, as they were written; set only under Options.Arcs
}

// FromTree returns the sentence that has a tree's words, and that tree as gold.
func FromTree(gold *trees.Tree) Sentence { return Sentence{Tokens: gold.Tokens(), Gold: gold} }

// A Tokenizer cuts prose as some treebank does.
type Tokenizer interface {
	// Tokenize returns the words of one sentence.
	Tokenize(sentence string) []string
	// EndsSentence reports whether a sentence ends between its text so far,
	// split at spaces, and the next such chunk, which is empty if not yet known.
	EndsSentence(chunks []string, next string) bool
	// StartsSentence reports whether a chunk is a word that has a capital only at the start of a sentence.
	StartsSentence(chunk string) bool
}

// Options say how to read. The zero value reads UTF-8 in the Auto format.
type Options struct {
	Format    Format
	Encoding  string       // of files with no byte order mark, such as "latin1"
	SkipBad   bool         // skip and count malformed sentences
	CutLarge  bool         // cut a sentence that is past a limit down to size; otherwise it is a malformed one
	UPOS      bool         // take the tags of CoNLL-U from that column, and not from XPOS
	Arcs      bool         // CoNLL-U that has heads is a treebank
	Tokenizer Tokenizer    // the model's; if nil, one for Penn-style English
	Note      func(string) // if not nil, gets a line for each kind of thing skipped or changed
}

// Read yields the sentences at path: a file, which may be gzipped; a folder,
// which is a treebank; or "-" for standard input. An error is the last thing
// yielded. A line typed at a terminal is answered without waiting for more.
func Read(path string, o Options) iter.Seq2[Sentence, error] {
	return func(yield func(Sentence, error) bool) {
		r := reader{Options: o, name: textfile.Name(path), yield: yield}
		if err := r.readPath(path); err != nil && !errors.Is(err, errStopped) {
			yield(Sentence{}, err)
		}
	}
}

// FromText returns the sentences in text, such as a user types: prose, tagged
// words or a bracketed tree. The text is UTF-8, whatever o.Encoding says.
func FromText(text string, o Options) ([]Sentence, error) {
	if err := o.Format.check(); err != nil {
		return nil, err
	}
	decoded, err := textfile.Decode(strings.NewReader(text), "")
	if err != nil {
		return nil, err
	}
	var sentences []Sentence
	r := reader{Options: o, name: "input", yield: func(s Sentence, _ error) bool {
		sentences = append(sentences, s)
		return true
	}}
	if err := r.readText(decoded, ""); err != nil {
		return nil, err
	}
	return sentences, nil
}

// errStopped unwinds a reader whose caller wants no more sentences.
var errStopped = errors.New("stopped")

// A reader is one run over one input.
type reader struct {
	Options
	name     string
	terminal bool
	yield    func(Sentence, error) bool

	scanner
	wrapping  *wrapping // nil unless Auto chose Text
	unstopped int       // sentences that ended with their line, and no full stop
	runOn     int       // lines that were joined to the next, though they might have ended one
	codes     int       // a terminal's, dropped
	joined    int       // words with a no-break space inside
	invisible int       // characters dropped
	unspaced  bool      // the warning of that has been given
	treeless  bool      // and that of heads which make no tree
	skipped   int
	firstSkip error
}

func (r *reader) readPath(path string) error {
	if err := r.Format.check(); err != nil {
		return err
	}
	info, err := os.Stat(path)
	onDisk := path != "-" && err == nil
	if onDisk && info.IsDir() {
		if r.Format != "" && r.Format != Auto && r.Format != Trees {
			return fmt.Errorf("%s: a folder is read as a treebank; with --input %s, name a file", path, r.Format)
		}
		r.Format = Trees
	}
	if r.Format == Trees {
		return r.readTrees(path, nil)
	}
	file, err := textfile.Open(path, r.Encoding)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	r.terminal = path == "-" && term.IsTerminal(int(os.Stdin.Fd()))
	if !onDisk || !info.Mode().IsRegular() {
		path = ""
	}
	return r.readText(file, path)
}

// readText reads decoded text. If it can be read again from its start, path
// says where.
func (r *reader) readText(text io.Reader, path string) error {
	if r.Tokenizer == nil {
		r.Tokenizer = tokenizer.English()
	}
	var start string
	if r.Format == "" || r.Format == Auto {
		start, text = sample(text, r.terminal)
		plain := withoutMarkup(start)
		if r.Format = detect(plain); r.Format == Text {
			r.noteDoubt(plain)
			r.wrapping = wrappingOf(plain, r.Tokenizer)
		}
	}
	r.scanner = scanner{text: bufio.NewReader(text), at: position{1, 1}, seeksMarks: r.Format != CoNLLU}
	var err error
	switch {
	case r.Format == Trees && path != "":
		return r.readTrees(path, nil)
	case r.Format == Trees && treeformat.Refusal(start) != nil:
		return fmt.Errorf("%s: %w", r.name, treeformat.Refusal(start))
	case r.Format == Trees && textfile.StartsAsXML([]byte(start)):
		return fmt.Errorf("%s: this is XML; to read TIGER-XML from a pipe, add --input trees", r.name)
	case r.Format == Trees:
		return r.readTrees("", text)
	case r.Format == Text:
		err = r.readProse()
	case r.Format == CoNLLU:
		err = r.readCoNLLU()
	default:
		err = r.readLines()
	}
	if errors.Is(err, errStopped) {
		return err
	} else if err != nil {
		return fmt.Errorf("%s:%w", r.name, err)
	}
	r.noteChanges()
	return nil
}

func (r *reader) noteChanges() {
	count := func(n int, thing, format string) {
		if n > 0 {
			r.note(fmt.Sprintf(format, prose.Count(n, thing)))
		}
	}
	if r.skipped > 0 {
		r.note(fmt.Sprintf("skipped %s (first: %s:%v)", prose.Count(r.skipped, "malformed sentence"), r.name, r.firstSkip))
	}
	count(r.invisible, "invisible character", "dropped %s")
	count(r.codes, "terminal code", "dropped %s for colour or the like")
	count(r.marks, "sentence mark", "dropped %s, such as <s>")
	count(r.joined, "token", "kept %s whole across a no-break space")
	count(r.unstopped, "sentence", "ended %s at the end of a line with no full stop; --input text joins such lines")
	count(r.runOn, "line", "joined %s with no full stop to the next; --input lines keeps lines apart")
}

func (r *reader) emit(s Sentence) error {
	s.Format, s.File = r.Format, cmp.Or(s.File, r.name)
	if !r.yield(s, nil) {
		return errStopped
	}
	return nil
}

func (r *reader) note(line string) {
	if r.Note != nil {
		r.Note(line)
	}
}

// skip counts a malformed sentence, or returns its fault if none is allowed.
func (r *reader) skip(fault error) error {
	if !r.SkipBad {
		return fault
	}
	if r.skipped++; r.skipped == 1 {
		r.firstSkip = fault
	}
	return nil
}

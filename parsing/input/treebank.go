package input

import (
	"io"
	"regexp"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/treeformat"
)

const sampleSize = 16 << 10

var (
	// wordLine matches a first word in columns, even if spaces, or a spreadsheet's commas, have replaced the tabs.
	wordLine = regexp.MustCompile(`(?m)^[ \t"]*1(?:"?(?:\t[^\t\n]*){7}|(?:[ \t]+\S+){7}[ \t]+_[ \t]+\S+[ \t]*$|"?[\t,;]\S.*[\t,;]"?_"?(?:[\t,;]|$))`)
	// sentenceEnd matches text whose last line can hardly be a title or a comment.
	sentenceEnd = regexp.MustCompile(`(?:^|\n)[^#%\n][^\n]*[.?!]["'”’)]*[ \t]*\n\s*$`)
)

// sample returns the start of text, and a reader of all of it. It waits for
// more only while what it has leaves the format in doubt, and at a terminal
// only for a line.
func sample(text io.Reader, terminal bool) (string, io.Reader) {
	var start strings.Builder
	buffer := make([]byte, sampleSize)
	for start.Len() < sampleSize {
		n, err := text.Read(buffer)
		start.Write(buffer[:n])
		if err != nil {
			text = failed{err}
			break
		}
		if s := start.String(); strings.HasSuffix(s, "\n") && strings.TrimSpace(s) != "" &&
			(terminal || sentenceEnd.MatchString(s) || detect(s) != Text) {
			break
		}
	}
	return start.String(), io.MultiReader(strings.NewReader(start.String()), text)
}

// failed is a reader that has already met its error, or its end.
type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// detect returns the format that start is plainly in, or else Text. Lines and
// Tokens are never plain, as wrapped prose can look like either.
func detect(start string) Format {
	switch {
	case textfile.StartsAsXML([]byte(start)) || treeformat.IsExport(start) || treeformat.IsColumns(start):
		return Trees
	case wordLine.MatchString(start):
		return CoNLLU
	case treeformat.Is(start):
		return Trees
	}
	// A few words with no tag are mistakes to report, not a sign of prose.
	words := strings.Fields(start)
	tagged := max(countTagged(words, '/'), countTagged(words, '_'))
	if tagged >= 2 && 3*tagged >= 2*len(words) {
		return Tagged
	}
	return Text
}

// readTrees reads the treebank at a path. If there is text, which cannot be opened again, it reads that.
func (r *reader) readTrees(path string, text io.Reader) error {
	var next Sentence // what is known of a tree before it comes
	options := trees.ReadOptions{Encoding: r.Encoding, SkipBad: r.SkipBad}
	options.Locate = func(file string, line int) { next.File, next.Line = file, line }
	if r.CutLarge {
		options.Flatten = func(cause error) { next.Cut = cause }
	}
	all := trees.Stream(path, options, r.Note)
	if text != nil {
		all = trees.Read(text, r.name, options, r.Note)
	}
	for tree, err := range all {
		if err != nil {
			return err
		}
		next.Tokens, next.Gold = tree.Tokens(), tree
		if err := r.emit(next); err != nil {
			return err
		}
		next = Sentence{}
	}
	return nil
}

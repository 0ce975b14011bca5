package trees

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees/treeformat"
)

// A tigerReader reads one file of TIGER-XML, and the subcorpora that it names.
type tigerReader struct {
	*traversal
	decoder *xml.Decoder
	text    *io.LimitedReader // what the decoder reads, which would hold a token of any size
	path    string
	root    string // the name of the first element
	started bool   // a sentence or a subcorpus has been found
}

func (r *tigerReader) read() error {
	for {
		r.text.N = limit.LineSize
		line, column := r.decoder.InputPos()
		token, err := r.decoder.Token()
		switch {
		case err != nil && r.text.N == 0:
			return r.explain(err)
		case errors.Is(err, io.EOF) && r.started:
			return nil
		case errors.Is(err, io.EOF):
			return notATreebank{fmt.Errorf("%s: no trees; this XML, under <%.40s>, is not TIGER-XML; a treebank is in %s",
				textfile.Name(r.path), r.root, treeformat.Readable)}
		case err != nil:
			return r.explain(err)
		}
		if start, ok := token.(xml.StartElement); ok {
			if err := r.readElement(start, position{line, column}); err != nil {
				return err
			}
		}
	}
}

func (r *tigerReader) readElement(start xml.StartElement, at position) error {
	if r.root == "" {
		r.root = start.Name.Local
	}
	switch start.Name.Local {
	case "s":
		var sentence graph
		if err := r.decoder.DecodeElement(&sentence, &start); err != nil {
			return r.explain(err)
		}
		if len(sentence.Words) == 0 && !r.started && r.root != "corpus" && r.root != "subcorpus" {
			return nil // other kinds of XML have an <s> too
		}
		r.started = true
		return r.admit(sentence.entry(at, r.counts), textfile.Name(r.path))
	case "subcorpus":
		for _, attribute := range start.Attr {
			if attribute.Name.Local == "external" {
				r.started = true
				return r.readSubcorpus(attribute.Value, at)
			}
		}
	}
	return nil
}

func (r *tigerReader) readSubcorpus(reference string, at position) error {
	path, err := subcorpusPath(r.path, reference)
	if err != nil {
		return at.faultf("the subcorpus %.200q is not read: %v", reference, err).in(textfile.Name(r.path))
	}
	if r.opened[path] {
		return nil // its folder is being read too, or it includes itself
	}
	r.included[path] = true
	return r.readFile(path)
}

// subcorpusPath returns the real path of the file that a corpus refers to. A
// corpus from a stranger must not read files elsewhere, even through a link.
func subcorpusPath(corpus, reference string) (string, error) {
	errElsewhere := errors.New("it must be a file in the same folder as this one, or below it")
	if corpus == "-" {
		return "", errors.New("standard input has no folder to look in; name the corpus's file")
	}
	name := strings.TrimPrefix(strings.TrimPrefix(reference, "file:"), "//")
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if !filepath.IsLocal(name) || strings.Contains(name, ":") {
		return "", errElsewhere
	}
	folder := realPath(filepath.Dir(corpus))
	path := realPath(filepath.Join(folder, name))
	if relative, err := filepath.Rel(folder, path); err != nil || !filepath.IsLocal(relative) {
		return "", errElsewhere
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = errElsewhere
	}
	return path, err
}

// explain gives an error of the XML itself its place in the file.
func (r *tigerReader) explain(err error) error {
	if r.text.N == 0 {
		err = errors.New("this element is longer than the limit of 32 MB")
	} else if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = fmt.Errorf("the XML is malformed: %s", syntax.Msg)
		if syntax.Msg == "invalid UTF-8" {
			err = textfile.ErrNotUTF8
		}
	}
	line, column := r.decoder.InputPos()
	return fmt.Errorf("%s:%d:%d: %w", textfile.Name(r.path), line, column, err)
}

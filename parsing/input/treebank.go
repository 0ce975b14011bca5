package input

import (
	"errors"
	"io"

	"github.com/beamscope/beamscope/trees"
)

func (r *reader) treeOptions() trees.ReadOptions {
	options := trees.ReadOptions{Encoding: r.Encoding, SkipBad: r.SkipBad}
	if r.CutLarge {
		options.Flatten = func(cause error) { r.flattened = cause }
	}
	return options
}

func (r *reader) emitTree(tree *trees.Tree) error {
	s := Sentence{Tokens: tree.Tokens(), Gold: tree, Cut: r.flattened}
	r.flattened = nil
	return r.emit(s)
}

func (r *reader) readTreebank(path string) error {
	for tree, err := range trees.Stream(path, r.treeOptions(), r.Note) {
		if err != nil {
			return err
		}
		if err := r.emitTree(tree); err != nil {
			return err
		}
	}
	return nil
}

// readBrackets reads trees from text that cannot be opened again, as a pipe.
func (r *reader) readBrackets(text io.Reader) error {
	brackets := trees.NewReader(text, r.name, r.treeOptions())
	for {
		tree, err := brackets.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if err := r.emitTree(tree); err != nil {
			return err
		}
	}
	for _, line := range brackets.Notes() {
		r.note(line)
	}
	return nil
}

package input

import (
	"errors"
	"io"

	"github.com/beamscope/beamscope/trees"
)

func (r *reader) treeOptions() trees.ReadOptions {
	options := trees.ReadOptions{Encoding: r.Encoding, SkipBad: r.SkipBad}
	options.Locate = func(file string, line int) { r.tree.File, r.tree.Line = file, line }
	if r.CutLarge {
		options.Flatten = func(cause error) { r.tree.Cut = cause }
	}
	return options
}

func (r *reader) emitTree(tree *trees.Tree) error {
	s := r.tree
	s.Tokens, s.Gold, r.tree = tree.Tokens(), tree, Sentence{}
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

// readPipedTrees reads trees from text that cannot be opened again, as a pipe.
func (r *reader) readPipedTrees(text io.Reader) error {
	piped := trees.NewReader(text, r.name, r.treeOptions())
	for {
		tree, err := piped.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if err := r.emitTree(tree); err != nil {
			return err
		}
	}
	for _, line := range piped.Notes() {
		r.note(line)
	}
	return nil
}

// Package training looks for evidence in a model's training data: where a feature fires,
// how some words are bracketed, and which states are most like a given one.
package training

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sync/semaphore"

	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
)

// Data is a treebank that is read when it is first needed. It is safe for many goroutines.
type Data struct {
	paths   []string
	options trees.ReadOptions

	// Each semaphore guards the fields under it. Unlike a mutex, one can stop waiting for it.
	reading   *semaphore.Weighted
	sentences []input.Sentence
	hash      string

	tagging *semaphore.Weighted
	tagged  []*trees.Tree

	indexing *semaphore.Weighted
	indexes  map[string]*index // by the name of their file
}

// New returns the training data at some paths, or none, without reading it.
func New(paths []string, options trees.ReadOptions) *Data {
	return &Data{
		paths: paths, options: options, indexes: map[string]*index{},
		reading: semaphore.NewWeighted(1), tagging: semaphore.NewWeighted(1), indexing: semaphore.NewWeighted(1),
	}
}

// Given reports whether there is any training data.
func (t *Data) Given() bool { return len(t.paths) > 0 }

// Tree returns the gold tree of a sentence that some evidence has named, counted from 1.
func (t *Data) Tree(number int) *trees.Tree { return t.sentences[number-1].Gold }

// Read reads the treebank, unless that is done already.
func (t *Data) Read(ctx context.Context) error {
	if !t.Given() {
		return errors.New("to look in the training data, start with `beamscope debug --train TREEBANK`")
	}
	if err := t.reading.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.reading.Release(1)
	if t.sentences != nil {
		return nil
	}
	var sentences []input.Sentence
	hash := sha256.New()
	options := input.Options{Format: input.Trees, Encoding: t.options.Encoding, SkipBad: t.options.SkipBad}
	for _, path := range t.paths {
		before := len(sentences)
		for sentence, err := range input.Read(path, options) {
			if err != nil || ctx.Err() != nil {
				return errors.Join(err, ctx.Err())
			}
			sentences = append(sentences, sentence)
			_, _ = io.WriteString(hash, sentence.Gold.String()) // a hash takes all that it is given
		}
		if len(sentences) == before {
			return fmt.Errorf("%s: there are no trees in it", path)
		}
	}
	t.sentences, t.hash = sentences, fmt.Sprintf("%x", hash.Sum(nil))
	return nil
}

// HasSeveralFiles reports whether data that has been read came from more than one file.
func (t *Data) HasSeveralFiles() bool {
	return t.sentences[0].File != t.sentences[len(t.sentences)-1].File
}

// Package training reads a model's training data when it is first needed, and finds where a feature fires in it.
package training

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/readings"
)

// Data is a treebank that is read when it is first needed. It is safe for many goroutines.
type Data struct {
	paths   []string
	options trees.ReadOptions
	// Debugged are the files of the session's own sentences, and Warn is told if they are left out.
	Debugged []string
	Warn     func(format string, values ...any)

	// Each semaphore guards the fields under it. Unlike a mutex, one can stop waiting for it.
	reading   *semaphore.Weighted
	sentences []input.Sentence

	tagging *semaphore.Weighted
	tagged  []*trees.Tree

	indexing *semaphore.Weighted
	indexed  *why.Training
}

// New returns the training data at some paths, or none, without reading it.
func New(paths []string, options trees.ReadOptions) *Data {
	return &Data{
		paths: paths, options: options,
		reading: semaphore.NewWeighted(1), tagging: semaphore.NewWeighted(1), indexing: semaphore.NewWeighted(1),
	}
}

// Given reports whether there is any training data.
func (t *Data) Given() bool { return len(t.paths) > 0 }

// Sentence returns one that some evidence has named, counted from 1.
func (t *Data) Sentence(number int) input.Sentence { return t.sentences[number-1] }

// Sentences returns all of the data, or nil if there is none.
func (t *Data) Sentences(ctx context.Context) ([]input.Sentence, error) {
	if err := t.reading.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer t.reading.Release(1)
	if t.sentences != nil {
		return t.sentences, nil
	}
	var sentences []input.Sentence
	options := input.Options{Format: input.Trees, Encoding: t.options.Encoding, SkipBad: t.options.SkipBad}
	for _, path := range t.paths {
		before := len(sentences)
		for sentence, err := range input.Read(path, options) {
			if err != nil || ctx.Err() != nil {
				return nil, errors.Join(err, ctx.Err())
			}
			sentences = append(sentences, sentence)
		}
		if len(sentences) == before {
			return nil, fmt.Errorf("%s: there are no trees in it", path)
		}
	}
	t.sentences = t.withoutDebugged(sentences)
	return t.sentences, nil
}

// withoutDebugged leaves out the files that are being debugged, which would be evidence for themselves, unless they are all there is.
func (t *Data) withoutDebugged(sentences []input.Sentence) []input.Sentence {
	isDebugged := map[string]bool{}
	rest := slices.DeleteFunc(slices.Clone(sentences), func(s input.Sentence) bool {
		if _, known := isDebugged[s.File]; !known {
			info, _ := os.Stat(s.File) // SameFile is false of nil
			isDebugged[s.File] = slices.ContainsFunc(t.Debugged, func(name string) bool {
				other, _ := os.Stat(name)
				return os.SameFile(info, other)
			})
		}
		return isDebugged[s.File]
	})
	if len(rest) == 0 || len(rest) == len(sentences) {
		return sentences
	}
	t.Warn("left out of --train %s from the files that are being debugged", prose.Count(len(sentences)-len(rest), "tree"))
	return rest
}

// Indexed returns the data as package why takes it, or nil if there is none.
func (t *Data) Indexed(ctx context.Context, style readings.Style) (*why.Training, error) {
	sentences, err := t.Sentences(ctx)
	if sentences == nil {
		return nil, err
	}
	if err := t.indexing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer t.indexing.Release(1)
	if t.indexed == nil {
		t.indexed = why.NewTraining(sentences, style)
	}
	return t.indexed, nil
}

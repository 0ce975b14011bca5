package tagger

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/beamscope/beamscope/trees"
)

// Jackknife tags the training data as a tagger would tag new text, mistakes
// included, so that a parser can learn to live with them. It cuts the sentences
// into contiguous folds, and tags each with a tagger trained on the others.
//
// The result does not depend on threads. If progress is not nil, it is called
// after each fold, by one goroutine at a time. With fewer sentences than folds,
// each is a fold; a lone sentence is tagged by a tagger trained on itself.
func Jackknife(ctx context.Context, sentences [][]trees.Token, folds int, seed uint64, threads int, progress func(foldsDone int)) ([][]string, error) {
	if folds < 2 {
		return nil, fmt.Errorf("jackknifing needs at least 2 folds, not %d", folds)
	}
	if _, _, err := tagSet(sentences); err != nil {
		return nil, err
	}
	tags := make([][]string, len(sentences))
	var mutex sync.Mutex
	done := 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(threads, 1))
	for fold := range folds {
		group.Go(func() error {
			start, end := foldBounds(len(sentences), fold, folds)
			if err := tagFold(ctx, sentences, start, end, seed, tags); err != nil {
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			if done++; progress != nil {
				progress(done)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return tags, nil
}

// tagFold fills tags[start:end], by a tagger trained on the other sentences.
func tagFold(ctx context.Context, sentences [][]trees.Token, start, end int, seed uint64, tags [][]string) error {
	if err := ctx.Err(); err != nil || start == end {
		return err
	}
	rest := slices.Concat(sentences[:start], sentences[end:])
	if len(rest) == 0 {
		rest = sentences
	}
	t, err := Train(ctx, rest, seed)
	if err != nil {
		return err
	}
	for i := start; i < end; i++ {
		tags[i] = t.Tag(trees.Words(sentences[i]))
	}
	return nil
}

func foldBounds(length, fold, folds int) (start, end int) {
	return length * fold / folds, length * (fold + 1) / folds
}

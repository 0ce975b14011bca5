// Package parallel spreads work over goroutines and keeps its results in order.
package parallel

import (
	"context"
	"iter"
	"sync"
)

type outcome[Out any] struct {
	value Out
	err   error
}

// Map yields work(input) for each input, in order, with up to threads at work
// and a bounded number of results waiting. It stops after the first error,
// whether of inputs, of work or of ctx. No work outlives it.
func Map[In, Out any](ctx context.Context, inputs iter.Seq2[In, error], threads int, work func(context.Context, In) (Out, error)) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		threads := max(1, threads)
		ctx, cancel := context.WithCancel(ctx)
		jobs := make(chan func())
		var workers sync.WaitGroup
		defer workers.Wait()
		defer cancel()
		for range threads {
			workers.Go(func() {
				for job, ok := receive(ctx, jobs); ok; job, ok = receive(ctx, jobs) {
					job()
				}
			})
		}
		// The slack lets other threads go on while one long input holds up the results.
		const slack = 32
		pending := make(chan chan outcome[Out], slack*threads)
		go func() {
			defer close(pending)
			for input, err := range inputs {
				result := make(chan outcome[Out], 1)
				job := func() {
					if err != nil {
						result <- outcome[Out]{err: err}
						return
					}
					value, err := work(ctx, input)
					result <- outcome[Out]{value, err}
				}
				if !send(ctx, pending, result) || !send(ctx, jobs, job) || err != nil {
					return
				}
			}
		}()
		for result, ok := receive(ctx, pending); ok; result, ok = receive(ctx, pending) {
			if out, ok := receive(ctx, result); ok && (!yield(out.value, out.err) || out.err != nil) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			var none Out
			yield(none, err)
		}
	}
}

// Slice returns the items of a slice as inputs for Map.
func Slice[T any](items []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok && ctx.Err() == nil
}

// Batches yields inputs in order, up to size at a time. It reads ahead, and never waits to
// fill a batch, so an input that comes alone is yielded at once. An error is yielded last.
func Batches[T any](inputs iter.Seq2[T, error], size int) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		ready, stop := make(chan T, size), make(chan struct{})
		defer close(stop)
		var failure error // is read only once ready is closed
		go func() {
			defer close(ready)
			for input, err := range inputs {
				if failure = err; err != nil {
					return
				}
				select {
				case ready <- input:
				case <-stop:
					return
				}
			}
		}()
		for first := range ready {
			batch := []T{first}
			for len(batch) < size && len(ready) > 0 {
				batch = append(batch, <-ready)
			}
			if !yield(batch, nil) {
				return
			}
		}
		if failure != nil {
			yield(nil, failure)
		}
	}
}

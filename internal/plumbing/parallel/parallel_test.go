package parallel

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// naturals yields 0, 1, 2 and so on for ever, and counts them in read.
func naturals(read *atomic.Int64) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for yield(int(read.Add(1))-1, nil) {
			continue
		}
	}
}

func same(_ context.Context, n int) (int, error) { return n, nil }

func collect(results iter.Seq2[int, error]) (values []int, errs []error) {
	for value, err := range results {
		if err != nil {
			errs = append(errs, err)
		} else {
			values = append(values, value)
		}
	}
	return values, errs
}

func TestResultsKeepTheirOrderWhileWorkOverlaps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inputs, start := []int{4, 3, 2, 1}, time.Now()
		got, errs := collect(Map(t.Context(), Slice(inputs), 4, func(_ context.Context, n int) (int, error) {
			time.Sleep(time.Duration(n) * time.Second)
			return n, nil
		}))
		if took := time.Since(start); !slices.Equal(got, inputs) || errs != nil || took != 4*time.Second {
			t.Errorf("got %v, %v after %v on the test's own clock", got, errs, took)
		}
	})
}

func TestTheFirstErrorComesLast(t *testing.T) {
	fault := errors.New("fault")
	failAt2 := func(_ context.Context, n int) (int, error) {
		if n >= 2 {
			return 0, fault
		}
		return n, nil
	}
	badInput := func(yield func(int, error) bool) {
		_ = yield(0, nil) && yield(1, nil) && yield(0, fault) && yield(3, nil)
	}
	for name, results := range map[string]iter.Seq2[int, error]{
		"work":  Map(t.Context(), naturals(new(atomic.Int64)), 3, failAt2),
		"input": Map(t.Context(), badInput, 3, same),
	} {
		if got, errs := collect(results); !slices.Equal(got, []int{0, 1}) || !slices.Equal(errs, []error{fault}) {
			t.Errorf("an error of %s: got %v, %v", name, got, errs)
		}
	}
}

func TestReadingAheadIsBoundedAndEndsWithTheLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var read atomic.Int64
		for first, err := range Map(t.Context(), naturals(&read), 2, same) {
			if first != 0 || err != nil {
				t.Errorf("the first result is %d, %v", first, err)
			}
			synctest.Wait()
			break
		}
		if read.Load() > 100 {
			t.Errorf("%d inputs were read for one result", read.Load())
		}
	})
}

func TestAResultDoesNotWaitForTheNextInputAndNorDoesCancelling(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		terminal := func(yield func(int, error) bool) {
			yield(7, nil)
			<-t.Context().Done()
		}
		if got, errs := collect(Map(ctx, terminal, 2, same)); !slices.Equal(got, []int{7}) || !slices.Equal(errs, []error{context.Canceled}) {
			t.Errorf("got %v, %v", got, errs)
		}
	})
}

package parallel

import "iter"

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

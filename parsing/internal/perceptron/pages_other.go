//go:build !linux

package perceptron

// roomFor returns an empty slice with the given capacity.
func roomFor[T element](capacity int) []T { return make([]T, 0, capacity) }

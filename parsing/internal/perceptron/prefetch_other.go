//go:build !amd64 || purego

package perceptron

// prefetch is only a hint, which this build has no way to give.
func prefetch[T element]([]T, []int32) {}

//go:build !purego

package perceptron

import "unsafe"

// prefetch has the processor start to fetch the memory at each of the items
// that indexes choose, and does not wait for it.
func prefetch[T element](items []T, indexes []int32) {
	prefetchEach(unsafe.Pointer(unsafe.SliceData(items)), unsafe.Sizeof(items[0]), indexes)
}

//go:noescape
func prefetchEach(base unsafe.Pointer, size uintptr, indexes []int32)

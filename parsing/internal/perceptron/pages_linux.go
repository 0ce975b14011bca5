package perceptron

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// roomFor returns an empty slice with the given capacity, and asks for it to be
// backed by huge pages. Lookups land all over a large table, and with small
// pages each of them also misses the processor's address cache.
func roomFor[T element](capacity int) []T {
	items := make([]T, 0, capacity)
	const worthIt = 4 << 20
	if size := capacity * int(unsafe.Sizeof(*new(T))); size >= worthIt {
		memory := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), size)
		toPage := -uintptr(unsafe.Pointer(&memory[0])) % uintptr(os.Getpagesize())
		_ = unix.Madvise(memory[toPage:], unix.MADV_HUGEPAGE) // only advice: all works without it
	}
	return items
}

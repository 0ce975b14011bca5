package pretrained

import (
	"runtime"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"github.com/beamscope/beamscope/neural/internal/kernel"
)

// A linear layer keeps its weights outside Go's heap. The collector lets the heap
// grow to twice what is in use, so there they would cost twice their size.
type linear struct {
	weights kernel.Packed
	bias    []float32
}

// newLinear copies weights, which has a row for each output.
func newLinear(weights kernel.Matrix, bias []float32) (*linear, error) {
	size := kernel.PackedSize(weights.Cols, weights.Rows)
	memory, err := mmap.MapRegion(nil, 4*size, mmap.COPY, mmap.ANON, 0)
	if err != nil {
		return nil, err
	}
	l := &linear{kernel.PackedIn(unsafe.Slice((*float32)(unsafe.Pointer(&memory[0])), size)), bias}
	l.weights.PackTransposed(weights)
	runtime.AddCleanup(l, func(memory mmap.MMap) { _ = memory.Unmap() }, memory)
	return l, nil
}

func (l *linear) apply(out, in kernel.Matrix) {
	l.weights.Mul(out, in, l.bias)
	runtime.KeepAlive(l) // or its memory could be unmapped meanwhile
}

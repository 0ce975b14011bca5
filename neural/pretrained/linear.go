package pretrained

import (
	"runtime"
	"strings"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"github.com/beamscope/beamscope/neural/internal/kernel"
)

// A Precision is the kind of number in which an encoder multiplies by its weights.
type Precision string

// The precisions. Saved sessions depend on how each one rounds.
const (
	Float32 Precision = "float32"
	Int8    Precision = "int8"
)

// Fastest returns Int8, unless this processor has no instructions for it.
func Fastest() Precision {
	if kernel.QuantizedIsFast() {
		return Int8
	}
	return Float32
}

// probe shows an Int8 encoder the usual input of each linear layer. Changing it changes the vectors.
var probe = strings.Fields("When the two old ferries finally reached Bergen in 1987 , most of their tired passengers " +
	"had already decided that they would never travel by sea again .")

// A linear layer keeps its weights outside Go's heap. The collector lets the heap
// grow to twice what is in use, so there they would cost twice their size.
type linear struct {
	bias   []float32
	floats kernel.Packed

	// In Int8 the weights wait in their file until the probe comes by.
	load      func(sample kernel.Matrix) (ok bool)
	quantized *kernel.Quantized
	shift     []float32 // is added to each input before it is rounded
}

func (l *linear) allocate(size int) ([]byte, error) {
	memory, err := mmap.MapRegion(nil, size, mmap.COPY, mmap.ANON, 0)
	if err == nil {
		runtime.AddCleanup(l, func(memory mmap.MMap) { _ = memory.Unmap() }, memory)
	}
	return memory, err
}

// pack copies weights, which has a row for each output.
func (l *linear) pack(weights kernel.Matrix) error {
	size := kernel.PackedSize(weights.Cols, weights.Rows)
	memory, err := l.allocate(4 * size)
	if err != nil {
		return err
	}
	l.floats = kernel.PackedIn(unsafe.Slice((*float32)(unsafe.Pointer(&memory[0])), size))
	l.floats.PackTransposed(weights)
	return nil
}

// quantize is pack for Int8. A few channels of a transformer's states are fifty times the size of the
// rest, but nearly constant. So the sample's mean is taken out of each input, and its product goes into the bias.
func (l *linear) quantize(weights, sample kernel.Matrix) error {
	memory, err := l.allocate(kernel.QuantizedBytes(weights.Cols, weights.Rows))
	if err != nil {
		return err
	}
	l.quantized, l.shift = kernel.QuantizeTransposed(memory, weights), make([]float32, sample.Cols)
	for i := range sample.Rows {
		kernel.Axpy(l.shift, -1/float32(sample.Rows), sample.Row(i))
	}
	for i := range l.bias {
		l.bias[i] -= kernel.Dot(weights.Row(i), l.shift)
	}
	return nil
}

// An input is rounded at most once, since the layers that share it have the same shift.
type input struct {
	floats    kernel.Matrix
	quantized kernel.QuantizedRows
	rounded   bool
}

func (in *input) set(floats kernel.Matrix) *input {
	in.floats, in.rounded = floats, false
	return in
}

func (l *linear) apply(out kernel.Matrix, in *input) {
	defer runtime.KeepAlive(l) // or its memory could be unmapped meanwhile
	if l.load != nil {
		if !l.load(in.floats) {
			return
		}
		l.load = nil
	}
	if l.quantized == nil {
		l.floats.Mul(out, in.floats, l.bias)
		return
	}
	if !in.rounded {
		in.quantized.Set(in.floats, l.shift)
		in.rounded = true
	}
	l.quantized.Mul(out, &in.quantized, l.bias)
}

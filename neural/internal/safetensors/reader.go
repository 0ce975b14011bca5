package safetensors

import (
	"fmt"
	"io"
	"maps"
	"sync"
)

// A Reader reads parts of a file as they are wanted. It asks for no checksum,
// and passes over tensors that are not of a [Precision], such as integers.
// It is safe for many goroutines.
type Reader struct {
	header header
	file   io.ReaderAt
}

// NewReader reads the header of a file of the given size, and checks its sizes.
func NewReader(file io.ReaderAt, size int) (*Reader, error) {
	h, err := readHeader(file, size)
	if err != nil {
		return nil, err
	}
	floats := header{entries: maps.Clone(h.entries)}
	maps.DeleteFunc(floats.entries, func(_ string, e entry) bool { return bytesPerNumber[e.Precision] == 0 })
	if err := floats.checkAll(size - h.size); err != nil {
		return nil, err
	}
	return &Reader{h, file}, nil
}

// Has reports whether the file holds a tensor of this name.
func (r *Reader) Has(name string) bool {
	_, ok := r.header.entries[name]
	return ok
}

// Stored is a tensor that is still in its file.
type Stored struct {
	name      string
	precision Precision
	numbers   *io.SectionReader
}

// Find returns the tensor of this name, if it has this shape.
func (r *Reader) Find(name string, shape ...int) (Stored, error) {
	e, err := find(r.header.entries, name, shape)
	if err != nil {
		return Stored{}, err
	}
	if bytesPerNumber[e.Precision] == 0 {
		return Stored{}, fmt.Errorf("tensor %q %w", name, e.check(0))
	}
	start, size := r.header.size+e.Offsets[0], e.Offsets[1]-e.Offsets[0]
	return Stored{name, e.Precision, io.NewSectionReader(r.file, int64(start), int64(size))}, nil
}

// A chunk is small enough to stay in the cache between reading and decoding.
type chunk [128 << 10]byte

var chunks = sync.Pool{New: func() any { return new(chunk) }}

// Read fills dst with the tensor's numbers, starting at the one with index first.
func (s Stored) Read(dst []float32, first int) error {
	buffer := chunks.Get().(*chunk)
	defer chunks.Put(buffer)
	size := bytesPerNumber[s.precision]
	for len(dst) > 0 {
		n := min(len(dst), len(buffer)/size)
		raw := buffer[:n*size]
		if got, err := s.numbers.ReadAt(raw, int64(first*size)); got < len(raw) {
			return fmt.Errorf("reading tensor %q: %w", s.name, err)
		}
		if !decode(dst[:n], raw, s.precision) {
			return notFinite(s.name)
		}
		dst, first = dst[n:], first+n
	}
	return nil
}

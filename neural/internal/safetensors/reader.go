package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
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

type header struct {
	size     int // in bytes, up to the first number
	metadata json.RawMessage
	entries  map[string]entry
}

func readHeader(r io.ReaderAt, fileSize int) (header, error) {
	var length [8]byte
	if _, err := r.ReadAt(length[:], 0); err != nil || binary.LittleEndian.Uint64(length[:]) > uint64(fileSize-8) {
		return header{}, errors.New("the data is cut off, or is not in the safetensors format")
	}
	text := make([]byte, binary.LittleEndian.Uint64(length[:]))
	if _, err := io.ReadFull(io.NewSectionReader(r, 8, int64(len(text))), text); err != nil {
		return header{}, err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(text, &fields); err != nil {
		return header{}, fmt.Errorf("the safetensors header is damaged: %w", err)
	}
	h := header{size: 8 + len(text), metadata: fields[metadataKey], entries: map[string]entry{}}
	delete(fields, metadataKey)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var e entry
		if err := json.Unmarshal(fields[name], &e); err != nil {
			return header{}, fmt.Errorf("the header of tensor %q is damaged: %w", name, err)
		}
		h.entries[name] = e
	}
	return h, nil
}

func (h header) checkAll(bodySize int) error {
	free := bodySize
	for _, name := range slices.Sorted(maps.Keys(h.entries)) {
		e := h.entries[name]
		if err := e.check(bodySize); err != nil {
			return fmt.Errorf("tensor %q %w", name, err)
		}
		// Tensors that shared bytes could unpack to far more than the file holds.
		if free -= e.Offsets[1] - e.Offsets[0]; free < 0 {
			return fmt.Errorf("tensor %q overlaps another", name)
		}
	}
	return nil
}

func (e entry) check(bodySize int) error {
	size, ok := bytesPerNumber[e.Precision]
	if !ok {
		return fmt.Errorf("has type %q, not %s, %s or %s", e.Precision, Single, Half, brain)
	}
	start, end := e.Offsets[0], e.Offsets[1]
	if start < 0 || end < start || end > bodySize {
		return fmt.Errorf("is cut off: it lies at bytes %d to %d of %d", start, end, bodySize)
	}
	for _, n := range e.Shape {
		if n < 0 || n > 0 && size > bodySize/n {
			return fmt.Errorf("has the impossible shape %v", e.Shape)
		}
		size *= n
	}
	if size != end-start {
		return fmt.Errorf("has shape %v but %d bytes", e.Shape, end-start)
	}
	return nil
}

func find(entries map[string]entry, name string, shape []int) (entry, error) {
	e, ok := entries[name]
	if !ok {
		return e, fmt.Errorf("tensor %q is missing", name)
	}
	if !slices.Equal(e.Shape, shape) {
		return e, fmt.Errorf("tensor %q has shape %v, not %v", name, e.Shape, shape)
	}
	return e, nil
}

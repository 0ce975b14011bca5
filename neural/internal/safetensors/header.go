package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
)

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

// Package safetensors reads and writes float tensors in the safetensors
// format: the header's length in 8 bytes, a JSON header, then raw numbers.
//
// The format has no checksum, so Write adds one to the metadata, and Parse
// insists on it. A [Reader] is for the large files of other programs.
package safetensors

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/x448/float16"
)

// Precision is how a file stores a number.
type Precision string

// The precisions, under the format's names for them.
const (
	Half   Precision = "F16"
	Single Precision = "F32"

	brain Precision = "BF16" // the upper half of a Single; it is read, but never written
)

var bytesPerNumber = map[Precision]int{Half: 2, Single: 4, brain: 2}

const (
	metadataKey = "__metadata__"
	checksumKey = "crc32"
)

// Tensor is a named array in row-major order.
type Tensor struct {
	Name  string
	Shape []int
	Data  []float32
}

type entry struct {
	Precision Precision `json:"dtype"`
	Shape     []int     `json:"shape"`
	Offsets   [2]int    `json:"data_offsets"`
}

// File is a parsed file. It refers to the bytes that it was parsed from.
type File struct {
	Metadata map[string]string
	entries  map[string]entry
	body     []byte
}

// checksum covers the numbers and all that the header says about them. fmt
// prints maps in the order of their keys.
func (f *File) checksum() string {
	sum := crc32.ChecksumIEEE(fmt.Appendf(nil, "%q %v", f.Metadata, f.entries))
	return fmt.Sprintf("%08x", crc32.Update(sum, crc32.IEEETable, f.body))
}

// Write writes tensors to w. It refuses a number that is not finite at the
// given precision.
func Write(w io.Writer, tensors []Tensor, precision Precision, metadata map[string]string) (int64, error) {
	f := File{Metadata: map[string]string{}, entries: map[string]entry{}}
	maps.Copy(f.Metadata, metadata)
	header := map[string]any{metadataKey: f.Metadata}
	for _, t := range tensors {
		start := len(f.body)
		f.body = slices.Grow(f.body, len(t.Data)*bytesPerNumber[precision])
		for _, v := range t.Data {
			if precision == Half {
				half := float16.Fromfloat32(v)
				f.body, v = binary.LittleEndian.AppendUint16(f.body, half.Bits()), half.Float32()
			} else {
				f.body = binary.LittleEndian.AppendUint32(f.body, math.Float32bits(v))
			}
			if !finite(v) {
				return 0, fmt.Errorf("tensor %q holds a number that is not finite as %s", t.Name, precision)
			}
		}
		f.entries[t.Name] = entry{precision, t.Shape, [2]int{start, len(f.body)}}
		header[t.Name] = f.entries[t.Name]
	}
	f.Metadata[checksumKey] = f.checksum()
	text, err := json.Marshal(header)
	if err != nil {
		return 0, err
	}
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&7)...) // aligns the numbers
	head := append(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text...)
	return io.Copy(w, io.MultiReader(bytes.NewReader(head), bytes.NewReader(f.body)))
}

func finite(v float32) bool { return v-v == 0 }

// Parse reads the header of a file, and checks its sizes and checksum.
func Parse(data []byte) (*File, error) {
	h, err := readHeader(bytes.NewReader(data), len(data))
	if err != nil {
		return nil, err
	}
	f := &File{entries: h.entries, body: data[h.size:]}
	if err := json.Unmarshal(h.metadata, &f.Metadata); err != nil {
		return nil, fmt.Errorf("the safetensors metadata is missing or damaged: %w", err)
	}
	if err := h.checkAll(len(f.body)); err != nil {
		return nil, err
	}
	stored := f.Metadata[checksumKey]
	delete(f.Metadata, checksumKey)
	if stored != f.checksum() {
		return nil, errors.New("the checksum does not match: the data has been altered")
	}
	return f, nil
}

// Load gives each tensor new Data from the file. It allocates nothing until
// it has found that the file holds exactly these names and shapes.
func (f *File) Load(tensors []Tensor) error {
	for _, t := range tensors {
		if _, err := find(f.entries, t.Name, t.Shape); err != nil {
			return err
		}
	}
	if len(f.entries) != len(tensors) {
		return fmt.Errorf("there are %d tensors, not %d", len(f.entries), len(tensors))
	}
	for i, t := range tensors {
		e := f.entries[t.Name]
		raw := f.body[e.Offsets[0]:e.Offsets[1]]
		tensors[i].Data = make([]float32, len(raw)/bytesPerNumber[e.Precision])
		if !decode(tensors[i].Data, raw, e.Precision) {
			return notFinite(t.Name)
		}
	}
	return nil
}

func notFinite(name string) error {
	return fmt.Errorf("tensor %q holds a number that is not finite", name)
}

// decode fills dst from raw, and reports whether every number is finite.
func decode(dst []float32, raw []byte, precision Precision) bool {
	switch precision {
	case Half:
		for i := range dst {
			dst[i] = float16.Frombits(binary.LittleEndian.Uint16(raw[2*i:])).Float32()
		}
	case brain:
		for i := range dst {
			dst[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*i:])) << 16)
		}
	default:
		return decodeSingles(dst, raw)
	}
	return !slices.ContainsFunc(dst, func(v float32) bool { return !finite(v) })
}

func decodeSingles(dst []float32, raw []byte) bool {
	const exponent = 0x7f800000 // all set in an infinity or a NaN
	for i := range dst {
		bits := binary.LittleEndian.Uint32(raw[4*i : 4*i+4])
		if bits&exponent == exponent {
			return false
		}
		dst[i] = math.Float32frombits(bits)
	}
	return true
}

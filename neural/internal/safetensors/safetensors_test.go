package safetensors

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestRoundTrip(t *testing.T) {
	data := []float32{1, -0.5, 1.0 / 3, 0}
	for precision, want := range map[Precision][]float32{Single: data, Half: {1, -0.5, 1365.0 / 4096, 0}} {
		var buffer bytes.Buffer
		if _, err := Write(&buffer, []Tensor{{"w", []int{2, 2}, data}}, precision, map[string]string{"note": "é"}); err != nil {
			t.Fatal(err)
		}
		file, err := Parse(buffer.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		got := []Tensor{{Name: "w", Shape: []int{2, 2}}}
		if err := file.Load(got); err != nil || !slices.Equal(got[0].Data, want) || file.Metadata["note"] != "é" {
			t.Errorf("%s: got %v and %v, error %v", precision, got, file.Metadata, err)
		}
		for _, wrong := range [][]Tensor{nil, {{Name: "v", Shape: []int{2, 2}}}, {{Name: "w", Shape: []int{4, 1}}}} {
			if file.Load(wrong) == nil {
				t.Errorf("%s: no error from loading %v", precision, wrong)
			}
		}
	}
}

func TestWriteRefusesWhatIsNotFinite(t *testing.T) {
	for precision, v := range map[Precision]float32{Half: 1e6, Single: float32(math.NaN())} {
		if _, err := Write(io.Discard, []Tensor{{"w", []int{1}, []float32{v}}}, precision, nil); err == nil {
			t.Errorf("%v was written as %s", v, precision)
		}
	}
}

func TestParseChecksEverySize(t *testing.T) {
	const sound = `"v":{"dtype":"F32","shape":[2],"data_offsets":[0,8]}`
	for want, tensors := range map[string]string{
		"has type":         `"w":{"dtype":"I8","shape":[8],"data_offsets":[0,8]}`,
		"is cut off":       `"w":{"dtype":"F32","shape":[3],"data_offsets":[0,12]}`,
		"bytes -8 to 0":    `"w":{"dtype":"F32","shape":[2],"data_offsets":[-8,0]}`,
		"impossible shape": `"w":{"dtype":"F32","shape":[2,1073741824,1073741824,1073741824],"data_offsets":[0,0]}`,
		"but 8 bytes":      `"w":{"dtype":"F32","shape":[1],"data_offsets":[0,8]}`,
		"overlaps":         sound + `,"w":{"dtype":"F32","shape":[2],"data_offsets":[0,8]}`,
		"checksum":         sound,
	} {
		header := `{"__metadata__":{},` + tensors + "}"
		data := slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), make([]byte, 8))
		if _, err := Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestReaderReadsPartOfATensor(t *testing.T) {
	data := make([]float32, 100_000) // several chunks
	for i := range data {
		data[i] = float32(i % 1999)
	}
	for _, precision := range []Precision{Half, Single} {
		var buffer bytes.Buffer
		if _, err := Write(&buffer, []Tensor{{"w", []int{len(data)}, data}}, precision, nil); err != nil {
			t.Fatal(err)
		}
		file := buffer.Bytes()
		reader, err := NewReader(bytes.NewReader(file), len(file))
		if err != nil {
			t.Fatal(err)
		}
		tensor, err := reader.Find("w", len(data))
		if err != nil {
			t.Fatal(err)
		}
		got := make([]float32, len(data)-7)
		if err := tensor.Read(got, 7); err != nil || !slices.Equal(got, data[7:]) {
			t.Errorf("%s: the numbers differ, with error %v", precision, err)
		}
		if tensor.Read(got, 8) == nil {
			t.Errorf("%s: no error from reading past the end", precision)
		}
		copy(file[len(file)-2:], "\xff\xff")
		if tensor.Read(got, 7) == nil {
			t.Errorf("%s: no error from reading a NaN", precision)
		}
	}
}

func TestReaderReadsBF16AndNamesOtherTypes(t *testing.T) {
	const header = `{"w":{"dtype":"BF16","shape":[3],"data_offsets":[0,6]},"n":{"dtype":"I8","shape":[1],"data_offsets":[6,7]}}`
	file := slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header+"\x80\x3f\x49\xc0\x80\x7f\x00"))
	reader, err := NewReader(bytes.NewReader(file), len(file))
	if err != nil {
		t.Fatal(err)
	}
	tensor, err := reader.Find("w", 3)
	if err != nil {
		t.Fatal(err)
	}
	got := make([]float32, 2)
	if err := tensor.Read(got, 0); err != nil || !slices.Equal(got, []float32{1, -3.140625}) {
		t.Errorf("got %v, %v", got, err)
	}
	if tensor.Read(got, 1) == nil {
		t.Error("no error from reading an infinity")
	}
	if _, err := reader.Find("n", 1); err == nil || !strings.Contains(err.Error(), `has type "I8"`) {
		t.Errorf("got %v", err)
	}
}

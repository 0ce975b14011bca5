package modelfile

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/beamscope/beamscope/parsing/manifest"
)

// The Entries of a model's zip file. Each component's are in a folder of its name.
const (
	manifestEntry  = "manifest.json"
	HeadsEntry     = "heads.txt"
	ParamsEntry    = "params.prm"
	TokenizerEntry = "tokenizer.json"
	CommonEntry    = "common-words.json"
	TaggerEntry    = "tagger/weights.bin"
	CountsEntry    = "readings/counts.bin"
	TemplatesEntry = "perceptron/templates.txt"
	LexiconEntry   = "perceptron/lexicon.json"
	WeightsEntry   = "perceptron/weights.bin"
	SSNEntry       = "ssn/network.safetensors"

	AmendmentsEntry = "tagger/amendments.json" // only in a model whose training went on

	EncoderEntry             = "encoder/network.safetensors" // with the weights of all its heads
	EncoderVocabulariesEntry = "encoder/vocabularies.json"
)

// SystemEntry holds the labels and limits of an RNN that has a transition system of its own.
func SystemEntry(name string) string { return name + "/system.json" }

// VocabulariesEntry holds the vocabularies of an RNN that has its own encoder.
func VocabulariesEntry(name string) string { return name + "/vocabularies.json" }

// MemberEntry holds the weights of one member of an RNN's ensemble, counted from 0.
func MemberEntry(name string, member int) string {
	return fmt.Sprintf("%s/%d.safetensors", name, member+1)
}

// TokensEntry holds the tokens of a head of the shared encoder.
func TokensEntry(name string) string { return name + "/tokens.json" }

// componentOf returns the component that a zip entry such as bo1/1.safetensors belongs to.
func componentOf(entry string) string {
	name, _, _ := strings.Cut(entry, "/")
	return name
}

// An archive is a model file in memory.
type archive struct {
	*zip.Reader
	size uint64
}

func openArchive(data []byte) (archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	switch {
	case err != nil && bytes.HasPrefix(data, []byte("PK")):
		return archive{}, errors.New("the model is cut off or damaged; copy or train it again")
	case err != nil:
		return archive{}, errors.New("not a beamscope model; `beamscope train` makes one")
	}
	reader.RegisterDecompressor(zip.Deflate, flate.NewReader) // a third faster than the standard one
	return archive{reader, uint64(len(data))}, nil
}

func (a archive) has(name string) bool {
	return slices.ContainsFunc(a.File, func(f *zip.File) bool { return f.Name == name })
}

// read returns an entry, once its size and its checksum have been checked.
func (a archive) read(name string) ([]byte, error) {
	const mostCompression = 200
	index := slices.IndexFunc(a.File, func(f *zip.File) bool { return f.Name == name })
	if index < 0 {
		return nil, fmt.Errorf("not a whole beamscope model: it has no %s", name)
	}
	file := a.File[index]
	if file.UncompressedSize64 > mostCompression*a.size {
		return nil, fmt.Errorf("the model is damaged: %s claims %d bytes", name, file.UncompressedSize64)
	}
	const usualCompression = 4 // what claims more must show it before it gets the room
	content := bytes.NewBuffer(make([]byte, 0, min(file.UncompressedSize64, usualCompression*min(file.CompressedSize64, a.size))+bytes.MinRead))
	reader, err := file.Open()
	if err == nil {
		_, err = io.Copy(content, reader)
	}
	if err != nil {
		return nil, fmt.Errorf("the model is damaged: %s: %w", name, err)
	}
	return content.Bytes(), nil
}

// decodeEntry reads an entry and passes it to decode.
func decodeEntry[T any](a archive, name string, decode func([]byte) (T, error)) (value T, err error) {
	data, err := a.read(name)
	if err != nil {
		return value, err
	}
	if value, err = decode(data); err != nil {
		return value, fmt.Errorf("the model is damaged: %s: %w", name, err)
	}
	return value, nil
}

func fromJSON[T any](data []byte) (value T, err error) {
	err = json.Unmarshal(data, &value)
	return value, err
}

// Entries are the files of a model that is being put together.
type Entries map[string][]byte

// PutJSON adds an entry in JSON.
func PutJSON[T any](e Entries, name string, value T) (err error) {
	e[name], err = json.Marshal(value)
	return err
}

// Put adds an entry that writes itself.
func (e Entries) Put(name string, value io.WriterTo) error {
	var content bytes.Buffer
	_, err := value.WriteTo(&content)
	e[name] = content.Bytes()
	return err
}

// Assemble returns the file made of a manifest, fresh entries, and whatever
// else base holds outside the components that are fresh. Base may be nil.
func Assemble(info manifest.Info, fresh Entries, base *File) (*File, error) {
	if info.SameAs = ""; info.Corrector != nil {
		changed := *info.Corrector
		changed.AddedTo, info.Corrector = "", &changed
	}
	data, err := pack(info, fresh, base)
	if err != nil {
		return nil, err
	}
	f, err := Read(data)
	if err == nil && base != nil && fresh[EncoderEntry] == nil && base.Frozen() != nil {
		f.Frozen().Inherit(base.Frozen())
	}
	return f, err
}

// Revised returns the file with another manifest, and with some entries added or replaced. The rest of their components stay.
func (f *File) Revised(info manifest.Info, entries Entries) (*File, error) {
	touched := map[string]bool{}
	for name := range entries {
		touched[componentOf(name)] = true
	}
	for _, kept := range f.archive.File {
		if touched[componentOf(kept.Name)] && entries[kept.Name] == nil {
			var err error
			if entries[kept.Name], err = f.archive.read(kept.Name); err != nil {
				return nil, err
			}
		}
	}
	revised, err := Assemble(info, entries, f)
	if err == nil && f.Frozen() != nil {
		revised.Frozen().Inherit(f.Frozen())
	}
	return revised, err
}

func pack(info manifest.Info, fresh Entries, base *File) ([]byte, error) {
	if info.Format = Format; info.System == "" {
		info.Format = 2 // which says all that a phrase parser needs
	}
	var err error
	if fresh[manifestEntry], err = json.MarshalIndent(info, "", " "); err != nil {
		return nil, err
	}
	var file bytes.Buffer
	writer, replaced := zip.NewWriter(&file), map[string]bool{corrector: info.Corrector == nil}
	for _, name := range slices.Sorted(maps.Keys(fresh)) {
		replaced[componentOf(name)] = true
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if strings.HasSuffix(name, ".safetensors") {
			header.Method = zip.Store // they shrink little, and inflating them would slow the launch
		}
		entry, err := writer.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(fresh[name])
		}
		if err != nil {
			return nil, err
		}
	}
	if base != nil {
		for _, kept := range base.archive.File {
			if !replaced[componentOf(kept.Name)] {
				err = errors.Join(err, writer.Copy(kept))
			}
		}
	}
	err = errors.Join(err, writer.Close())
	return file.Bytes(), err
}

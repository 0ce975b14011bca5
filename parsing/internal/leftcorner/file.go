package leftcorner

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/fileformat"
	"github.com/beamscope/beamscope/neural/ssn"
)

const fileVersion = 1

// longestRun bounds a file's limit on projections, and with it a greedy search.
const longestRun = 1 << 12

// A header is what a model's file holds beside the network.
type header struct {
	Version    int         `json:"version"`
	Labels     [][]string  `json:"labels"`
	MaxRun     int         `json:"max_run"`
	Vocabulary *vocabulary `json:"vocabulary"`
}

func (e *encoding) header() header {
	return header{fileVersion, e.chains[unknownLabel+1 : e.top()], e.maxRun, e.vocabulary}
}

// WriteTo writes the model as one safetensors file, with 16-bit weights, and
// the labels and words in its metadata.
func (m *Model) WriteTo(w io.Writer) (int64, error) {
	notes, err := json.Marshal(m.header())
	if err != nil {
		return 0, err
	}
	return m.network.Save(w, string(notes))
}

// Read reads what [Model.WriteTo] wrote.
func Read(data []byte) (*Model, error) {
	m, err := read(data)
	if err != nil {
		return nil, fmt.Errorf("left-corner model: %w", err)
	}
	return m, nil
}

func read(data []byte) (*Model, error) {
	network, notes, err := ssn.Load(data)
	if err != nil {
		return nil, err
	}
	var h header
	err = json.Unmarshal([]byte(notes), &h)
	if err := fileformat.Check("the network", h.Version, fileVersion); err != nil {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("its labels and words are damaged: %w", err)
	}
	errMismatch := errors.New("its labels and words do not fit its network")
	if h.Vocabulary == nil || len(h.Labels) == 0 || slices.ContainsFunc(h.Labels, func(chain []string) bool { return len(chain) == 0 }) ||
		h.MaxRun < 1 || h.MaxRun > longestRun {
		return nil, errMismatch
	}

	h.Vocabulary.number()
	e, have := encoding{newGrammar(h.Labels, h.MaxRun), h.Vocabulary, structuralLinks}, network.Config()
	if have.Links == len(sequentialLinks) {
		e.links = sequentialLinks
	}
	want := e.config()
	if have.Links != want.Links || have.Symbols != want.Symbols || have.Types != want.Types ||
		have.Labels != want.Labels || !slices.Equal(have.TagWords, want.TagWords) {
		return nil, errMismatch
	}
	return &Model{encoding: e, network: network}, nil
}

// A checkpoint is what a Trainer's file holds beside the network.
type checkpoint struct {
	Run      uint32   `json:"run"`
	Schedule schedule `json:"schedule"`
}

// fingerprint tells this run from one with other trees or options.
func (t *Trainer) fingerprint() uint32 {
	text := fmt.Appendf(nil, "%v %v %v %v", t.options, t.recipe, t.chains, t.vocabulary.Tags)
	sum := crc32.ChecksumIEEE(text)
	for _, s := range slices.Concat(t.train, t.dev) {
		text = text[:0]
		for _, d := range s.decisions {
			text = append(text, byte(d.kind), byte(d.label))
		}
		for _, p := range s.sentence {
			text = append(text, byte(p.word), byte(p.word>>8))
		}
		sum = crc32.Update(sum, crc32.IEEETable, text)
	}
	return sum
}

// WriteTo writes a checkpoint, between passes.
func (t *Trainer) WriteTo(w io.Writer) (int64, error) {
	if t.midPass {
		return 0, errMidPass
	}
	notes, err := json.Marshal(checkpoint{t.fingerprint(), t.progress})
	if err != nil {
		return 0, err
	}
	return t.network.Save(w, string(notes))
}

// Restore goes back to a checkpoint of a run with the same trees and options.
func (t *Trainer) Restore(data []byte) error {
	var c checkpoint
	err := t.network.Restore(data, func(notes string) error {
		if err := json.Unmarshal([]byte(notes), &c); err != nil {
			return err
		}
		if c.Run != t.fingerprint() || c.Schedule.Done < 0 || c.Schedule.Done > t.Epochs() {
			return errors.New("it was made with other trees or options")
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("left-corner checkpoint: %w", err)
	}
	t.progress, t.midPass = c.Schedule, false
	return nil
}

package leftcorner

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/neural/ssn"
)

// DefaultBeam is the number of derivations kept after each word.
const DefaultBeam = 20

// A Model is a trained parser. It is read-only, and safe for many goroutines.
type Model struct {
	encoding
	network    *ssn.Network
	workspaces sync.Pool
}

// Summary describes the model in one line.
func (m *Model) Summary() string {
	c := m.network.Config()
	units, links := "tanh", "4 structural links"
	if c.Sigmoid {
		units = "sigmoid"
	}
	if c.Links == len(sequentialLinks) {
		links = "previous step only"
	}
	words := "tags only"
	if m.vocabulary.Threshold != TagsOnly {
		known := 0
		for _, entry := range m.vocabulary.Tags {
			known += len(entry.Words)
		}
		words = fmt.Sprintf("%d tag-word pairs (threshold %d)", known, m.vocabulary.Threshold)
	}
	return fmt.Sprintf("%d %s units, %s, %d labels, %d tags, %s, %d weights",
		c.Hidden, units, links, c.Labels-1, len(c.TagWords)-1, words, m.network.Size())
}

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
	if err := limit.CheckFormat("the network", h.Version, fileVersion); err != nil {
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

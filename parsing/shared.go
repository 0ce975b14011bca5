package parsing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
)

// The entries of a shared encoder. Its network holds the weights of all the heads.
const (
	encoderName              = "encoder"
	encoderEntry             = encoderName + "/network.safetensors"
	encoderVocabulariesEntry = encoderName + "/vocabularies.json"
)

func tokensEntry(name string) string { return name + "/tokens.json" }

// Encoder describes an encoder that several RNNs share, with the model's tagger.
type Encoder struct {
	Summary    string      `json:"summary"`
	Pretrained *Pretrained `json:"pretrained,omitempty"`
	Origin     *Origin     `json:"origin,omitempty"` // as a Component's
}

// Pretrained names the frozen encoder that feeds a shared one. The model holds none of its weights.
type Pretrained struct {
	pretrained.Source
	Layers []int `json:"layers"`
}

// A sharedEncoder is a model's Encoder, ready to be read.
type sharedEncoder struct {
	read   func() (*rnn.Shared, error) // does its work once
	frozen *rnn.Frozen                 // nil if there are no pretrained weights
}

// newSharedEncoder returns nil if the model has none.
func newSharedEncoder(a archive, info Info) *sharedEncoder {
	if info.Encoder == nil {
		return nil
	}
	e := new(sharedEncoder)
	if p := info.Encoder.Pretrained; p != nil {
		e.frozen = rnn.NewFrozen(p.Source, p.Layers)
	}
	e.read = sync.OnceValues(func() (*rnn.Shared, error) {
		network, err := decodeEntry(a, encoderEntry, neural.ReadNetwork)
		if err != nil {
			return nil, err
		}
		return decodeEntry(a, encoderVocabulariesEntry, func(data []byte) (*rnn.Shared, error) {
			vocabularies, err := fromJSON[rnn.SharedVocabularies](data)
			if err != nil {
				return nil, err
			}
			return rnn.NewShared(vocabularies, network, e.frozen)
		})
	})
	return e
}

// frozen returns the model's pretrained encoder, or nil.
func (m *Model) frozen() *rnn.Frozen {
	if m.shared == nil {
		return nil
	}
	return m.shared.frozen
}

// readHead reads a scorer that is a head of the shared encoder.
func (m *Model) readHead(component Component, l rnn.Linearization) (beam.Model, error) {
	if m.shared == nil {
		return nil, errors.New("the model is damaged: it has a head and no encoder")
	}
	shared, err := m.shared.read()
	if err != nil {
		return nil, err
	}
	return decodeEntry(m.archive, tokensEntry(component.Name), func(data []byte) (beam.Model, error) {
		tokens, err := fromJSON[*vocab.Vocabulary](data)
		if err != nil {
			return nil, err
		}
		return shared.Head(component.Head-1, l, tokens)
	})
}

// OpenPretrained loads the model's pretrained encoder, if it has one, and downloads it
// first unless it is in the Hugging Face cache. Parsing does the same when it must, but
// says nothing. Progress, which may be nil, gets a note and then a download's kilobytes,
// with the encoder's name as the task.
func (m *Model) OpenPretrained(ctx context.Context, progress func(Progress)) error {
	if m.frozen() == nil {
		return nil
	}
	_, err := m.frozen().Open(ctx, reportDownload(progress))
	return err
}

func reportDownload(progress func(Progress)) func(pretrained.Download) {
	const kilobyte, megabyte = 1000, 1e6
	if progress == nil {
		return nil
	}
	announced := false
	return func(d pretrained.Download) {
		if !announced {
			announced = true
			progress(Progress{Task: d.Name, Note: fmt.Sprintf("downloading this pretrained encoder, %.0f MB, once, into %s",
				float64(d.Total)/megabyte, d.Folder)})
		}
		progress(Progress{Task: d.Name, Done: int(d.Done / kilobyte), Total: int(d.Total / kilobyte)})
	}
}

// tag returns a tag for each word, from the tagger head if the model has one.
func (m ownFile) tag(ctx context.Context, words []string) ([]string, error) {
	if m.shared == nil {
		return m.tagger.Tag(words), nil
	}
	doubts, err := m.tagWithHead(ctx, words)
	return bestTags(doubts), err
}

func (m *Model) tagWithHead(ctx context.Context, words []string) ([]contract.TagDoubt, error) {
	shared, err := m.shared.read()
	if err != nil {
		return nil, err
	}
	return shared.Tag(ctx, words, m.tagger.Tag)
}

func bestTags(doubts []contract.TagDoubt) []string {
	tags := make([]string, len(doubts))
	for i, doubt := range doubts {
		tags[i] = doubt.Best
	}
	return tags
}

// bestOnDev returns the scorers with the best F1 on dev, among the tuned sets of one parser, or of
// any if parser is empty. Only a model with a shared encoder chooses so. Others return nil, and run all.
func (i Info) bestOnDev(parser System) []string {
	if i.Encoder == nil {
		return nil
	}
	var best Tuning
	for _, tuning := range i.Tunings {
		if len(tuning.Scorers) == 0 || parser != "" && scorerNamed(tuning.Scorers[0]).Parser != parser {
			continue
		}
		if best.Scorers == nil || tuning.DevF1 > best.DevF1 {
			best = tuning
		}
	}
	return slices.Clone(best.Scorers)
}

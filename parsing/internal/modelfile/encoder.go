package modelfile

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/parsing/manifest"
)

// A sharedEncoder is a model's Encoder, ready to be read.
type sharedEncoder struct {
	read   func() (*rnn.Shared, error) // does its work once
	frozen *rnn.Frozen                 // nil if there are no pretrained weights
}

// newSharedEncoder returns nil if the model has none.
func newSharedEncoder(a archive, info manifest.Info) *sharedEncoder {
	if info.Encoder == nil {
		return nil
	}
	e := new(sharedEncoder)
	if p := info.Encoder.Pretrained; p != nil {
		e.frozen = rnn.NewFrozen(p.Source, p.Layers).At(pretrained.Fastest())
	}
	e.read = sync.OnceValues(func() (*rnn.Shared, error) {
		network, err := decodeEntry(a, EncoderEntry, neural.ReadNetwork)
		if err != nil {
			return nil, err
		}
		return decodeEntry(a, EncoderVocabulariesEntry, func(data []byte) (*rnn.Shared, error) {
			vocabularies, err := fromJSON[rnn.SharedVocabularies](data)
			if err != nil {
				return nil, err
			}
			return rnn.NewShared(vocabularies, network, e.frozen)
		})
	})
	return e
}

// Frozen returns the model's pretrained encoder, or nil.
func (f *File) Frozen() *rnn.Frozen {
	if f.shared == nil {
		return nil
	}
	return f.shared.frozen
}

// At returns the file with its pretrained encoder, if it has one, at a precision.
func (f *File) At(precision pretrained.Precision) (*File, error) {
	if f.Frozen() == nil || f.Frozen().Precision() == precision {
		return f, nil
	}
	other, err := open("", f.data) // since its scorers hold the encoder
	if err != nil {
		return nil, err
	}
	other.Frozen().Inherit(f.Frozen().At(precision))
	other.Brackets = f.Brackets
	return other, nil
}

// Shared returns the shared encoder of a model that has one. Opening the file has read it.
func (f *File) Shared() *rnn.Shared {
	shared, _ := f.shared.read()
	return shared
}

// readHead reads a scorer that is a head of the shared encoder.
func (f *File) readHead(component manifest.Component, l rnn.Linearization) (beam.Model, error) {
	if f.shared == nil {
		return nil, errors.New("the model is damaged: it has a head and no encoder")
	}
	shared, err := f.shared.read()
	if err != nil {
		return nil, err
	}
	return decodeEntry(f.archive, TokensEntry(component.Name), func(data []byte) (beam.Model, error) {
		tokens, err := fromJSON[*vocab.Vocabulary](data)
		if err != nil {
			return nil, err
		}
		return shared.Head(component.Head-1, l, tokens)
	})
}

// OpenPretrained loads the model's pretrained encoder, if it has one, and downloads it
// first unless it is in the Hugging Face cache.
func (f *File) OpenPretrained(ctx context.Context, progress func(Progress)) error {
	if f.Frozen() == nil {
		return nil
	}
	_, err := f.Frozen().Open(ctx, ReportDownload(progress))
	return err
}

// ReportDownload words a download's progress: a note, and then its kilobytes.
func ReportDownload(progress func(Progress)) func(pretrained.Download) {
	const kilobyte, megabyte = 1000, 1e6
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

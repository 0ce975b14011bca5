package modelfile

import (
	"context"
	"errors"
	"fmt"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/manifest"
)

// The entries of a corrector.
const (
	corrector                  = "corrector"
	correctorEntry             = corrector + "/network.safetensors"
	correctorVocabulariesEntry = corrector + "/vocabularies.json"
	dictionaryEntry            = corrector + "/dictionary.bin"
)

// Tag returns a tag for each word.
func (f *File) Tag(ctx context.Context, words []string) ([]string, error) {
	tags, err := f.TagAll(ctx, [][]string{words})
	if err != nil {
		return nil, err
	}
	return tags[0], nil
}

// TagAll is Tag for several sentences. With a network it is faster.
func (f *File) TagAll(ctx context.Context, sentences [][]string) ([][]string, error) {
	tags := make([][]string, len(sentences))
	if f.shared == nil && f.corrector == nil && len(f.Amendments) == 0 {
		for i, words := range sentences {
			tags[i] = f.Tagger.Tag(words)
		}
		return tags, nil
	}
	doubts, err := f.Doubts(ctx, sentences...)
	for i := range doubts {
		tags[i] = BestTags(doubts[i])
	}
	return tags, err
}

// Doubts returns the two best tags for each word of each sentence, from the same tagger as Tag.
func (f *File) Doubts(ctx context.Context, sentences ...[]string) ([][]contract.TagDoubt, error) {
	doubts, err := f.Drafts(ctx, sentences...)
	for i := range doubts {
		doubts[i] = f.Amendments.Amend(sentences[i], doubts[i])
	}
	return doubts, err
}

// Drafts is Doubts without the Amendments. They come from the corrector or the tagger head if the model has one, and else from the perceptron.
func (f *File) Drafts(ctx context.Context, sentences ...[]string) ([][]contract.TagDoubt, error) {
	switch {
	case len(sentences) == 0:
	case f.corrector != nil:
		c, err := f.corrector()
		if err != nil {
			return nil, err
		}
		return c.Tag(sentences, f.Tagger.Tag), nil
	case f.shared != nil:
		shared, err := f.shared.read()
		if err != nil {
			return nil, err
		}
		return shared.Tag(ctx, sentences, f.Tagger.Tag)
	}
	doubts := make([][]contract.TagDoubt, len(sentences))
	for i, words := range sentences {
		doubts[i] = f.Tagger.Doubts(words)
	}
	return doubts, nil
}

// BestTags returns the first choice of each doubt.
func BestTags(doubts []contract.TagDoubt) []string {
	tags := make([]string, len(doubts))
	for i, doubt := range doubts {
		tags[i] = doubt.Best
	}
	return tags
}

func readCorrector(a archive) (c *rnn.Corrector, err error) {
	c = new(rnn.Corrector)
	if c.Vocabularies, err = decodeEntry(a, correctorVocabulariesEntry, fromJSON[rnn.Vocabularies]); err != nil {
		return nil, err
	}
	if c.Dictionary, err = decodeEntry(a, dictionaryEntry, rnn.ReadDictionary); err != nil {
		return nil, err
	}
	if c.Network, err = decodeEntry(a, correctorEntry, neural.ReadNetwork); err != nil {
		return nil, err
	}
	if err := c.Check(); err != nil {
		return nil, fmt.Errorf("the model is damaged: %s: %w", correctorEntry, err)
	}
	c.Network.Round()
	return c, nil
}

// WithCorrector returns the file with a corrector, in place of any that it has. Info is the new manifest, and describes the corrector.
func (f *File) WithCorrector(c *rnn.Corrector, info manifest.Info) (*File, error) {
	described := *info.Corrector
	if before := f.Uncorrected(); before.Info.Corrector == nil {
		described.AddedTo = before.Hash()
	}
	info.SameAs, info.Corrector = "", &described
	entries := Entries{dictionaryEntry: c.Dictionary.Bytes()}
	if err := errors.Join(PutJSON(entries, correctorVocabulariesEntry, c.Vocabularies), entries.Put(correctorEntry, c.Network)); err != nil {
		return nil, err
	}
	data, err := pack(info, entries, f)
	if err != nil {
		return nil, err
	}
	return Read(data)
}

// Uncorrected returns the model that the corrector was added to, or f if there is none.
func (f *File) Uncorrected() *File {
	if f.Info.Corrector == nil || f.Info.Corrector.AddedTo == "" {
		return f
	}
	before := *f
	before.Info.SameAs, before.Info.Corrector, before.corrector = f.Info.Corrector.AddedTo, nil, nil
	return &before
}

package parsing

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/trees"
)

// sentencesInAPart is how many sentences' vectors go in one checkpoint.
const sentencesInAPart = 256

// openPretrained loads the pretrained encoder, if one is named, and notes just which it is.
func (r *run) openPretrained(ctx context.Context) error {
	if r.Pretrained == "" {
		return nil
	}
	r.frozen = rnn.NewFrozen(pretrained.Source{Name: r.Pretrained}, r.Layers)
	encoder, err := r.frozen.Open(ctx, reportDownload(r.report))
	if err != nil {
		return err
	}
	r.pretrained, r.vectorLength = &Pretrained{encoder.Source(), encoder.Layers()}, len(encoder.Layers())*encoder.Width()
	return nil
}

// encodeTreebank runs the pretrained encoder over the data once, for every pass and for tuning.
func (r *run) encodeTreebank(ctx context.Context) error {
	const task = "encoding"
	if r.frozen == nil {
		return nil
	}
	var sentences [][]string
	for _, tokens := range slices.Concat(r.trainTokens, r.devTokens) {
		sentences = append(sentences, trees.Words(tokens))
	}
	var vectors []neural.Vectors
	r.report(Progress{Task: task, Total: len(sentences)})
	parts := slices.Collect(slices.Chunk(sentences, sentencesInAPart))
	for part, err := range parallel.Map(ctx, parallel.Slice(parts), r.Threads, r.encodePart) {
		if err != nil {
			return err
		}
		vectors = append(vectors, part...)
		r.report(Progress{Task: task, Done: len(vectors), Total: len(sentences)})
	}
	r.vectors = vectors[:len(r.train)]
	r.frozen.Reserve(wordsIn(r.dev))
	for i := len(r.train); i < len(sentences); i++ {
		r.frozen.Keep(sentences[i], vectors[i])
	}
	return nil
}

// encodePart returns some sentences' vectors. They depend on the words and the encoder alone,
// so a run with other scorers or another seed can take them up.
func (r *run) encodePart(ctx context.Context, sentences [][]string) ([]neural.Vectors, error) {
	recipe := fmt.Sprintf("%s %v %q", r.pretrained.Checksum, r.pretrained.Layers, sentences)
	data, err := r.checkpoints.File("vectors", recipe).Once(func() ([]byte, error) {
		vectors, err := r.frozen.Encode(ctx, sentences)
		return slices.Concat(vectors...), err
	})
	if err != nil {
		return nil, err
	}
	vectors, rest := make([]neural.Vectors, len(sentences)), bytes.NewBuffer(data)
	for i, words := range sentences {
		vectors[i] = rest.Next(neural.VectorBytes(len(words), r.vectorLength))
	}
	return vectors, nil
}

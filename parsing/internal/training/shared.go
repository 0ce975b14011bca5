package training

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
)

const encoderTask = "encoder"

// A sharedRun is the part of a run that trains a shared encoder.
type sharedRun struct {
	sharing []head
	encoder *manifest.Encoder // once it is trained
	drafter *tagger.Tagger    // the perceptron, whose tags the tagger head may correct

	// These are set if the encoder is fed by a pretrained one.
	frozen       *rnn.Frozen
	pretrained   *manifest.Pretrained
	vectors      []neural.Vectors // of each training sentence
	vectorLength int
}

// A head is an RNN that is to learn with the others, over one encoder.
type head struct {
	name          string
	linearization rnn.Linearization
	derivations   []derivation
}

// sharedJob returns the job that trains the encoder with all its heads.
func (r *run) sharedJob() job {
	slices.SortFunc(r.sharing, func(a, b head) int { return modelfile.CompareScorers(a.name, b.name) })
	// It uses every thread, since it outlasts any job beside it.
	return job{cost: 3 + len(r.sharing), train: func(ctx context.Context, _ int) error { return r.trainShared(ctx) }}
}

func (r *run) trainShared(ctx context.Context) error {
	gold := make([][]trees.Token, len(r.train))
	for i, tree := range r.train {
		gold[i] = tree.Tokens()
	}
	corpus, made := rnn.NewJointCorpus(r.trainTokens, gold, r.vectors), modelfile.Entries{}
	components, err := r.addHeads(corpus, made)
	if err != nil {
		return err
	}
	architecture, seed := corpus.Architecture(), r.seedFor(encoderTask)
	network, err := neural.NewNetwork(architecture, seed)
	if err != nil {
		return err
	}
	training := corpus.Training()
	training.Epochs, training.Seed, training.Threads = r.Epochs, seed, r.Threads
	trainer := neural.NewJointTrainer(network, corpus.Examples, training)
	recipe := fmt.Sprintln(r.heads, components, r.pretrained, trainer.Epochs()) + r.Parser
	if err := r.passes(ctx, encoderTask, recipe, "loss", trainer); err != nil {
		return err
	}
	if err := cmp.Or(made.Put(modelfile.EncoderEntry, network), modelfile.PutJSON(made, modelfile.EncoderVocabulariesEntry, corpus.Vocabularies)); err != nil {
		return err
	}
	tagger, err := r.describeTaggerHead(ctx, corpus.Vocabularies, network)
	if err != nil {
		return err
	}
	r.encoder = &manifest.Encoder{Pretrained: r.pretrained, Summary: encoderSummary(architecture.Encoder, corpus.Vocabularies)}
	r.deliver(made, append(components, tagger))
	return nil
}

// addHeads gives the corpus each head's sequences, and puts their tokens in made.
func (r *run) addHeads(corpus *rnn.JointCorpus, made modelfile.Entries) ([]manifest.Component, error) {
	var components []manifest.Component
	for i, h := range r.sharing {
		sequences, context := make([]rnn.Sequence, len(r.train)), r.contextOf(h.linearization)
		for _, d := range h.derivations {
			sequences[d.sentence] = rnn.Linearize(h.linearization, r.trainTokens[d.sentence], d.actions)
		}
		tokens := corpus.AddHead(context, sequences)
		if err := modelfile.PutJSON(made, modelfile.TokensEntry(h.name), tokens); err != nil {
			return nil, err
		}
		components = append(components, manifest.Component{Name: h.name, Head: i + 1, Summary: r.headSummary(context, tokens, h.linearization)})
	}
	return components, nil
}

func encoderSummary(e neural.EncoderConfig, v rnn.SharedVocabularies) string {
	return fmt.Sprintf("%d GRU layers of %d each way, %s, %s", e.Layers, e.Width, prose.Count(v.Words.Size(), "word"), prose.Count(v.Letters.Size(), "letter"))
}

func (r *run) headSummary(context neural.Context, tokens *vocab.Vocabulary, l rnn.Linearization) string {
	return fmt.Sprintf("head with %s context, %s", context, prose.Count(tokens.Size(), "token")) + r.openLimit(l)
}

// describeTaggerHead tries the tagger head on dev.
func (r *run) describeTaggerHead(ctx context.Context, v rnn.SharedVocabularies, network *neural.Network) (manifest.Component, error) {
	shared, err := rnn.NewShared(v, network, r.frozen)
	if err != nil {
		return manifest.Component{}, err
	}
	_, right, err := r.tagDev(ctx, func(ctx context.Context, words []string) ([]string, error) {
		doubts, err := shared.Tag(ctx, [][]string{words}, r.drafter.Tag)
		return modelfile.BestTags(slices.Concat(doubts...)), err
	})
	if err != nil {
		return manifest.Component{}, err
	}
	summary := "head with " + taggerSummary(len(shared.Tags()), right)
	r.note(modelfile.Tagger, summary)
	return manifest.Component{Name: modelfile.Tagger, Summary: summary}, nil
}

// sentencesInAPart is how many sentences' vectors go in one checkpoint.
const sentencesInAPart = 256

// openPretrained loads the pretrained encoder, if one is named, and notes just which it is.
func (r *run) openPretrained(ctx context.Context) error {
	if r.Pretrained == "" {
		return nil
	}
	r.frozen = rnn.NewFrozen(pretrained.Source{Name: r.Pretrained}, r.Layers)
	encoder, err := r.frozen.Open(ctx, modelfile.ReportDownload(r.report))
	if err != nil {
		return err
	}
	r.pretrained, r.vectorLength = &manifest.Pretrained{Source: encoder.Source(), Layers: encoder.Layers()}, len(encoder.Layers())*encoder.Width()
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
	r.report(modelfile.Progress{Task: task, Total: len(sentences)})
	parts := slices.Collect(slices.Chunk(sentences, sentencesInAPart))
	for part, err := range parallel.Map(ctx, parallel.Slice(parts), r.Threads, r.encodePart) {
		if err != nil {
			return err
		}
		vectors = append(vectors, part...)
		r.report(modelfile.Progress{Task: task, Done: len(vectors), Total: len(sentences)})
	}
	r.vectors = vectors[:len(r.train)]
	r.frozen.Reserve(modelfile.WordsIn(r.dev))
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

package parsing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/trees"
)

// A sharedRun is the part of a run that trains a shared encoder.
type sharedRun struct {
	sharing []head
	encoder *Encoder       // once it is trained
	drafter *tagger.Tagger // the perceptron, whose tags the tagger head may correct

	// These are set if the encoder is fed by a pretrained one.
	frozen       *rnn.Frozen
	pretrained   *Pretrained
	vectors      []neural.Vectors // of each training sentence
	vectorLength int
}

// A head is an RNN that is to learn with the others, over one encoder.
type head struct {
	name          string
	linearization rnn.Linearization
	derivations   []derivation
}

// checkShared returns an error unless the requests can share an encoder.
func (t *Training) checkShared(requests []request) error {
	if t.Layers != nil && t.Pretrained == "" {
		return errors.New("layers are those of a pretrained encoder; name one with --pretrained")
	}
	if !t.SharedEncoder {
		return nil
	}
	if t.Preset == presetPaper {
		return errors.New("the paper's networks each have their own encoder; drop the preset, or the shared or pretrained encoder")
	}
	if t.WordsOnly {
		return errors.New("a shared encoder reads tags and letters too; drop --words-only, or the shared or pretrained encoder")
	}
	if !slices.ContainsFunc(requests, func(r request) bool { return isRNN(r.name) }) {
		return errors.New("a shared encoder needs an RNN among the scorers, such as bo1 or in-order")
	}
	if at := slices.IndexFunc(requests, func(r request) bool { return r.members > 1 }); at >= 0 {
		return fmt.Errorf("%s:%d: the members of an ensemble need encoders of their own; add it afterwards with --from",
			requests[at].name, requests[at].members)
	}
	if t.From == nil {
		return nil
	}
	for _, old := range t.From.info.Components {
		if old.Head > 0 && !slices.ContainsFunc(requests, func(r request) bool { return r.name == old.Name }) {
			return fmt.Errorf("the old model's %s reads the encoder that this would replace; name it in --scorers too", old.Name)
		}
	}
	return nil
}

// sharedJob returns the job that trains the encoder with all its heads.
func (r *run) sharedJob() job {
	slices.SortFunc(r.sharing, func(a, b head) int { return compareScorers(a.name, b.name) })
	// It uses every thread, since it outlasts any job beside it.
	return job{cost: 3 + len(r.sharing), train: func(ctx context.Context, _ int) error { return r.trainShared(ctx) }}
}

func (r *run) trainShared(ctx context.Context) error {
	gold := make([][]trees.Token, len(r.train))
	for i, tree := range r.train {
		gold[i] = tree.Tokens()
	}
	corpus, made := rnn.NewJointCorpus(r.trainTokens, gold, r.vectors), entries{}
	components, err := r.addHeads(corpus, made)
	if err != nil {
		return err
	}
	architecture, seed := corpus.Architecture(), r.seedFor(encoderName)
	network, err := neural.NewNetwork(architecture, seed)
	if err != nil {
		return err
	}
	training := corpus.Training()
	training.Epochs, training.Seed, training.Threads = r.Epochs, seed, r.Threads
	trainer := neural.NewJointTrainer(network, corpus.Examples, training)
	recipe := fmt.Sprintln(r.heads, components, r.pretrained, trainer.Epochs())
	if err := r.passes(ctx, encoderName, recipe, "loss", trainer); err != nil {
		return err
	}
	if err := cmp.Or(made.put(encoderEntry, network), putJSON(made, encoderVocabulariesEntry, corpus.Vocabularies)); err != nil {
		return err
	}
	tagger, err := r.describeTaggerHead(ctx, corpus.Vocabularies, network)
	if err != nil {
		return err
	}
	v, e := corpus.Vocabularies, architecture.Encoder
	r.encoder = &Encoder{Pretrained: r.pretrained, Summary: fmt.Sprintf("%d GRU layers of %d each way, %s, %s",
		e.Layers, e.Width, prose.Count(v.Words.Size(), "word"), prose.Count(v.Letters.Size(), "letter"))}
	r.deliver(made, append(components, tagger))
	return nil
}

// addHeads gives the corpus each head's sequences, and puts their tokens in made.
func (r *run) addHeads(corpus *rnn.JointCorpus, made entries) ([]Component, error) {
	var components []Component
	for i, h := range r.sharing {
		sequences, context := make([]rnn.Sequence, len(r.train)), r.contextOf(h.linearization)
		for _, d := range h.derivations {
			sequences[d.sentence] = rnn.Linearize(h.linearization, r.trainTokens[d.sentence], d.actions)
		}
		tokens := corpus.AddHead(context, sequences)
		if err := putJSON(made, tokensEntry(h.name), tokens); err != nil {
			return nil, err
		}
		summary := fmt.Sprintf("head with %s context, %s", context, prose.Count(tokens.Size(), "token")) + r.openLimit(h.linearization)
		components = append(components, Component{Name: h.name, Head: i + 1, Summary: summary})
	}
	return components, nil
}

// describeTaggerHead tries the tagger head on dev.
func (r *run) describeTaggerHead(ctx context.Context, v rnn.SharedVocabularies, network *neural.Network) (Component, error) {
	shared, err := rnn.NewShared(v, network, r.frozen)
	if err != nil {
		return Component{}, err
	}
	_, right, err := r.tagDev(ctx, func(ctx context.Context, words []string) ([]string, error) {
		doubts, err := shared.Tag(ctx, words, r.drafter.Tag)
		return bestTags(doubts), err
	})
	if err != nil {
		return Component{}, err
	}
	summary := "head with " + taggerSummary(len(shared.Tags()), right)
	r.note(taggerName, summary)
	return Component{Name: taggerName, Summary: summary}, nil
}

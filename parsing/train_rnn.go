package parsing

import (
	"context"
	"fmt"
	"hash/fnv"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
)

// rnnJobs returns a job for each member of an RNN's ensemble.
func (r *run) rnnJobs(request request) ([]job, error) {
	sequences := make([]rnn.Sequence, len(r.train))
	for i, actions := range r.derivations {
		sequences[i] = rnn.Linearization(request.name).Sequence(r.system, r.trainTokens[i], actions)
	}
	corpus := rnn.NewCorpus(sequences, r.maxWords())
	vocabularies := corpus.Vocabularies
	config := neural.Recipe(r.contextOf(request.name), vocabularies.Inputs(), vocabularies.Tokens.Size())
	if r.Preset == presetPaper {
		config = neural.Paper(vocabularies.Inputs(), vocabularies.Tokens.Size())
	}
	made := entries{}
	if err := putJSON(made, vocabulariesEntry(request.name), vocabularies); err != nil {
		return nil, err
	}
	r.deliver(made, []Component{{
		Name: request.name, Members: request.members,
		Summary: fmt.Sprintf("GRU with %s context, %s, %s", config.Context, prose.Count(vocabularies.Words.Size(), "word"), prose.Count(vocabularies.Tokens.Size(), "token")),
	}})
	jobs := make([]job, request.members)
	for member := range jobs {
		jobs[member] = job{cost: 2 + vocabularies.Tokens.Size()/300, train: func(ctx context.Context, threads int) error {
			return r.trainRNN(ctx, request.name, member, config, corpus, threads)
		}}
	}
	return jobs, nil
}

// contextOf returns how an RNN reads the sentence. td has no stack for pointers to follow.
func (r *run) contextOf(name string) neural.Context {
	if name == string(rnn.TD) {
		return neural.Attention
	}
	return neural.Context(r.Context)
}

// maxWords returns the paper's limit on the vocabulary, or 0 for none.
func (r *run) maxWords() int {
	switch {
	case r.Preset != presetPaper:
		return 0
	case r.headsName == "german":
		return 50_000
	}
	return 35_000
}

func (r *run) trainRNN(ctx context.Context, name string, member int, config neural.Config, corpus *rnn.Corpus, threads int) error {
	task := name
	if member > 0 {
		task = fmt.Sprintf("%s#%d", name, member+1)
	}
	// Each network has a seed of its own, whatever else is trained with it.
	hash := fnv.New64a()
	fmt.Fprint(hash, task, r.Seed)
	network, err := neural.NewSeq2Seq(config, hash.Sum64())
	if err != nil {
		return err
	}
	trainer := neural.NewTrainer(network, corpus.Examples, neural.Training{Epochs: r.Epochs, Seed: hash.Sum64(), Threads: threads, Forget: corpus.Forget})
	recipe := fmt.Sprintln(r.heads, r.contextOf(name), r.Preset, trainer.Epochs())
	if err := r.passes(ctx, task, recipe, "loss", trainer); err != nil {
		return err
	}
	made := entries{}
	err = made.put(memberEntry(name, member), network)
	r.deliver(made, nil)
	return err
}

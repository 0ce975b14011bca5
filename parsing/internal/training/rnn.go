package training

import (
	"context"
	"fmt"
	"hash/fnv"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/manifest"
)

// A dependency parser's network is half as wide as a phrase parser's, and so twice as fast.
// With more passes and larger steps, it is as accurate on EWT's dev set.
const arcPasses, arcPace = 20, 3.5

func narrowForArcs(c *neural.Config) {
	c.Encoder, c.ContextWidth, c.Decoder = 64, 128, 64
	c.EncoderDropout, c.OutputDropout = 0.2, 0.1
}

func isRNN(name string) bool { return modelfile.ScorerNamed(name).RNN != nil }

func (r *run) planRNN(request request) (plan, error) {
	s := modelfile.ScorerNamed(request.name).RNN
	system, err := r.learnSystem(s, request.name)
	if err != nil {
		return nil, err
	}
	derivations, err := r.derive(system)
	if err != nil {
		return nil, err
	}
	if r.SharedEncoder {
		r.sharing = append(r.sharing, head{request.name, s.Linearization(system), derivations})
		return func() ([]job, error) { return nil, nil }, nil // one job trains all the heads
	}
	return func() ([]job, error) { return r.rnnJobs(request, s.Linearization(system), derivations) }, nil
}

func (r *run) learnSystem(s *modelfile.RNN, name string) (transition.System, error) {
	if s.NewSystem == nil {
		return r.system, nil
	}
	system, err := transition.Learn(r.train, s.NewSystem)
	if err != nil {
		return nil, err
	}
	return system, modelfile.PutJSON(r.entries, modelfile.SystemEntry(name), system.Actions().Spec)
}

// rnnJobs returns a job for each member of an RNN's ensemble.
func (r *run) rnnJobs(request request, l rnn.Linearization, derivations []derivation) ([]job, error) {
	sequences := make([]rnn.Sequence, len(derivations))
	for i, d := range derivations {
		sequences[i] = rnn.Linearize(l, r.trainTokens[d.sentence], d.actions)
	}
	corpus := rnn.NewCorpus(sequences, r.maxWords())
	if r.WordsOnly {
		corpus.KeepOnlyWords()
	}
	vocabularies := corpus.Vocabularies
	tokens := vocabularies.Tokens.Size()
	config := neural.Recipe(r.contextOf(l), vocabularies.Inputs(), tokens)
	if r.Preset == presetPaper {
		config = neural.Paper(vocabularies.Inputs(), tokens)
	} else if r.Parser != "" {
		narrowForArcs(&config)
	}
	made := modelfile.Entries{}
	if err := modelfile.PutJSON(made, modelfile.VocabulariesEntry(request.name), vocabularies); err != nil {
		return nil, err
	}
	r.deliver(made, []manifest.Component{{Name: request.name, Members: request.members, Summary: r.rnnSummary(config.Context, vocabularies, l)}})
	jobs := make([]job, request.members)
	for member := range jobs {
		jobs[member] = job{cost: 2 + tokens/300, train: func(ctx context.Context, threads int) error {
			return r.trainRNN(ctx, request.name, member, config, corpus, threads)
		}}
	}
	return jobs, nil
}

func (r *run) rnnSummary(context neural.Context, v rnn.Vocabularies, l rnn.Linearization) string {
	summary := fmt.Sprintf("GRU with %s context, %s, %s", context, prose.Count(v.Words.Size(), "word"), prose.Count(v.Tokens.Size(), "token"))
	if summary += r.openLimit(l); v.Tags.Size() == 1 {
		summary += ", reading words only"
	}
	return summary
}

// memberTask names the training of one member of an ensemble, counted from 0.
func memberTask(name string, member int) string {
	if member == 0 {
		return name
	}
	return fmt.Sprintf("%s#%d", name, member+1)
}

// openLimit is the end of the summary of an RNN whose system limits its open phrases. Shift-reduce does not.
func (r *run) openLimit(l rnn.Linearization) string {
	if open := l.System().Actions().MaxOpen; open > 0 && l.System() != r.system {
		return fmt.Sprintf(", at most %s open", prose.Count(open, "phrase"))
	}
	return ""
}

// seedFor gives each network a seed of its own, whatever else is trained with it.
func (r *run) seedFor(task string) uint64 {
	hash := fnv.New64a()
	fmt.Fprint(hash, task, r.Seed)
	return hash.Sum64()
}

// contextOf returns how an RNN reads the sentence. A whole tree has no stack for pointers to follow.
func (r *run) contextOf(l rnn.Linearization) neural.Context {
	if rnn.ReadsWholeTrees(l) {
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
	task := memberTask(name, member)
	seed := r.seedFor(task)
	network, err := neural.NewSeq2Seq(config, seed)
	if err != nil {
		return err
	}
	training := neural.Training{Epochs: r.Epochs, Seed: seed, Threads: threads, Forget: corpus.Forget}
	fewest := modelfile.ScorerNamed(name).RNN.FewestPasses
	if r.Parser != "" {
		fewest, training.Pace = arcPasses, arcPace
	}
	trainer := neural.NewTrainer(network, corpus.Examples, training)
	if r.Epochs == 0 && trainer.Epochs() < fewest {
		training.Epochs = fewest
		trainer = neural.NewTrainer(network, corpus.Examples, training)
	}
	recipe := fmt.Sprintln(r.heads, config.Context, r.Preset, trainer.Epochs()) + r.Parser
	if r.WordsOnly {
		recipe += "words only"
	}
	if err := r.passes(ctx, task, recipe, "loss", trainer); err != nil {
		return err
	}
	made := modelfile.Entries{}
	err = made.Put(modelfile.MemberEntry(name, member), network)
	r.deliver(made, nil)
	return err
}

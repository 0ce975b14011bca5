package parsing

import (
	"context"
	"fmt"
	"hash/fnv"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// An rnnScorer is an RNN, or an ensemble, that reads one linearization.
type rnnScorer struct {
	linearization func(transition.System) rnn.Linearization
	// newSystem is nil if it reads the model's shift-reduce system. Otherwise it has its own.
	newSystem func(transition.Spec) (transition.System, error)
	// fewestPasses raises the default number of passes, for a network that is still learning after those.
	fewestPasses int
}

func isRNN(name string) bool {
	_, is := scorerNamed(name).trainer.(rnnScorer)
	return is
}

// networkFor returns the scorer that goes by a parser's name: an RNN over its actions.
func networkFor(parser System, network rnnScorer) scorerKind {
	return scorerKind{
		Scorer:  Scorer{Name: string(parser), Parser: parser, About: "an RNN over the actions"},
		trainer: network,
	}
}

func systemEntry(name string) string       { return name + "/system.json" }
func vocabulariesEntry(name string) string { return name + "/vocabularies.json" }
func memberEntry(name string, member int) string {
	return fmt.Sprintf("%s/%d.safetensors", name, member+1)
}

func (s rnnScorer) plan(r *run, request request) (plan, error) {
	system, err := s.learnSystem(r, request.name)
	if err != nil {
		return nil, err
	}
	derivations, err := r.derive(system)
	if err != nil {
		return nil, err
	}
	if r.SharedEncoder {
		r.sharing = append(r.sharing, head{request.name, s.linearization(system), derivations})
		return func() ([]job, error) { return nil, nil }, nil // one job trains all the heads
	}
	return func() ([]job, error) { return r.rnnJobs(request, s.linearization(system), derivations) }, nil
}

func (s rnnScorer) learnSystem(r *run, name string) (transition.System, error) {
	if s.newSystem == nil {
		return r.system, nil
	}
	system, err := transition.Learn(r.train, s.newSystem)
	if err != nil {
		return nil, err
	}
	return system, putJSON(r.entries, systemEntry(name), system.Actions().Spec)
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
	words, tokens := vocabularies.Words.Size(), vocabularies.Tokens.Size()
	config := neural.Recipe(r.contextOf(l), vocabularies.Inputs(), tokens)
	if r.Preset == presetPaper {
		config = neural.Paper(vocabularies.Inputs(), tokens)
	}
	made := entries{}
	if err := putJSON(made, vocabulariesEntry(request.name), vocabularies); err != nil {
		return nil, err
	}
	summary := fmt.Sprintf("GRU with %s context, %s, %s", config.Context, prose.Count(words, "word"), prose.Count(tokens, "token"))
	summary += r.openLimit(l)
	if r.WordsOnly {
		summary += ", reading words only"
	}
	r.deliver(made, []Component{{Name: request.name, Members: request.members, Summary: summary}})
	jobs := make([]job, request.members)
	for member := range jobs {
		jobs[member] = job{cost: 2 + tokens/300, train: func(ctx context.Context, threads int) error {
			return r.trainRNN(ctx, request.name, member, config, corpus, threads)
		}}
	}
	return jobs, nil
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
	task := name
	if member > 0 {
		task = fmt.Sprintf("%s#%d", name, member+1)
	}
	seed := r.seedFor(task)
	network, err := neural.NewSeq2Seq(config, seed)
	if err != nil {
		return err
	}
	training := neural.Training{Epochs: r.Epochs, Seed: seed, Threads: threads, Forget: corpus.Forget}
	trainer := neural.NewTrainer(network, corpus.Examples, training)
	if fewest := scorerNamed(name).trainer.(rnnScorer).fewestPasses; r.Epochs == 0 && trainer.Epochs() < fewest {
		training.Epochs = fewest
		trainer = neural.NewTrainer(network, corpus.Examples, training)
	}
	recipe := fmt.Sprintln(r.heads, config.Context, r.Preset, trainer.Epochs())
	if r.WordsOnly {
		recipe += "words only"
	}
	if err := r.passes(ctx, task, recipe, "loss", trainer); err != nil {
		return err
	}
	made := entries{}
	err = made.put(memberEntry(name, member), network)
	r.deliver(made, nil)
	return err
}

func (s rnnScorer) read(m *Model, component Component) (beam.Model, error) {
	system, err := s.readSystem(m, component.Name)
	if err != nil {
		return nil, err
	}
	if component.Head != 0 {
		return m.readHead(component, s.linearization(system))
	}
	var members []*neural.Seq2Seq
	for member := range component.Members {
		network, err := decodeEntry(m.archive, memberEntry(component.Name, member), neural.ReadSeq2Seq)
		if err != nil {
			return nil, err
		}
		members = append(members, network)
	}
	return decodeEntry(m.archive, vocabulariesEntry(component.Name), func(data []byte) (beam.Model, error) {
		vocabularies, err := fromJSON[rnn.Vocabularies](data)
		if err != nil {
			return nil, err
		}
		return rnn.New(s.linearization(system), vocabularies, members)
	})
}

func (s rnnScorer) readSystem(m *Model, name string) (transition.System, error) {
	if s.newSystem == nil {
		return m.system, nil
	}
	return decodeEntry(m.archive, systemEntry(name), func(data []byte) (transition.System, error) {
		spec, err := fromJSON[transition.Spec](data)
		if err != nil {
			return nil, err
		}
		return s.newSystem(spec)
	})
}

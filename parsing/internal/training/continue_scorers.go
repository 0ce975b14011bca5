package training

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/parsing/manifest"
)

// ssnPace is how many times the other networks' rate the left-corner network takes, much as in a first training.
const ssnPace = 3

// mends reports whether the perceptron is to see to the fresh trees, by mend.
func (s *sequel) mends() bool {
	return s.fresh <= fewTrees && slices.Contains(s.Scorers, modelfile.Perceptron)
}

// A pace is how far a network is trained.
type pace struct {
	deal [][]int
	rate float64
}

// paceOf spares an RNN that is summed with a perceptron that mends. It would forget more than the perceptron does.
func (s *sequel) paceOf(name string) pace {
	const passes, slower = 10, 0.42
	kind := modelfile.ScorerNamed(name)
	if !s.mends() || s.Epochs > 0 || kind.OnlyReranks || kind.Parser != modelfile.ScorerNamed(modelfile.Perceptron).Parser {
		return pace{s.deal, s.rate()}
	}
	return pace{s.deal[:min(passes, len(s.deal))], slower * s.rate()}
}

// dealt returns the items of each pass.
func dealt[T any](deal [][]int, items []T) [][]T {
	passes := make([][]T, len(deal))
	for pass, indexes := range deal {
		for _, i := range indexes {
			passes[pass] = append(passes[pass], items[i])
		}
	}
	return passes
}

// actionsIn returns each training tree's derivation in a system, or nil if it has none.
func (s *sequel) actionsIn(system transition.System) ([][]transition.Action, error) {
	derivations, err := s.derive(system)
	actions := make([][]transition.Action, len(s.train))
	for _, d := range derivations {
		actions[d.sentence] = d.actions
	}
	return actions, err
}

// examples returns the first few trees as the perceptron learns from them.
func (s *sequel) examples(first int) (examples []perceptron.Example, err error) {
	derivations, err := s.derive(s.system)
	for _, d := range derivations {
		if d.sentence < first {
			examples = append(examples, perceptron.Example{Tokens: s.trainTokens[d.sentence], Gold: d.actions})
		}
	}
	return examples, err
}

func (s *sequel) perceptronTraining() perceptron.Training {
	return perceptron.Training{Beam: s.Beam, Early: s.Update == earlyUpdate, Seed: s.Seed, Threads: s.Threads}
}

// perceptronJobs renumbers the perceptron's weights even if it is not to learn, since they depend on the labels.
func (s *sequel) perceptronJobs() ([]job, error) {
	old, has := s.From.Scorer(modelfile.Perceptron).(*perceptron.Model)
	if !has {
		return nil, nil
	}
	lexicon, first, passes := old.Set.Lexicon, 0, 1
	if slices.Contains(s.Scorers, modelfile.Perceptron) {
		lexicon, first = lexicon.With(s.trainTokens[:s.fresh]), s.fresh
		if s.fresh > fewTrees { // a few trees hardly move it, and replay would move it more
			first, passes = len(s.deal[0]), 3
		}
	}
	examples, err := s.examples(first)
	return []job{{cost: 3, train: func(ctx context.Context, _ int) error {
		model, err := old.Grown(lexicon, s.system)
		if err != nil {
			return err
		}
		if len(examples) > 0 {
			l := averaging{model.Continue(examples, s.perceptronTraining()), cmp.Or(s.Epochs, passes)}
			if err := s.passes(ctx, modelfile.Perceptron, fmt.Sprintln(s.Beam, s.Update), "share wrong", l); err != nil {
				return err
			}
			model = l.Averaged(s.Prune)
		}
		return s.deliverPerceptron(model)
	}}}, err
}

// averaging is a perceptron's learner that has no dev set to choose a pass by.
type averaging struct {
	*perceptron.Trainer
	epochs int
}

func (l averaging) Epochs() int                        { return l.epochs }
func (l averaging) WriteTo(w io.Writer) (int64, error) { return 0, l.Checkpoint(gob.NewEncoder(w)) }
func (l averaging) Restore(data []byte) error {
	return l.Trainer.Restore(gob.NewDecoder(bytes.NewReader(data)))
}

func (s *sequel) deliverPerceptron(model *perceptron.Model) error {
	made := modelfile.Entries{modelfile.WeightsEntry: model.Encode()}
	err := modelfile.PutJSON(made, modelfile.LexiconEntry, model.Set.Lexicon)
	summary := prose.Count(len(model.Set.Templates), "template") + ", " + prose.Count(model.Size(), "feature")
	s.deliver(made, []manifest.Component{{Name: modelfile.Perceptron, Summary: summary}})
	return err
}

// mend trains the perceptron beside the networks that it works with, until their sum gets a few trees right.
// Its features name words, so it can mend one sentence and change few others, which a network cannot.
func (s *sequel) mend(ctx context.Context, file *modelfile.File) error {
	const task, mostPasses = "mending", 20
	if !s.mends() {
		return nil
	}
	scorers, err := file.ChooseScorers(file.ParserOf(modelfile.Perceptron), nil, "")
	if err != nil || scorers[0] != modelfile.Perceptron {
		return err
	}
	var others []perceptron.Other
	for _, scorer := range file.BeamConfig(scorers, s.Beam).Scorers[1:] {
		others = append(others, perceptron.Other{Model: scorer.Model, Lambda: scorer.Lambda})
	}
	examples, err := s.examples(s.fresh)
	if err != nil || len(examples) == 0 {
		return err
	}
	trainer := file.Scorer(modelfile.Perceptron).(*perceptron.Model).Continue(examples, s.perceptronTraining(), others...)
	for wrong := 1.0; wrong > 0 && trainer.Done() < mostPasses; {
		if wrong, err = trainer.Epoch(ctx, func(int) {}); err != nil {
			return err
		}
		if wrong == 0 && trainer.Done() == 1 {
			return nil
		}
		s.report(modelfile.Progress{Task: task, Done: trainer.Done(), Total: mostPasses})
	}
	s.report(modelfile.Progress{Task: task, Done: mostPasses, Total: mostPasses})
	return s.deliverPerceptron(trainer.Latest())
}

// networkJobs returns a job for each member of each RNN that has its own encoder, and one for all the heads of a shared one.
func (s *sequel) networkJobs() (jobs []job, err error) {
	var heads []manifest.Component
	for _, c := range s.From.Info.Components {
		switch {
		case !isRNN(c.Name) || !s.goesOn(c):
		case c.Head > 0:
			heads = append(heads, c)
		default:
			more, err := s.rnnJobs(c)
			if err != nil {
				return nil, err
			}
			jobs = append(jobs, more...)
		}
	}
	if heads == nil {
		return jobs, nil
	}
	shared, err := s.headsJob(heads)
	return append(jobs, shared), err
}

func (s *sequel) oldRNN(name string) *rnn.Model { return s.From.Scorer(name).(*rnn.Model) }

// addHead gives some data the derivations of an RNN, in its system with the fresh labels.
func (s *sequel) addHead(data *rnn.Sequel, name string) (tokens *vocab.Vocabulary, l rnn.Linearization, err error) {
	kind, old := modelfile.ScorerNamed(name).RNN, s.oldRNN(name)
	system := s.system
	if kind.NewSystem != nil {
		if system, err = transition.Learn(s.train, kind.NewSystem); err != nil {
			return nil, nil, err
		}
		spec := widened(old.System().Actions().Spec, system.Actions().Spec)
		if system, err = kind.NewSystem(spec); err != nil {
			return nil, nil, err
		}
		if err := modelfile.PutJSON(s.entries, modelfile.SystemEntry(name), spec); err != nil {
			return nil, nil, err
		}
	}
	actions, err := s.actionsIn(system)
	l = kind.Linearization(system)
	return data.AddHead(old, l, actions), l, err
}

func (s *sequel) rnnJobs(c manifest.Component) (jobs []job, err error) {
	old := s.oldRNN(c.Name)
	data := old.Sequel(s.trainTokens, s.fresh, s.tagger.Uses)
	v, l := data.Vocabularies.Vocabularies, rnn.Linearization(nil)
	if v.Tokens, l, err = s.addHead(data, c.Name); err != nil {
		return nil, err
	}
	s.deliver(nil, []manifest.Component{{Name: c.Name, Summary: s.rnnSummary(old.Members[0].Config().Context, v, l)}})
	for member, network := range old.Members {
		jobs = append(jobs, job{cost: 2 + v.Tokens.Size()/300, train: func(ctx context.Context, threads int) error {
			trained, err := s.trainNetwork(ctx, memberTask(c.Name, member), network.Network(), data, s.paceOf(c.Name), threads)
			if err != nil {
				return err
			}
			made := modelfile.Entries{}
			err = made.Put(modelfile.MemberEntry(c.Name, member), trained.Heads()[0])
			s.deliver(made, nil)
			return err
		}})
	}
	return jobs, modelfile.PutJSON(s.entries, modelfile.VocabulariesEntry(c.Name), v)
}

func (s *sequel) headsJob(heads []manifest.Component) (job, error) {
	slices.SortFunc(heads, func(a, b manifest.Component) int { return a.Head - b.Head })
	network := s.From.Shared().Network()
	data := s.oldRNN(heads[0].Name).Sequel(s.trainTokens, s.fresh, s.tagger.Uses)
	for i, vectors := range s.vectors {
		data.Examples[i].Vectors = vectors
	}
	for i, head := range network.Heads() {
		if len(heads) == 0 || heads[0].Head != i+1 { // its scorer has since been given an encoder of its own
			data.SkipHead()
			continue
		}
		name := heads[0].Name
		tokens, l, err := s.addHead(data, name)
		if err := cmp.Or(err, modelfile.PutJSON(s.entries, modelfile.TokensEntry(name), tokens)); err != nil {
			return job{}, err
		}
		s.deliver(nil, []manifest.Component{{Name: name, Summary: s.headSummary(head.Config().Context, tokens, l)}})
		heads = heads[1:]
	}
	s.info.Encoder.Summary = encoderSummary(network.Architecture().Encoder, data.Vocabularies)
	return job{cost: 3 + len(network.Heads()), train: func(ctx context.Context, _ int) error {
		trained, err := s.trainNetwork(ctx, encoderTask, network, data, pace{s.deal, s.rate()}, s.Threads)
		if err != nil {
			return err
		}
		made := modelfile.Entries{}
		err = made.Put(modelfile.EncoderEntry, trained)
		s.deliver(made, nil)
		return err
	}}, modelfile.PutJSON(s.entries, modelfile.EncoderVocabulariesEntry, data.Vocabularies)
}

func (s *sequel) trainNetwork(ctx context.Context, task string, old *neural.Network, data *rnn.Sequel, p pace, threads int) (*neural.Network, error) {
	network, err := old.Grown(data.Growth)
	if err != nil {
		return nil, err
	}
	training := data.Training
	training.Epochs, training.Dealt, training.Rate = len(p.deal), true, p.rate
	training.Seed, training.Threads = s.seedFor(task), threads
	trainer := neural.NewJointTrainer(network, slices.Concat(dealt(p.deal, data.Examples)...), training)
	return network, s.passes(ctx, task, "", "loss", trainer)
}

func (s *sequel) ssnJobs() ([]job, error) {
	if !slices.Contains(s.Scorers, modelfile.SSN) {
		return nil, nil
	}
	old, err := s.From.SSN()
	return []job{{cost: 1, train: func(ctx context.Context, _ int) error {
		trainer, err := old.Continue(s.train[:s.fresh], dealt(s.deal, s.train), ssnPace*s.rate(), s.Seed)
		if err != nil {
			return err
		}
		if err := s.passes(ctx, modelfile.SSN, "", "", trainer); err != nil {
			return err
		}
		model, made := trainer.Model(), modelfile.Entries{}
		err = made.Put(modelfile.SSNEntry, model)
		s.deliver(made, []manifest.Component{{Name: modelfile.SSN, Summary: model.Summary()}})
		return err
	}}}, err
}

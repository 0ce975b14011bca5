package parsing

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"io"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/internal/shiftreduce"
)

const perceptronEpochs = 10

// A perceptronLearner tries each pass's average on dev, and keeps the best.
type perceptronLearner struct {
	*perceptron.Trainer
	run  *run
	best bestPass
}

type bestPass struct {
	Pass, Features int
	DevF1          float64
	Weights        []byte
}

// trainPerceptron uses every thread, since its result does not depend on how many there are.
func (r *run) trainPerceptron(ctx context.Context, _ int) error {
	examples := make([]perceptron.Example, len(r.train))
	for i := range examples {
		examples[i] = perceptron.Example{Tokens: r.trainTokens[i], Gold: r.derivations[i]}
	}
	training := perceptron.Training{Beam: r.Beam, Early: r.Update == earlyUpdate, Seed: r.Seed, Threads: r.Threads}
	l := &perceptronLearner{Trainer: perceptron.NewTrainer(r.features, r.system, examples, training), run: r}
	recipe := fmt.Sprintln(r.heads, r.params, r.features.Text(), r.Beam, r.Update, r.Prune, l.Epochs())
	if err := r.passes(ctx, perceptronName, recipe, "dev F1", l); err != nil {
		return err
	}
	made := entries{templatesEntry: []byte(r.templateText), weightsEntry: l.best.Weights}
	err := putJSON(made, lexiconEntry, r.features.Lexicon)
	summary := fmt.Sprintf("%s, %s, pass %d of %d, %s update", prose.Count(len(r.features.Templates), "template"), prose.Count(l.best.Features, "feature"), l.best.Pass, l.Epochs(), r.Update)
	r.deliver(made, []Component{{Name: perceptronName, Summary: summary}}, Tuning{Scorers: []string{perceptronName}, DevF1: l.best.DevF1})
	return err
}

func (l *perceptronLearner) Epochs() int { return cmp.Or(l.run.Epochs, perceptronEpochs) }

func (l *perceptronLearner) Epoch(ctx context.Context, progress func(int)) (float64, error) {
	r := l.run
	if _, err := l.Trainer.Epoch(ctx, progress); err != nil {
		return 0, err
	}
	model := l.Averaged(r.Prune)
	parser := shiftreduce.New(shiftreduce.Config{System: r.system, Perceptron: model, Beam: r.Beam})
	f1, err := devSet{r.dev, r.devTokens, r.params, r.Threads}.f1(ctx, parser)
	if err == nil && f1 >= l.best.DevF1 {
		l.best = bestPass{Pass: l.Done(), Features: model.Size(), DevF1: f1, Weights: model.Encode()}
	}
	return f1, err
}

// WriteTo writes the best pass and then the trainer. It does not count bytes.
func (l *perceptronLearner) WriteTo(w io.Writer) (int64, error) {
	encoder := gob.NewEncoder(w)
	return 0, cmp.Or(encoder.Encode(l.best), l.Checkpoint(encoder))
}

func (l *perceptronLearner) Restore(data []byte) error {
	decoder := gob.NewDecoder(bytes.NewReader(data))
	return cmp.Or(decoder.Decode(&l.best), l.Trainer.Restore(decoder))
}

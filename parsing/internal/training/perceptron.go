package training

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/manifest"
)

const perceptronEpochs = 10

func (r *run) planPerceptron(_ request) (plan, error) {
	derivations, err := r.derive(r.system)
	if err != nil {
		return nil, err
	}
	text, err := r.readTemplates()
	if err != nil {
		return nil, err
	}
	features, err := modelfile.CompileTemplates(text, cmp.Or(r.Templates, "templates"), feature.LearnLexicon(r.trainTokens), r.system)
	if err != nil {
		return nil, err
	}
	r.entries[modelfile.TemplatesEntry] = []byte(text)
	// It uses every thread, since its result does not depend on how many there are.
	train := func(ctx context.Context, _ int) error { return r.trainPerceptron(ctx, features, derivations) }
	return func() ([]job, error) { return []job{{cost: 3, train: train}}, nil }, nil
}

func (r *run) readTemplates() (string, error) {
	if r.Templates == "" && r.From != nil && r.From.Has(modelfile.Perceptron) {
		return r.From.Templates()
	}
	name := r.Templates
	if name == "" || name == "default" {
		name = cmp.Or(r.Parser, "default")
	}
	if text, builtIn := feature.BuiltIn(name); builtIn {
		return text, nil
	}
	text, err := textfile.ReadSettings(r.Templates)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("templates are default, zpar or a file: %w", err)
	}
	return text, err
}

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

func (r *run) trainPerceptron(ctx context.Context, features *feature.Set, derivations []derivation) error {
	examples := make([]perceptron.Example, len(derivations))
	for i, d := range derivations {
		examples[i] = perceptron.Example{Tokens: r.trainTokens[d.sentence], Gold: d.actions}
	}
	training := perceptron.Training{Beam: r.Beam, Early: r.Update == earlyUpdate, Seed: r.Seed, Threads: r.Threads}
	l := &perceptronLearner{Trainer: perceptron.NewTrainer(features, r.system, examples, training), run: r}
	recipe := fmt.Sprintln(r.heads, r.params, features.Text(), r.Beam, r.Update, r.Prune, l.Epochs()) + r.Parser
	if err := r.passes(ctx, modelfile.Perceptron, recipe+r.devRecipe(), "dev "+r.params.Measure(), l); err != nil {
		return err
	}
	made := modelfile.Entries{modelfile.WeightsEntry: l.best.Weights}
	err := modelfile.PutJSON(made, modelfile.LexiconEntry, features.Lexicon)
	summary := fmt.Sprintf("%s, %s, pass %d of %d, %s update",
		prose.Count(len(features.Templates), "template"), prose.Count(l.best.Features, "feature"), l.best.Pass, l.Epochs(), r.Update)
	tuning := manifest.Tuning{Scorers: []string{modelfile.Perceptron}, DevF1: l.best.DevF1}
	r.deliver(made, []manifest.Component{{Name: modelfile.Perceptron, Summary: summary}}, tuning)
	return err
}

func (l *perceptronLearner) Epochs() int { return cmp.Or(l.run.Epochs, perceptronEpochs) }

func (l *perceptronLearner) Epoch(ctx context.Context, progress func(int)) (float64, error) {
	r := l.run
	if _, err := l.Trainer.Epoch(ctx, progress); err != nil {
		return 0, err
	}
	model := l.Averaged(r.Prune)
	scorers := []beamparser.Scorer{{Name: modelfile.Perceptron, Model: model, Lambda: 1}}
	parser := beamparser.New(beamparser.Config{System: r.system, Scorers: scorers, Beam: r.Beam})
	f1, err := r.devSet().F1(ctx, parser)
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

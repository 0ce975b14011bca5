package parsing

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
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
)

const perceptronEpochs = 10

const (
	templatesEntry = "perceptron/templates.txt"
	lexiconEntry   = "perceptron/lexicon.json"
	weightsEntry   = "perceptron/weights.bin"
)

type perceptronScorer struct{}

func (perceptronScorer) plan(r *run, _ request) (plan, error) {
	derivations, err := r.derive(r.system)
	if err != nil {
		return nil, err
	}
	text, err := r.readTemplates()
	if err != nil {
		return nil, err
	}
	features, err := compileTemplates(text, cmp.Or(r.Templates, "templates"), feature.LearnLexicon(r.trainTokens), r.system)
	if err != nil {
		return nil, err
	}
	r.entries[templatesEntry] = []byte(text)
	// It uses every thread, since its result does not depend on how many there are.
	train := func(ctx context.Context, _ int) error { return r.trainPerceptron(ctx, features, derivations) }
	return func() ([]job, error) { return []job{{cost: 3, train: train}}, nil }, nil
}

func (r *run) readTemplates() (string, error) {
	if r.Templates == "" && r.From != nil && r.From.scorers[perceptronName] != nil {
		return r.From.Templates()
	}
	if text, builtIn := feature.BuiltIn(cmp.Or(r.Templates, "default")); builtIn {
		return text, nil
	}
	text, err := textfile.ReadSettings(r.Templates)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("templates are default, zpar or a file: %w", err)
	}
	return text, err
}

func compileTemplates(text, source string, lexicon feature.Lexicon, system *shiftreduce.System) (*feature.Set, error) {
	templates, err := feature.Parse(text, source)
	if err != nil {
		return nil, err
	}
	return feature.Compile(templates, lexicon, system)
}

func (perceptronScorer) read(m *Model, _ Component) (beam.Model, error) {
	lexicon, err := decodeEntry(m.archive, lexiconEntry, fromJSON[feature.Lexicon])
	if err != nil {
		return nil, err
	}
	set, err := decodeEntry(m.archive, templatesEntry, func(text []byte) (*feature.Set, error) {
		return compileTemplates(string(text), templatesEntry, lexicon, m.system)
	})
	if err != nil {
		return nil, err
	}
	return decodeEntry(m.archive, weightsEntry, func(data []byte) (beam.Model, error) {
		return perceptron.Decode(data, set, m.system)
	})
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
	recipe := fmt.Sprintln(r.heads, r.params, features.Text(), r.Beam, r.Update, r.Prune, l.Epochs())
	if err := r.passes(ctx, perceptronName, recipe+r.devRecipe(), "dev F1", l); err != nil {
		return err
	}
	made := entries{weightsEntry: l.best.Weights}
	err := putJSON(made, lexiconEntry, features.Lexicon)
	summary := fmt.Sprintf("%s, %s, pass %d of %d, %s update",
		prose.Count(len(features.Templates), "template"), prose.Count(l.best.Features, "feature"), l.best.Pass, l.Epochs(), r.Update)
	tuning := Tuning{Scorers: []string{perceptronName}, DevF1: l.best.DevF1}
	r.deliver(made, []Component{{Name: perceptronName, Summary: summary}}, tuning)
	return err
}

func (l *perceptronLearner) Epochs() int { return cmp.Or(l.run.Epochs, perceptronEpochs) }

func (l *perceptronLearner) Epoch(ctx context.Context, progress func(int)) (float64, error) {
	r := l.run
	if _, err := l.Trainer.Epoch(ctx, progress); err != nil {
		return 0, err
	}
	model := l.Averaged(r.Prune)
	scorers := []beamparser.Scorer{{Name: perceptronName, Model: model, Lambda: 1}}
	parser := beamparser.New(beamparser.Config{System: r.system, Scorers: scorers, Beam: r.Beam})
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

package parsing

import (
	"context"
	"fmt"

	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/trees"
)

const ssnEntry = "ssn/network.safetensors"

type ssnScorer struct{}

func (ssnScorer) plan(r *run, _ request) (plan, error) {
	return func() ([]job, error) { return []job{{cost: 1, train: r.trainSSN}}, nil }, nil
}

func (ssnScorer) read(m *Model, _ Component) (_ beam.Model, err error) {
	m.ssn, err = decodeEntry(m.archive, ssnEntry, leftcorner.Read)
	return nil, err
}

func (r *run) trainSSN(ctx context.Context, _ int) error {
	options := leftcorner.Options{Threshold: r.SSNThreshold, Paper: r.Preset == presetPaper, Sequential: r.SSNSequential, Epochs: r.Epochs, Seed: r.Seed}
	trainer, err := leftcorner.NewTrainer(retagged(r.train, r.trainTokens), retagged(r.dev, r.devTokens), options)
	if err != nil {
		return err
	}
	if err := r.passes(ctx, ssnName, fmt.Sprint(options)+r.devRecipe(), "dev loss", trainer); err != nil {
		return err
	}
	model, made := trainer.Model(), entries{}
	f1, err := devSet{r.dev, r.devTokens, r.params, r.Threads}.f1(ctx, leftcorner.NewParser(model, leftcorner.DefaultBeam, nil))
	if err != nil {
		return err
	}
	r.note(ssnName, fmt.Sprintf("dev F1 %.2f", f1))
	err = made.put(ssnEntry, model)
	r.deliver(made, []Component{{Name: ssnName, Summary: model.Summary()}}, Tuning{Scorers: []string{ssnName}, DevF1: f1})
	return err
}

func retagged(bank []*trees.Tree, tokens [][]trees.Token) []*trees.Tree {
	copies := make([]*trees.Tree, len(bank))
	for i, tree := range bank {
		copies[i] = tree.WithTokens(tokens[i])
	}
	return copies
}

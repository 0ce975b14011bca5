package training

import (
	"context"
	"fmt"

	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
)

func (r *run) planSSN(_ request) (plan, error) {
	return func() ([]job, error) { return []job{{cost: 1, train: r.trainSSN}}, nil }, nil
}

func (r *run) trainSSN(ctx context.Context, _ int) error {
	options := leftcorner.Options{Threshold: r.SSNThreshold, Paper: r.Preset == presetPaper, Sequential: r.SSNSequential, Epochs: r.Epochs, Seed: r.Seed}
	trainer, err := leftcorner.NewTrainer(retagged(r.train, r.trainTokens), retagged(r.dev, r.devTokens), options)
	if err != nil {
		return err
	}
	if err := r.passes(ctx, modelfile.SSN, fmt.Sprint(options)+r.devRecipe(), "dev loss", trainer); err != nil {
		return err
	}
	model, made := trainer.Model(), modelfile.Entries{}
	f1, err := r.devSet().F1(ctx, leftcorner.NewParser(model, leftcorner.DefaultBeam, nil))
	if err != nil {
		return err
	}
	r.note(modelfile.SSN, fmt.Sprintf("dev F1 %.2f", f1))
	err = made.Put(modelfile.SSNEntry, model)
	r.deliver(made, []manifest.Component{{Name: modelfile.SSN, Summary: model.Summary()}}, manifest.Tuning{Scorers: []string{modelfile.SSN}, DevF1: f1})
	return err
}

func retagged(bank []*trees.Tree, tokens [][]trees.Token) []*trees.Tree {
	copies := make([]*trees.Tree, len(bank))
	for i, tree := range bank {
		copies[i] = tree.WithTokens(tokens[i])
	}
	return copies
}

package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/internal/checkpoint"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

const credit = "MASC; WordNet 3.0, © 2006 Princeton University, and FrameNet 1.7 (ICSI, CC BY 3.0), both with model-labelled tags; " +
	"RoBERTa's embeddings (Liu et al. 2019), MIT"

// install returns the model with the corrector. Its λs stay, and its figures on dev are measured again.
func install(ctx context.Context, base *modelfile.File, c *rnn.Corrector, work checkpoint.Store) (*modelfile.File, error) {
	info := base.Info
	info.Corrector, info.Tunings, info.Rerankings = &manifest.Corrector{Credit: credit}, slices.Clone(info.Tunings), slices.Clone(info.Rerankings)
	file, err := base.WithCorrector(c, info)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	if _, err := file.WriteTo(&data); err != nil {
		return nil, err
	}
	model, err := parsing.ReadLazily(*modelPath, data.Bytes())
	if err != nil {
		return nil, err
	}
	dev, err := trees.ReadTreebank(*devPath, trees.ReadOptions{})
	if err != nil {
		return nil, err
	}
	measure := func(options parsing.Options) (float64, error) {
		return once(work, fmt.Sprint("dev-", len(options.Scorers), options.Scorers[0], options.Rerank), file.Hash(), func() (float64, error) {
			return f1(ctx, model, options, dev.Trees)
		})
	}
	for i, t := range info.Tunings {
		if info.Tunings[i].DevF1, err = measure(parsing.Options{Scorers: t.Scorers}); err != nil {
			return nil, err
		}
	}
	for i, r := range info.Rerankings {
		if info.Rerankings[i].DevF1, err = measure(parsing.Options{Scorers: r.Scorers, Rerank: parsing.Linearization(r.Reranker)}); err != nil {
			return nil, err
		}
	}
	right := 0
	for _, tree := range dev.Trees {
		gold := tree.Tokens()
		tags, err := file.Tag(ctx, trees.Words(gold))
		if err != nil {
			return nil, err
		}
		for i, token := range gold {
			if token.Tag == tags[i] {
				right++
			}
		}
	}
	info.Corrector.Summary = fmt.Sprintf("GRU over the tagger's tags and a dictionary of %s, %.2f%% right on dev",
		prose.Count(len(c.Dictionary), "word"), 100*float64(right)/float64(modelfile.WordsIn(dev.Trees)))
	return base.WithCorrector(c, info)
}

func f1(ctx context.Context, model *parsing.Model, options parsing.Options, dev []*trees.Tree) (float64, error) {
	options.Tags = parsing.PredictedTags
	parser, err := model.Parser(options)
	if err != nil {
		return 0, err
	}
	var totals parseval.Totals
	for _, gold := range dev {
		result, err := parser.Parse(ctx, gold.Tokens())
		if err != nil {
			return 0, err
		}
		comparison, err := model.Params().Compare(gold, result.Tree)
		if err != nil {
			return 0, err
		}
		totals.Add(comparison)
	}
	return totals.F1, nil
}

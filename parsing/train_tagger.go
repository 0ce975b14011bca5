package parsing

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/trees"
)

// folds is the number of parts into which jackknifing cuts the training data.
const folds = 10

// tag makes the tagger. With predicted tags it also retags the data, each
// training sentence by a tagger that never saw it, so that the scorers learn
// from the mistakes that they will meet.
func (r *run) tag(ctx context.Context) error {
	model, err := r.makeTagger(ctx)
	if err != nil {
		return err
	}
	predicted, right, total := make([][]trees.Token, len(r.devTokens)), 0, 0
	for i, tokens := range r.devTokens {
		predicted[i] = withTags(tokens, model.Tag(wordsOf(tokens)))
		for j, token := range tokens {
			if total++; token == predicted[i][j] {
				right++
			}
		}
	}
	summary := fmt.Sprintf("%d tags, %.2f%% right on dev", len(model.Tags()), 100*float64(right)/float64(total))
	r.note(taggerName, summary)
	if r.From == nil {
		r.components = append(r.components, Component{Name: taggerName, Summary: summary})
	}
	if r.Tags == GoldTags {
		return nil
	}
	r.recipe += "predicted tags\n"
	r.devTokens = predicted
	return r.jackknife(ctx)
}

func (r *run) makeTagger(ctx context.Context) (*tagger.Tagger, error) {
	if r.From != nil {
		return r.From.tagger, nil
	}
	data, err := r.checkpoints.File(taggerName, r.recipe).Once(func() ([]byte, error) {
		r.report(Progress{Task: taggerName, Total: 1})
		model, err := tagger.Train(ctx, r.trainTokens, r.Seed)
		if err != nil {
			return nil, err
		}
		r.report(Progress{Task: taggerName, Done: 1, Total: 1})
		var file bytes.Buffer
		_, err = model.WriteTo(&file)
		return file.Bytes(), err
	})
	if err != nil {
		return nil, err
	}
	r.entries[taggerEntry] = data
	return tagger.Read(data)
}

func (r *run) jackknife(ctx context.Context) error {
	const task = "jackknife"
	data, err := r.checkpoints.File(task, r.recipe).Once(func() ([]byte, error) {
		tags, err := tagger.Jackknife(ctx, r.trainTokens, folds, r.Seed, r.Threads, func(done int) { r.report(Progress{Task: task, Done: done, Total: folds}) })
		if err != nil {
			return nil, err
		}
		return json.Marshal(tags)
	})
	if err != nil {
		return err
	}
	tags, err := fromJSON[[][]string](data)
	for i := range tags {
		r.trainTokens[i] = withTags(r.trainTokens[i], tags[i])
	}
	return err
}

func wordsOf(tokens []trees.Token) []string {
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = token.Word
	}
	return words
}

func withTags(tokens []trees.Token, tags []string) []trees.Token {
	tagged := make([]trees.Token, len(tokens))
	for i, token := range tokens {
		tagged[i] = trees.Token{Word: token.Word, Tag: tags[i]}
	}
	return tagged
}

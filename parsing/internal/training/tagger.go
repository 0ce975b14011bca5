package training

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
)

// folds is the number of parts into which jackknifing cuts the training data.
const folds = 10

// tag makes the tagger. With predicted tags it also retags the data, each
// training sentence by a tagger that never saw it, so that the scorers learn
// from the mistakes that they will meet.
func (r *run) tag(ctx context.Context) error {
	tag, tags, err := r.makeTagger(ctx)
	if err != nil {
		return err
	}
	predicted, right, err := r.tagDev(ctx, tag)
	if err != nil {
		return err
	}
	summary := taggerSummary(tags, right)
	r.note(modelfile.Tagger, summary)
	if r.From == nil && !r.SharedEncoder {
		r.components = append(r.components, manifest.Component{Name: modelfile.Tagger, Summary: summary})
	}
	if r.Tags == goldTags {
		return nil
	}
	r.recipe += "predicted tags\n"
	r.devTokens = predicted
	return r.jackknife(ctx)
}

// A tagFunc returns a tag for each word of a sentence.
type tagFunc func(ctx context.Context, words []string) ([]string, error)

// tagDev returns the dev set's words with a tagger's tags, and the share of those that are right.
func (r *run) tagDev(ctx context.Context, tag tagFunc) (predicted [][]trees.Token, right float64, err error) {
	for _, tree := range r.dev {
		gold := tree.Tokens()
		words := trees.Words(gold)
		tags, err := tag(ctx, words)
		if err != nil {
			return nil, 0, err
		}
		for i, token := range gold {
			if token.Tag == tags[i] {
				right++
			}
		}
		predicted = append(predicted, tagger.Tokens(words, tags))
	}
	return predicted, right / float64(modelfile.WordsIn(r.dev)), nil
}

func taggerSummary(tags int, right float64) string {
	return fmt.Sprintf("%d tags, %.2f%% right on dev", tags, 100*right)
}

// makeTagger returns the old model's tagger or a new perceptron, and how many tags it has.
func (r *run) makeTagger(ctx context.Context) (tagFunc, int, error) {
	if r.From != nil {
		r.drafter = r.From.Tagger
		return r.From.Tag, len(r.From.Tags), r.From.OpenPretrained(ctx, r.report)
	}
	model, err := r.trainTagger(ctx)
	if err != nil {
		return nil, 0, err
	}
	r.drafter = model
	return func(_ context.Context, words []string) ([]string, error) { return model.Tag(words), nil }, len(model.Tags()), nil
}

func (r *run) trainTagger(ctx context.Context) (*tagger.Tagger, error) {
	data, err := r.once(modelfile.Tagger, func() ([]byte, error) {
		r.report(modelfile.Progress{Task: modelfile.Tagger, Total: 1})
		model, err := tagger.Train(ctx, r.trainTokens, r.Seed)
		if err != nil {
			return nil, err
		}
		r.report(modelfile.Progress{Task: modelfile.Tagger, Done: 1, Total: 1})
		var file bytes.Buffer
		_, err = model.WriteTo(&file)
		return file.Bytes(), err
	})
	if err != nil {
		return nil, err
	}
	r.entries[modelfile.TaggerEntry] = data
	return tagger.Read(data)
}

func (r *run) jackknife(ctx context.Context) error {
	const task = "jackknife"
	data, err := r.once(task, func() ([]byte, error) {
		tags, err := tagger.Jackknife(ctx, r.trainTokens, folds, r.Seed, r.Threads, func(done int) { r.report(modelfile.Progress{Task: task, Done: done, Total: folds}) })
		if err != nil {
			return nil, err
		}
		return json.Marshal(tags)
	})
	if err != nil {
		return err
	}
	var tags [][]string
	err = json.Unmarshal(data, &tags)
	for i := range tags {
		r.trainTokens[i] = tagger.Tokens(trees.Words(r.trainTokens[i]), tags[i])
	}
	return err
}

package training

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// precedentCount is how many of the nearest states are looked at.
const precedentCount = 20

// Precedents returns the training states that are nearest, in one network's space, to the state
// from which a derivation takes the last of some actions. Report is told how far indexing has come.
func (t *Data) Precedents(
	ctx context.Context, d *decoding.Decoding, network string, actions []string, report func(pane.Progress),
) ([]pane.Precedent, error) {
	x, err := t.index(ctx, d, network, report)
	if err != nil {
		return nil, err
	}
	vectors, err := d.Decoder.(contract.Networked).Vectors(ctx, network, actions)
	if err != nil {
		return nil, err
	}
	vector := quantize(vectors[len(vectors)-1])
	if len(vector) != x.Width && len(x.Vectors) > 0 {
		return nil, fmt.Errorf("%s gave a vector of %d numbers, after others of %d", network, len(vector), x.Width)
	}
	precedents := []pane.Precedent{}
	for _, near := range x.nearest(vector, precedentCount) {
		precedent, err := t.describe(ctx, d.Parser, near)
		if err != nil {
			return nil, err
		}
		precedent.Similarity = x.similarity(near)
		precedents = append(precedents, precedent)
	}
	return precedents, nil
}

// index returns the whole index of a network, from memory or the cache if it can. If
// ctx ends, the sentences that are done stay so, and the next call goes on from there.
func (t *Data) index(ctx context.Context, d *decoding.Decoding, network string, report func(pane.Progress)) (*index, error) {
	if err := t.Read(ctx); err != nil {
		return nil, err
	}
	if err := t.indexing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer t.indexing.Release(1)
	key := fmt.Sprint(d.Parser.Options().Parser, network, d.Parser.TreebankTags())
	if t.indexes[key] == nil {
		t.indexes[key] = readIndex(t.cachePath(d, network), len(t.sentences))
	}
	x := t.indexes[key]
	if len(x.Ends) == len(t.sentences) {
		return x, nil
	}
	embed := func(ctx context.Context, s input.Sentence) ([][]byte, error) {
		return vectorsOf(ctx, d.Parser, network, s)
	}
	for vectors, err := range parallel.Map(ctx, parallel.Slice(t.sentences[len(x.Ends):]), d.Parser.Options().Threads, embed) {
		if err != nil {
			return nil, err
		}
		x.add(vectors)
		report(pane.Progress{Task: "indexing for " + network, Done: len(x.Ends), Total: len(t.sentences)})
	}
	if path := t.cachePath(d, network); path != "" {
		_ = x.write(path) // without its cache, it is only slower next time
	}
	return x, nil
}

// DropIndexes forgets the indexes in memory, for a model whose scores may have changed.
func (t *Data) DropIndexes(ctx context.Context) error {
	if err := t.indexing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.indexing.Release(1)
	clear(t.indexes)
	return nil
}

// cachePath names the index's file after all that it depends on, or returns "" if it is not to be kept.
func (t *Data) cachePath(d *decoding.Decoding, network string) string {
	if program := d.Model.Program(); program != nil && !program.Description().Versioned {
		return "" // its hash would not change with its weights
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	name := fmt.Sprintf("%.16s-%.16s-%s-%s.index", d.Model.Hash(), t.hash, network, d.Parser.TreebankTags())
	return filepath.Join(cache, "beamscope", "precedents", name)
}

// derive returns a parser at work on a training sentence, and gold's actions, which are nil if it has none.
func derive(ctx context.Context, parser *parsing.Parser, s input.Sentence) (contract.Stepper, []trees.Token, []string, error) {
	tokens, err := parser.TagSentence(ctx, s)
	if err != nil {
		return nil, nil, nil, err
	}
	decoder, err := parser.Stepper(tokens, contract.Settings{})
	if errors.Is(err, parsing.ErrTooLarge) {
		return nil, nil, nil, nil
	}
	if err != nil {
		return nil, nil, nil, err
	}
	if gold, err := decoder.Oracle(s.Gold.WithTokens(tokens)); err == nil {
		return decoder, tokens, gold, nil
	}
	return nil, nil, nil, nil
}

func vectorsOf(ctx context.Context, parser *parsing.Parser, network string, s input.Sentence) ([][]byte, error) {
	decoder, _, gold, err := derive(ctx, parser, s)
	if gold == nil {
		return nil, err
	}
	vectors, err := decoder.(contract.Networked).Vectors(ctx, network, gold)
	if errors.Is(err, contract.ErrNoDerivation) { // an outside scorer bars one of gold's actions
		return nil, nil
	}
	quantized := make([][]byte, len(vectors))
	for i, vector := range vectors {
		quantized[i] = quantize(vector)
	}
	return quantized, err
}

func (t *Data) describe(ctx context.Context, parser *parsing.Parser, near neighbour) (pane.Precedent, error) {
	s := t.sentences[near.sentence]
	decoder, tokens, gold, err := derive(ctx, parser, s)
	if err != nil {
		return pane.Precedent{}, err
	}
	if near.step >= len(gold) {
		return pane.Precedent{}, fmt.Errorf("the cached index does not fit %s:%d; delete beamscope's cache", s.File, s.Line)
	}
	outline, err := decoder.Outline(gold)
	if err != nil {
		return pane.Precedent{}, err
	}
	state := outline.State(near.step)
	return pane.Precedent{
		Sentence: near.sentence + 1, Step: near.step, Action: gold[near.step], File: s.File, Line: s.Line,
		Stack: stackText(state.Stack, tokens), Queue: trees.Text(tokens[state.Next:]),
	}, nil
}

// stackText writes a stack as its words, with brackets round those of each phrase.
func stackText(stack []*contract.Node, tokens []trees.Token) string {
	const quotedWords = 5
	items := make([]string, len(stack))
	for i, item := range stack {
		items[i] = trees.Excerpt(tokens, item.Span, quotedWords)
		if item.Word == "" {
			items[i] = "[" + strings.TrimSpace(item.Label+" "+items[i]) + "]"
		}
	}
	return strings.Join(items, " ")
}

package practice

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

// awkward has flat phrases, unary chains, repeated brackets, modifiers and a root with several children.
var awkward = []string{
	"(A (t a))",
	"(t a)",
	"(A (t a) (t b) (t c) (t d))",
	"(A (B (t a)) (B (A (t b))) (t c))",
	"(A (A (t a) (t b)) (B (t c)))",
	"(A (A (A (t a) (t b))))",
	"(B (t a) (B (t b) (t c) (t d)) (t e))",
	"(A (A (t a) (t b) (t c)) (t d) (t e))",
	"(TOP (A (t a)) (t b) (B (t c) (t d)))",
}

func parseAll(t testing.TB, texts ...string) (bank []*trees.Tree) {
	t.Helper()
	for _, text := range texts {
		tree, err := trees.Parse(text)
		must(t, err)
		bank = append(bank, tree)
	}
	return bank
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var awkwardModel = sync.OnceValues(func() (*parsing.Model, error) {
	bank := &trees.Treebank{}
	for _, text := range awkward {
		tree, err := trees.Parse(text)
		if err != nil {
			return nil, err
		}
		bank.Trees = append(bank.Trees, tree)
	}
	return parsing.Train(context.Background(), parsing.Training{
		Train: bank, Dev: bank, Scorers: []string{"perceptron", "in-order", "top-down", "ssn"}, Tags: parsing.GoldTags, Heads: "right", Epochs: 1, Beam: 1,
	})
})

func awkwardCourse(t testing.TB, notation Notation, texts ...string) *Course {
	t.Helper()
	model, err := awkwardModel()
	must(t, err)
	c, err := New(Config{Model: model, Notation: notation, Trees: parseAll(t, texts...)})
	must(t, err)
	return c
}

// johnModel has set weights, with which it parses "John has a dog ." right.
func johnModel(t testing.TB, further ...testmodel.Weight) *parsing.Model {
	t.Helper()
	path := filepath.Join(t.TempDir(), "john.model")
	must(t, testmodel.Write(path, further...))
	model, err := parsing.Load(path)
	must(t, err)
	return model
}

func johnCourse(t testing.TB, config Config) *Course {
	t.Helper()
	if config.Model == nil {
		config.Model = johnModel(t)
	}
	config.Trees = parseAll(t, testmodel.Gold, testmodel.Gold)
	c, err := New(config)
	must(t, err)
	return c
}

// play types entries, with commas between them, and returns the answer to the last.
func play(c *Course, entries string) (feedback Feedback) {
	for entry := range strings.SplitSeq(entries, ", ") {
		feedback = c.Do(entry)
	}
	return feedback
}

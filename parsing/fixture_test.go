package parsing_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/trees"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func toyTraining(scorers ...string) parsing.Training {
	return parsing.Training{
		Train: &trees.Treebank{Trees: toybank.Trees(40, 1)}, Dev: &trees.Treebank{Trees: toybank.Trees(4, 2)},
		Scorers: scorers, Epochs: 2, Beam: 4, Threads: 2, Seed: 1, TuneSample: 1,
	}
}

// toyModel has every kind of scorer.
var toyModel = sync.OnceValue(func() *parsing.Model {
	return must(parsing.Train(context.Background(), toyTraining("perceptron", "bo1", "bo2", "nb", "ssn")))
})

func toyParser(options parsing.Options) *parsing.Parser { return must(toyModel().Parser(options)) }

func fileOf(t *testing.T, model *parsing.Model) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "toy.model")
	if err := model.Save(path); err != nil {
		t.Fatal(err)
	}
	return must(os.ReadFile(path))
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got the error %q, want one line with %q", err, want)
	}
}

package shiftreduce

import (
	"context"
	"math"
	"sync"
	"testing"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

var trainBank, testBank = toybank.Trees(60, 1), toybank.Trees(12, 2)

// moreTemplates read what the built-in ones may not, so that every way of sharing scores is tried.
var moreTemplates = []string{
	"s0.first.word·s0.before.tag·s1.label", "s0.last.shape·s0.after.tag·q2.tag", "s0.children·s0.punct", "s0.length·s0.cat·q1.suffix",
	"s1.length·s1.punct·s1.children", "s1.after.word·s2.first.tag", "s0.first.after.tag·s0.first.label", "s0.shape·s1.suffix·q0.shape",
}

// toy has a trained perceptron, and small networks whose weights are random.
var toy = sync.OnceValue(func() Config {
	rules, _ := heads.Named("english")
	var binarized []*heads.Binary
	var sentences [][]trees.Token
	for _, tree := range trainBank {
		binarized, sentences = append(binarized, rules.Binarize(tree)), append(sentences, tree.Tokens())
	}
	system := must(transition.Learn(binarized))
	var examples []perceptron.Example
	for i, tree := range binarized {
		examples = append(examples, perceptron.Example{Tokens: sentences[i], Gold: must(system.Oracle(tree))})
	}
	text, _ := feature.BuiltIn("default")
	for _, template := range moreTemplates {
		text += "\n" + template
	}
	set := must(feature.Compile(must(feature.Parse(text, "templates")), feature.LearnLexicon(sentences), system))
	trainer := perceptron.NewTrainer(set, system, examples, perceptron.Training{Beam: 8, Seed: 1})
	for range 3 {
		must(trainer.Epoch(context.Background(), func(int) {}))
	}
	config := Config{System: system, Heads: rules, Perceptron: trainer.Averaged(0), Beam: 8, Lambdas: map[string]float64{"bo1": 3, "bo2": 0.5, "nb": 2}}
	for _, l := range rnn.BottomUp {
		config.RNNs = append(config.RNNs, randomRNN(system, examples, l))
	}
	return config
})

func randomRNN(system *transition.System, examples []perceptron.Example, l rnn.Linearization) *rnn.Model {
	var sequences []rnn.Sequence
	for _, example := range examples {
		sequences = append(sequences, l.Sequence(system, example.Tokens, example.Gold))
	}
	vocabularies := rnn.NewCorpus(sequences, 0).Vocabularies
	config := neural.Recipe(neural.Pointer, vocabularies.Inputs(), vocabularies.Tokens.Size())
	config.Layers, config.Encoder, config.ContextWidth, config.Decoder = 1, 8, 8, 8
	return must(rnn.New(l, system, vocabularies, []*neural.Seq2Seq{must(neural.NewSeq2Seq(config, 1))}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newDecoder(t *testing.T, tree *trees.Tree, settings trace.Settings) trace.Decoder {
	t.Helper()
	decoder, err := New(toy()).Decoder(tree.Tokens(), settings)
	if err != nil {
		t.Fatal(err)
	}
	return decoder
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-3 }

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

// totals returns the score of a derivation, and its parts.
func totals(derivation trace.Derivation) (score float64, parts []float64) {
	parts = make([]float64, len(derivation.Moves()[0].Parts))
	for _, move := range derivation.Moves() {
		score += move.Adds
		for i, part := range move.Parts {
			parts[i] += part
		}
	}
	return score, parts
}

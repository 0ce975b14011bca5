package beamparser

import (
	"context"
	"math"
	"sync"
	"testing"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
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
	system := must(shiftreduce.Learn(trainBank, rules))
	var sentences [][]trees.Token
	var examples []perceptron.Example
	for _, tree := range trainBank {
		sentences = append(sentences, tree.Tokens())
		examples = append(examples, perceptron.Example{Tokens: tree.Tokens(), Gold: must(system.Oracle(tree))})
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
	return Config{System: system, Beam: 8, Scorers: []Scorer{
		{"perceptron", trainer.Averaged(0), 1},
		{"bo1", randomRNN(examples, rnn.Actions(system)), 3},
		{"bo2", randomRNN(examples, rnn.BO2(system)), 0.5},
		{"nb", randomRNN(examples, rnn.NB(system)), 2},
	}}
})

func randomRNN(examples []perceptron.Example, l rnn.Linearization) *rnn.Model {
	var sequences []rnn.Sequence
	for _, example := range examples {
		sequences = append(sequences, rnn.Linearize(l, example.Tokens, example.Gold))
	}
	vocabularies := rnn.NewCorpus(sequences, 0).Vocabularies
	config := neural.Recipe(neural.Pointer, vocabularies.Inputs(), vocabularies.Tokens.Size())
	config.Layers, config.Encoder, config.ContextWidth, config.Decoder = 1, 8, 8, 8
	return must(rnn.New(l, vocabularies, []*neural.Seq2Seq{must(neural.NewSeq2Seq(config, 1))}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newDecoder(t *testing.T, tree *trees.Tree, settings contract.Settings) *decoder {
	t.Helper()
	made, err := New(toy()).Decoder(tree.Tokens(), settings)
	if err != nil {
		t.Fatal(err)
	}
	return made.(*decoder)
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-3 }

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

// totals returns the score of a derivation, and its parts.
func totals(derivation contract.Derivation) (score float64, parts []float64) {
	parts = make([]float64, len(derivation.Moves()[0].Parts))
	for _, move := range derivation.Moves() {
		score += move.Adds
		for i, part := range move.Parts {
			parts[i] += part
		}
	}
	return score, parts
}

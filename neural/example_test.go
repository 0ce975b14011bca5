package neural_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/beamscope/beamscope/neural"
)

// A network learns to name the word at the front of the queue, and then
// decodes a sentence greedily.
func Example() {
	const vocabulary = 3
	var examples []neural.Example
	for a := range int32(vocabulary) {
		for b := range int32(vocabulary) {
			examples = append(examples, neural.Example{
				Words:    [][]int32{{a}, {b}},
				Tokens:   []int32{a, b},
				Pointers: []neural.Pointers{{-1, -1, 0}, {-1, 0, 1}},
			})
		}
	}
	config := neural.Recipe(neural.Pointer, []neural.Input{{Vocabulary: vocabulary, Width: 16}}, vocabulary)
	config.Encoder, config.ContextWidth, config.Decoder = 16, 32, 16
	model, err := neural.NewSeq2Seq(config, 1)
	if err != nil {
		log.Fatal(err)
	}
	trainer := neural.NewTrainer(model, examples, neural.Training{Epochs: 100})
	for trainer.Done() < trainer.Epochs() {
		if _, err := trainer.Epoch(context.Background(), nil); err != nil {
			log.Fatal(err)
		}
	}

	decoder := model.NewDecoder()
	decoder.Encode([][]int32{{2}, {0}})
	query := neural.Query{Previous: -1, Next: make([]float32, decoder.Width()), LogProbs: make([]float32, vocabulary)}
	for _, query.Pointers = range []neural.Pointers{{-1, -1, 0}, {-1, 0, 1}} {
		decoder.Step([]neural.Query{query})
		best := slices.Index(query.LogProbs, slices.Max(query.LogProbs))
		fmt.Println(best)
		query.Hidden, query.Previous = query.Next, int32(best)
	}
	// Output:
	// 2
	// 0
}

func ExampleSumRows() {
	table := []float32{1, 2, 10, 20, 100, 200}
	scores := make([]float32, 2)
	neural.SumRows(scores, table, []int32{0, 4})
	fmt.Println(scores)
	// Output: [101 202]
}

package parsing_test

import (
	"context"
	"fmt"
	"log"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/linearize"
	"github.com/beamscope/beamscope/trees"
)

func Example() {
	tree, err := trees.Parse("(S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .))")
	if err != nil {
		log.Fatal(err)
	}
	// A real treebank comes from trees.ReadTreebank.
	bank := &trees.Treebank{}
	for range 40 {
		bank.Trees = append(bank.Trees, tree)
	}
	ctx := context.Background()
	model, err := parsing.Train(ctx, parsing.Training{Train: bank, Scorers: []string{"perceptron"}})
	if err != nil {
		log.Fatal(err)
	}
	parser, err := model.Parser(parsing.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := parser.Parse(ctx, []trees.Token{{Word: "John"}, {Word: "has"}, {Word: "a"}, {Word: "cat"}, {Word: "."}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Tree)
	// Output: (TOP (S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN cat))) (. .)))
}

func Example_linearize() {
	tree, err := trees.Parse("(NP (DT an) (JJ old) (NN dog))")
	if err != nil {
		log.Fatal(err)
	}
	linearizer, _, err := linearize.New("english", nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, form := range []parsing.Linearization{parsing.Actions, parsing.BO2, parsing.NB, parsing.TD} {
		tokens, err := linearizer.Linearize(form, parsing.Result{Tree: tree})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(tokens)
	}
	// Output:
	// [shift shift shift reduce-R-NP* reduce-R-NP finish]
	// [SHIFT SHIFT SHIFT REDUCE-R-NP*-(LEAF,LEAF) REDUCE-R-NP-(LEAF,NP*) FINISH]
	// [SHIFT SHIFT SHIFT ■ REDUCE-NP-3 FINISH]
	// [(NP DT JJ NN )NP]
}

package english_test

import (
	"context"
	"fmt"
	"log"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/parsing/input"
)

func Example() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	parser, err := model.Parser(parsing.Options{})
	if err != nil {
		log.Fatal(err)
	}
	sentences, err := input.FromText("John has a dog.", input.Options{Tokenizer: model.Tokenizer()})
	if err != nil {
		log.Fatal(err)
	}
	result, err := parser.Parse(context.Background(), sentences[0].Tokens)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Tree)
	// Output: (TOP (S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .)))
}

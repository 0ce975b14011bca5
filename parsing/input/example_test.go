package input_test

import (
	"fmt"
	"log"

	"github.com/beamscope/beamscope/parsing/input"
)

func ExampleFromText() {
	for _, text := range []string{"Dr. Lee's owl can't sleep. Why?", "Owls/NNS hoot/VBP", "(S (NP (NNS Owls)) (VP (VBP hoot)))"} {
		sentences, err := input.FromText(text, input.Options{})
		if err != nil {
			log.Fatal(err)
		}
		for _, s := range sentences {
			fmt.Printf("%d words, first %q, tagged %q, gold %t\n", len(s.Tokens), s.Tokens[0].Word, s.Tokens[0].Tag, s.Gold != nil)
		}
	}
	// Output:
	// 8 words, first "Dr.", tagged "", gold false
	// 2 words, first "Why", tagged "", gold false
	// 2 words, first "Owls", tagged "NNS", gold false
	// 2 words, first "Owls", tagged "NNS", gold true
}

package draw_test

import (
	"fmt"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
)

func Example() {
	tree, err := trees.Parse("(S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .))")
	if err != nil {
		panic(err)
	}
	fmt.Println(draw.Text(tree, 10))
	// Output:
	// TOP
	// └─ S
	//    ├─ NP
	//    │  └─ NNP John
	//    ├─ VP
	//    │  ├─ VBZ has
	//    │  └─ NP
	//    │     ├─ DT a
	//    │     └─ NN dog
	//    └─ . .
}

func ExampleForest() {
	dog := &draw.Node{Label: "NP", Children: []*draw.Node{{Label: "a"}, {Label: "big"}, {Label: "dog"}}}
	fmt.Println(draw.Forest([]*draw.Node{{Label: "has"}, dog}, 3))
	// Output:
	// has       NP
	//       ┌───┼────┐
	//       a  big  dog
}

package trees_test

import (
	"fmt"

	"github.com/beamscope/beamscope/trees"
)

func Example() {
	tree, err := trees.Parse("( (S (NP-SBJ (-NONE- *)) (VP (VB Plot) (NP (NN g-LRB-x-RRB-)))) )")
	if err != nil {
		panic(err)
	}
	fmt.Println(tree)
	fmt.Println(tree.Tokens())
	// Output:
	// (TOP (S (VP (VB Plot) (NP (NN g-LRB-x-RRB-)))))
	// [{Plot VB} {g(x) NN}]
}

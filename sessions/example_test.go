package sessions_test

import (
	"context"
	"fmt"
	"log"

	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/sessions"
)

func Example() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	session, err := sessions.New(ctx, sessions.Config{Model: model}) // on the bundled examples
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()
	for output, err := range session.Script(ctx, "example", "follow gold; step; break built NP 2 4; continue") {
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Printf("%s: step %d\n", output.Command, output.Status.Step)
	}
	// Output:
	// follow gold: step 0
	// step: step 1
	// break built NP 2 4: step 1
	// continue: step 6
}

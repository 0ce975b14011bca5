package tui_test

import (
	"context"
	"log"
	"os"

	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/tui"
)

// A Printer lays out a pane for a script, as the terminal does for a person.
func ExamplePrinter() {
	model, err := english.Model()
	if err != nil {
		log.Fatal(err)
	}
	session, err := sessions.New(context.Background(), sessions.Config{Model: model})
	if err != nil {
		log.Fatal(err)
	}
	for output, err := range session.Script(context.Background(), "example", "show queue") {
		if err == nil {
			err = tui.Printer{Out: os.Stdout}.Print(output)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// > show queue
	// Queue
	// q0  John  NNP
	// q1  has   VBZ
	// q2  a     DT
	// q3  dog   NN
	// q4  .     .
}

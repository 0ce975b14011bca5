package ssn_test

import (
	"fmt"
	"log"
	"math"

	"github.com/beamscope/beamscope/neural/ssn"
)

// The second step has no input but a link to the first, and learns to repeat
// the symbol that the first one saw.
func Example() {
	derivation := func(symbol int32) ssn.Example {
		var blank ssn.Input
		for i := range blank.Symbols {
			blank.Symbols[i] = ssn.None
		}
		blank.Words = [ssn.MaxWords]int32{ssn.None, ssn.None}
		first, second := &ssn.Step{Input: blank}, &ssn.Step{Input: blank}
		first.Symbols[0], second.Links[0] = symbol, first
		decide := func(kind int32) ssn.Decision {
			return ssn.Decision{Type: kind, Label: ssn.None, Tag: ssn.None, Word: ssn.None}
		}
		return ssn.Example{Steps: []*ssn.Step{first, second}, Decisions: []ssn.Decision{decide(2), decide(symbol)}}
	}

	trainer, err := ssn.NewTrainer(ssn.Config{Hidden: 8, Links: 1, Symbols: 2, Types: 3, Labels: 1, TagWords: []int{1}}, 1)
	if err != nil {
		log.Fatal(err)
	}
	for range 200 {
		trainer.Update([]ssn.Example{derivation(0), derivation(1)}, ssn.Pace{Rate: 0.05})
	}

	evaluator, steps := trainer.Network().NewEvaluator(), derivation(1).Steps
	evaluator.Activate(steps[:1])
	evaluator.Activate(steps[1:])
	fmt.Printf("P(1) = %.1f\n", math.Exp(float64(evaluator.Types(steps[1:])[0][1])))
	// Output: P(1) = 1.0
}

package external

import (
	"fmt"
	"os/exec"
	"testing"

	"github.com/beamscope/beamscope/trees"
)

// BenchmarkToyStep times whole steps at beam 16 with the Python package's toy scorer. They include
// the search and the toy's own work, so the protocol adds less than this.
func BenchmarkToyStep(b *testing.B) {
	if _, err := exec.LookPath("python3"); err != nil {
		b.Skip("it needs python3")
	}
	b.Setenv("PYTHONPATH", "python/src")
	program := must(New("python3 -B -m beamscope.toy", DefaultTimeout))
	defer program.Close()
	if err := program.Start(b.Context()); err != nil {
		b.Fatal(err)
	}
	parser, steps := parserOf(program, 16), 0
	tags := []string{"DT", "JJ", "NN", "VBD", "DT", "NN", "IN", "DT", "NN", "IN", "PRP$", "JJ", "NN", "IN", "NNP", "."}
	for b.Loop() {
		var tokens []trees.Token
		for _, tag := range tags {
			tokens = append(tokens, trees.Token{Word: fmt.Sprint("word", steps), Tag: tag}) // new, so that none is remembered
		}
		steps += len(must(parser.Parse(b.Context(), tokens, 1))[0].Actions)
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(steps), "µs/step")
	b.ReportMetric(float64(steps)/float64(b.N), "steps/op")
}

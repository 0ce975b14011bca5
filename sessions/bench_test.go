package sessions

import (
	"testing"

	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

func startLong(b *testing.B) user {
	u := start(b, Config{Model: must(english.Model())})
	u.do("input %s", longSentence(30))
	return u
}

// BenchmarkWhy times a question on 30 words up to its verdict, before any remedy is tried.
func BenchmarkWhy(b *testing.B) {
	u := startLong(b)
	question := must(u.Question(parseval.Bracket{Label: "NP", Span: trees.Span{Start: 14, End: 22}}, true))
	for b.Loop() {
		must(u.Why(b.Context(), question))
	}
}

func BenchmarkStepAndScreen(b *testing.B) {
	u := startLong(b)
	for b.Loop() {
		u.do("goto %d", (u.cursor.Step()+1)%u.Winner.Len())
		u.screen()
	}
}

package sessions

import (
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/sessions/internal/reasons"
	"github.com/beamscope/beamscope/sessions/internal/training"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

func startLong(b *testing.B) user {
	u := start(b, Config{Model: must(english.Model())})
	u.do("input %s", longSentence(30))
	return u
}

func askLong(b *testing.B, u user) pane.Why {
	question := must(u.Question(parseval.Bracket{Label: "NP", Span: trees.Span{Start: 14, End: 22}}, true))
	return must(u.Why(b.Context(), question))
}

// BenchmarkWhy times a question on 30 words up to its verdict, before any reason is tested.
func BenchmarkWhy(b *testing.B) {
	u := startLong(b)
	for b.Loop() {
		askLong(b, u)
	}
}

// BenchmarkInfluence times the hiding of each of 30 words and their tags.
func BenchmarkInfluence(b *testing.B) {
	u := startLong(b)
	split := askLong(b, u).RepairSplit
	for b.Loop() {
		must(reasons.Influence(b.Context(), u.Decoding, split.WinnerActions, split.RepairActions, split.Next))
	}
}

// BenchmarkPrecedents times a search of MASC's training states, once they are indexed.
func BenchmarkPrecedents(b *testing.B) {
	u := startLong(b)
	why, data := askLong(b, u), training.New([]string{corpora.Path(b, "treebanks/masc/train")}, trees.ReadOptions{})
	search := func() {
		must(data.Precedents(b.Context(), u.Decoding, "bo2", why.RepairSplit.WinnerActions[:why.RepairStep], func(pane.Progress) {}))
	}
	search()
	for b.Loop() {
		search()
	}
}

func BenchmarkStepAndScreen(b *testing.B) {
	u := startLong(b)
	for b.Loop() {
		u.do("goto %d", (u.cursor.Step()+1)%u.Winner.Len())
		u.screen()
	}
}

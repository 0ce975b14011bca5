package english

import (
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
)

func newParser(b *testing.B, options parsing.Options) *parsing.Parser {
	b.Helper()
	model, err := Model()
	if err != nil {
		b.Fatal(err)
	}
	parser, err := model.Parser(options)
	if err != nil {
		b.Fatal(err)
	}
	return parser
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := parsing.Read(file); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkThirtyWordsWithAllScorers(b *testing.B) {
	var tokens []trees.Token
	for word := range strings.FieldsSeq("When the old ferry finally reached the island , the passengers who had slept " +
		"through the storm climbed onto the deck and asked the captain about their missing bags .") {
		tokens = append(tokens, trees.Token{Word: word})
	}
	if len(tokens) != 30 {
		b.Fatalf("the sentence has %d words", len(tokens))
	}
	parser := newParser(b, parsing.Options{})
	for b.Loop() {
		// The RNNs would not encode the same sentence twice running.
		tokens[2], tokens[27] = tokens[27], tokens[2]
		if _, err := parser.Parse(b.Context(), tokens); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkPerceptronOnMASCDev(b *testing.B) {
	bank, err := trees.ReadTreebank(corpora.Path(b, "treebanks/masc/dev"), trees.ReadOptions{})
	if err != nil {
		b.Fatal(err)
	}
	parser := newParser(b, parsing.Options{Scorers: []string{"perceptron"}})
	for b.Loop() {
		for _, tree := range bank.Trees {
			if _, err := parser.Parse(b.Context(), tree.Tokens()); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.N*len(bank.Trees))/b.Elapsed().Seconds(), "sentences/s")
}

// BenchmarkGreedyNetworkOnMASCDev is the fast mode, with tagging.
func BenchmarkGreedyNetworkOnMASCDev(b *testing.B) {
	bank, err := trees.ReadTreebank(corpora.Path(b, "treebanks/masc/dev"), trees.ReadOptions{})
	if err != nil {
		b.Fatal(err)
	}
	var sentences []input.Sentence
	for _, tree := range bank.Trees {
		sentences = append(sentences, input.Sentence{Tokens: tree.Tokens(), Gold: tree})
	}
	parser := newParser(b, parsing.Options{Scorers: []string{"bo1"}, Beam: 1, Threads: 1})
	for b.Loop() {
		for _, err := range parser.ParseAll(b.Context(), parallel.Slice(sentences), 1, nil) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.N*len(sentences))/b.Elapsed().Seconds(), "sentences/s")
}

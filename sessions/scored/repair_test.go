package scored

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// drawPhrases returns some phrases and leaves that cover tokens[start:end].
func drawPhrases(t *rapid.T, tokens []trees.Token, start, end, depth int) (nodes []*trees.Tree) {
	for start < end {
		width := rapid.IntRange(0, end-start).Draw(t, "width")
		if width == 0 || depth == 0 {
			nodes, start = append(nodes, trees.Leaf(tokens[start], start)), start+1
			continue
		}
		label := rapid.SampledFrom([]string{"NP", "VP", "S"}).Draw(t, "label")
		nodes, start = append(nodes, trees.Phrase(label, drawPhrases(t, tokens, start, start+width, depth-1)...)), start+width
	}
	return nodes
}

func TestARepairMendsItsMistakeAndBreaksNothing(t *testing.T) {
	params, err := parseval.LoadParams("collins")
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		word, comma := trees.Token{Word: "a", Tag: "NN"}, trees.Token{Word: ",", Tag: ","}
		tokens := append(rapid.SliceOfN(rapid.SampledFrom([]trees.Token{word, word, comma}), 0, 7).Draw(t, "tokens"), word)
		draw := func() *trees.Tree { return trees.Phrase(trees.Top, drawPhrases(t, tokens, 0, len(tokens), 4)...) }
		gold, tree := draw(), draw()
		before := tree.String()
		parse, err := New(tree, gold, params, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, mistake := range Mistakes(parse) {
			repair, err := New(Repair(parse, mistake), gold, params, nil)
			if err != nil {
				t.Fatal(err)
			}
			mended, broken := parse.Unshared(repair), repair.Unshared(parse)
			for _, e := range mistake {
				if !slices.ContainsFunc(mended, func(m Error) bool { return m.Kind == e.Kind && parse.Key(m.Bracket) == parse.Key(e.Bracket) }) || len(broken) > 0 {
					t.Fatalf("gold %s\nparse %s\nmistake %v\nrepair %s", gold, tree, mistake, repair.Tree)
				}
			}
		}
		if tree.String() != before {
			t.Fatal("the parse itself has changed")
		}
	})
}

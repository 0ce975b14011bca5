package heads_test

import (
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

func TestEveryTreebankTreeSurvivesBinarization(t *testing.T) {
	for _, corpus := range []struct {
		path, table string
		size        int
	}{
		{"craft", "english", 18951 + 2780 + 2789},
		{"masc", "english", 23640 + 1975 + 1423},
		{"german", "german", 2988 + 491 + 508},
	} {
		t.Run(corpus.path, func(t *testing.T) {
			t.Parallel()
			bank, err := trees.ReadTreebank(corpora.Path(t, "treebanks/"+corpus.path), trees.ReadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			if len(bank.Trees) != corpus.size {
				t.Errorf("read %d trees, want %d", len(bank.Trees), corpus.size)
			}
			if got := heads.Detect(bank.Trees); got != corpus.table {
				t.Errorf("Detect = %s, want %s", got, corpus.table)
			}
			rules, _ := heads.Named(corpus.table)
			for i, tree := range bank.Trees {
				if got := rules.Binarize(tree).Tree(); got.String() != tree.String() || got.Span != tree.Span {
					t.Fatalf("tree %d:\n got %s\nwant %s", i+1, got, tree)
				}
			}
		})
	}
}

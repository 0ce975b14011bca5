package trees_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/trees"
)

const conllu = "# sent_id = 1\n" +
	"1-2\tCan't\t_\t_\t_\t_\t_\t_\t_\t_\n" +
	"1\tCa\tcan\tAUX\tMD\t_\t3\taux\t3:aux\t_\n" +
	"2\tn't\tnot\tPART\tRB\t_\t3\tadvmod:neg-x\t_\t_\n" +
	"2.1\tgo\t_\t_\t_\t_\t_\t_\t_\t_\n" +
	"3\t(\t(\tVERB\tVB\t_\t0\troot\t_\tSpaceAfter=No\n"

func readCoNLLU(text string) (*trees.Tree, error) {
	for tree, err := range trees.Read(strings.NewReader(text), "x", trees.ReadOptions{}, nil) {
		return tree, err
	}
	return nil, io.EOF
}

func TestCoNLLUIsReadAndWrittenBack(t *testing.T) {
	const want = "(TOP (3:aux (AUX Ca)) (3:advmod:neg-x (PART n't)) (0:root (VERB -LRB-)))"
	for _, text := range []string{conllu, conllu + "\n\n", "A title\n\n" + strings.ReplaceAll(conllu, "\n", "\r\n")} {
		tree, err := readCoNLLU(text)
		if err != nil || tree.String() != want {
			t.Fatalf("%q gave %v (%v)", text, tree, err)
		}
		if got := tree.CoNLLU(strings.Split(strings.TrimSpace(conllu), "\n")); got != conllu+"\n" {
			t.Errorf("it was written back as\n%s", got)
		}
		fromBrackets, _ := trees.Parse(want)
		if bare, _ := readCoNLLU(tree.CoNLLU(nil)); !slices.Equal(fromBrackets.Arcs(), tree.Arcs()) || bare.String() != want {
			t.Errorf("it came back as %s and %s", fromBrackets, bare)
		}
	}
}

func TestBadCoNLLUNamesItsLine(t *testing.T) {
	for _, test := range []struct{ old, bad, want string }{
		{"\t0\troot", "\t1\troot", "x:3:1: the heads from “Ca” go round in a circle"},
		{"\t0\troot", "\t9\troot", "x:6:1: the head of “(” is 9"},
		{"\t0\troot", "\t_\troot", "x:6:1: the seventh column"},
		{"2\tn't", "4\tn't", "x:4:1: the word's ID"},
		{"\tnot\tPART", " not PART", "x:4:1: CoNLL-U has 10 columns"},
	} {
		if _, err := readCoNLLU(strings.Replace(conllu, test.old, test.bad, 1)); err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("%q gave %v", test.bad, err)
		}
	}
	if _, err := trees.Parse("(TOP (2:a (X x)) (1:b (Y y)))"); err == nil {
		t.Error("a circle in brackets was read")
	}
}

package pattern_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/pattern"
)

func readMASC(tb testing.TB, part string) []*trees.Tree {
	bank, err := trees.ReadTreebank(corpora.Path(tb, "treebanks/masc/"+part), trees.ReadOptions{})
	if err != nil {
		tb.Fatal(err)
	}
	return bank.Trees
}

func count(tb testing.TB, text string, bank []*trees.Tree) (total int) {
	p, err := pattern.Compile(text)
	if err != nil {
		tb.Fatalf("%s: %v", text, err)
	}
	for _, tree := range bank {
		total += len(p.Find(tree, english, isPunctuation))
	}
	return total
}

// Tregex is given our heads, as marks on the labels of a second copy of the trees.
func withHeadsMarked(tree *trees.Tree, mark string) *trees.Tree {
	marked := *tree
	marked.Label, marked.Children = tree.Label+mark, slices.Clone(tree.Children)
	for i, child := range tree.Children {
		mark = ""
		if head, _ := english.Head(tree); head == i {
			mark = "^"
		}
		marked.Children[i] = withHeadsMarked(child, mark)
	}
	return &marked
}

func TestCountsAreThoseOfTregex(t *testing.T) {
	jar := os.Getenv("BEAMSCOPE_TREGEX")
	if jar == "" {
		t.Skip("set BEAMSCOPE_TREGEX to the jar of edu.stanford.nlp:stanford-corenlp to run this test")
	}
	bank, patterns := readMASC(t, "dev"), filepath.Join("testdata", "patterns.txt")
	var input strings.Builder
	for _, tree := range bank {
		input.WriteString(withHeadsMarked(tree, "").String() + "\n")
	}
	java := exec.CommandContext(t.Context(), "java", "-cp", jar, filepath.Join("testdata", "Count.java"), patterns)
	java.Stdin, java.Stderr = strings.NewReader(input.String()), os.Stderr
	output, err := java.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(output)) {
		want, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		if got := count(t, text, bank); strconv.Itoa(got) != want || got == 0 {
			t.Errorf("%s finds %d, and Tregex %s", text, got, want)
		}
	}
}

func BenchmarkFindInMASC(b *testing.B) {
	bank := readMASC(b, "train")
	for name, text := range map[string]string{
		"reading":   "nopunct: VP <... { /^VB/ ; NP ; PP <<# /(?i)^in$/ }",
		"distant":   "__ .. (NP << (PP !>> SBAR))",
		"reference": "__=a << (~a $ CC)",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				count(b, text, bank)
			}
		})
	}
}

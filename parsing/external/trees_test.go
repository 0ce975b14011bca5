package external

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

func TestATreeIsReadOverTheWordsThatWereSent(t *testing.T) {
	for _, test := range []struct{ words, text, want string }{
		{"a b", "(ROOT\n  (S (DT a) (_ b)))", "(TOP (S (DT a) (NN b)))"},
		{"[ (", "(S (XX -LSB-) (P -LRB-))", "(TOP (S (NN [) (P -LRB-)))"},
		{") a (", "(S (P )) (X (Q a)) (P ())", "(TOP (S (P -RRB-) (X (Q a)) (P -LRB-)))"},
		{"a b", "(S (X a) (X c))", `it has "c" where "b" was sent`},
		{"a b", "(S (X a))", "it has 1 of them, and was sent 2"},
		{"a", "(S (X a) (X b))", "it has 2 of them, and was sent 1"},
		{"a", "(())", "gave no tree"},
		{"a", "Sorry, I cannot.", "no tree in brackets"},
	} {
		tree, err := readTree(test.text, tokensOf(test.words))
		if err == nil && tree.String() != test.want || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s gave %v (%v), want %s", test.text, tree, err, test.want)
		}
	}
}

func TestWaitingSentencesGoInBatchesAndNoneGoesTwice(t *testing.T) {
	const sentences, batch = 9, 4
	log := filepath.Join(t.TempDir(), "log")
	parser := treeParser{start(t, "-system", "trees", "-batch", fmt.Sprint(batch), "-log", log, "-on", "parse", "-fault", "dawdle")}
	for range 2 {
		var group sync.WaitGroup
		for i := range sentences {
			group.Go(func() {
				tokens := tokensOf(fmt.Sprint("owl ", i))
				if got := must(parser.Parse(t.Context(), tokens, 1))[0].Tree.Tokens(); !slices.Equal(got, tokens) {
					t.Errorf("%v got the tree of %v", tokens, got)
				}
			})
		}
		group.Wait()
	}
	sent, largest := 0, 0
	for _, r := range requestsIn(log) {
		sent, largest = sent+len(r.Sentences), max(largest, len(r.Sentences))
	}
	if sent != sentences || largest != batch {
		t.Errorf("%d sentences were sent, up to %d at once", sent, largest)
	}
}

func TestAFailedParseIsNoFault(t *testing.T) {
	parser := treeParser{start(t, "-system", "trees")}
	if _, err := parser.Parse(t.Context(), tokensOf("typo"), 1); !errors.Is(err, contract.ErrNoParse) {
		t.Errorf("got %v", err)
	}
	if got := trees.Text(must(parser.Parse(t.Context(), owls, 1))[0].Tree.Tokens()); got != trees.Text(owls) {
		t.Errorf("the next tree is over %s", got)
	}
}

func TestAWindowsCommandKeepsItsBackslashes(t *testing.T) {
	const command = `C:\Python\python.exe "C:\my models\" \\host\p.py`
	want := []string{`C:\Python\python.exe`, `C:\my models\`, `\\host\p.py`}
	if got := must(splitCommand(command, "windows")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := must(splitCommand(`my\ parser 'a b'`, "linux")); !slices.Equal(got, []string{"my parser", "a b"}) {
		t.Errorf("got %q", got)
	}
}

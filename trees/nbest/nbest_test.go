package nbest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// In the tests' files, A and a are two parses of one sentence, and B and b of another.
var spelled = strings.NewReplacer(
	"rank", "rank", "Failure", "Failure",
	"A", "(S (NP (NN owls)) (VP (VB hunt)))", "a", "(NP (NN owls) (NN hunt))",
	"B", "(S (NP (NN mice)) (VP (VB hide)))", "b", "(NP (NN mice) (NN hide))",
	"~", "(S1 (S (NP (NN owls))\n   (VP (VB hunt))))",
)

func read(t *testing.T, text string) (File, error) {
	path := filepath.Join(t.TempDir(), "lists")
	if err := os.WriteFile(path, []byte(spelled.Replace(text)), 0o644); err != nil {
		t.Fatal(err)
	}
	return Read(path, trees.ReadOptions{})
}

// outline writes each list with the label under each root, and any score.
func outline(f File) string {
	var lists []string
	for _, list := range f.Lists {
		var parses []string
		for _, parse := range list {
			name := "failed"
			if parse.Tree.Len() > 0 {
				name = parse.Tree.Children[0].Label
			}
			if parse.Score != nil {
				name += fmt.Sprint(":", *parse.Score)
			}
			parses = append(parses, name)
		}
		lists = append(lists, strings.Join(parses, " "))
	}
	return fmt.Sprint(f.Ranked, " ", strings.Join(lists, " | "))
}

func TestEachFormat(t *testing.T) {
	for text, want := range map[string]string{
		"a\nA\n\nB\n\n":                  "true NP S | S",
		"\r\na\r\nA\r\n \r\n\r\nB\r\nb":  "true NP S | S NP",
		"~\na\n\n(())\n\nB\n":            "true S NP | failed | S",
		"A\na\n\nA\na\n":                 "true S NP | S NP",
		"-1.5\ta\n-2\tA\n\n-3 B\n":       "true NP:-1.5 S:-2 | S:-3",
		"2\t1\n-1.5\na\n-2\nA\n\n0\t2\n": "true NP:-1.5 S:-2 | failed",
		// BLLIP's reranker gives two scores, and no blank line is needed.
		"2 s.1\n3 -7\na\n2 -6\nA\n1 s.2\n1 -9\nB\n": "true NP:3 S:2 | S:1",
		`{"sentence":1,"rank":1,"tree":"a","score":4}` + "\n" + `{"sentence":1,"rank":2,"tree":"A"}` + "\n" +
			`{"sentence":2,"rank":1,"tree":"B"}`: "true NP:4 S | S",
		"0 ||| -6 ||| a\n0 ||| -4 ||| A\n1 ||| -1 ||| B\n":   "true S:-4 NP:-6 | S:-1",
		"0 ||| a ||| lm= 3 ||| 2\n0 ||| A ||| lm= 1 ||| 7\n": "true NP:2 S:7",
		// These are treebanks.
		"A\nB\n":           "false S | S",
		"A\n\nB\n\n":       "false S | S",
		"A\nB\n\nb\na\n\n": "false S | S | NP | NP",
		"":                 "false ",
	} {
		if file, err := read(t, text); err != nil || outline(file) != want {
			t.Errorf("%q gave %s, %v; want %s", text, outline(file), err, want)
		}
	}
}

func TestAFaultHasItsLine(t *testing.T) {
	if _, err := read(t, "2\t1\n-1\nA\n-2\n(S (NN owls)\n\n1\t2\n-1\nB\n"); err == nil || !strings.Contains(err.Error(), "lists:5:1") {
		t.Errorf("got %v", err)
	}
}

func TestAlign(t *testing.T) {
	for _, c := range []struct{ gold, test, want string }{
		{"A\nB", "a\nA\n\nb\n", "true NP S | NP"},
		{"A\nA\nB", "a\nA\nB\n", "false NP | S | S"}, // a treebank that begins with one sentence twice
		{"A\nB", "a\nA\nB\n\nb\n", "sentence 1, parse 3"},
		{"A\nB", "A\nA", "--skip-bad"},
		{"A\nA\nB", "0 ||| -1 ||| a\n2 ||| -1 ||| B", "true NP:-1 | failed | S:-1"},
		{"A\nA\nB", "A\n(Failure owls hunt)\nnull", "false S | failed | failed"},
		{"A\nB", "a\nA\nA\n", "sentence 2 is in only one of the files"},
	} {
		var bank []*trees.Tree
		for line := range strings.Lines(spelled.Replace(c.gold)) {
			tree, _ := trees.Parse(line)
			bank = append(bank, tree)
		}
		file, _ := read(t, c.test)
		_, file, err := file.Align(parseval.Collins(), bank, false, nil)
		if got := outline(file); err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave %s, %v; want %s", c.test, got, err, c.want)
		}
	}
}

func TestSkipBadFailsAParseOfOtherWords(t *testing.T) {
	file, _ := read(t, "A\nB")
	gold, note := file.Firsts()[0], ""
	_, file, err := file.Align(parseval.Collins(), []*trees.Tree{gold, gold}, true, func(text string) { note = text })
	if err != nil || outline(file) != "false S | failed" || !strings.Contains(note, "sentence 2") {
		t.Errorf("got %s, %q, %v", outline(file), note, err)
	}
}

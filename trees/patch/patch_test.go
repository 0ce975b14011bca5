package patch_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/internal/randomtree"
	"github.com/beamscope/beamscope/trees/patch"
)

type edit func(*trees.Tree) (*trees.Tree, error)

func add(label string, start, end int) edit {
	return func(t *trees.Tree) (*trees.Tree, error) {
		return patch.Add(t, label, trees.Span{Start: start, End: end})
	}
}

func remove(label string, start, end int) edit {
	return func(t *trees.Tree) (*trees.Tree, error) {
		return patch.Remove(t, label, trees.Span{Start: start, End: end})
	}
}

func relabel(label string, start, end int, to string) edit {
	return func(t *trees.Tree) (*trees.Tree, error) {
		return patch.Relabel(t, label, trees.Span{Start: start, End: end}, to)
	}
}

func retag(word int, tag string) edit {
	return func(t *trees.Tree) (*trees.Tree, error) { return patch.Retag(t, word, tag) }
}

// read returns a correction that changes nothing for each tree of a file.
func read(t testing.TB, data []byte, o trees.ReadOptions) (all []patch.Correction) {
	t.Helper()
	line := 0
	o.Content, o.Locate = bytes.NewReader(data), func(_ string, at int) { line = at }
	for tree, err := range trees.Stream("bank", o, nil) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, patch.Correction{Line: line, Old: tree, New: tree})
	}
	return all
}

// correctLast edits the last tree of a text.
func correctLast(t *testing.T, text string, o trees.ReadOptions, edits ...edit) (_ string, err error) {
	t.Helper()
	all := read(t, []byte(text), o)
	c := all[len(all)-1]
	for _, edit := range edits {
		if c.New, err = edit(c.New); err != nil {
			return "", err
		}
	}
	patched, err := patch.Apply([]byte(text), "bank", o, c)
	return string(patched), err
}

const sample = "# a (note)\r\n( (S (NP-SBJ-1 (DT The) (NN cafe\u0301))\r\n\t(VP (VBD-HD closed) (NP (-NONE- *-1)) )\r\n\t(NP-TMP (NN today))) )\r\n"

func TestOnlyTheCorrectionChanges(t *testing.T) {
	for _, c := range []struct {
		edits    []edit
		from, to string
	}{
		{[]edit{add("NML", 1, 2)}, "(NN cafe\u0301)", "(NML (NN cafe\u0301))"},
		{[]edit{remove("NP", 3, 4)}, "(NP-TMP (NN today))", "(NN today)"},
		{[]edit{relabel("NP", 0, 2, "DP")}, "NP-SBJ-1", "DP-SBJ-1"},
		{[]edit{retag(2, "VBN")}, "VBD-HD", "VBN-HD"},
		{[]edit{remove("VP", 2, 3), add("VP", 2, 4)}, ")\r\n\t(NP-TMP (NN today))", "\r\n\t(NP-TMP (NN today)))"},
		{[]edit{remove("NP", 0, 2), add("NP", 1, 2)}, "(NP-SBJ-1 (DT The) ", "(DT The) (NP-SBJ-1 "},
	} {
		utf16 := unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
		for _, save := range []func(string) string{
			func(text string) string { return text },
			func(text string) string {
				return "\ufeff" + strings.ReplaceAll(text[len("# a (note)\r\n"):], "\r\n", "\r")
			},
			func(text string) string { saved, _ := utf16.NewEncoder().String(text); return saved },
		} {
			if got, err := correctLast(t, save(sample), trees.ReadOptions{}, c.edits...); err != nil || got != save(strings.Replace(sample, c.from, c.to, 1)) {
				t.Errorf("%q to %q: got %q, %v", c.from, c.to, got, err)
			}
		}
	}
}

func TestOtherLayouts(t *testing.T) {
	for _, c := range []struct {
		text string
		edit edit
		want string
	}{
		{"(X (NN a)) (X (NN \xe9) ($( -))", retag(1, "É"), "(X (NN a)) (X (NN \xe9) (\xc9 -))"},
		{"(S (NN a) (NN b))", remove("S", 0, 2), "(ROOT (NN a) (NN b))"},
		{"1. `(S (NP Jo) (VP sat))`", add("X", 0, 2), "1. `(X (S (NP Jo) (VP sat)))`"},
	} {
		if got, err := correctLast(t, c.text, trees.ReadOptions{Encoding: "latin1"}, c.edit); err != nil || got != c.want {
			t.Errorf("%q: got %q, %v", c.text, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, edit := range map[string]edit{
		"X 1 3 “café closed” would cross NP 0 2 “The café”": add("X", 1, 3),
		"already has VP 2 3": add("VP", 2, 3),
		"has no PP 2 3":      remove("PP", 2, 3),
		"has no NN 3 4":      remove("NN", 3, 4),
		"3 9 is no span":     add("X", 3, 9),
		"no word 4":          retag(4, "X"),
		`"NP-LOC" cannot be`: relabel("NP", 3, 4, "NP-LOC"),
		`"-NONE-" cannot be`: retag(0, "-NONE-"),
		`"TOP" cannot be`:    add("TOP", 0, 1),
		"must have the same": func(*trees.Tree) (*trees.Tree, error) { return trees.Parse("(X a)") },
	} {
		if _, err := correctLast(t, sample, trees.ReadOptions{}, edit); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, text := range []string{
		"[S [N a] [N b]]", "Tree('S', [Tree('N', ['a'])])", "(S (NP a b))", "d 0 0 a NN (TOP(S*))", "#BOS 1\na NN -- HD 0\n#EOS 1",
		`<corpus><s><graph><terminals><t id="1" word="a" pos="X"/></terminals></graph></s></corpus>`,
	} {
		if _, err := correctLast(t, text, trees.ReadOptions{}, retag(0, "Y")); !errors.Is(err, patch.ErrFormat) {
			t.Errorf("%q: got %v", text, err)
		}
	}
	if _, err := patch.Apply([]byte("\n"+sample), "bank", trees.ReadOptions{}, read(t, []byte(sample), trees.ReadOptions{})...); !errors.Is(err, patch.ErrChanged) {
		t.Errorf("a tree that has moved: got %v", err)
	}
}

func TestAnyTreeCanBecomeAnyOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tokens := randomtree.Tokens(t)
		c := patch.Correction{Line: 1, Old: randomtree.Over(t, tokens), New: randomtree.Over(t, tokens)}
		if got, err := patch.Apply([]byte(c.Old.String()), "bank", trees.ReadOptions{}, c); err != nil || string(got) != c.New.String() {
			t.Fatalf("%s\n got %s, %v\nwant %s", c.Old, got, err, c.New)
		}
	})
}

func randomEdit(random *rand.Rand, tree *trees.Tree) edit {
	var nodes []*trees.Tree
	tree.Walk(func(node *trees.Tree) { nodes = append(nodes, node) })
	a, b := nodes[random.IntN(len(nodes))], nodes[random.IntN(len(nodes))]
	return []edit{
		add(b.Label, a.Start, a.End), add("NP", a.Start, b.End), remove(a.Label, a.Start, a.End), remove(b.Label, b.Start, b.End),
		relabel(a.Label, a.Start, a.End, "UCP"), retag(a.Start, "FW"),
	}[random.IntN(6)]
}

func TestMASCReadsBackAsCorrected(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(corpora.Path(t, "treebanks/masc/dev"), "*.mrg"))
	if err != nil || len(paths) < 6 {
		t.Fatal("no files", err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, path := range paths[:6] {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		corrections := read(t, data, trees.ReadOptions{})
		for i := range corrections {
			for range random.IntN(8) {
				if edited, err := randomEdit(random, corrections[i].New)(corrections[i].New); err == nil {
					corrections[i].New = edited
				}
			}
		}
		patched, err := patch.Apply(data, path, trees.ReadOptions{}, corrections...)
		if err != nil {
			t.Fatal(err)
		}
		again := read(t, patched, trees.ReadOptions{})
		for i, c := range corrections {
			if len(again) != len(corrections) || again[i].Line != c.Line || again[i].Old.String() != c.New.String() {
				t.Fatalf("%s:%d does not read back as %s", path, c.Line, c.New)
			}
		}
		for _, kept := range []string{"\n", "(-NONE- ", "(CODE <"} {
			if bytes.Count(patched, []byte(kept)) < bytes.Count(data, []byte(kept)) {
				t.Errorf("%s has lost some %q", path, kept)
			}
		}
	}
}

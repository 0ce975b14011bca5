package trees_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
)

// folderWith returns a new folder that holds the files, by their relative paths.
func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func readFile(t *testing.T, text string, o trees.ReadOptions) (*trees.Treebank, error) {
	t.Helper()
	return trees.ReadTreebank(filepath.Join(folderWith(t, map[string]string{"bank": text}), "bank"), o)
}

func TestAFolderIsReadInSortedOrder(t *testing.T) {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	if _, err := zipper.Write([]byte("(X c)")); errors.Join(err, zipper.Close()) != nil {
		t.Fatal("cannot gzip")
	}
	bank, err := trees.ReadTreebank(folderWith(t, map[string]string{
		"01/a.mrg.gz": zipped.String(), "00/b.mrg": "\ufeff(X\r\n b)\r(())", "00/a.mrg": "(X a)\n(())",
		"README": "(see the licence", "00/a.mrg~": "(X z)", "Thumbs.db": "\x00", ".git/config": "(", "02.xml": tiger(`<t id="1" word="d" pos="X"/>`, ""),
	}), trees.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	words := ""
	for _, tree := range bank.Trees {
		words += tree.Tokens()[0].Word
	}
	notes := []string{"skipped 2 trees with no words", "skipped 3 files that are not treebanks", "attached 1 loose word"}
	if words != "abcd" || !slices.Equal(bank.Notes, notes) {
		t.Errorf("got %q, %q", words, bank.Notes)
	}
}

func TestLatin1NeedsItsEncodingNamed(t *testing.T) {
	const text = "(X a)\n(NN caf\xe9)\n"
	if _, err := readFile(t, text, trees.ReadOptions{SkipBad: true}); err == nil || !strings.Contains(err.Error(), "bank:2:8: the text is not UTF-8; name its encoding with --encoding") {
		t.Errorf("got %v", err)
	}
	if bank, err := readFile(t, text, trees.ReadOptions{Encoding: "latin1"}); err != nil || bank.Trees[1].String() != "(TOP (NN café))" {
		t.Errorf("got %v, %v", bank, err)
	}
}

func TestUTF16WithNoMarkNeedsItsEncodingNamed(t *testing.T) {
	const text = "(\x00X\x00 \x00a\x00)\x00"
	if _, err := readFile(t, text, trees.ReadOptions{SkipBad: true}); err == nil || !strings.Contains(err.Error(), "bank:1:2: a zero byte") {
		t.Errorf("got %v", err)
	}
	if bank, err := readFile(t, text, trees.ReadOptions{Encoding: "utf-16le"}); err != nil || bank.Trees[0].String() != "(TOP (X a))" {
		t.Errorf("got %v, %v", bank, err)
	}
}

func TestWhatIsNoTreebankIsAnError(t *testing.T) {
	for _, text := range []string{"Owls hoot.\nBats do not.\n", `<?xml version="1.0"?><html/>`} {
		if _, err := readFile(t, text, trees.ReadOptions{}); err == nil || !strings.Contains(err.Error(), "bank: no trees") {
			t.Errorf("%q: got %v", text, err)
		}
	}
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "absent")} {
		if _, err := trees.ReadTreebank(path, trees.ReadOptions{}); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestStreamDeliversATreeBeforeTheNextIsWritten(t *testing.T) {
	in, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
	os.Stdin = in
	if _, err := out.WriteString(owls + "\n"); err != nil {
		t.Fatal(err)
	}
	var got []string
	for tree, err := range trees.Stream("-", trees.ReadOptions{}, nil) {
		if err = errors.Join(err, out.Close()); err != nil {
			t.Fatal(err)
		}
		got = append(got, tree.String())
	}
	if !slices.Equal(got, []string{cleanOwls}) {
		t.Errorf("got %q", got)
	}
}

func BenchmarkReadCRAFT(b *testing.B) {
	path := corpora.Path(b, "treebanks/craft/train.mrg")
	for b.Loop() {
		if _, err := trees.ReadTreebank(path, trees.ReadOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}

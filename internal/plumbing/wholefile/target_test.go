package wholefile

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type folder map[string]string // each file's content, by name

// enter makes a folder of some files the working one.
func enter(t *testing.T, files folder) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		succeed(t, os.WriteFile(name, []byte(content), 0o644))
	}
}

func listing(t *testing.T) folder {
	t.Helper()
	files := folder{}
	succeed(t, fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(name)
		files[name] = string(content)
		return err
	}))
	return files
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheRule(t *testing.T) {
	const poem = "poem: new"
	for name, test := range map[string]struct {
		before, after folder
		inputs        []string
		told          string
		err           error
	}{
		"no older file":      {after: folder{"a.txt": poem}},
		"an empty file":      {before: folder{"a.txt": ""}, after: folder{"a.txt": poem}},
		"the same bytes":     {before: folder{"a.txt": poem}, after: folder{"a.txt": poem}},
		"its own, unchanged": {before: folder{"a.txt": "poem: old"}, after: folder{"a.txt": poem}},
		"its own, edited": {
			before: folder{"a.txt": "poem: old!"}, inputs: []string{"absent"},
			after: folder{"a.txt": poem, ".beamscope-kept/a.txt": "poem: old!"},
			told:  "the older a.txt is kept as " + filepath.Join(KeptFolder, "a.txt"),
		},
		"an input":             {before: folder{"a.txt": "mine"}, inputs: []string{"./a.txt"}, after: folder{"a.txt": "mine"}, err: ErrInput},
		"in a folder of input": {before: folder{"a.txt": "mine"}, inputs: []string{"."}, after: folder{"a.txt": "mine"}, err: ErrInput},
	} {
		t.Run(name, func(t *testing.T) {
			enter(t, test.before)
			told := ""
			target := Target{Path: "a.txt", Own: StampFor([]byte("poem: old")), Inputs: test.inputs, Tell: func(note string) { told = note }}
			if err := target.Check(); !errors.Is(err, test.err) || !maps.Equal(listing(t), test.before) {
				t.Errorf("Check gave %v, and left %v", err, listing(t))
			}
			if err := target.Write([]byte(poem)); !errors.Is(err, test.err) || told != test.told {
				t.Errorf("Write gave %v, and told %q", err, told)
			}
			if diff := cmp.Diff(test.after, listing(t)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestEachVersionIsKeptOnce(t *testing.T) {
	enter(t, nil)
	for _, version := range strings.Fields("x y x y x z") {
		succeed(t, Target{Path: "a"}.Write([]byte(version)))
	}
	if diff := cmp.Diff(folder{"a": "z", ".beamscope-kept/a": "x", ".beamscope-kept/a-2": "y"}, listing(t)); diff != "" {
		t.Error(diff)
	}
}

func TestAFileInThePlaceOfTheKeptFolderIsFoundEarly(t *testing.T) {
	enter(t, folder{"a": "mine", KeptFolder: "mine too"})
	if err := (Target{Path: "a"}).Check(); err == nil || !strings.Contains(err.Error(), "not a folder") {
		t.Errorf("got %v", err)
	}
}

func TestKeptCopiesAreKnownByName(t *testing.T) {
	for name, want := range map[string]bool{
		"a.kept-1.mrg": true, "d/a.kept-12.mrg.gz": true, "a.kept-1": true, "kept-1.mrg": false, "a.kept-1/b.mrg": false, "a.kept-out.mrg": false,
	} {
		if IsKept(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

type halfWritten struct{}

func (halfWritten) WriteTo(w io.Writer) (int64, error) {
	n, _ := io.WriteString(w, "half")
	return int64(n), io.ErrShortWrite
}

func TestAFailureLeavesTheFolderAsItWas(t *testing.T) {
	before := folder{"a": "mine"}
	enter(t, before)
	for _, err := range []error{Target{Path: "a"}.WriteFrom(halfWritten{}), Replace("a", halfWritten{})} {
		if !errors.Is(err, io.ErrShortWrite) || !maps.Equal(listing(t), before) {
			t.Errorf("got %v, and %v", err, listing(t))
		}
	}
}

func TestAKeptFileKeepsItsExtension(t *testing.T) {
	for name, want := range map[string]string{
		"a": "a-2", "v1.0/a": "v1.0/a-2", "a.b.json": "a.b-2.json", "a.mrg.gz": "a-2.mrg.gz", "a.gz": "a-2.gz", ".a": ".a-2",
	} {
		if got := numbered(name, 2); got != want {
			t.Errorf("%s became %s, not %s", name, got, want)
		}
	}
}

func TestWriteNewTakesAFreeName(t *testing.T) {
	enter(t, folder{"a.json": "mine"})
	name, err := WriteNew("a.json", []byte("new"))
	if want := (folder{"a.json": "mine", "a-2.json": "new"}); err != nil || name != "a-2.json" || !maps.Equal(listing(t), want) {
		t.Errorf("got %s, %v and %v", name, err, listing(t))
	}
}

func TestADraftIsKnownByItsName(t *testing.T) {
	enter(t, nil)
	draft, err := writeDraft("a-b.zip", strings.NewReader(""), fileMode)
	if err != nil || DraftOf(draft) != "a-b.zip" || DraftOf(".tmp-mine") != "" {
		t.Errorf("%s is a draft of %q (%v)", draft, DraftOf(draft), err)
	}
}

//go:build unix

package wholefile

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func TestNewFilesHonourTheUmaskAndOldOnesKeepTheirMode(t *testing.T) {
	enter(t, folder{"shared": "old", "private": "old"})
	succeed(t, errors.Join(os.Chmod("shared", 0o666), os.Chmod("private", 0o600)))
	defer syscall.Umask(syscall.Umask(0o007))
	for _, name := range []string{"new", "shared", "private"} {
		succeed(t, Target{Path: name}.Write([]byte("new")))
		succeed(t, Replace(name, strings.NewReader("newer")))
	}
	for name, want := range map[string]fs.FileMode{"new": 0o660, "shared": 0o666, "private": 0o600, KeptFolder + "/private": 0o600} {
		info, err := os.Stat(name)
		succeed(t, err)
		if info.Mode() != want {
			t.Errorf("%s has the mode %v, not %v", name, info.Mode(), want)
		}
	}
}

func TestAnInputIsKnownThroughLinks(t *testing.T) {
	enter(t, folder{"a": "mine"})
	succeed(t, errors.Join(os.Mkdir("bank", 0o755), os.Symlink("../a", "bank/b"), os.Symlink("bank", "way"), os.Link("a", "hard")))
	for _, input := range []string{"bank/b", "bank", "way", "hard"} {
		if err := (Target{Path: "a", Inputs: []string{input}}).Check(); !errors.Is(err, ErrInput) {
			t.Errorf("with the input %s: got %v", input, err)
		}
	}
}

func TestOnlyPlainFilesAreWritten(t *testing.T) {
	enter(t, folder{"a": "mine"})
	succeed(t, errors.Join(os.Symlink("a", "link"), syscall.Mkfifo("pipe", 0o644), os.Mkdir("directory", 0o755)))
	for _, name := range []string{"link", "pipe", "directory"} {
		err := Target{Path: name}.Write([]byte("new"))
		if _, why, _ := strings.Cut(fmt.Sprint(err), "cannot be written"); !strings.Contains(why, name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWritersThatOpenedOneFileLoseNothingOfEachOthers(t *testing.T) {
	enter(t, folder{"a": "opened"})
	target := Target{Path: "a", Own: StampOf("a")}
	work := strings.Fields("1 2 3 4 5 6 7 8")
	var writers sync.WaitGroup
	for _, text := range work {
		writers.Go(func() {
			if err := target.Write([]byte(text)); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if got := slices.Sorted(maps.Values(listing(t))); !slices.Equal(got, work) {
		t.Errorf("the folder holds %q", got)
	}
}

package wholefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Target is a file that a user asked for. If there is an older file by its name, one rule says what becomes of that:
//
//  1. It is replaced if the Kind says so, or if it holds nothing that the new file lacks.
//  2. If it is one of the command's Inputs, and of another kind, nothing is written.
//  3. Any other is kept in the same folder under another name.
type Target struct {
	Path   string
	Kind   Kind
	Inputs []string     // the files and folders that the command reads; "-" is standard input
	Tell   func(string) // if not nil, it is told where an older file was kept
}

// ErrInput is wrapped by the error for a Target that would take the place of an input.
var ErrInput = errors.New("choose another name")

// Check finds out, before any long work, whether Write could start. It leaves no trace.
func (t Target) Check() error {
	draft, err := t.draft(bytes.NewReader(nil))
	if err == nil {
		discard(draft)
	}
	return err
}

// Write writes the whole file, or else leaves the folder as it was.
func (t Target) Write(data []byte) error { return t.WriteFrom(bytes.NewReader(data)) }

// WriteFrom is Write for content that writes itself.
func (t Target) WriteFrom(content io.WriterTo) error {
	draft, err := t.draft(content)
	if err != nil {
		return err
	}
	defer discard(draft)
	// No other beamscope may write between the look at the older file and the rename.
	defer lockFolder(filepath.Dir(t.Path))()
	if isEmpty(t.Path) || t.Kind.replaces(t.Path) || sameContent(t.Path, draft) {
		return explain(t.Path, os.Rename(draft, t.Path))
	}
	kept, err := moveToFreeName(t.Path, func(n int) string { return tagged(t.Path, fmt.Sprintf(".kept-%d", n)) })
	if err != nil {
		return explain(t.Path, err)
	}
	if err := os.Rename(draft, t.Path); err != nil {
		return errors.Join(explain(t.Path, err), os.Rename(kept, t.Path))
	}
	if t.Tell != nil {
		t.Tell(fmt.Sprintf("the older %s is kept as %s", t.Path, kept))
	}
	return nil
}

func (t Target) draft(content io.WriterTo) (string, error) {
	if !isEmpty(t.Path) && !t.Kind.has(t.Path) && isAmong(t.Path, t.Inputs) {
		return "", fmt.Errorf("writing %s would overwrite an input of this command; %w", t.Path, ErrInput)
	}
	draft, err := writeDraft(t.Path, content, fileMode)
	return draft, explain(t.Path, err)
}

// WriteNew writes a file that only its owner may read. It takes the first name that
// is free among notes.json, notes-2.json and so on, and returns that.
func WriteNew(path string, data []byte) (string, error) {
	draft, err := writeDraft(path, bytes.NewReader(data), privateMode)
	if err != nil {
		return "", explain(path, err)
	}
	defer discard(draft)
	name, err := moveToFreeName(draft, func(n int) string {
		if n == 1 {
			return path
		}
		return tagged(path, fmt.Sprintf("-%d", n))
	})
	return name, explain(path, err)
}

// moveToFreeName gives a file the first of some numbered names that no other has.
func moveToFreeName(path string, numbered func(int) string) (string, error) {
	for n := 1; ; n++ {
		name := numbered(n)
		// A rename would replace a file that had just appeared, so the name is claimed first.
		claim, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateMode)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		if err = claim.Close(); err == nil {
			err = os.Rename(path, name)
		}
		if err != nil {
			discard(name)
		}
		return name, err
	}
}

// tagged puts a tag before a name's extension, so that the file opens as it did: a.kept-1.mrg.gz.
func tagged(path, tag string) string {
	folder, name := filepath.Split(path)
	extension := filepath.Ext(name)
	if strings.EqualFold(extension, ".gz") {
		extension = filepath.Ext(strings.TrimSuffix(name, extension)) + extension
	}
	if extension == name {
		extension = ""
	}
	return folder + strings.TrimSuffix(name, extension) + tag + extension
}

// isEmpty reports whether there is no plain file at path with anything in it.
func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular() || info.Size() == 0
}

func sameContent(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && infoA.Size() == infoB.Size() && StampOf(a).Matches(b)
}

// isAmong reports whether a file is one of the inputs, or lies in one, by whatever name or link.
func isAmong(path string, inputs []string) bool {
	file, err := os.Stat(path)
	isFile := func(other fs.FileInfo, err error) bool { return err == nil && os.SameFile(file, other) }
	return err == nil && slices.ContainsFunc(inputs, func(input string) (found bool) {
		if input == "-" {
			return isFile(os.Stdin.Stat())
		}
		if info, err := os.Stat(input); err != nil || !info.IsDir() {
			return isFile(info, err)
		}
		// The separator makes the walk enter a folder that is a symbolic link. What it cannot read is no input.
		_ = filepath.WalkDir(input+string(filepath.Separator), func(name string, _ fs.DirEntry, _ error) error {
			if found = isFile(os.Stat(name)); found {
				return fs.SkipAll
			}
			return nil
		})
		return found
	})
}

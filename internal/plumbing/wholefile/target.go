package wholefile

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// KeptFolder is the hidden folder, beside a Target, into which an older file moves.
const KeptFolder = ".beamscope-kept"

// A Target is a file that a user asked for. If there is an older file by its name, one rule says what becomes of that.
// It is replaced if it is empty, has the same bytes, or is still the command's Own. Any other first moves
// into KeptFolder. If it is one of the Inputs, nothing is written.
type Target struct {
	Path string
	Own  Stamp // of the file as this command wrote it, or opened it as its session or record
	// Inputs are the files and folders that the command reads, less those of the new file's kind. "-" is standard input.
	Inputs []string
	// Reads reports whether the command reads a file that lies in one of those folders. If it is nil, it reads them all.
	Reads func(path string) bool
	Tell  func(string) // if not nil, it is told where an older file was kept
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
	if isEmpty(t.Path) || t.Own.matches(t.Path) || sameContent(t.Path, draft) {
		return explain(t.Path, os.Rename(draft, t.Path))
	}
	kept, err := t.keepAndReplace(draft)
	if err == nil && t.Tell != nil {
		t.Tell(fmt.Sprintf("the older %s is kept as %s", t.Path, kept))
	}
	return explain(t.Path, err)
}

// lockFolder makes other writers in a folder wait until unlock is called. It goes on without
// the lock if the system or the disk has none for a folder, or if some other program holds it for long.
func lockFolder(path string) (unlock func()) {
	const patience, pause = 2 * time.Second, 5 * time.Millisecond
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	_, _ = lock.TryLockContext(ctx, pause)
	return func() { _ = lock.Close() }
}

func (t Target) keptFolder() string { return filepath.Join(filepath.Dir(t.Path), KeptFolder) }

// keepAndReplace puts a draft in the older file's place, and returns where that one is kept.
// Going back and forth between two versions makes no further copies.
func (t Target) keepAndReplace(draft string) (string, error) {
	if err := os.MkdirAll(t.keptFolder(), FolderMode); err != nil {
		return "", err
	}
	first := filepath.Join(t.keptFolder(), filepath.Base(t.Path))
	for n := 1; !isEmpty(numbered(first, n)); n++ {
		if sameContent(t.Path, numbered(first, n)) {
			return numbered(first, n), os.Rename(draft, t.Path)
		}
	}
	kept, err := moveToFreeName(t.Path, first)
	if err != nil {
		return "", err
	}
	if err := os.Rename(draft, t.Path); err != nil {
		return "", errors.Join(err, os.Rename(kept, t.Path))
	}
	return kept, nil
}

func (t Target) draft(content io.WriterTo) (string, error) {
	if !isEmpty(t.Path) {
		if slices.ContainsFunc(t.Inputs, t.isOrLiesIn) {
			return "", fmt.Errorf("writing %s would overwrite an input of this command; %w", t.Path, ErrInput)
		}
		if info, err := os.Lstat(t.keptFolder()); err == nil && !info.IsDir() {
			return "", fmt.Errorf("%s cannot be written: older files are kept in %s, which is not a folder", t.Path, t.keptFolder())
		}
	}
	draft, err := writeDraft(t.Path, content, fileMode)
	return draft, explain(t.Path, err)
}

var keptName = regexp.MustCompile(`\.kept-\d+(\.[^.]*)?(?i:\.gz)?$`)

// IsKept reports whether a name, such as a.kept-1.mrg, marks an older copy of a file in the same folder.
func IsKept(path string) bool { return keptName.MatchString(filepath.Base(path)) }

// WriteNew writes a file that only its owner may read. It takes the first name that
// is free among notes.json, notes-2.json and so on, and returns that.
func WriteNew(path string, data []byte) (string, error) {
	draft, err := writeDraft(path, bytes.NewReader(data), privateMode)
	if err != nil {
		return "", explain(path, err)
	}
	defer discard(draft)
	name, err := moveToFreeName(draft, path)
	return name, explain(path, err)
}

// moveToFreeName gives a file a name or, if that is taken, the first of its numbered forms that is free.
func moveToFreeName(path, first string) (string, error) {
	for n := 1; ; n++ {
		name := numbered(first, n)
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

// numbered puts a number from 2 before a name's extension, so that the file opens as it did: a-2.mrg.gz.
func numbered(path string, n int) string {
	if n == 1 {
		return path
	}
	folder, name := filepath.Split(path)
	extension := filepath.Ext(name)
	if strings.EqualFold(extension, ".gz") {
		extension = filepath.Ext(strings.TrimSuffix(name, extension)) + extension
	}
	if extension == name {
		extension = ""
	}
	return fmt.Sprintf("%s%s-%d%s", folder, strings.TrimSuffix(name, extension), n, extension)
}

// isEmpty reports whether there is no plain file at path with anything in it.
func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular() || info.Size() == 0
}

func sameContent(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && infoA.Size() == infoB.Size() && StampOf(a).matches(b)
}

// isOrLiesIn reports whether the older file is an input, or is read as part of one, by whatever name or link.
func (t Target) isOrLiesIn(input string) (found bool) {
	file, _ := os.Stat(t.Path)
	isFile := func(other fs.FileInfo, err error) bool { return err == nil && os.SameFile(file, other) }
	if input == "-" {
		return isFile(os.Stdin.Stat())
	}
	if info, err := os.Stat(input); err != nil || !info.IsDir() {
		return isFile(info, err)
	}
	// The separator makes the walk enter a folder that is a symbolic link. What it cannot read is no input.
	_ = filepath.WalkDir(input+string(filepath.Separator), func(name string, _ fs.DirEntry, _ error) error {
		if found = isFile(os.Stat(name)) && (t.Reads == nil || t.Reads(name)); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// A Stamp tells later whether a file has changed. The zero Stamp matches no file.
type Stamp [sha256.Size]byte

// StampFor returns the Stamp of a file that holds data.
func StampFor(data []byte) Stamp { return sha256.Sum256(data) }

// StampOf returns the Stamp of a file as it is now, or the zero one if it cannot be read.
func StampOf(path string) Stamp {
	if isEmpty(path) { // reading a pipe would use it up
		return Stamp{}
	}
	file, err := os.Open(path)
	if err != nil {
		return Stamp{}
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return Stamp{}
	}
	return Stamp(hash.Sum(nil))
}

// matches reports whether the file at path holds what the stamped one did.
func (s Stamp) matches(path string) bool { return s != Stamp{} && s == StampOf(path) }

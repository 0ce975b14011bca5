// Package wholefile writes every file that beamscope makes: whole or not at all,
// and at the cost of no other file.
//
// A [Target] is a file that a user named, and follows the rule for what may be
// replaced. [Replace] is for files whose names and folders are the program's own.
package wholefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// The modes of new files and folders, from which the system takes the umask.
const (
	fileMode    = 0o666
	privateMode = 0o600
	FolderMode  = 0o777
)

// Content is a file's content that is too large to hold in memory.
type Content func(io.Writer) error

// WriteTo writes the content. It does not count bytes.
func (c Content) WriteTo(w io.Writer) (int64, error) { return 0, c(w) }

// Replace puts content in the place of whatever file is at path.
func Replace(path string, content io.WriterTo) error { return replace(path, content, fileMode) }

// ReplacePrivate is Replace for a file that, if it is new, only its owner may read.
func ReplacePrivate(path string, content io.WriterTo) error {
	return replace(path, content, privateMode)
}

func replace(path string, content io.WriterTo, mode fs.FileMode) error {
	draft, err := writeDraft(path, content, mode)
	if err == nil {
		defer discard(draft)
		err = os.Rename(draft, path)
	}
	return explain(path, err)
}

// writeDraft writes a temporary file beside path, and returns its name. The draft
// has the mode of the file at path, if there is one.
func writeDraft(path string, content io.WriterTo, mode fs.FileMode) (string, error) {
	old, err := os.Lstat(path)
	switch {
	case path == "":
		return "", errors.New("the name is empty")
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return "", err
	case old.IsDir():
		return "", errors.New("it is a directory")
	case old.Mode()&fs.ModeSymlink != 0:
		return "", errors.New("it is a symbolic link; name the file that it leads to")
	case !old.Mode().IsRegular():
		return "", errors.New("it is a device or a pipe, and not a file")
	default:
		mode = old.Mode().Perm()
	}
	folder, name := filepath.Split(path)
	draft := fmt.Sprintf("%s.tmp-%.40s-%.8s", folder, name, rand.Text())
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", err
	}
	if old != nil {
		_ = file.Chmod(mode) // to undo the umask; a disk that has no modes refuses
	}
	_, err = content.WriteTo(file)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		discard(draft)
		return "", err
	}
	return draft, nil
}

var draftName = regexp.MustCompile(`^\.tmp-(.+)-[A-Z2-7]{8}$`)

// DraftOf returns the start of the name that a temporary file was to take, or "" if the name is no such file's.
func DraftOf(name string) string {
	if parts := draftName.FindStringSubmatch(name); parts != nil {
		return parts[1]
	}
	return ""
}

// discard removes a file of this package's making, unless it has been renamed.
func discard(path string) { _ = os.Remove(path) }

// explain names the file that the user knows, and not the temporary one.
func explain(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", path, err)
	}
	return nil
}

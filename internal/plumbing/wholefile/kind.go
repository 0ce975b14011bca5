package wholefile

import (
	"bytes"
	"crypto/sha256"
	"io"
	"os"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
)

// A Kind is a sort of file, such as a model or one form of export. The zero Kind replaces nothing.
type Kind struct {
	// Is reports whether the file at path is of this kind.
	Is func(path string) bool
	// Replaces reports whether the file at path may be lost to a new one. If it is nil, any of the kind may.
	Replaces func(path string) bool
}

func (k Kind) has(path string) bool { return k.Is != nil && k.Is(path) }

func (k Kind) replaces(path string) bool {
	if k.Replaces != nil {
		return k.Replaces(path)
	}
	return k.has(path)
}

// Or returns a Kind that also has, and replaces, the files that pass a test.
func (k Kind) Or(test func(path string) bool) Kind {
	return Kind{
		Is:       func(path string) bool { return test(path) || k.has(path) },
		Replaces: func(path string) bool { return test(path) || k.replaces(path) },
	}
}

// StartingWith returns the Kind whose files all start with some text.
func StartingWith(text string) Kind {
	return Kind{Is: func(path string) bool { return bytes.Equal(Peek(path, len(text)), []byte(text)) }}
}

// Peek returns as much as it can read of a file's first bytes, unzipped if its name ends in .gz.
func Peek(path string, most int) []byte {
	file, err := textfile.OpenBytes(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, int64(most)))
	return start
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

// Matches reports whether the file at path holds what the stamped one did.
func (s Stamp) Matches(path string) bool { return s != Stamp{} && s == StampOf(path) }

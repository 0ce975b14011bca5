// Package files reads and writes the files that a session is given or makes.
package files

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// Largest is the most that is read of any file, in bytes.
const Largest = 1 << 30

// HasContent reports whether a path is a plain file that is not empty. A pipe
// is not, and so is never peeked at, which would use up its start.
func HasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0 && path != "-"
}

// ReadStart returns the text of a file, up to a limit in bytes.
func ReadStart(path string, limit int64) ([]byte, error) {
	file, err := textfile.Open(path, "")
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	return data, errors.Join(err, file.Close())
}

// IsZip reports whether a file starts as a zip file does.
func IsZip(path string) bool {
	if !HasContent(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // nothing was written
	start, _ := io.ReadAll(io.LimitReader(file, 2))
	return string(start) == "PK"
}

// Write writes a file, gzipped if its name ends in .gz, as the readers expect. It returns the file's stamp.
func Write(target wholefile.Target, data []byte) (wholefile.Stamp, error) {
	if target.Path == "-" {
		return wholefile.Stamp{}, errors.New("give a file's name; standard output is for what commands show")
	}
	if strings.HasSuffix(strings.ToLower(target.Path), ".gz") {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		if _, err := writer.Write(data); errors.Join(err, writer.Close()) != nil {
			return wholefile.Stamp{}, fmt.Errorf("%s could not be gzipped", target.Path)
		}
		data = packed.Bytes()
	}
	return wholefile.StampFor(data), target.Write(data)
}

// FolderOf returns the folder that the paths in a file start from. For a kept file, that is where it was written.
func FolderOf(path string) string {
	folder := filepath.Dir(path)
	if whole, _ := filepath.Abs(folder); filepath.Base(whole) == wholefile.KeptFolder {
		return filepath.Join(folder, "..")
	}
	return folder
}

// PathFrom returns the way to a file from a folder, with forward slashes. An empty path stays empty.
func PathFrom(folder, path string) string {
	from, fromErr := filepath.Abs(folder)
	to, toErr := filepath.Abs(path)
	if way, err := filepath.Rel(from, to); path != "" && cmp.Or(fromErr, toErr, err) == nil {
		path = way
	}
	return filepath.ToSlash(path)
}

// PathIn is the inverse of PathFrom.
func PathIn(folder, path string) string {
	if path = filepath.FromSlash(path); path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

package sessions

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

	"github.com/beamscope/beamscope/internal/textfile"
	"github.com/beamscope/beamscope/internal/wholefile"
)

const largestFile = 1 << 30

// hasContent reports whether a path is a plain file that is not empty. A pipe
// is not, and so is never peeked at, which would use up its start.
func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0 && path != "-"
}

func readStart(path string, limit int64) ([]byte, error) {
	file, err := textfile.Open(path, "")
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	return data, errors.Join(err, file.Close())
}

func isZip(path string) bool {
	if !hasContent(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	start, err := io.ReadAll(io.LimitReader(file, 2))
	return errors.Join(err, file.Close()) == nil && string(start) == "PK"
}

// writeFile writes a whole file or none of it, gzipped if the name ends in .gz, as the readers expect.
func writeFile(path string, data []byte) error {
	if path == "-" {
		return errors.New("give a file's name; standard output is for what commands show")
	}
	if strings.HasSuffix(path, ".gz") {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		if _, err := writer.Write(data); errors.Join(err, writer.Close()) != nil {
			return fmt.Errorf("%s could not be gzipped", path)
		}
		data = packed.Bytes()
	}
	return wholefile.Write(path, data)
}

// pathFrom returns the way to a file from a folder, with forward slashes. An empty path stays empty.
func pathFrom(folder, path string) string {
	from, fromErr := filepath.Abs(folder)
	to, toErr := filepath.Abs(path)
	if way, err := filepath.Rel(from, to); path != "" && cmp.Or(fromErr, toErr, err) == nil {
		path = way
	}
	return filepath.ToSlash(path)
}

// pathIn is the inverse of pathFrom.
func pathIn(folder, path string) string {
	if path = filepath.FromSlash(path); path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

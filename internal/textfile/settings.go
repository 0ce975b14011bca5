package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// ReadSettings returns the whole of a file of rules or parameters. Such a file
// is Unicode: the encoding that a user names is that of their data.
func ReadSettings(path string) (string, error) {
	file, err := Open(path, "")
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(file)
	switch err = errors.Join(err, file.Close()); {
	case errors.Is(err, ErrNotUTF8):
		return "", fmt.Errorf("%s:%d: the text is not UTF-8; save the file as UTF-8", Name(path), 1+bytes.Count(text, []byte("\n")))
	case err != nil:
		return "", fmt.Errorf("%s: %w", Name(path), err)
	}
	return string(text), nil
}

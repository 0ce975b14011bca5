package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// ReadSettings returns the whole of a file of rules, parameters or commands. Such
// a file is Unicode: the encoding that a user names is that of their data.
func ReadSettings(path string) (string, error) {
	const largest = 64 << 20
	file, err := OpenBytes(path)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(file, largest+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return "", fmt.Errorf("%s: %w", Name(path), err)
	} else if len(data) > largest {
		return "", fmt.Errorf("%s: the file is over the limit of 64 MB", Name(path))
	}
	text, err := DecodeAll(data, "")
	if errors.Is(err, ErrNotUTF8) || errors.Is(err, errZeroByte) {
		err = errors.New("the text is not UTF-8; save the file as UTF-8")
	}
	if err != nil {
		return "", fmt.Errorf("%s:%d: %w", Name(path), 1+strings.Count(text, "\n"), err)
	}
	return leftovers.Replace(text), nil
}

var leftovers = strings.NewReplacer(string(zeroWidthSpace), "", string(byteOrderMark), "", string(endOfDOSFile), "")

// DecodeAll is Decode for a whole file. With an error, it returns the text before it.
func DecodeAll(data []byte, encoding string) (string, error) {
	decoded, err := Decode(bytes.NewReader(data), encoding)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(decoded)
	return string(text), err
}

package textfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
)

func decode(r io.Reader, encoding string) (string, error) {
	decoded, err := textfile.Decode(r, encoding)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(decoded)
	return string(text), err
}

func TestEverySpellingGivesTheSameText(t *testing.T) {
	const want = "é\n\nb\n"
	for name, c := range map[string]struct{ bytes, encoding string }{
		"clean":           {want, ""},
		"BOM":             {"\ufeff" + want, ""},
		"CRLF":            {"é\r\n\r\nb\r\n", ""},
		"CR":              {"é\r\rb\r", ""},
		"decomposed":      {"e\u0301\n\nb\n", ""},
		"UTF-16":          {"\xff\xfe\xe9\x00\r\x00\n\x00\n\x00b\x00\n\x00", ""},
		"Latin-1":         {"\xe9\n\nb\n", "latin1"},
		"a BOM overrules": {"\ufeff" + want, "latin1"},
	} {
		for _, r := range []io.Reader{strings.NewReader(c.bytes), iotest.OneByteReader(strings.NewReader(c.bytes))} {
			if got, err := decode(r, c.encoding); got != want || err != nil {
				t.Errorf("%s: got %q, %v", name, got, err)
			}
		}
	}
	if got, err := decode(strings.NewReader(strings.Repeat("e\u0301\r\n", 9000)), ""); got != strings.Repeat("é\n", 9000) || err != nil {
		t.Errorf("a long text: got %d bytes, %v", len(got), err)
	}
}

func TestTextStopsAtAByteThatIsNotUTF8(t *testing.T) {
	before := strings.Repeat("line\n", 2000) + "caf"
	for _, encoding := range []string{"", "utf-8"} {
		for _, after := range []string{"", " au lait\n"} {
			if got, err := decode(strings.NewReader(before+"\xe9"+after), encoding); got != before || !errors.Is(err, textfile.ErrNotUTF8) {
				t.Errorf("got %d of %d bytes, %v", len(got), len(before), err)
			}
		}
	}
}

func TestACutOffGzipFileIsAnError(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cut.gz")
	if err := os.WriteFile(path, []byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x01\x09\x00\xf6\xffOwls"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := textfile.Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadAll(file); errors.Join(err, file.Close()) == nil || !strings.Contains(err.Error(), "cut off") {
		t.Errorf("got %v", err)
	}
}

func TestOpenExplainsWhatIsWrong(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plain.gz")
	if err := os.WriteFile(path, []byte("this is not compressed"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := textfile.Open(path, ""); err == nil || !strings.Contains(err.Error(), "plain.gz: the name ends in .gz, but") {
		t.Errorf("got %v", err)
	}
	if _, err := textfile.Open("-", "runic"); err == nil || !strings.Contains(err.Error(), `unknown --encoding "runic"`) {
		t.Errorf("got %v", err)
	}
}

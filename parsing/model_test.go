package parsing_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
)

func unzip(file []byte) map[string][]byte {
	archive, entries := must(zip.NewReader(bytes.NewReader(file), int64(len(file)))), map[string][]byte{}
	for _, entry := range archive.File {
		entries[entry.Name] = must(fs.ReadFile(archive, entry.Name))
	}
	return entries
}

// rezip returns a file with right checksums, in which one entry has other content, or none if that is nil.
func rezip(t *testing.T, entries map[string][]byte, name string, content []byte) []byte {
	t.Helper()
	entries = maps.Clone(entries)
	entries[name] = content
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range entries {
		if content != nil {
			must(must(archive.CreateHeader(&zip.FileHeader{Name: name})).Write(content))
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAModelSurvivesItsFile(t *testing.T) {
	model := must(parsing.Read(fileOf(t, toyModel())))
	if diff := cmp.Diff(toyModel().Info(), model.Info()); diff != "" || model.Hash() != toyModel().Hash() {
		t.Errorf("the hash or the manifest changed:\n%s", diff)
	}
	for _, system := range []parsing.System{parsing.ShiftReduce, parsing.LeftCorner} {
		options, tokens := parsing.Options{Parser: system, Beam: 4}, toybank.John().Tokens()
		want, got := must(toyParser(options).Parse(t.Context(), tokens)), must(must(model.Parser(options)).Parse(t.Context(), tokens))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", system, diff)
		}
	}
}

func TestBadFilesGetOneLine(t *testing.T) {
	file := fileOf(t, toyModel())
	entries := unzip(file)
	altered := slices.Clone(file)
	altered[bytes.Index(file, entries["bo1/1.safetensors"][:200])+100_000] ^= 1
	manifest := func(from, to string) []byte {
		return rezip(t, entries, "manifest.json", []byte(strings.Replace(string(entries["manifest.json"]), from, to, 1)))
	}
	for _, test := range []struct {
		file []byte
		want string
	}{
		{nil, "not a beamscope model"},
		{[]byte("(S (VP (VB Go)))"), "not a beamscope model"},
		{file[:len(file)/2], "cut off"},
		{file[:len(file)-1], "cut off"},
		{altered, "bo1/1.safetensors: zip: checksum error"},
		{rezip(t, entries, "manifest.json", []byte(`{"format": 4, "data": "of another shape"}`)), "has format 4, and this beamscope reads up to 3"},
		{manifest(`"name": "ssn"`, `"name": "lstm"`), `component "lstm"`},
		{manifest(`"name": "ssn"`, `"name": "nb"`), "lists nb twice"},
		{manifest(`"members": 1`, `"members": 1000000000`), "has no bo1/2.safetensors"},
		{manifest(`"TOP",`, ``), "damaged"},
		{rezip(t, entries, "bo1/vocabularies.json", entries["bo2/vocabularies.json"]), "does not fit its vocabularies"},
	} {
		_, err := parsing.Read(test.file)
		wantError(t, err, test.want)
	}
}

func TestEveryEntryIsNeededAndChecked(t *testing.T) {
	entries, garbage := unzip(fileOf(t, toyModel())), []byte("\x7f?\x00 garbage")
	const counts = "readings/counts.bin" // older models lack it, and only Why reads it
	_, err := must(parsing.Read(rezip(t, entries, counts, []byte("\xff")))).Counts()
	wantError(t, err, counts)
	delete(entries, counts)
	for name := range entries {
		for _, content := range [][]byte{nil, garbage} {
			_, err := parsing.Read(rezip(t, entries, name, content))
			wantError(t, err, name)
		}
	}
}

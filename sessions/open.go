package sessions

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/beamscope/beamscope/parsing"
)

// ErrOtherModel is wrapped by the error for a session that was saved with another model.
var ErrOtherModel = errors.New("was saved with another model")

// IsSaved reports whether a file looks like a saved session, whole or not.
func IsSaved(path string) bool {
	if !hasContent(path) {
		return false
	}
	text, _ := readStart(path, 512)
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) { // an editor may have moved the key
		text, _ = readStart(path, largestFile)
	}
	return bytes.Contains(text, []byte(`"beamscope_session":`))
}

func readSaved(path string) (file saved, err error) {
	data, err := readStart(path, largestFile)
	if err != nil {
		return file, err
	}
	var outer envelope
	err = json.Unmarshal(data, &outer)
	switch {
	case err != nil:
		return file, fmt.Errorf("the session is cut off or damaged: %w", err)
	case outer.Version < 1:
		return file, errors.New("not a beamscope session; the debugger's `save` writes one")
	case outer.Version > fileVersion:
		return file, fmt.Errorf("the session has format %d, and this beamscope reads up to %d; install a newer one", outer.Version, fileVersion)
	case outer.SHA256 != "" && outer.SHA256 != checksum(outer.Session):
		return file, errors.New(`the session has been altered since it was saved; if you meant that, delete its "sha256" line`)
	}
	if err := json.Unmarshal(outer.Session, &file); err != nil {
		return file, fmt.Errorf("the session is damaged: %w", err)
	}
	for _, named := range []*string{&file.ModelPath, &file.Against, &file.Train} {
		*named = pathIn(filepath.Dir(path), *named)
	}
	return file, nil
}

// Open opens a saved session where it was left. Its sentences and options take
// the place of config's, and so does its model, if config names none and the
// file is still there. With any other model Open fails with ErrOtherModel, unless
// redecode says to go on; config.Warn is then told what does not fit that model.
func Open(ctx context.Context, path string, config Config, redecode bool) (*Session, error) {
	file, err := readSaved(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	sameModel := file.ModelHash == config.Model.Hash()
	if !sameModel && !redecode && config.ModelPath == "" && hasContent(file.ModelPath) {
		if model, err := parsing.Load(file.ModelPath); err == nil && model.Hash() == file.ModelHash {
			config.Model, config.ModelPath, sameModel = model, file.ModelPath, true
		}
	}
	if !sameModel && !redecode {
		return nil, fmt.Errorf("%s %w (%s, SHA-256 %.12s)", path, ErrOtherModel, cmp.Or(file.ModelPath, "a bundled one"), file.ModelHash)
	}
	s, err := restore(ctx, file, config, sameModel)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s.path = path
	return s, nil
}

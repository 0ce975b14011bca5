package sessions

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/internal/saved"
)

// ErrOtherModel is wrapped by the error for a session that was saved with another model.
var ErrOtherModel = errors.New("was saved with another model")

// IsSaved reports whether a file looks like a saved session, whole or not.
func IsSaved(path string) bool { return saved.Is(path) }

// Open opens a saved session where it was left. Its sentences and options take
// the place of config's, and so does its model, if config names none and the
// file is still there. With any other model Open fails with ErrOtherModel, unless
// redecode says to go on; config.Warn is then told what does not fit that model.
// Open never starts an outside program: a session that was saved with one needs it in config.Model.
func Open(ctx context.Context, path string, config Config, redecode bool) (*Session, error) {
	opened := saved.Opened(path) // before the reading, so that a change in between is seen as one
	file, err := saved.Read(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	hasProgram := config.Model.Program() != nil
	if file.Program != "" && !hasProgram && !redecode {
		return nil, fmt.Errorf("%s needs an outside program (%s), which a session never starts; give%s",
			path, prose.Visible(file.Program), programFlags(file))
	}
	var sameModel bool
	config.Model, sameModel = config.Model.As(file.ModelHash)
	isBuiltIn := parsing.IsBuiltIn(file.ModelPath) && config.Load != nil
	if !sameModel && !redecode && !hasProgram && config.ModelPath == "" && (isBuiltIn || textfile.HasContent(file.ModelPath)) {
		model, err := config.load(file.ModelPath)
		if err != nil && isBuiltIn {
			return nil, err // its encoder could not be fetched, and the error says what to do
		}
		if err == nil {
			model, sameModel = model.As(file.ModelHash)
		}
		if sameModel {
			config.Model, config.ModelPath = model, file.ModelPath
		}
	}
	if !sameModel && !redecode {
		model := cmp.Or(file.ModelPath, "a bundled one")
		if file.Program != "" {
			model = "that of the program " + prose.Visible(file.Program)
		}
		return nil, fmt.Errorf("%s %w (%s, SHA-256 %.12s)", path, ErrOtherModel, model, file.ModelHash)
	}
	if sameModel {
		if config.Model, err = config.Model.WithPrecision(cmp.Or(file.Precision, parsing.Float32)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if config.literalBrackets = sameModel && !file.BracketLookup && !hasProgram; config.literalBrackets {
		config.Model = config.Model.WithoutBracketLookup()
	}
	config.Model = config.Model.KeepingTags()
	s, err := restore(ctx, file, config, sameModel)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s.files = opened
	s.files.Sources = file.Sources
	return newSession(s), nil
}

// Package saved holds the format of a saved session, and keeps track of the files that a session has written.
package saved

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/content"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// version is that of the session files that this program writes.
const version = 1

// An envelope is a session's file: its kind, its version and a checksum come first.
type envelope struct {
	Version int             `json:"beamscope_session"`
	SHA256  string          `json:"sha256"` // of Session, whatever its layout
	Session json.RawMessage `json:"session"`
}

// Session is a session as version 1 stores it. It holds no search: opening decodes again.
// In the file its paths start from its own folder, so that it can travel with those files.
type Session struct {
	ModelHash string          `json:"model_sha256"`
	ModelPath string          `json:"model_path,omitempty"`
	Program   string          `json:"program,omitempty"` // the name that it gives itself; its command may hold a key
	Options   parsing.Options `json:"options"`
	Parser    parsing.System  `json:"parser"`
	Against   string          `json:"against,omitempty"`
	Train     Paths           `json:"train,omitempty"`
	// BracketLookup is false if the notes are on parses that looked "[" up as it is written. See parsing.Model.WithoutBracketLookup.
	BracketLookup bool `json:"bracket_lookup,omitempty"`
	// Precision is that of the model's pretrained encoder. If it is missing, any such encoder ran in floats.
	Precision parsing.Precision `json:"precision,omitempty"`

	Sentence  int                    `json:"sentence"`
	View      pane.View              `json:"view"`
	Overlay   pane.Name              `json:"overlay,omitempty"`
	Layout    pane.Layout            `json:"layout"`
	Pruned    bool                   `json:"pruned,omitempty"`
	Binarized bool                   `json:"binarized,omitempty"`
	Cursor    Cursor                 `json:"cursor"`
	Trees     content.TreesSelection `json:"trees"`
	Why       *Why                   `json:"why,omitempty"`
	Corpus    Corpus                 `json:"corpus"`
	Evidence  *Evidence              `json:"evidence,omitempty"`

	Breakpoints []string   `json:"breakpoints,omitempty"`
	Sources     []Source   `json:"sources,omitempty"`
	Sentences   []Sentence `json:"sentences"`
}

// Cursor is a stored cursor.
type Cursor struct {
	Actions []string `json:"actions,omitempty"` // of the path, unless it is the winner's
	Step    int      `json:"step"`
	Pinned  string   `json:"pinned,omitempty"`
	cursor.Selection
}

// Why is a stored question.
type Why struct {
	diagnosis.Question
	diagnosis.Selection
}

// Corpus is the stored state of the Corpus view.
type Corpus struct {
	Filter   string        `json:"filter,omitempty"`
	Selected int           `json:"selected,omitempty"`
	Applied  *corpus.Trial `json:"applied,omitempty"`
	corpus.Selection
}

// Evidence is the feature whose evidence was on screen.
type Evidence struct {
	Template string `json:"template"`
	Value    string `json:"value"`
	Selected int    `json:"selected,omitempty"`
}

// Sentence is a stored sentence.
type Sentence struct {
	Tokens  []trees.Token `json:"tokens,omitempty"` // unless Gold has them
	Format  input.Format  `json:"format,omitempty"`
	File    string        `json:"file,omitempty"`
	Line    int           `json:"line,omitempty"`
	Gold    string        `json:"gold,omitempty"`
	Adopted string        `json:"adopted,omitempty"` // the tree that stands in for Gold
	sentence.Extras
	// Tags has the tagger's, with spaces between, for each of Edits.Wordings. They are empty for one that was never tagged.
	Tags []string `json:"tags,omitempty"`
}

// Is reports whether a file looks like a saved session, whole or not.
func Is(path string) bool {
	if !textfile.HasContent(path) {
		return false
	}
	text, _ := textfile.ReadStart(path, 512)
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) { // an editor may have moved the key
		text, _ = textfile.ReadStart(path, largest)
	}
	return bytes.Contains(text, []byte(`"beamscope_session":`))
}

// Read reads and checks a session's file.
func Read(path string) (s Session, err error) {
	data, err := textfile.ReadStart(path, largest)
	if err != nil {
		return s, err
	}
	var e envelope
	switch err := json.Unmarshal(data, &e); {
	case err != nil:
		return s, fmt.Errorf("the session is cut off or damaged: %w", err)
	case e.Version < 1:
		return s, errors.New("not a beamscope session; the debugger's `save` writes one")
	case e.Version > version:
		return s, limit.CheckFormat("the session", e.Version, version)
	case e.SHA256 != "" && e.SHA256 != checksum(e.Session):
		return s, errors.New("the session has been altered since it was saved; " +
			`if you meant that, delete its "sha256" line`)
	}
	if err := json.Unmarshal(e.Session, &s); err != nil {
		return s, fmt.Errorf("the session is damaged: %w", err)
	}
	s.migrate(e.Session)
	for _, named := range s.paths() {
		*named = pathIn(folderOf(path), *named)
	}
	return s, nil
}

// From returns the session as it is stored in a folder.
func (s Session) From(folder string) Session {
	for _, path := range s.paths() {
		*path = pathFrom(folder, *path)
	}
	return s
}

// paths returns the fields that name files. A built-in model's name is the same in any folder.
func (s *Session) paths() []*string {
	models := slices.DeleteFunc([]*string{&s.ModelPath, &s.Against}, func(name *string) bool { return parsing.IsBuiltIn(*name) })
	s.Train, s.Sources = slices.Clone(s.Train), slices.Clone(s.Sources)
	for i := range s.Sources {
		models = append(models, &s.Sources[i].Path)
	}
	for i := range s.Train {
		models = append(models, &s.Train[i])
	}
	return models
}

// Paths are stored as a list, or as a string if there is just one.
type Paths []string

// MarshalJSON implements json.Marshaler.
func (p Paths) MarshalJSON() ([]byte, error) {
	if len(p) == 1 {
		return json.Marshal(p[0])
	}
	return json.Marshal([]string(p))
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *Paths) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) != nil {
		return json.Unmarshal(data, (*[]string)(p))
	}
	if one != "" {
		*p = Paths{one}
	}
	return nil
}

func (s *Session) encode() ([]byte, error) {
	session, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	data, err := json.MarshalIndent(envelope{version, checksum(session), session}, "", " ")
	return append(data, '\n'), err
}

// checksum does not change with what an editor, or the reader, may change: spaces,
// the order of keys, escapes and Unicode's normal forms.
func checksum(session json.RawMessage) string {
	var decoded any
	_ = json.Unmarshal(session, &decoded) // it has been through the JSON encoder or decoder already
	canonical, _ := json.Marshal(decoded)
	sum := sha256.Sum256(norm.NFC.Bytes(canonical))
	return hex.EncodeToString(sum[:])
}

// largest is the most that is read of a session's file, in bytes.
const largest = 1 << 30

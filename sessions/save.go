package sessions

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"golang.org/x/text/unicode/norm"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
)

// fileVersion is the version of the session files that this program writes.
const fileVersion = 1

// An envelope is a session's file: its kind, its version and a checksum come first.
type envelope struct {
	Version int             `json:"beamscope_session"`
	SHA256  string          `json:"sha256"` // of Session, whatever its layout
	Session json.RawMessage `json:"session"`
}

// saved is a session as version 1 stores it. It holds no search: opening decodes again.
// Its paths start from its own folder, so that it can travel with those files.
type saved struct {
	ModelHash string          `json:"model_sha256"`
	ModelPath string          `json:"model_path,omitempty"`
	Options   parsing.Options `json:"options"`
	Parser    parsing.System  `json:"parser"`
	Against   string          `json:"against,omitempty"`
	Train     string          `json:"train,omitempty"`

	Sentence  int         `json:"sentence"`
	View      pane.View   `json:"view"`
	Overlay   pane.Name   `json:"overlay,omitempty"`
	Layout    pane.Layout `json:"layout"`
	Pruned    bool        `json:"pruned,omitempty"`
	Binarized bool        `json:"binarized,omitempty"`
	Cursor    savedCursor `json:"cursor"`
	Trees     treesChoice `json:"trees"`
	Why       *savedWhy   `json:"why,omitempty"`
	Corpus    savedCorpus `json:"corpus"`
	Evidence  *savedProof `json:"evidence,omitempty"`

	Breakpoints []breakpoint    `json:"breakpoints,omitempty"`
	Sentences   []savedSentence `json:"sentences"`
}

type savedCursor struct {
	Actions []string `json:"actions,omitempty"` // of the path, unless it is the winner's
	Step    int      `json:"step"`
	Pinned  string   `json:"pinned,omitempty"`
	choice
}

type savedWhy struct {
	Question pane.Error `json:"question"`
	sharesChoice
}

type savedCorpus struct {
	Filter   string `json:"filter,omitempty"`
	Selected int    `json:"selected,omitempty"`
	Applied  *trial `json:"applied,omitempty"`
	surveyChoice
}

type savedProof struct {
	Template string `json:"template"`
	Value    string `json:"value"`
	Selected int    `json:"selected,omitempty"`
}

type savedSentence struct {
	Tokens   []trees.Token `json:"tokens,omitempty"` // unless Gold has them
	Format   input.Format  `json:"format,omitempty"`
	Gold     string        `json:"gold,omitempty"`
	Adopted  string        `json:"adopted,omitempty"` // the tree that stands in for Gold
	Title    string        `json:"title,omitempty"`
	About    string        `json:"about,omitempty"`
	Edits    []edit        `json:"branch,omitempty"`
	Notes    []note        `json:"notes,omitempty"`
	Typed    bool          `json:"typed,omitempty"`
	Visiting bool          `json:"visiting,omitempty"`
}

func (s *Session) snapshot(folder string) saved {
	file := saved{
		ModelHash: s.config.Model.Hash(), ModelPath: pathFrom(folder, s.config.ModelPath), Options: s.config.Options, Parser: s.parser.Options().Parser,
		Against: pathFrom(folder, s.config.Against), Train: pathFrom(folder, s.config.Train),
		Sentence: s.index + 1, View: s.view, Overlay: s.overlay, Layout: s.layout,
		Pruned: s.showPruned, Binarized: s.binarized, Trees: s.trees.treesChoice, Breakpoints: s.breakpoints,
		Cursor: savedCursor{Step: s.cursor.step, Pinned: s.cursor.pinned, choice: s.cursor.choice},
		Corpus: savedCorpus{Filter: s.survey.filter.String(), Selected: s.survey.selected, Applied: s.survey.applied, surveyChoice: s.survey.surveyChoice},
	}
	if s.cursor.path != s.Winner {
		file.Cursor.Actions = s.cursor.path.Actions
	}
	if s.inquiry != nil {
		file.Why = &savedWhy{s.inquiry.why().Error, s.shares}
	}
	if shown := s.evidence; s.overlay == pane.EvidencePane && shown.Template != "" {
		file.Evidence = &savedProof{shown.Template, shown.Value, shown.Selected}
	}
	for _, x := range s.sentences {
		one := savedSentence{Tokens: x.given.Tokens, Format: x.given.Format, Title: x.title, About: x.about, Edits: x.edits, Notes: x.notes, Typed: x.typed, Visiting: x.visiting}
		if x.given.Gold != nil {
			one.Tokens, one.Gold = nil, x.given.Gold.String()
		}
		if x.adopted() {
			one.Adopted = x.Gold.String()
		}
		file.Sentences = append(file.Sentences, one)
	}
	return file
}

// checksum does not change with what an editor, or the reader, may change: spaces,
// the order of keys, escapes and Unicode's normal forms.
func checksum(session json.RawMessage) string {
	var content any
	_ = json.Unmarshal(session, &content) // it has been through the JSON encoder or decoder already
	canonical, _ := json.Marshal(content)
	sum := sha256.Sum256(norm.NFC.Bytes(canonical))
	return hex.EncodeToString(sum[:])
}

func (s *Session) save(_ context.Context, args arguments) (result, error) {
	path := cmp.Or(args.file(), s.path)
	if path == "" {
		return result{}, errors.New("give a file to save to, as in `save pp-errors.json`")
	}
	if hasContent(path) && !IsSaved(path) {
		return result{}, fmt.Errorf("%s is there already and is no session; choose another name", path)
	}
	session, err := json.Marshal(s.snapshot(filepath.Dir(path)))
	if err != nil {
		return result{}, err
	}
	data, err := json.MarshalIndent(envelope{fileVersion, checksum(session), session}, "", " ")
	if err == nil {
		err = writeFile(path, append(data, '\n'))
	}
	if err != nil {
		return result{}, err
	}
	s.path, s.unsaved = path, false
	return said("Saved. `beamscope debug %s` opens it here.", path), nil
}

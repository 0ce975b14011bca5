package sessions

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
)

// fileVersion is the version of the session files that this program writes.
const fileVersion = 1

// An envelope is a session's file: its kind, its version and a checksum come first.
type envelope struct {
	Version int             `json:"beamscope_session"`
	SHA256  string          `json:"sha256"` // of Session, with no space between its tokens
	Session json.RawMessage `json:"session"`
}

// saved is a session as version 1 stores it. It holds no search: opening decodes again.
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
	inquiryChoice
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
	Title    string        `json:"title,omitempty"`
	About    string        `json:"about,omitempty"`
	Edits    []edit        `json:"branch,omitempty"`
	Notes    []note        `json:"notes,omitempty"`
	Adopted  bool          `json:"adopted,omitempty"`
	Typed    bool          `json:"typed,omitempty"`
	Visiting bool          `json:"visiting,omitempty"`
}

func (s *Session) snapshot() saved {
	file := saved{
		ModelHash: s.config.Model.Hash(), ModelPath: s.config.ModelPath, Options: s.config.Options, Parser: s.parser.Options().Parser,
		Against: s.config.Against, Train: s.config.Train, Sentence: s.index + 1, View: s.view, Overlay: s.overlay, Layout: s.layout,
		Pruned: s.showPruned, Binarized: s.binarized, Trees: s.trees.treesChoice, Breakpoints: s.breakpoints,
		Cursor: savedCursor{Step: s.cursor.step, Pinned: s.cursor.pinned, choice: s.cursor.choice},
		Corpus: savedCorpus{Filter: s.survey.filter.String(), Selected: s.survey.selected, Applied: s.survey.applied, surveyChoice: s.survey.surveyChoice},
	}
	if s.cursor.path != s.Winner {
		file.Cursor.Actions = s.cursor.path.Actions
	}
	if s.inquiry != nil {
		file.Why = &savedWhy{s.inquiry.why().Error, s.inquiry.inquiryChoice}
	}
	if shown := s.evidence.shown; s.overlay == pane.EvidencePane && shown.Template != "" {
		file.Evidence = &savedProof{shown.Template, shown.Value, shown.Selected}
	}
	for _, x := range s.sentences {
		one := savedSentence{Tokens: x.Tokens, Format: x.Format, Title: x.title, About: x.about, Edits: x.edits, Notes: x.notes, Adopted: x.adopted, Typed: x.typed, Visiting: x.visiting}
		if x.Gold != nil {
			one.Tokens, one.Gold = nil, x.Gold.String()
		}
		file.Sentences = append(file.Sentences, one)
	}
	return file
}

func checksum(session json.RawMessage) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, session) // it has been through the JSON encoder or decoder already
	sum := sha256.Sum256(compact.Bytes())
	return hex.EncodeToString(sum[:])
}

func (s *Session) save(_ context.Context, args arguments) (result, error) {
	path := cmp.Or(args.text, s.path)
	if path == "" {
		return result{}, errors.New("give a file to save to, as in `save pp-errors.json`")
	}
	if old, err := os.ReadFile(path); err == nil && len(old) > 0 && !IsSaved(path) {
		return result{}, fmt.Errorf("%s is there already and is no session; choose another name", path)
	}
	session, err := json.Marshal(s.snapshot())
	if err != nil {
		return result{}, err
	}
	data, err := json.MarshalIndent(envelope{fileVersion, checksum(session), session}, "", " ")
	if err == nil {
		err = atomicwriter.WriteFile(path, append(data, '\n'), 0o644)
	}
	if err != nil {
		return result{}, fmt.Errorf("%s was not written: %w", path, err)
	}
	s.path, s.unsaved = path, false
	return said("Saved. `beamscope debug %s` opens it here.", path), nil
}

func (s *Session) export(_ context.Context, args arguments) (result, error) {
	form, rest := args.first()
	if form != "treebank" || rest.text == "" {
		return result{}, errors.New("give a form and a file, as in `export treebank mended.mrg`")
	}
	var lines []string
	for _, sentence := range s.sentences {
		if sentence.adopted || sentence.typed && sentence.Gold != nil {
			lines = append(lines, sentence.Gold.String()+"\n")
		}
	}
	if len(lines) == 0 {
		return result{}, errors.New("no tree has been adopted yet; `gold` adopts the tree on screen")
	}
	if err := atomicwriter.WriteFile(rest.text, []byte(strings.Join(lines, "")), 0o644); err != nil {
		return result{}, fmt.Errorf("%s was not written: %w", rest.text, err)
	}
	return said("Wrote %s to %s, for `beamscope train --train`.", prose.Count(len(lines), "tree"), rest.text), nil
}

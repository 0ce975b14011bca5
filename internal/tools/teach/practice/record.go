package practice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/internal/tools/teach/handin"
	"github.com/beamscope/beamscope/trees"
)

// Format is that of a record of practice.
var Format = handin.Format{Name: "practice", Version: 3}

// content is a record as it is stored. It holds no score.
type content struct {
	Version   int                `json:"beamscope_practice"`
	Name      string             `json:"name"`
	ModelHash string             `json:"model_sha256"`
	Notation  Notation           `json:"actions"` // the one last in use
	HideGold  bool               `json:"hide_gold,omitempty"`
	Trees     []string           `json:"trees"`
	Arcs      []*dependency.Tree `json:"arcs,omitempty"`
	Attempts  []logged           `json:"attempts"`
}

type logged struct {
	Sentence int      `json:"sentence"` // from 1
	Notation Notation `json:"actions"`
	Log      []string `json:"log"`
}

// A Record is the file that keeps a student's work.
type Record struct{ *handin.File[content] }

// OpenRecord reads a student's record to add to. A file that is absent or empty is a new record. The name may be empty.
func OpenRecord(path, name string) (*Record, error) {
	record, err := checked(handin.Open[content](path, Format))
	if err != nil {
		return nil, err
	}
	return record, record.Sign(&record.Content.Name, name)
}

func readRecord(path string) (*Record, error) { return checked(handin.Read[content](path, Format)) }

func checked(file *handin.File[content], err error) (*Record, error) {
	if err != nil {
		return nil, err
	}
	r, stored := &Record{file}, file.Content
	switch {
	case !r.HasWork():
	case len(stored.Trees)+len(stored.Arcs) == 0 || !slices.Contains(Notations(), stored.Notation):
		return nil, fmt.Errorf("%s: the record is damaged: it lacks its trees or its kind of actions", r.Path)
	case len(stored.Trees) > 0 && len(stored.Arcs) > 0 && len(stored.Trees) != len(stored.Arcs):
		return nil, fmt.Errorf("%s: the record is damaged: its trees and its arcs differ in number", r.Path)
	}
	for i, arcs := range stored.Arcs {
		if err := arcs.Check(); err != nil {
			return nil, fmt.Errorf("%s: the record is damaged: sentence %d: %w", r.Path, i+1, err)
		}
	}
	return r, nil
}

// HasWork reports whether r, which may be nil, was read from a file.
func (r *Record) HasWork() bool { return r != nil && r.Content.Version > 0 }

// spelt returns trees in the form in which they are compared.
func spelt[T fmt.Stringer](bank []T) []string {
	texts := make([]string, len(bank))
	for i, tree := range bank {
		texts[i] = tree.String()
	}
	return texts
}

// save writes the record, if there is one.
func (c *Course) save() error {
	record := c.config.Record
	if record == nil {
		return nil
	}
	now := record.Content
	if !record.HasWork() {
		now.ModelHash, now.Trees = c.config.Model.Hash(), spelt(c.config.Trees)
	}
	now.Version, now.Notation, now.HideGold = Format.Version, c.notation, c.config.HideGold
	now.Arcs, now.Attempts = nil, []logged{}
	for _, notation := range Notations() {
		for _, a := range c.stages[notation] {
			if len(a.log) > 0 {
				now.Attempts = append(now.Attempts, logged{a.number, notation, a.log})
			}
		}
	}
	if c.notation.HasArcs() || slices.ContainsFunc(c.worked(), Notation.HasArcs) {
		now.Arcs = c.config.Arcs
	}
	record.Content = now
	return record.Save()
}

// Unsaved says why the record lags behind the work, if it does.
func (c *Course) Unsaved() error {
	if c.config.Record == nil {
		return nil
	}
	return c.config.Record.Unsaved()
}

// Close leaves the sentence, and saves the record as [handin.File.Close] does.
func (c *Course) Close(tell func(string)) error {
	c.handIn()
	if c.save() == nil {
		return nil
	}
	return c.config.Record.Close(tell)
}

// replay does again all that a record logs.
func (c *Course) replay(record content) error {
	if err := c.takeTrees(record); err != nil {
		return err
	}
	if c.config.HideGold && !record.HideGold && len(record.Attempts) > 0 {
		return errors.New("it holds work that was done with gold shown; leave out --hide-gold to go on with that, or record in another file")
	}
	c.config.HideGold = c.config.HideGold || record.HideGold
	for _, work := range record.Attempts {
		if err := c.redo(work); err != nil {
			if record.ModelHash != c.config.Model.Hash() && work.Notation.dependsOnModel() {
				err = fmt.Errorf("%w; the record was made with another --model", err)
			}
			return fmt.Errorf("sentence %d: %w", work.Sentence, err)
		}
	}
	if c.config.Options.Parser == "" || c.config.Options.Parser == record.Notation.Parser() {
		c.config.Notation = cmp.Or(c.config.Notation, record.Notation)
	}
	return nil
}

// takeTrees gives the course a record's trees, or checks that it has them.
func (c *Course) takeTrees(record content) error {
	if c.config.Trees != nil || c.config.Arcs != nil {
		sameArcs := len(record.Arcs) == 0 || slices.Equal(spelt(c.arcs()), spelt(record.Arcs))
		if !sameArcs || !slices.Equal(spelt(c.config.Trees), record.Trees) {
			return errors.New("it holds work on other trees; " +
				"leave out the treebank and --sentences to go on with those, or record in another file")
		}
		return nil
	}
	for i, text := range record.Trees {
		tree, err := trees.Parse(text)
		if err != nil {
			return fmt.Errorf("sentence %d: %w", i+1, err)
		}
		c.config.Trees = append(c.config.Trees, tree)
	}
	c.config.Arcs = record.Arcs
	return nil
}

func (c *Course) redo(work logged) error {
	if !slices.Contains(Notations(), work.Notation) {
		return fmt.Errorf("no actions are called %q", work.Notation)
	}
	stage, err := c.stage(work.Notation)
	if err != nil {
		return err
	}
	index := indexOf(stage, work.Sentence)
	switch {
	case index < 0:
		return fmt.Errorf("there is no such sentence that %s actions can build", work.Notation)
	case len(stage[index].log) > 0:
		return errors.New("it is logged twice")
	}
	for i, entry := range work.Log {
		if _, err := stage[index].enter(entry); err != nil {
			return fmt.Errorf("entry %d: %w", i+1, err)
		}
	}
	return stage[index].settle()
}

package practice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/trees"
)

func bracketed(bank []*trees.Tree) []string {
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
	now := content{
		Version: recordVersion, Name: cmp.Or(c.config.Name, record.content.Name), ModelHash: record.content.ModelHash,
		Notation: c.notation, Trees: record.content.Trees, Attempts: []logged{},
	}
	if !record.HasWork() {
		now.ModelHash, now.Trees = c.config.Model.Hash(), bracketed(c.config.Trees)
	}
	for _, notation := range Notations() {
		for _, a := range c.stages[notation] {
			if len(a.log) > 0 {
				now.Attempts = append(now.Attempts, logged{a.number, notation, a.log})
			}
		}
	}
	return record.write(now)
}

// replay does again all that a record logs.
func (c *Course) replay(record content) error {
	if c.config.Trees == nil {
		for i, text := range record.Trees {
			tree, err := trees.Parse(text)
			if err != nil {
				return fmt.Errorf("sentence %d: %w", i+1, err)
			}
			c.config.Trees = append(c.config.Trees, tree)
		}
	} else if !slices.Equal(bracketed(c.config.Trees), record.Trees) {
		return errors.New("it holds work on other trees; leave out the treebank and --sentences to go on with those, or record in another file")
	}
	for _, work := range record.Attempts {
		if err := c.redo(work); err != nil {
			if record.ModelHash != c.config.Model.Hash() && work.Notation != Textbook {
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

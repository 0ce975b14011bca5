package practice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/internal/tools/teach/homework"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

// Format is that of a record of practice.
var Format = homework.Format{Name: "practice", Version: 3}

// content is a record as it is stored. It holds no score.
type content struct {
	Version   int                `json:"beamscope_practice"`
	Name      string             `json:"name"`
	ModelHash string             `json:"model_sha256"`
	Notation  Notation           `json:"actions"` // the one last in use
	HideGold  bool               `json:"hide_gold,omitempty"`
	Labelled  bool               `json:"labelled,omitempty"`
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
type Record struct{ *homework.File[content] }

// OpenRecord reads a student's record to add to. A file that is absent or empty is a new record. The name may be empty.
func OpenRecord(path, name string) (*Record, error) {
	record, err := checked(homework.Open[content](path, Format))
	if err != nil {
		return nil, err
	}
	return record, record.Sign(&record.Content.Name, name)
}

func readRecord(path string) (*Record, error) { return checked(homework.Read[content](path, Format)) }

func checked(file *homework.File[content], err error) (*Record, error) {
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
	now.Labelled, now.Arcs, now.Attempts = c.config.Labelled, nil, []logged{}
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

// Close leaves the sentence, and saves the record as [homework.File.Close] does.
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
	if c.config.Labelled && !record.Labelled && len(record.Attempts) > 0 {
		return errors.New("it holds work that needed no labels; leave out --labels to go on with that, or record in another file")
	}
	c.config.HideGold, c.config.Labelled = c.config.HideGold || record.HideGold, c.config.Labelled || record.Labelled
	for _, work := range record.Attempts {
		if err := c.redo(work); err != nil {
			if _, same := c.config.Model.As(record.ModelHash); !same && work.Notation.dependsOnModel() {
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

// A Grader grades records again from their logs, with a grade for each notation that has work in it.
type Grader struct {
	// Assignment has the trees that were set, and the model. It may name the one notation that counts, or hide gold.
	Assignment Config
	Warn       func(string)

	anyHidden bool
}

// Columns implements homework.Grader.
func (g *Grader) Columns() []string {
	columns := strings.Fields("name file actions score points steps sentences finished exact wrong illegal hints undos trees error missing")
	if g.anyHidden {
		columns = append(columns, "gold")
	}
	return columns
}

// Grade implements homework.Grader.
func (g *Grader) Grade(_ context.Context, path string) (grades []homework.Grade, _ error) {
	done, err := load(g.Assignment.Model, path)
	if err != nil {
		return nil, err
	}
	record := done.config.Record.Content
	if _, same := g.Assignment.Model.As(record.ModelHash); !same && slices.ContainsFunc(done.worked(), Notation.dependsOnModel) {
		g.Warn(path + ": it was made with another --model, whose actions may differ")
	}
	c, err := g.asAssigned(done)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	gold := map[bool]string{false: "shown", true: "hidden"}[record.HideGold]
	g.anyHidden = g.anyHidden || c.config.HideGold
	for _, notation := range c.worked() {
		grade := gradeOf(c.stages[notation])
		maps.Copy(grade.Cells, map[string]string{"name": record.Name, "actions": string(notation), "trees": c.fingerprint(notation), "gold": gold})
		grades = append(grades, grade)
	}
	return grades, nil
}

func load(model *parsing.Model, path string) (*Course, error) {
	record, err := readRecord(path)
	if err != nil {
		return nil, err
	}
	c, err := restore(Config{Model: model, Record: record})
	if err != nil {
		return nil, err
	}
	if _, err := c.stage(c.notation); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// asAssigned returns a course on the assignment's trees, with as much of a student's work as is on those.
func (g *Grader) asAssigned(done *Course) (*Course, error) {
	config := g.Assignment
	config.HideGold = config.HideGold || done.config.HideGold
	c, err := restore(config)
	if err != nil {
		return nil, err
	}
	counts := func(n Notation) bool {
		return n == g.Assignment.Notation || g.Assignment.Notation == "" && (n.HasArcs() || len(c.config.Trees) > 0)
	}
	if counts(done.notation) {
		c.notation = done.notation
	}
	path := done.config.Record.Path
	for _, notation := range done.worked() {
		if !counts(notation) {
			g.Warn(fmt.Sprintf("%s: its work with %s actions was not assigned, and does not count", path, notation))
			continue
		}
		if config.Labelled && !done.config.Labelled && notation.HasArcs() {
			g.Warn(fmt.Sprintf("%s: its work with %s actions was done without --labels, and does not count", path, notation))
			continue
		}
		if config.HideGold != done.config.HideGold {
			g.Warn(fmt.Sprintf("%s: its work with %s actions was done with gold shown, and does not count", path, notation))
			continue
		}
		stage, err := c.stage(notation)
		if err != nil {
			return nil, err
		}
		if strays := transfer(done.stages[notation], stage); strays > 0 {
			const format = "%s: its work on %s with %s actions is not in the assignment, and does not count"
			g.Warn(fmt.Sprintf(format, path, prose.Count(strays, "tree"), notation))
		}
	}
	_, err = c.stage(c.notation)
	return c, err
}

// transfer puts each attempt that has work in place of an assigned one on the same tree, in any order.
// It returns the number that have no such place.
func transfer(done, assigned []*attempt) (strays int) {
	places := map[string][]int{}
	for i, a := range assigned {
		places[a.goal()] = append(places[a.goal()], i)
	}
	for _, a := range done {
		switch free := places[a.goal()]; {
		case len(a.log) == 0:
		case len(free) == 0:
			strays++
		default:
			a.number = assigned[free[0]].number
			assigned[free[0]], places[a.goal()] = a, free[1:]
		}
	}
	return strays
}

func gradeOf(stage []*attempt) homework.Grade {
	t, begun := total(stage), slices.DeleteFunc(slices.Clone(stage), func(a *attempt) bool { return !a.begun() })
	return homework.NewGrade(t.Percent(), map[string]int{
		"points": t.Points, "steps": t.Steps, "sentences": t.Sentences, "finished": t.Finished, "exact": t.Exact,
		"wrong": t.Wrong, "illegal": t.Illegal, "hints": t.Hints, "undos": t.Undos, "missing": len(stage) - len(begun),
	}, func(yield func(homework.Try) bool) {
		for _, a := range begun {
			for _, try := range a.judgedTries() {
				if !yield(a.report(try)) {
					return
				}
			}
		}
	})
}

// judgedTries returns the first tries. With gold hidden undo is free, so they are the actions that stand, up to a wrong one.
func (a *attempt) judgedTries() (tries []firstTry) {
	if !a.hidden {
		return a.tries
	}
	for step, action := range a.taken[:min(a.good+1, len(a.taken))] {
		tries = append(tries, firstTry{a.taken[:step], action, step < a.good})
	}
	return tries
}

func (a *attempt) report(try firstTry) homework.Try {
	path, _ := a.replay(try.before) // the student got there
	item := homework.Item{
		Work: string(a.notation), Place: fmt.Sprintf("sentence %d, step %d", a.number, len(try.before)+1),
		Asked: a.describe(path.State(len(try.before))), Answer: a.bestAfter(try.before),
	}
	if try.entry == hint {
		return homework.Try{Item: item}
	}
	return homework.Try{Item: item, Right: try.right, Given: try.entry}
}

func (c *Course) fingerprint(notation Notation) string {
	if notation.HasArcs() {
		return homework.Fingerprint(spelt(c.arcs())...)
	}
	return homework.Fingerprint(spelt(c.config.Trees)...)
}

package practice

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/teach/handin"
	"github.com/beamscope/beamscope/parsing"
)

// A Grader grades records again from their logs, with a row for each notation that has work in it.
type Grader struct {
	Model *parsing.Model
	// Assignment, if not nil, has the trees that were set, and perhaps the one notation that counts.
	// Otherwise a record is graded on the trees that it holds.
	Assignment *Config
	Warn       func(string)

	sets map[bool]map[string]bool // the fingerprints so far, of arcs and of phrases
}

// Columns implements handin.Grader.
func (g *Grader) Columns() []string {
	columns := "name file actions score points steps sentences finished exact wrong illegal hints undos trees error"
	if g.Assignment != nil {
		columns += " missing"
	}
	return strings.Fields(columns)
}

// Grade implements handin.Grader.
func (g *Grader) Grade(_ context.Context, path string) (rows []handin.Row, err error) {
	c, err := load(g.Model, path)
	if err != nil {
		return nil, err
	}
	record := c.config.Record.Content
	if record.ModelHash != g.Model.Hash() && slices.ContainsFunc(c.worked(), Notation.dependsOnModel) {
		g.Warn(path + ": it was made with another --model, whose actions may differ")
	}
	if g.Assignment != nil {
		if c, err = g.asAssigned(c); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if g.sets == nil {
		g.sets = map[bool]map[string]bool{false: {}, true: {}}
	}
	for _, notation := range c.worked() {
		row := rowOf(c.stages[notation])
		row["name"], row["actions"], row["trees"] = record.Name, string(notation), c.fingerprint(notation)
		g.sets[notation.HasArcs()][row["trees"]] = true
		rows = append(rows, row)
	}
	return rows, nil
}

// Doubts implements handin.Grader.
func (g *Grader) Doubts() []string {
	if len(g.sets[false]) > 1 || len(g.sets[true]) > 1 {
		return []string{"the records are not all of the same trees; see the trees column"}
	}
	return nil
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
	c, err := restore(*g.Assignment)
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
			assigned[free[0]], places[a.goal()] = a, free[1:]
		}
	}
	return strays
}

func rowOf(stage []*attempt) handin.Row {
	t, untouched := total(stage), 0
	for _, a := range stage {
		if len(a.log) == 0 {
			untouched++
		}
	}
	row := handin.Row{"score": fmt.Sprintf("%.1f", t.Percent())}
	for column, count := range map[string]int{
		"points": t.Points, "steps": t.Steps, "sentences": t.Sentences, "finished": t.Finished, "exact": t.Exact,
		"wrong": t.Wrong, "illegal": t.Illegal, "hints": t.Hints, "undos": t.Undos, "missing": untouched,
	} {
		row[column] = strconv.Itoa(count)
	}
	return row
}

func (c *Course) fingerprint(notation Notation) string {
	switch {
	case notation.HasArcs():
		return handin.Fingerprint(spelt(c.arcs())...)
	case c.config.Record != nil:
		return handin.Fingerprint(c.config.Record.Content.Trees...)
	}
	return handin.Fingerprint(spelt(c.config.Trees)...)
}

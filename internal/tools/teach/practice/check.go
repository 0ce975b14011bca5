package practice

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/teach/handin"
	"github.com/beamscope/beamscope/parsing"
)

// A Grader grades records again from their logs, with a grade for each notation that has work in it.
type Grader struct {
	// Assignment has the trees that were set, and the model. It may name the one notation that counts, or hide gold.
	Assignment Config
	Warn       func(string)

	anyHidden bool
}

// Columns implements handin.Grader.
func (g *Grader) Columns() []string {
	columns := strings.Fields("name file actions score points steps sentences finished exact wrong illegal hints undos trees error missing")
	if g.anyHidden {
		columns = append(columns, "gold")
	}
	return columns
}

// Grade implements handin.Grader.
func (g *Grader) Grade(_ context.Context, path string) (grades []handin.Grade, _ error) {
	done, err := load(g.Assignment.Model, path)
	if err != nil {
		return nil, err
	}
	record := done.config.Record.Content
	if record.ModelHash != g.Assignment.Model.Hash() && slices.ContainsFunc(done.worked(), Notation.dependsOnModel) {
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

func gradeOf(stage []*attempt) handin.Grade {
	t, begun := total(stage), slices.DeleteFunc(slices.Clone(stage), func(a *attempt) bool { return !a.begun() })
	return handin.NewGrade(t.Percent(), map[string]int{
		"points": t.Points, "steps": t.Steps, "sentences": t.Sentences, "finished": t.Finished, "exact": t.Exact,
		"wrong": t.Wrong, "illegal": t.Illegal, "hints": t.Hints, "undos": t.Undos, "missing": len(stage) - len(begun),
	}, func(yield func(handin.Try) bool) {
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

func (a *attempt) report(try firstTry) handin.Try {
	path, _ := a.replay(try.before) // the student got there
	item := handin.Item{
		Work: string(a.notation), Place: fmt.Sprintf("sentence %d, step %d", a.number, len(try.before)+1),
		Asked: a.describe(path.State(len(try.before))), Answer: a.bestAfter(try.before),
	}
	if try.entry == hint {
		return handin.Try{Item: item}
	}
	return handin.Try{Item: item, Right: try.right, Given: try.entry}
}

func (c *Course) fingerprint(notation Notation) string {
	if notation.HasArcs() {
		return handin.Fingerprint(spelt(c.arcs())...)
	}
	return handin.Fingerprint(spelt(c.config.Trees)...)
}

// Package practice lets a student build gold trees one action at a time. It
// judges each action, keeps a record of the work, and grades such records.
//
// An action is right if the whole gold tree, with nothing extra, is still within
// reach after it, whichever head it picks.
package practice

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

// A Config says what to practise.
type Config struct {
	Model   *parsing.Model
	Options parsing.Options
	// Notation is the one to start in. It defaults to that of the Record, or to
	// the first of the parser that Options choose.
	Notation Notation
	// Trees may be nil if the Record has them.
	Trees  []*trees.Tree
	Record *Record // may be nil
	Name   string
}

// A Course is one student's work on some trees. It is for one goroutine.
type Course struct {
	config Config
	chosen parsing.System // the parser that config.Options are for
	// A stage is an attempt at each tree that its notation can build.
	stages   map[Notation][]*attempt
	notation Notation
	index    int // in the stage
}

// New returns a course, with the work that its record holds.
func New(config Config) (*Course, error) {
	c, err := restore(config)
	if err != nil {
		return nil, err
	}
	if err := c.begin(c.notation); err != nil {
		return nil, err
	}
	return c, c.save()
}

// restore returns a course that is at no sentence yet.
func restore(config Config) (*Course, error) {
	parser, err := config.Model.Parser(config.Options)
	if err != nil {
		return nil, err
	}
	c := &Course{config: config, chosen: parser.Options().Parser, stages: map[Notation][]*attempt{}}
	if c.notation, err = usualNotation(c.chosen); err != nil {
		return nil, err
	}
	if config.Record.HasWork() {
		if err := c.replay(config.Record.content); err != nil {
			return nil, fmt.Errorf("%s: %w", config.Record.path, err)
		}
	}
	if len(c.config.Trees) == 0 {
		return nil, errors.New("there are no trees to practise on")
	}
	c.notation = cmp.Or(c.config.Notation, c.notation)
	return c, nil
}

// stage returns the attempts in a notation. There is at least one.
func (c *Course) stage(notation Notation) ([]*attempt, error) {
	if stage, ok := c.stages[notation]; ok {
		return stage, nil
	}
	options := c.config.Options
	if c.chosen != notation.Parser() {
		options = parsing.Options{} // they were meant for another parser
	}
	options.Parser = notation.Parser()
	parser, err := c.config.Model.Parser(options)
	if err != nil {
		return nil, err
	}
	var stage []*attempt
	var firstFault error
	labels := c.labels()
	for i, tree := range c.config.Trees {
		a := &attempt{notation: notation, number: i + 1, tree: tree}
		if notation == Textbook {
			a.exercise = newTextbook(parser, labels, tree)
		} else if a.exercise, err = newNative(notation, parser, tree); err != nil {
			firstFault = cmp.Or(firstFault, err)
			continue
		}
		stage = append(stage, a)
	}
	if stage == nil {
		return nil, fmt.Errorf("the model's %s actions can build none of these trees (%w); give a --model that was trained on such trees", notation, firstFault)
	}
	c.stages[notation] = stage
	return stage, nil
}

// labels returns the phrase labels of the trees and of the model.
func (c *Course) labels() []string {
	seen := map[string]bool{}
	for _, label := range c.config.Model.Info().Labels {
		seen[label] = true
	}
	for _, tree := range c.config.Trees {
		for _, b := range bracketsOf(tree) {
			seen[b.label] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// begin goes to a notation's first sentence that is under way, or else not finished.
func (c *Course) begin(notation Notation) error {
	stage, err := c.stage(notation)
	if err != nil {
		return err
	}
	index := slices.IndexFunc(stage, func(a *attempt) bool { return len(a.log) > 0 && !a.finished() })
	if index < 0 {
		index = max(0, slices.IndexFunc(stage, func(a *attempt) bool { return !a.finished() }))
	}
	return c.open(notation, index)
}

// open keeps the invariant that the current attempt is settled.
func (c *Course) open(notation Notation, index int) error {
	if err := c.stages[notation][index].settle(); err != nil {
		return err
	}
	c.notation, c.index = notation, index
	return nil
}

func (c *Course) current() *attempt { return c.stages[c.notation][c.index] }

// unfinished returns the next sentence that is left to finish, going round, or -1.
func (c *Course) unfinished() int {
	stage := c.stages[c.notation]
	for ahead := range stage {
		if index := (c.index + ahead) % len(stage); !stage[index].finished() {
			return index
		}
	}
	return -1
}

func total(stage []*attempt) (sum Tally) {
	for _, a := range stage {
		sum = sum.plus(a.tally())
	}
	return sum
}

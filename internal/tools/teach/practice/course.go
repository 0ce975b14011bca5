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

	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// A Config says what to practise.
type Config struct {
	Model   *parsing.Model
	Options parsing.Options
	// Notation is the one to start in. It defaults to that of the Record, or to
	// the first of the parser that Options choose.
	Notation Notation
	// Trees and Arcs may both be nil if the Record has them. CoNLL-U gives only Arcs.
	// For a treebank they follow from HeadRules, which default to those that suit its tags.
	Trees     []*trees.Tree
	Arcs      []*dependency.Tree
	HeadRules *heads.Rules
	// HideGold shows only the words, judges no action, and scores the finished tree.
	HideGold bool
	Labelled bool    // each arc must be given its label
	Record   *Record // may be nil
}

// A Course is one student's work on some trees. It is for one goroutine.
type Course struct {
	config Config
	chosen parsing.System // the parser that config.Options are for
	// A stage is an attempt at each tree that its notation can build.
	stages   map[Notation][]*attempt
	leftOut  map[Notation]map[int]error // why it has none at a tree, by the tree's number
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
	c := &Course{config: config, chosen: parser.Options().Parser}
	c.stages, c.leftOut = map[Notation][]*attempt{}, map[Notation]map[int]error{}
	if c.notation, err = usualNotation(c.chosen); err != nil {
		return nil, err
	}
	if config.Record.HasWork() {
		if err := c.replay(config.Record.Content); err != nil {
			return nil, fmt.Errorf("%s: %w", config.Record.Path, err)
		}
	}
	if c.count() == 0 {
		return nil, errors.New("there are no trees to practise on")
	}
	if len(c.config.Trees) == 0 {
		c.notation = ArcStandard
	}
	c.notation = cmp.Or(c.config.Notation, c.notation)
	return c, nil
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

// count returns the number of sentences.
func (c *Course) count() int { return max(len(c.config.Trees), len(c.config.Arcs)) }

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

// stage returns the attempts in a notation. There is at least one.
func (c *Course) stage(notation Notation) ([]*attempt, error) {
	if stage, ok := c.stages[notation]; ok {
		return stage, nil
	}
	exerciseOn, err := c.exercises(notation)
	if err != nil {
		return nil, err
	}
	var stage []*attempt
	faults := map[int]error{}
	for i := range c.count() {
		if e, err := exerciseOn(i); err != nil {
			faults[i+1] = err
		} else {
			stage = append(stage, &attempt{exercise: e, notation: notation, number: i + 1, hidden: c.config.HideGold})
		}
	}
	c.leftOut[notation] = faults
	switch {
	case stage == nil && notation.HasArcs():
		return nil, fmt.Errorf("%s can build none of these trees: %s", notation, c.skipped(notation, 1))
	case stage == nil:
		const format = "the model's %s actions can build none of these trees (%w); give a --model that was trained on such trees"
		return nil, fmt.Errorf(format, notation, faults[1])
	}
	c.stages[notation] = stage
	return stage, nil
}

// exercises returns what makes a notation's exercise on a sentence, counted from 0, or says why there is none.
func (c *Course) exercises(notation Notation) (func(index int) (exercise, error), error) {
	if notation.HasArcs() {
		labels := c.arcLabels()
		return func(i int) (exercise, error) { return newArcExercise(notation, labels, c.arcs()[i], c.config) }, nil
	}
	if len(c.config.Trees) == 0 {
		return nil, errors.New("CoNLL-U has no phrases, so the actions for it are arc-standard and arc-eager")
	}
	model, guide, labels := c.config.Model, notation.guide(), c.phraseLabels()
	gold := func(i int) phrases { return phrases{c.config.Trees[i], guide, model.Params(), c.config.HideGold} }
	if notation != Textbook && guide.anyModel && !slices.Contains(model.Systems(), guide.parser) {
		return func(i int) (exercise, error) { return newUnscored(gold(i), labels) }, nil
	}
	options := c.config.Options
	if c.chosen != guide.parser {
		options = parsing.Options{} // they were meant for another parser
	}
	options.Parser = guide.parser
	parser, err := model.Parser(options)
	if notation == Textbook {
		return func(i int) (exercise, error) { return newTextbook(gold(i), parser, labels), nil }, err
	}
	return func(i int) (exercise, error) { return newNative(gold(i), parser) }, err
}

// arcs returns the dependency tree of each sentence.
func (c *Course) arcs() []*dependency.Tree {
	if len(c.config.Arcs) == 0 {
		suitable, _ := heads.Named(heads.Detect(c.config.Trees))
		for _, tree := range c.config.Trees {
			c.config.Arcs = append(c.config.Arcs, dependency.FromPhrases(tree, cmp.Or(c.config.HeadRules, suitable)))
		}
	}
	return c.config.Arcs
}

// arcLabels returns the labels of the arcs, each also without its subtype.
func (c *Course) arcLabels() []string {
	seen := map[string]bool{}
	for _, tree := range c.arcs() {
		for _, label := range tree.Labels {
			seen[label], seen[trees.Universal(label)] = true, true
		}
	}
	delete(seen, "")
	return slices.Sorted(maps.Keys(seen))
}

// phraseLabels returns the phrase labels of the trees and of the model.
func (c *Course) phraseLabels() []string {
	seen := c.goldLabels()
	for _, label := range c.config.Model.Info().Labels {
		seen[label] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

func (c *Course) goldLabels() map[string]bool {
	seen := map[string]bool{}
	for _, tree := range c.config.Trees {
		for _, b := range bracketsOf(tree) {
			seen[b.label] = true
		}
	}
	return seen
}

// Skipped names each sentence that the current notation cannot build, and says why.
func (c *Course) Skipped() (lines []string) {
	for _, number := range slices.Sorted(maps.Keys(c.leftOut[c.notation])) {
		lines = append(lines, c.skipped(c.notation, number))
	}
	return lines
}

func (c *Course) skipped(notation Notation, number int) string {
	why := c.leftOut[notation][number]
	if notation.HasArcs() {
		return fmt.Sprintf("sentence %d (%s) is skipped: %v", number, c.arcs()[number-1].Mention(), why)
	}
	return fmt.Sprintf("the model's %s actions cannot build sentence %d: %v", notation, number, why)
}

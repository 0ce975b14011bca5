package practice

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees/heads"
)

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
		return func(i int) (exercise, error) { return newArcExercise(notation, labels, c.arcs()[i], c.config.HideGold) }, nil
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
			general, _, _ := strings.Cut(label, ":")
			seen[label], seen[general] = true, true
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

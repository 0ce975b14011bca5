package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/tools/teach/homework"
	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/internal/tools/teach/practice"
	"github.com/beamscope/beamscope/sessions"
)

// check grades records of practice and of lessons.
func (c *practiceCommand) check(cmd *cobra.Command, paths []string) error {
	model, err := c.decode.load()
	if err != nil {
		return err
	}
	warn := newProgress(cmd).warn
	ofPractice := &practice.Grader{Warn: warn}
	ofLessons := &lessons.Grader{Config: sessions.Config{Model: model, ModelPath: c.decode.model}, Warn: warn}
	if err := c.readAssignments(cmd, ofPractice, ofLessons); err != nil {
		return err
	}
	report := homework.Grades
	if c.missed {
		report = homework.Missed
	}
	// With an assignment of one kind, a record of the other kind is a file that cannot be graded.
	return homework.Check(cmd.Context(), cmd.OutOrStdout(), paths, func(path string) homework.Grader {
		if ofPractice.Assignment.Model == nil || ofLessons.Assignment != nil && lessons.Format.Claims(path) {
			return ofLessons
		}
		return ofPractice
	}, report, warn)
}

// readAssignments gives each grader its part of what --assignment names.
func (c *practiceCommand) readAssignments(cmd *cobra.Command, ofPractice *practice.Grader, ofLessons *lessons.Grader) error {
	course, err := lessons.Course()
	if err != nil {
		return err
	}
	for _, source := range c.assignments {
		lesson, err := assignedLesson(course, source)
		switch {
		case err != nil:
			return err
		case lesson != nil:
			ofLessons.Assignment = append(ofLessons.Assignment, lesson)
			continue
		case ofPractice.Assignment.Model != nil:
			return usagef("--assignment takes any number of lessons, but only one file of trees")
		}
		config, err := c.gold(cmd, []string{source})
		if err != nil {
			return err
		}
		config.Model, config.Notation, config.HideGold = ofLessons.Config.Model, c.actions, c.hideGold
		if _, err := practice.New(config); err != nil {
			return fmt.Errorf("%.60s: %w", source, err)
		}
		ofPractice.Assignment = config
	}
	for _, name := range []string{"actions", "sentences", "heads", "hide-gold"} {
		if cmd.Flag(name).Changed && ofPractice.Assignment.Model == nil {
			return usagef("with --check, --%s needs an --assignment of trees", name)
		}
	}
	return nil
}

// assignedLesson returns the lesson that an assignment names, or nil if it names trees.
func assignedLesson(course []*lessons.Lesson, source string) (*lessons.Lesson, error) {
	if info, err := os.Stat(source); err == nil && !info.Mode().IsRegular() {
		return nil, nil // a folder, or a pipe, which can be read only once
	}
	lesson, err := findLesson(course, source)
	if err != nil && filepath.Ext(source) != ".lesson" {
		return nil, nil // the reader of trees says what is wrong with it
	}
	return lesson, err
}

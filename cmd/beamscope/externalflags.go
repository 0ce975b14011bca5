package main

import (
	"errors"
	"math"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/external"
)

// externalFlags name an outside program to be the parser. Nothing else in beamscope makes one.
type externalFlags struct {
	command string
	timeout float64           // in seconds
	program *external.Program // nil without --external
	start   func() error      // only its first call does anything
}

// register adds the flags to a command that has its RunE, and makes the program end when that returns.
func (e *externalFlags) register(cmd *cobra.Command) {
	e.timeout = external.DefaultTimeout.Seconds()
	cmd.Flags().StringVar(&e.command, "external", "", "parse with the program that a `COMMAND` starts, which gives trees or scores")
	cmd.Flags().Var(parsed[float64]{&e.timeout, "SECONDS", parseSeconds}, "external-timeout", "the longest wait for each of that program's answers")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if !cmd.Flag("external").Changed {
			return run(cmd, args)
		}
		if e.program, err = external.New(e.command, time.Duration(math.Round(e.timeout*float64(time.Second)))); err != nil {
			return usagef("--external: %w", err)
		}
		defer e.program.Close()
		e.start = sync.OnceValue(func() error { return e.program.Start(cmd.Context()) })
		return run(cmd, args)
	}
}

// withProgram returns the model with the program in place of its own parsers, if there is a program.
func (e *externalFlags) withProgram(model *parsing.Model) (*parsing.Model, error) {
	if e.program == nil {
		return model, nil
	}
	if err := e.start(); err != nil {
		return nil, err
	}
	return model.WithProgram(e.program)
}

// parseSeconds reads a number of seconds, or a time with its unit.
func parseSeconds(text string) (float64, error) {
	duration, err := time.ParseDuration(text)
	if err != nil {
		duration, err = time.ParseDuration(text + "s")
	}
	if err != nil || duration <= 0 {
		return 0, errors.New("it must be a time of more than 0, such as 30, 500ms or 10m")
	}
	return duration.Seconds(), nil
}

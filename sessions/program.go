package sessions

import (
	"context"
	"errors"
	"fmt"

	"github.com/kballard/go-shellquote"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/saved"
)

// This file serves a session whose parser is an outside program.

// restart starts the program again, and decodes with it, since the user may have changed it.
func (s *debugger) restart(ctx context.Context, _ arguments.Text) (result, error) {
	program := s.config.Model.Program()
	if program == nil {
		return result{}, errors.New("this session has no outside program; `beamscope debug --external COMMAND` opens one")
	}
	s.background.Close() // its work would fail with the run that is ending
	if err := program.Start(ctx); err != nil {
		return result{}, err
	}
	parser, err := s.config.parser(s.system()) // a new one, so that no decoding is kept
	if err != nil {
		return result{}, err
	}
	step := s.cursor.Step()
	if err := s.decode(ctx, s.index, s.sentence(), parser); err != nil {
		return result{}, err
	}
	s.cursor.GoToStep(step)
	s.resetCorpus()
	return said("Started %s again, and decoded with it.", program.Description().Name), s.enterView(ctx)
}

// withRemedy tells a user at the terminal how to go on, if an error is that of a program that has failed.
func (s *debugger) withRemedy(err error) error {
	if s.config.Interactive && errors.Is(err, contract.ErrScorerFailed) {
		return fmt.Errorf("your work is kept, and `restart` goes on with it; %w", err)
	}
	return err
}

// programName returns the name that the session's program gives itself, or "" if it has none.
func (c Config) programName() string {
	if program := c.Model.Program(); program != nil {
		return program.Description().Name
	}
	return ""
}

// programFlags returns the flags that a saved session's program needs, each after a space. It is empty if there is none.
func programFlags(file saved.Session) string {
	switch {
	case file.Program == "":
		return ""
	case file.ModelPath == "":
		return " --external COMMAND"
	}
	return " --external COMMAND --model " + shellquote.Join(file.ModelPath)
}

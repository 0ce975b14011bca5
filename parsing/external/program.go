// Package external lets another program, in any language, be the parser. It either gives whole
// trees, or scores actions for beamscope's own transition systems and search.
//
//	program, err := external.New("python -m beamscope.toy", external.DefaultTimeout)
//	defer program.Close()
//	err = program.Start(ctx)
//	model, err = model.WithProgram(program) // the first model only cuts and tags text
//
// The two sides write lines of JSON, as docs/reference/protocol.md describes.
// The folder python holds a package that speaks for the program's side.
package external

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/beamscope/beamscope/parsing/contract"
)

// DefaultTimeout is long enough for a program to load a large model.
const DefaultTimeout = 120 * time.Second

// A Program is another program that scores actions, or gives whole trees. It is safe for many goroutines, whose requests take turns.
//
// Any fault ends it. From then on, all that needs an answer fails with that one error, until the next Start.
type Program struct {
	command string
	words   []string
	timeout time.Duration
	turn    chan struct{} // is full while a goroutine talks to the program
	memory  memory
	orders  orders

	mutex       sync.Mutex // guards the rest
	current     *conversation
	description *Description
	closed      bool
}

// New returns a program that is yet to Start. The command is split into words as
// a shell would split it, but no shell runs it. The timeout bounds each wait for an answer.
func New(command string, timeout time.Duration) (*Program, error) {
	words, err := splitCommand(command, runtime.GOOS)
	switch {
	case err != nil:
		return nil, fmt.Errorf("the command cannot be split into words: %w", err)
	case len(words) == 0:
		return nil, errors.New("the command is empty")
	case timeout <= 0:
		return nil, errors.New("the timeout must be more than 0")
	}
	return &Program{command: command, words: words, timeout: timeout, turn: make(chan struct{}, 1)}, nil
}

// splitCommand cuts a command into words. A backslash escapes nothing on Windows, where it divides a path.
func splitCommand(command, system string) ([]string, error) {
	if system != "windows" {
		return shellquote.Split(command)
	}
	const standIn = "\x00" // which no argument can hold
	words, err := shellquote.Split(strings.ReplaceAll(command, `\`, standIn))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, standIn, `\`)
	}
	return words, err
}

// Description returns what the program said of itself when it last started, or nil if it never has.
func (p *Program) Description() *Description {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.description
}

// Start runs the program and greets it. If it has run before, Start ends that run, and drops its scores.
// It must then declare the same actions and parts, since parsers that use it are still at work.
func (p *Program) Start(ctx context.Context) error {
	p.stop(0)
	return p.inTurn(ctx, func() error {
		c, err := p.launch()
		if err != nil {
			return err
		}
		if err := c.greet(p.Description()); err != nil {
			return p.fail(c, err)
		}
		p.memory.clear()
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.description = c.description
		return nil
	})
}

func (p *Program) launch() (*conversation, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed {
		return nil, p.fault(errors.New("has been closed"), "")
	}
	process, err := startProcess(p.words, p.timeout)
	if err != nil {
		return nil, p.fault(err, "")
	}
	if p.current != nil {
		p.current.stop(0) // another Start may have come between
	}
	p.current = &conversation{process: process}
	return p.current, nil
}

// Close ends the program for good. It has a second in which to notice that its input has ended, and exit.
func (p *Program) Close() {
	p.mutex.Lock()
	p.closed = true
	p.mutex.Unlock()
	p.stop(grace)
}

func (p *Program) stop(patience time.Duration) {
	if c := p.conversation(); c != nil {
		c.stop(patience)
	}
}

func (p *Program) conversation() *conversation {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.current
}

// inTurn does some work once no other is under way. If ctx ends first, the work
// goes on by itself, so that the program's next line is still the answer to the next request.
func (p *Program) inTurn(ctx context.Context, work func() error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	select {
	case p.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	done := make(chan error, 1)
	go func() {
		defer func() { <-p.turn }()
		done <- work()
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// converse lends the conversation to some work, any error of which is the program's fault.
func (p *Program) converse(ctx context.Context, work func(*conversation) error) error {
	return p.inTurn(ctx, func() error {
		c := p.conversation()
		if c.failure != nil {
			return c.failure
		}
		if err := work(c); err != nil {
			return p.fail(c, err)
		}
		return nil
	})
}

// fail ends a run for a cause, and keeps the error for all later requests.
func (p *Program) fail(c *conversation, cause error) error {
	c.stop(0)
	c.failure = p.fault(cause, c.stderr.String())
	return c.failure
}

func (p *Program) fault(cause error, stderr string) error {
	message := fmt.Sprintf("the program `%s` %v", p.command, cause)
	if stderr != "" {
		message += "; its standard error ends: " + stderr
	}
	return fault(message)
}

// A fault is the error that ended a run.
type fault string

func (f fault) Error() string { return string(f) }
func (f fault) Unwrap() error { return contract.ErrScorerFailed }

// Tag returns the program's tags for some words. Its Description must say that it is a Tagger.
func (p *Program) Tag(ctx context.Context, words []string) ([]string, error) {
	if tags := p.memory.tagsOf(words); tags != nil {
		return tags, nil
	}
	var tags []string
	words = slices.Clone(words) // the request may outlast this call
	err := p.converse(ctx, func(c *conversation) (err error) {
		if tags, err = c.tag(words); err == nil {
			p.memory.keepTags(words, tags)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return tags, nil
}

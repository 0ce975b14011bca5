package sessions

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/breakpoint"
	"github.com/beamscope/beamscope/sessions/pane"
)

// A result is what a command has to say besides the status.
type result struct {
	message string
	advice  string
	content pane.Content
	quit    bool
}

func said(format string, values ...any) result {
	return result{message: fmt.Sprintf(format, values...)}
}

// advising adds the keys to press next, if there is a message for them to follow.
func (r result) advising(advice string) result {
	if r.message != "" {
		r.advice = advice
	}
	return r
}

// told makes a result of what a part has to tell the user.
func told(message string, err error) (result, error) { return result{message: message}, err }

func (s *debugger) commands() []command {
	var all []command
	for _, group := range s.table() {
		all = append(all, group.commands...)
	}
	return all
}

// lookUp finds a command by its whole name. Abbreviations are left to completion,
// since a new command could change what one means in a script.
func (s *debugger) lookUp(name string) (command, error) {
	all := s.commands()
	if i := slices.IndexFunc(all, func(c command) bool { return c.name == name }); i >= 0 {
		return all[i], nil
	}
	for _, near := range []func(command) bool{
		func(c command) bool { return name != "" && strings.HasPrefix(c.name, strings.ToLower(name)) },
		func(c command) bool { return oneSlipApart(c.name, strings.ToLower(name)) },
	} {
		if i := slices.IndexFunc(all, near); i >= 0 {
			return command{}, fmt.Errorf("no command is called %.40q; did you mean %s?", name, all[i].name)
		}
	}
	return command{}, fmt.Errorf("no command is called %.40q; `help` lists them", name)
}

// oneSlipApart reports whether two words are the same once each has lost at most
// a letter, which covers a letter dropped, added, changed or swapped.
func oneSlipApart(a, b string) bool {
	const longest = 20
	without := func(word string, i int) string { return word[:i] + word[min(i+1, len(word)):] }
	for i := range len(a) + 1 {
		for j := range min(len(b), longest) + 1 {
			if without(a, i) == without(b, j) {
				return true
			}
		}
	}
	return false
}

// commandIn cuts a line, which may start with the prompt's colon, into a name and its arguments.
func commandIn(line string) (string, arguments.Text) {
	line = strings.TrimPrefix(strings.TrimSpace(line), ":")
	return arguments.Text(strings.TrimSpace(line)).First()
}

// Run carries out one command. After an error the session goes on as it was.
func (s *Session) Run(ctx context.Context, line string) (pane.Output, error) {
	name, args := commandIn(line)
	if name == "" {
		return pane.Output{Status: s.now.status()}, nil
	}
	c, err := s.now.lookUp(name)
	if err != nil {
		return pane.Output{}, err
	}
	if c.usage == "" && args != "" {
		return pane.Output{}, fmt.Errorf("%s takes nothing after it", name)
	}
	before := s.Bookmark()
	r, err := c.run(ctx, args)
	if err != nil {
		s.Return(ctx, before)
		return pane.Output{}, fmt.Errorf("%s: %w", name, s.now.withRemedy(err))
	}
	s.settle()
	typed := strings.TrimSpace(name + " " + string(args))
	return pane.Output{
		Command: typed, Message: r.message, Advice: r.advice, Content: r.content, Status: s.now.status(), Quit: r.quit,
	}, nil
}

// RunScripted is [Session.Run] as a script has it, even in an interactive
// session: it waits for long work, and show leaves the view uncovered.
func (s *Session) RunScripted(ctx context.Context, line string) (pane.Output, error) {
	setInteractive := func(on bool) { s.now.config.Interactive, s.background.Interactive = on, on }
	defer setInteractive(s.now.config.Interactive)
	setInteractive(false)
	return s.Run(ctx, line)
}

// Script runs commands, which end at a line's end or at a semicolon that has a
// command after it. A line that starts with # is a comment. It stops at quit, or
// at the first error, which names the source and the line.
func (s *Session) Script(ctx context.Context, source, text string) iter.Seq2[pane.Output, error] {
	return func(yield func(pane.Output, error) bool) {
		for number, line := range strings.Split(text, "\n") {
			if strings.HasPrefix(strings.TrimSpace(line), "#") {
				continue
			}
			for _, one := range s.Split(line) {
				output, err := s.Run(ctx, one)
				if err != nil {
					err = fmt.Errorf("%s:%d: %w", source, number+1, err)
				}
				if !yield(output, err) || err != nil || output.Quit {
					return
				}
			}
		}
	}
}

// Split cuts a line into commands. A note or a sentence keeps any semicolon that no command follows,
// and a pattern keeps those in its list of children.
func (s *Session) Split(line string) []string {
	var commands []string
	inProse := false
	for part := range strings.SplitSeq(line, ";") {
		name, _ := commandIn(part)
		if _, err := s.now.lookUp(name); inProse && err != nil && name != "" || len(commands) > 0 && inChildList(commands[len(commands)-1]) {
			commands[len(commands)-1] += ";" + part
		} else if name != "" {
			commands = append(commands, part)
			inProse = name == "note" || name == "input"
		}
	}
	return commands
}

func inChildList(command string) bool {
	_, list, found := strings.Cut(command, "<...")
	return found && strings.Count(list, "{") > strings.Count(list, "}")
}

// Complete returns the words that can take the place of a line's last, unfinished one.
func (s *Session) Complete(line string) []string {
	typed, last := strings.Fields(line), ""
	if len(typed) > 0 && !strings.HasSuffix(line, " ") {
		typed, last = typed[:len(typed)-1], typed[len(typed)-1]
	}
	offer := s.now.offerCommand
	if len(typed) > 0 {
		c, err := s.now.lookUp(typed[0])
		if err != nil || c.offer == nil {
			return nil
		}
		offer, typed = c.offer, typed[1:]
	}
	misfits := func(word string) bool { return !strings.HasPrefix(strings.ToLower(word), strings.ToLower(last)) }
	return slices.DeleteFunc(slices.Clone(offer(typed)), misfits)
}

func (s *debugger) offerCommand(typed []string) []string {
	return firstOf(typed, s.commands(), func(c command) string { return c.name })
}

// Commands lists the debugger's commands, and the conditions that break takes.
func Commands() pane.Commands {
	var list pane.Commands
	add := func(group, name, usage, help string) {
		usage = strings.TrimSpace(name + " " + usage)
		list.Commands = append(list.Commands, pane.Command{Group: group, Usage: usage, Help: help})
	}
	for _, group := range (*debugger)(nil).table() {
		for _, c := range group.commands {
			add(group.name, c.name, c.usage, c.help)
		}
	}
	for _, c := range breakpoint.Conditions {
		add("Breakpoints stop when", "break "+c.Name, c.Usage, c.Help)
	}
	return list
}

func (s *debugger) help(_ context.Context, args arguments.Text) (result, error) {
	if args == "" {
		return s.inOverlay(pane.CommandsPane), nil
	}
	c, err := s.lookUp(string(args))
	if err != nil {
		return result{}, err
	}
	if c.name == "break" {
		return s.inOverlay(pane.CommandsPane), nil
	}
	return said("%s: %s.", strings.TrimSpace(c.name+" "+c.usage), c.help), nil
}

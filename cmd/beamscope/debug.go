package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/tui"
)

type debugCommand struct {
	decode   decodeFlags
	read     readFlags
	config   sessions.Config
	terminal tui.Options
	input    input.Format
	features int

	commands []string
	script   string
	json     bool
	redecode bool
}

const whereUsage = "keep only the brackets that pass a `FILTER`, such as 'label=NP len>=10'"

func newDebug() *cobra.Command {
	c := &debugCommand{input: input.Auto}
	cmd := &cobra.Command{
		Use:   "debug [SENTENCE | FILE]",
		Short: "Step through a parse, and find out why it is wrong",
		Long: `Debug opens the debugger on a sentence, a text file, a treebank, whose trees
are the gold, a saved session, or the failing cases of a file for test. With
none, it opens the bundled examples.

With -e or --script it needs no terminal: it runs the commands of the debugger's
: prompt, and writes what each shows. The command help lists them.`,
		Example: `  beamscope debug 'I saw the man with a telescope.'
  beamscope debug dev.mrg --model new.model --against old.model --train train.mrg
  beamscope debug 'Time flies like an arrow.' -e 'step 4; show beam; why NP 0 2'
  beamscope debug dev.mrg --sentence 12 -e why --json`,
		Args: arguments(0, 1),
		RunE: c.run,
	}
	flags := cmd.Flags()
	countFlag(cmd, &c.config.Sentence, "sentence", "open sentence N, from 1")
	flags.StringVar(&c.config.Against, "against", "", "compare with a second model, or a `FILE` of another parser's trees")
	flags.StringArrayVar(&c.config.Train, "train", nil, "a `TREEBANK` that the model was trained on, for precedents and other evidence; may be repeated")
	flags.StringVar(&c.config.Where, "where", "", whereUsage)
	flags.StringArrayVarP(&c.commands, "execute", "e", nil, "run `COMMANDS`, with ; between them, and exit")
	flags.StringVar(&c.script, "script", "", "run the commands in a `FILE`, and exit")
	flags.BoolVar(&c.json, "json", false, "write a JSON object for each command")
	flags.BoolVar(&c.redecode, "redecode", false, "open a session that was saved with another model")
	choiceFlag(cmd, &c.input, "input", "the input's format", inputFormats...)
	featuresFlag(cmd, &c.features)
	terminalFlags(cmd, &c.terminal)
	c.decode.register(cmd)
	c.decode.external.register(cmd)
	c.read.register(cmd)
	return cmd
}

func terminalFlags(cmd *cobra.Command, terminal *tui.Options) {
	cmd.Flags().BoolVar(&terminal.ASCII, "ascii", false, "draw with ASCII characters only")
	cmd.Flags().BoolVar(&terminal.NoMouse, "no-mouse", false, "leave the mouse to the terminal")
	cmd.Flags().BoolVar(&terminal.Plain, "plain", false, "start in the plain layout, for newcomers; the key P changes it")
}

func (c *debugCommand) run(cmd *cobra.Command, args []string) error {
	if err := checkWhere(c.config.Where); err != nil {
		return err
	}
	c.config.Inputs = inputsOf(cmd, "execute")
	if cmd.Flags().Changed("execute") || c.script != "" {
		return c.runScript(cmd, args)
	}
	if c.json {
		return usagef("--json needs commands to run, from -e or --script")
	}
	if !canRedraw(cmd.OutOrStdout()) {
		return errors.New("the debugger needs a terminal; without one, give it commands, as in `beamscope debug -e 'step 3; show beam'`")
	}
	var notes notices
	defer notes.flush(newProgress(cmd).warn)
	c.terminal.Lessons = lessonsFrom(cmd, c.terminal)
	c.config.Interactive, c.config.TreeFirst = true, true
	c.terminal.Welcome = len(args) == 0 && c.config.Sentence == 0
	c.terminal.Notes = notes.take
	c.terminal.Recovered = func(path string) { notes.recovered(path, c.decode) }
	loading := make(chan string, 1)
	c.terminal.Loading = loading
	return tui.Run(cmd.Context(), func(ctx context.Context, redecode bool) (*sessions.Session, error) {
		notes.take() // of an attempt that failed
		c.decode.open = func(name string) (*parsing.Model, error) { return openModel(ctx, name, downloadLines(loading)) }
		return c.open(ctx, args, redecode || c.redecode, func(note string) {
			// The screen has little room, and only one file to speak of.
			notes.add(strings.TrimPrefix(note, strings.Join(args, "")+": "))
		})
	}, c.terminal)
}

func (c *debugCommand) runScript(cmd *cobra.Command, args []string) error {
	source, script := "-e", strings.Join(c.commands, "\n")
	if c.script != "" {
		if err := exclusive(cmd, "execute", "script"); err != nil {
			return err
		}
		if c.script == "-" && slices.Contains(args, "-") {
			return usagef("only one of the script and the sentences can be standard input")
		}
		text, err := interruptible(cmd.Context(), func() (string, error) { return textfile.ReadSettings(c.script) })
		if err != nil {
			return err
		}
		source, script = textfile.Name(c.script), text
	}
	progress := newProgress(cmd)
	defer progress.close()
	c.config.Progress = progress.report
	session, err := c.open(cmd.Context(), args, c.redecode, progress.warn)
	if errors.Is(err, sessions.ErrOtherModel) {
		return fmt.Errorf("%w; give that one with --model, or decode again with --redecode", err)
	}
	if err != nil {
		return err
	}
	defer session.Close()
	printer := tui.Printer{Out: cmd.OutOrStdout(), JSON: c.json, ASCII: c.terminal.ASCII, Plain: c.terminal.Plain, Features: c.features}
	for output, err := range session.Script(cmd.Context(), source, script) {
		if progress.close(); err == nil {
			err = printer.Print(output)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *debugCommand) open(ctx context.Context, args []string, redecode bool, warn func(string)) (*sessions.Session, error) {
	config := c.config
	if len(args) > 0 && sessions.IsSaved(args[0]) { // it has its own options, and perhaps its own model
		if err := c.decode.configureLazily(&config, c.read, warn); err != nil {
			return nil, err
		}
		return sessions.Open(ctx, args[0], config, redecode)
	}
	c.decode.suit(c.read, args...)
	if err := c.decode.configure(&config, c.read, warn); err != nil {
		return nil, err
	}
	if len(args) == 0 {
		return sessions.New(ctx, config)
	}
	options := config.Model.Reading(c.read.inputOptions())
	options.Format = c.input
	var err error
	if c.input == input.Auto {
		if config.Cases, err = casesIn(args[0]); err != nil {
			return nil, err
		} else if config.Cases != nil {
			return sessions.New(ctx, config)
		}
	}
	if namesFile(args[0]) {
		err = readInto(ctx, &config, args[0], options)
	} else if config.Sentences, err = input.FromText(args[0], options); err == nil && len(config.Sentences) == 0 {
		err = errors.New("the sentence is empty")
	}
	if err != nil {
		return nil, err
	}
	session, err := sessions.New(ctx, config)
	if err == nil && config.TreeFirst && !namesFile(args[0]) {
		_, err = session.Run(ctx, "view trees")
	}
	return session, err
}

// namesFile reports whether an argument is a file, or looks so like one that a
// missing file is the better guess than a sentence of one word.
func namesFile(argument string) bool {
	if _, err := os.Stat(argument); err == nil || argument == "-" {
		return true
	}
	extension := strings.Trim(filepath.Ext(argument), ".!?")
	return !strings.ContainsAny(argument, " ([") && (extension != "" || strings.HasPrefix(argument, ".") || strings.ContainsAny(argument, `/\`))
}

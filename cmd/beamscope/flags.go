package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/internal/tools/study/chart"
	"github.com/beamscope/beamscope/trees"
)

// A parsed is a flag's value that a function reads from its text. Its default is what value holds at first.
type parsed[T any] struct {
	value *T
	kind  string // what help calls it
	parse func(text string) (T, error)
}

func (p parsed[T]) String() string { return fmt.Sprint(*p.value) }
func (p parsed[T]) Type() string   { return p.kind }

func (p parsed[T]) Set(text string) (err error) {
	*p.value, err = p.parse(text)
	return err
}

// choiceFlag adds a flag that takes one of choices.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, choices ...T) {
	names := prose.Strings(choices)
	choose := func(text string) (T, error) {
		if !slices.Contains(names, text) {
			return "", fmt.Errorf("choose from %s", strings.Join(names, ", "))
		}
		return T(text), nil
	}
	about, _, _ := strings.Cut(usage, " (default")
	cmd.Flags().Var(parsed[T]{value, "NAME", choose}, name, about+": "+strings.Join(names, "|")+usage[len(about):])
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}

// countFlag adds a flag that takes 1 or more. Left at 0, it means the default.
func countFlag(cmd *cobra.Command, value *int, name, usage string) {
	cmd.Flags().Var(parsed[int]{value, "N", parseCount}, name, usage)
}

func parseCount(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, errors.New("it must be a whole number, 1 or more")
	}
	return n, nil
}

// countOr is parseCount, with a word that stands for some other number.
func countOr(word string, meaning int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := parseCount(text)
		if text == word {
			return meaning, nil
		} else if err != nil {
			return 0, fmt.Errorf("%w, or %s", err, word)
		}
		return n, nil
	}
}

// require returns a usage error unless each of the named flags was given.
func require(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		if flag := cmd.Flag(name); !flag.Changed || flag.Value.String() == "" {
			return usagef("%s needs --%s", cmd.Name(), name)
		}
	}
	return nil
}

// exclusive returns a usage error if more than one of the named flags was given.
func exclusive(cmd *cobra.Command, names ...string) error {
	given := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !cmd.Flag(name).Changed })
	if len(given) > 1 {
		return usagef("--%s and --%s cannot go together", given[0], given[1])
	}
	return nil
}

// refuseRepeats makes it a mistake to give two values to a flag that holds one, in a command and all under it.
// The values of a list's flag add up.
func refuseRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, isList := flag.Value.(pflag.SliceValue); !isList {
			flag.Value = &single{Value: flag.Value}
		}
	})
	for _, sub := range cmd.Commands() {
		refuseRepeats(sub)
	}
}

// A single is a flag's value that cannot be changed once it is given.
type single struct {
	pflag.Value
	given *string
}

// Set takes the same text again, since completion reads the command line twice.
func (s *single) Set(text string) error {
	if s.given != nil && *s.given != text {
		return fmt.Errorf("it takes one value, and was given %q already", *s.given)
	}
	s.given = &text
	return s.Value.Set(text)
}

// outputFile returns the file that a flag names, to be written. It may take the place of a file
// that one of the flags in sameKind names, but of no other input.
func outputFile(cmd *cobra.Command, flag string, tell func(string), sameKind ...string) wholefile.Target {
	return wholefile.Target{
		Path: cmd.Flag(flag).Value.String(), Inputs: inputsOf(cmd, append(sameKind, flag)...), Reads: trees.IsTreebankFile, Tell: tell,
	}
}

// checkOutput finds out, before any long work, whether the file that a flag names, if any, can be written.
func checkOutput(cmd *cobra.Command, flag string, sameKind ...string) error {
	switch file := outputFile(cmd, flag, nil, sameKind...); file.Path {
	case "":
		return nil
	case "-":
		return usagef("--%s needs a file's name, since it cannot go to standard output", flag)
	default:
		return file.Check()
	}
}

// mayNameFile goes by what help calls a flag's value, so that a new flag's file is safe from the start.
func mayNameFile(flag *pflag.Flag) bool {
	value, _ := pflag.UnquoteUsage(flag)
	return flag.Name == "pretrained" || !slices.Contains([]string{"", "N", "X", "NAME", "LIST", "TEXT", "FILTER"}, value)
}

// inputsOf returns all that may name a file on the command line, but for some flags' values.
func inputsOf(cmd *cobra.Command, except ...string) []string {
	inputs := slices.Clone(cmd.Flags().Args())
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains(except, flag.Name) || !mayNameFile(flag) {
			return
		}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			inputs = append(inputs, list.GetSlice()...)
		} else {
			inputs = append(inputs, flag.Value.String())
		}
	})
	return inputs
}

// A plotFlag is the value of --plot: a picture's file, or nothing.
type plotFlag struct{ path string }

func (p *plotFlag) register(cmd *cobra.Command, what string) {
	cmd.Flags().StringVar(&p.path, "plot", "", "draw "+what+" in a `FILE`, such as .svg, .png or .pdf")
}

func (p plotFlag) format() string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(p.path), "."))
}

// check finds out, before any long work, whether the picture can be written.
func (p plotFlag) check(cmd *cobra.Command) error {
	if p.path != "" && !slices.Contains(chart.Formats(), p.format()) {
		return usagef("--plot %s: end the name in one of .%s", p.path, strings.Join(chart.Formats(), ", ."))
	}
	return checkOutput(cmd, "plot")
}

// save writes what draw makes, if a picture was asked for.
func (p plotFlag) save(cmd *cobra.Command, draw func(format string) ([]byte, error), warn func(string)) error {
	if p.path == "" {
		return nil
	}
	picture, err := draw(p.format())
	if err != nil {
		return fmt.Errorf("%s: the plot cannot be drawn: %w", p.path, err)
	}
	return outputFile(cmd, "plot", warn).Write(picture)
}

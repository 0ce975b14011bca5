package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees/cases"
)

type testCommand struct {
	decode decodeFlags
	json   bool
}

func newTest() *cobra.Command {
	c := &testCommand{}
	cmd := &cobra.Command{
		Use:   "test FILE",
		Short: "Check a parser against a file of cases",
		Long: `Test parses each case in a file, names those that fail, and exits with 1 if any
does. A case is one line: a whole tree, or a sentence in tokens with the
brackets that matter. [! forbids a bracket, and [_ takes any label.

  # the dumpling is in the soup
  We ate [NP the soup with a dumpling] .
  I spend [!QP a lot of] time here .

In the debugger, pin adds a case. Debug opens the cases that fail.`,
		Example: `  beamscope test attachment.cases --model my.model`,
		Args:    arguments(1, 1),
		RunE:    c.run,
	}
	cmd.Flags().BoolVar(&c.json, "json", false, "write a JSON object for each case that fails")
	c.decode.register(cmd)
	c.decode.external.register(cmd)
	return cmd
}

// A failedCase is a line of test's JSON.
type failedCase struct {
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Case     string   `json:"case"`
	Failures []string `json:"failures"`
	Tree     string   `json:"tree"`
}

func (c *testCommand) run(cmd *cobra.Command, args []string) error {
	all, err := interruptible(cmd.Context(), func() ([]cases.Case, error) { return cases.Read(args[0]) })
	if err != nil {
		return err
	}
	warn := newProgress(cmd).warn
	model, parser, err := c.decode.parser(warn)
	if err != nil {
		return err
	}
	if model.BuildsArcs() {
		return notForArcs(cmd)
	}
	sentences, failed := make([]input.Sentence, len(all)), 0
	for i, one := range all {
		sentences[i] = input.Sentence{Tokens: one.Tokens, Gold: one.Gold, File: textfile.Name(args[0]), Line: one.Line}
	}
	for parsed, err := range parser.ParseAll(cmd.Context(), parallel.Slice(sentences), 1, warn) {
		if err != nil {
			return err
		}
		one, tree := all[parsed.Number-1], parsed.Results[0].Tree
		result := failedCase{parsed.File, one.Line, one.Text, one.Check(tree, model.Params()), tree.String()}
		if parsed.Refused != nil {
			result.Failures = []string{"the sentence is " + parsed.Refused.Error()}
		}
		if len(result.Failures) == 0 {
			continue
		}
		failed++
		if err := writeReport(cmd.OutOrStdout(), result, c.json); err != nil {
			return err
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %s failed; `beamscope debug %s` says why", failed, prose.Count(len(all), "case"), args[0])
	} else if !c.json {
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s passed.\n", prose.Count(len(all), "case"))
	}
	return err
}

func (f failedCase) String() string {
	heading := fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Case)
	return harmlessLines(heading+"\n    "+strings.Join(f.Failures, "\n    ")) + "\n"
}

// casesIn returns the cases in a file, or nil if it is a file of another kind.
func casesIn(path string) ([]cases.Case, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, nil // a pipe can be read only once
	}
	if text, err := textfile.ReadSettings(path); err != nil || !cases.Are(text, path) {
		return nil, nil
	}
	return cases.Read(path)
}

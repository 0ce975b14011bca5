package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/tools/teach/starter"
)

func newExamples() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "examples DIR",
		Short: "Write the bundled examples, and a small treebank to train on",
		Long: `Examples writes the debugger's 24 examples into a folder, with a small treebank
split into train.mrg, dev.mrg and test.mrg, and lists the files. The trees are
model-labelled, in the conventions of MASC. If the folder has a different file
by one of these names, nothing is written.`,
		Example: `  beamscope examples class
  beamscope train --train class/train.mrg --dev class/dev.mrg --scorers perceptron --out small.model
  beamscope debug class/test.mrg --model small.model`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "" || args[0] == "-" {
				return usagef("examples needs a folder's name")
			}
			paths, err := starter.Write(args[0], force, newProgress(cmd).warn)
			if errors.Is(err, starter.ErrInTheWay) {
				return fmt.Errorf("%w; choose another folder, or replace them with --force", err)
			}
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(paths, "\n"))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "write even so, and keep the files that are in the way under other names")
	return cmd
}

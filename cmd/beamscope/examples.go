package main

import "github.com/spf13/cobra"

// newExamples returns the command, which stays out of the tree while it is nil.
func newExamples() *cobra.Command { return nil }

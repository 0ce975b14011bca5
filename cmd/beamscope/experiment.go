package main

import "github.com/spf13/cobra"

// newExperiment returns the command, which stays out of the tree while it is nil.
func newExperiment() *cobra.Command { return nil }

package main

import "github.com/spf13/cobra"

// newLearn returns the command, which stays out of the tree while it is nil.
func newLearn() *cobra.Command { return nil }

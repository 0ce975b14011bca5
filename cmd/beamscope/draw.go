package main

import "github.com/spf13/cobra"

// newDraw returns the command, which stays out of the tree while it is nil.
func newDraw() *cobra.Command { return nil }

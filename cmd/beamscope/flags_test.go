package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func TestEveryRepeatedFlagAddsUpOrIsRefused(t *testing.T) {
	var walk func(*cobra.Command)
	walk = func(cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			_ = flag.Value.Set("1") // not every flag takes a number
			err := flag.Value.Set("2")
			if list, ok := flag.Value.(pflag.SliceValue); ok && slices.Equal(list.GetSlice(), []string{"1", "2"}) {
				return
			}
			if err == nil || !strings.Contains(err.Error(), "already") {
				t.Errorf("%s took a second --%s, and holds %s (%v)", cmd.CommandPath(), flag.Name, flag.Value, err)
			}
		})
		for _, sub := range cmd.Commands() {
			walk(sub)
		}
	}
	walk(newRoot())
}

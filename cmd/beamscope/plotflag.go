package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/tools/study/chart"
)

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

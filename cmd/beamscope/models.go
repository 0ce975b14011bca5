package main

import (
	"context"
	"fmt"
	"os"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/parsing/english/large"
	"github.com/beamscope/beamscope/parsing/english/ud"
)

const modelUsage = "the model's `FILE`, or english, english-large or english-ud (default english)"

// loadModel reads a built-in model by its name, which is empty for the default, or else the model at a path.
// It downloads nothing.
func loadModel(name string) (*parsing.Model, error) {
	switch name {
	case "", parsing.BundledName:
		return english.Model()
	case parsing.LargeName:
		return large.Model()
	case parsing.UDName:
		return ud.Model()
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return parsing.ReadLazily(name, data)
}

// openModel is loadModel for a command that parses, and so needs any pretrained encoder too.
func openModel(ctx context.Context, name string, progress func(parsing.Progress)) (*parsing.Model, error) {
	model, err := loadModel(name)
	if err != nil {
		return nil, err
	}
	return model, model.OpenPretrained(ctx, progress)
}

// downloadLines words a download's progress for the debugger's status line. It drops what the screen has no time for.
func downloadLines(lines chan<- string) func(parsing.Progress) {
	const kilobytesInAMegabyte = 1000
	return func(p parsing.Progress) {
		if p.Note != "" {
			return
		}
		line := fmt.Sprintf("Downloading %s, once: %d of %d MB", p.Task, p.Done/kilobytesInAMegabyte, p.Total/kilobytesInAMegabyte)
		select {
		case lines <- line:
		default:
		}
	}
}

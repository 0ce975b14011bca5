package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	// The last digits of a score depend on the processor.
	looseParts = regexp.MustCompile(`\d+\.\d\d|\s+`)
)

// TestInvestigation runs the page's commands, on a few trees in place of MASC.
// Each line that the page shows must be in its command's output, in order.
func TestInvestigation(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	page, err := os.ReadFile("../../docs/guides/investigation.md")
	if err != nil {
		t.Fatal(err)
	}
	dir, bank := t.TempDir(), exampleBank().Trees
	for name, size := range map[string]int{"train.mrg": 12, "dev.mrg": 2} {
		var text strings.Builder
		for _, tree := range bank[:size] {
			fmt.Fprintln(&text, tree)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	blocks, unread := consoleBlock.FindAllSubmatch(page, -1), ""
	if len(blocks) == 0 {
		t.Fatal("the page has no commands")
	}
	for _, block := range blocks {
		for line := range strings.Lines(string(block[1])) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				unread = looseParts.ReplaceAllString(runTyped(t, dir, command), "")
			} else if _, rest, found := strings.Cut(unread, looseParts.ReplaceAllString(line, "")); found {
				unread = rest
			} else {
				t.Errorf("the output lacks: %s", line)
			}
		}
	}
}

// A plainCommand has nothing for a shell to do but to split it into words, and to open its input or its output.
var plainCommand = regexp.MustCompile(`^beamscope ((?:[\w ./-]|'[^']*'| < )*?)(?: > (\S+))?\n$`)

// runTyped runs a line from a guide, which must succeed, and returns all that it wrote.
func runTyped(t *testing.T, dir, line string) string {
	t.Helper()
	var output strings.Builder
	var err error
	status := 0
	// Training records its process's arguments.
	if plain := plainCommand.FindStringSubmatch(line); plain != nil && !strings.HasPrefix(plain[1], "train") {
		words, _ := shellquote.Split(plain[1]) // its quotes are paired
		if status, err = runHere(dir, words, &output, &output); plain[2] != "" {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, plain[2]), []byte(output.String()), 0o644))
		}
	} else {
		shell := exec.CommandContext(t.Context(), "sh", "-c", line)
		shell.Dir, shell.Stdout, shell.Stderr = dir, &output, &output
		err = shell.Run()
	}
	if err != nil || status != 0 {
		t.Fatalf("%s: status %d, %v\n%s", line, status, err, &output)
	}
	return output.String()
}

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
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
	t.Parallel()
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
				shell := exec.Command("sh", "-c", command)
				shell.Dir = dir
				output, err := shell.CombinedOutput()
				if err != nil {
					t.Fatalf("%s%v\n%s", line, err, output)
				}
				unread = looseParts.ReplaceAllString(string(output), "")
			} else if _, rest, found := strings.Cut(unread, looseParts.ReplaceAllString(line, "")); found {
				unread = rest
			} else {
				t.Errorf("the output lacks: %s", line)
			}
		}
	}
}

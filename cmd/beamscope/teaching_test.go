//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
)

func guide(t *testing.T, name string) string {
	page, err := os.ReadFile("../../docs/guides/" + name + ".md")
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestTeachingCommandsGiveTheKey(t *testing.T) {
	for _, name := range []string{"teaching", "homework"} {
		t.Run(name, func(t *testing.T) { runGuide(t, guide(t, name)) })
	}
}

// A console block has commands, each with excerpts of its output under it. Any other block is a file.
func runGuide(t *testing.T, page string) {
	dir, excerpts := t.TempDir(), 0
	unspaced := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, block := range regexp.MustCompile("(?s)```(\\S+)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		if name := block[1]; name != "console" {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(block[2]), 0o644); err != nil {
				t.Fatal(err)
			}
			continue
		}
		var output string
		for line := range strings.Lines(block[2]) {
			command, isCommand := strings.CutPrefix(line, "$ ")
			if !isCommand {
				if excerpts++; !strings.Contains(unspaced(output), unspaced(line)) {
					t.Errorf("the key has %q, but the output is\n%s", line, output)
				}
				continue
			}
			output = runTyped(t, dir, command)
		}
	}
	if excerpts == 0 {
		t.Error("the page has no key")
	}
}

func TestTeachingPlanFillsNinetyMinutesAndLeavesTimeForItsLessons(t *testing.T) {
	course, err := lessons.Course()
	if err != nil {
		t.Fatal(err)
	}
	now := 0
	for _, row := range regexp.MustCompile(`(?m)^\| (\d+)–(\d+) \|[^|]*\|(.*?)\|`).FindAllStringSubmatch(guide(t, "teaching"), -1) {
		from, _ := strconv.Atoi(row[1])
		to, _ := strconv.Atoi(row[2])
		needed := 0
		for _, name := range regexp.MustCompile("(?:Lessons?|and) `([a-z-]{2,})`").FindAllStringSubmatch(row[3], -1) {
			lesson, err := findLesson(course, name[1])
			if err != nil {
				t.Fatal(err)
			}
			needed += lesson.Minutes
		}
		if from != now || needed > to-from {
			t.Errorf("after minute %d comes %d–%d, whose lessons take %d", now, from, to, needed)
		}
		now = to
	}
	if now != 90 {
		t.Errorf("the plan ends at minute %d", now)
	}
}

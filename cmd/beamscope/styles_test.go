//go:build unix

package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryTerminalIsStyled(t *testing.T) {
	colour, reverse := regexp.MustCompile(`\x1b\[([\d;]*;)?[349]\d[;m]`), regexp.MustCompile(`\x1b\[([\d;]*;)?7[\d;]*mb`)
	for _, setting := range []string{"TERM=screen", "TERM=tmux", "TERM=foot", "CI=true", "NO_COLOR=1"} {
		t.Run(setting, func(t *testing.T) {
			t.Parallel()
			cmd := program(t, debugOwls)
			cmd.Env = []string{setting}
			screen := inTerminal(t, cmd)
			screen.enter("", "sentence 1/1")
			screen.enter(":ab\x1b[D", "")
			screen.await("the prompt's cursor", func() bool { return reverse.MatchString(screen.sent.String()) })
			screen.await("colour, unless it is turned off", func() bool {
				return colour.MatchString(screen.sent.String()) == (setting != "NO_COLOR=1")
			})
			screen.enter("\x03q", "")
			screen.exits(0)
		})
	}
}

func TestJSONEscapesWhatWouldCommandATerminal(t *testing.T) {
	const loud, escaped = "a\u009b\x7f\u202eb", `a\u009b\u007f\u202eb`
	const model = " --model tiny.model --scorers perceptron loud.mrg"
	for _, args := range []string{
		"parse --input trees --output json" + model, "convert --output json loud.mrg", "eval --json --by label loud.mrg loud.mrg",
		"errors --json" + model, "debug --input trees --json -e step" + model,
	} {
		cmd := program(t, args)
		succeed(t, os.WriteFile(filepath.Join(cmd.Dir, "loud.mrg"), []byte("(S (NP (NNS "+loud+")) ("+loud+" (VBP hoot)))"), 0o644))
		_, screen := startOnTerminal(t, cmd)
		shown, _ := io.ReadAll(screen) // a terminal ends in an error
		succeed(t, cmd.Wait())
		record := regexp.MustCompile(`\{.*`).FindString(string(shown))
		if !strings.Contains(record, escaped) || strings.ContainsAny(record, "\u009b\x7f\u202e\ufffd") {
			t.Errorf("%s showed %q", args, shown)
		}
	}
}

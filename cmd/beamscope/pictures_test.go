//go:build unix

package main

import (
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/screenshot"
)

var redraw = flag.Bool("pictures", false, "rewrite the pictures of the debugger in docs")

// A picture is taken once each of its keys has been typed, and the text after it has appeared.
var pictures = []struct {
	name, title, args string
	width, height     int
	keysAndTexts      []string
}{
	{"step", "The Step view: the stack, the queue, the beam, the next action's scores, its features, and the RNNs",
		"debug --sentence 10", 120, 32, []string{":goto 6\r", "step 6/"}},
	{"why", "The Why view: two readings of a sentence, and how often the training data has each",
		"debug --sentence 10", 100, 24, []string{"", "step 0/", "w", "divided"}},
	{"trees", "The Trees view: a parse beside gold, its wrong brackets by cause, and the n-best list",
		"debug --sentence 22", 120, 32, []string{"vv", "same mistake"}},
	{"lesson", "A lesson on garden paths, which drives the debugger and checks each answer",
		"learn beam", 100, 30, []string{"", "page 1/", ">", "page 2/", "2", "It leads by"}},
}

// TestPictures photographs the real program, with the bundled model. Its numbers
// differ a little between processors, so the files are never compared.
func TestPictures(t *testing.T) {
	if !*redraw {
		t.Skip("-pictures draws them")
	}
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("NO_COLOR", "")
	for _, p := range pictures {
		terminal := startInTerminal(t, strings.Fields(p.args)...)
		terminal.enter("", "beamscope")
		terminal.resize(p.width, p.height)
		for i := 0; i < len(p.keysAndTexts); i += 2 {
			terminal.enter(p.keysAndTexts[i], p.keysAndTexts[i+1])
		}
		picture, changed := "", time.Now()
		terminal.await("the screen to settle", func() bool {
			if now := screenshot.SVG(terminal.screen, p.title); now != picture {
				picture, changed = now, time.Now()
			}
			return time.Since(changed) > time.Second && !strings.Contains(terminal.screen.String(), "trying ")
		})
		terminal.enter("\x03", "")
		terminal.exits(0)
		succeed(t, os.WriteFile("../../docs/pictures/"+p.name+".svg", []byte(picture), 0o644))
	}
}

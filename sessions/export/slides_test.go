package export_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/export"
	"github.com/beamscope/beamscope/trees"
)

func TestSlidesShowTheDebuggersSteps(t *testing.T) {
	for _, parser := range parsers {
		session := open(t, parser, strings.Fields("The old man saw a dog ."))
		deck := string(must(os.ReadFile(exported(t, session, export.Beamer, "deck.tex"))))
		frames := strings.Split(deck, `\begin{frame}`)[1:]
		for step, frame := range frames {
			status := must(session.Run(t.Context(), fmt.Sprint("goto ", step))).Status
			title := strings.TrimSuffix(fmt.Sprintf("Step %d: %s", step, status.Action), ": ")
			texts := wordsIn(t, export.SVG, must(os.ReadFile(exported(t, session, export.StateSVG, "step.svg"))))
			wantWords(t, texts, []string{title, "Queue", "Next action"})
			for _, token := range status.Tokens[status.Next:] {
				wantWords(t, texts, []string{token.Word})
			}
			if !strings.Contains(frame, "{"+title+"}") {
				t.Errorf("frame %d is not %s:\n%s", step, title, frame)
			}
			if step > 0 && !strings.Contains(frames[step-1], `{\bfseries `+status.Action+"}") {
				t.Errorf("frame %d does not lead to %s:\n%s", step-1, status.Action, frames[step-1])
			}
		}
		if !strings.Contains(frames[len(frames)-1], "ends here") || len(frames) < 7 {
			t.Errorf("the deck stops after %d frames", len(frames))
		}
	}
}

// stopsAfter is a context that ends once it has been asked some number of times.
type stopsAfter struct {
	context.Context
	asks *int
}

func (c stopsAfter) Err() error {
	if *c.asks--; *c.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnExportThatIsStoppedWritesNoFile(t *testing.T) {
	session := open(t, parsing.ShiftReduce, strings.Fields("Owls hunt at night ."))
	screen, err := session.Screen()
	if err != nil {
		t.Fatal(err)
	}
	for _, form := range []export.Form{export.Markdown, export.LaTeXTable, export.Beamer} {
		for patience := 0; ; patience++ {
			path := filepath.Join(t.TempDir(), "file")
			_, err := session.Run(stopsAfter{t.Context(), new(patience)}, fmt.Sprint("export ", form, " ", path))
			if err == nil && patience < screen.Status.Steps {
				t.Errorf("%s looks at its context only %d times", form, patience)
			}
			if err == nil {
				break
			}
			if _, absent := os.Stat(path); absent == nil || !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, stopped with %v, has written its file", form, err)
			}
		}
	}
}

// BenchmarkDeepPage should take four times as long for four times the words.
func BenchmarkDeepPage(b *testing.B) {
	for _, words := range []int{250, 1000} {
		gold := must(trees.Parse(strings.Repeat("(NP (NN dog) ", words-1) + "(NN dog)" + strings.Repeat(")", words-1)))
		session := must(sessions.New(b.Context(), sessions.Config{
			Model: must(english.Model()), Sentences: []input.Sentence{{Tokens: gold.Tokens(), Gold: gold}},
		}))
		b.Run(fmt.Sprint(words), func(b *testing.B) {
			for b.Loop() {
				must(0, export.Writer{Out: io.Discard, Form: export.HTML}.Write(b.Context(), must(session.Sheet(b.Context(), export.HTML))))
			}
		})
		session.Close()
	}
}

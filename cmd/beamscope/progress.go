package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/beamscope/beamscope/parsing"
)

// A progress writes notes and warnings on standard error. On a terminal it also
// keeps a bar below them for each running task. It is safe for many goroutines.
type progress struct {
	mutex  sync.Mutex
	stderr io.Writer
	screen *mpb.Progress // nil until the first bar, and always off a terminal
	bars   map[string]*mpb.Bar
}

// newProgress returns a command's progress. One that shows bars must be closed.
func newProgress(cmd *cobra.Command) *progress {
	return &progress{stderr: cmd.ErrOrStderr(), bars: map[string]*mpb.Bar{}}
}

// report writes a note, or moves its task's bar.
func (p *progress) report(update parsing.Progress) {
	if update.Note != "" {
		p.println(update.Task + ": " + update.Note)
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bars[update.Task] == nil {
		if !canRedraw(p.stderr) {
			return
		}
		p.bars[update.Task] = p.addBar(update)
	}
	p.bars[update.Task].SetCurrent(int64(update.Done))
}

func (p *progress) addBar(first parsing.Progress) *mpb.Bar {
	if p.screen == nil {
		p.screen = mpb.New(mpb.WithOutput(p.stderr), mpb.WithWidth(40))
	}
	// Time left goes by this run's pace, since a resumed task starts part-way.
	start := time.Now()
	timeLeft := func(s decor.Statistics) string {
		done := s.Current - int64(first.Done)
		if done <= 0 {
			return ""
		}
		left := time.Duration(float64(time.Since(start)) * float64(s.Total-s.Current) / float64(done))
		return left.Round(time.Second).String() + " left"
	}
	return p.screen.AddBar(int64(first.Total), mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Name(first.Task, decor.WC{W: len("perceptron"), C: decor.DindentRight})),
		mpb.AppendDecorators(decor.Percentage(decor.WC{W: len("100 %")}), decor.Name("  "), decor.Any(timeLeft)))
}

func (p *progress) warn(message string) { p.println("beamscope: " + message) }

func (p *progress) println(line string) {
	line = harmlessLines(line)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.screen != nil {
		fmt.Fprintln(p.screen, line)
	} else {
		fmt.Fprintln(p.stderr, line)
	}
}

// close takes the bars off the screen.
func (p *progress) close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, bar := range p.bars {
		bar.Abort(true)
	}
	clear(p.bars)
	if p.screen != nil {
		p.screen.Wait()
		p.screen = nil
	}
}

// canRedraw reports whether w is a terminal that can move its cursor.
func canRedraw(w io.Writer) bool { return isTerminal(w) && os.Getenv("TERM") != "dumb" }

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

package tui

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/sessions"
)

func TestKeysPressedWhileLoadingApplyAfterwards(t *testing.T) {
	open, ready := opener(t, exactModel, sessions.Config{}), make(chan struct{})
	d := launch(t, func(ctx context.Context, redecode bool) (*sessions.Session, error) {
		<-ready
		return open(ctx, redecode)
	}, 80, 24)
	for _, key := range []string{"iQuails quarrel.", "enter", "lll", "left"} {
		d.deliver(keyMsg(key))
	}
	d.shows("Loading")
	close(ready)
	d.settle().shows("Quails", "quarrel", "sentence 25/25", "step 2/")
}

func TestAStepLooksTheSameHoweverItWasReached(t *testing.T) {
	want := drive(t, fullModel, 80, 24).keys("lllll").View()
	for _, route := range [][]string{{"G", "g", "lllllll", "hh"}, {":goto 5", "enter"}, {".", ",", "lll", "down", "up", "ll"}} {
		if got := drive(t, fullModel, 80, 24).keys(route...).View(); got != want {
			t.Errorf("by %q the screen is\n%s\nand by stepping it is\n%s", route, got, want)
		}
	}
}

func TestAClickOnAnUnfinishedWhatIfAsksForTheRest(t *testing.T) {
	d := drive(t, fullModel, 120, 36).command("sentence 8; step 6").keys("I", "enter").shows("type another tag")
	d.click(tea.MouseButtonLeft, "type another tag").click(tea.MouseButtonLeft, "type another tag")
	if !d.model.command.isOpen() {
		t.Errorf("there is no prompt in\n%s", d.View())
	}
}

func TestOnlyTheTerminalAdvisesOnKeys(t *testing.T) {
	d := drive(t, exactModel, 80, 24).command("break gold").says("Breakpoint 1: gold. Press c to continue")
	output, err := d.worker.Session().Run(t.Context(), "break best")
	var printed strings.Builder
	if err := errors.Join(err, Printer{Out: &printed}.Print(output)); err != nil {
		t.Fatal(err)
	}
	if want := "> break best\nBreakpoint 2: best.\n"; printed.String() != want {
		t.Errorf("a script prints %q, and not %q", printed.String(), want)
	}
}

func TestMouse(t *testing.T) {
	d := drive(t, exactModel, 120, 36).command("sentence 8; step 6")
	d.click(tea.MouseButtonLeft, "Trees").shows("[Trees]")
	d.click(tea.MouseButtonLeft, "Step").click(tea.MouseButtonLeft, "Next action").shows("[4] Next action", "Join “saw” and “the man” into part of a verb phrase")
	d.click(tea.MouseButtonWheelUp, "Next action").shows("Make “the man” a particle phrase")
	d.click(tea.MouseButtonLeft, "unary-NP").shows("[3] Beam", "made “man” an NP")
	d.keys("o")
	d.click(tea.MouseButtonWheelDown, "gold rank").shows("step 7/")
	d.click(tea.MouseButtonLeft, "saw").click(tea.MouseButtonLeft, "man").shows("[saw the man]")
	d.keys("w", "VP", "enter").shows("[Why]", "“saw the man”", "Your tree", "≠VP")
}

func TestPromptCompletesAndRecalls(t *testing.T) {
	d := drive(t, exactModel, 80, 24)
	d.keys(":sen", "tab").shows(":sentence ▏").keys("3", "enter").shows("sentence 3/24")
	d.keys(":follow ").shows("winner  gold  rival").keys("tab", "tab").shows(":follow gold▏").keys("esc")
	d.keys(":", "up").shows(":sentence 3▏").keys("esc")
	d.command("setp").shows("did you mean step?", "sentence 3/24")
}

func TestPlayStepsUntilAKey(t *testing.T) {
	d := drive(t, exactModel, 80, 24).keys(" ").shows("step 1/")
	d.deliver(d.autoplay.Tick())
	d.settle().shows("step 2/").keys(" ").deliver(d.autoplay.Tick())
	d.settle().shows("step 2/")
}

func TestQuittingAsksAboutNotesAndASavedSessionReopensAsItWas(t *testing.T) {
	path := filepath.Join(t.TempDir(), "session.json")
	d := drive(t, exactModel, 80, 24).command("sentence 8; step 6").keys("mthe PP goes wrong here", "enter", "4", "down", "down")
	want := d.shows("✎ the PP goes wrong here").View()
	d.keys("q").shows("not saved").keys("esc")
	d.keys("ctrl+c").shows("not saved").keys("s", path, "enter")
	for !d.quitted {
		d.receive()
	}

	reopen := func(model func() (*parsing.Model, error)) *driver {
		return launch(t, func(ctx context.Context, redecode bool) (*sessions.Session, error) {
			loaded, err := model()
			if err != nil {
				return nil, err
			}
			return sessions.Open(ctx, path, sessions.Config{Model: loaded, Interactive: true}, redecode)
		}, 80, 24).settle()
	}
	if got := reopen(exactModel).View(); got != want {
		t.Errorf("it reopens as\n%s\nand was saved as\n%s", got, want)
	}
	reopen(fullModel).shows("another model").keys("y").shows("sentence 8/24", "step 6/", "bo1")
}

func TestEscStopsLongWork(t *testing.T) {
	d := drive(t, fullModel, 80, 24).command("sentence 24").keys(":beam 4000")
	d.deliver(keyMsg("enter"))
	d.deliver(d.worker.Overdue())
	d.shows("Working").deliver(keyMsg("esc"))
	d.settle().shows("Stopped.", "beam 16")
}

// BenchmarkKeyToFrame times one key on a 30-word sentence, from its message to the painted frame.
func BenchmarkKeyToFrame(b *testing.B) {
	const sentence = "The committee that reviewed the plan last spring said it would not approve any new building near the river until the city had paid for a proper flood study ."
	for name, keys := range map[string][]string{"step": {"right", "left"}, "hypothesis": {"down", "up"}} {
		b.Run(name, func(b *testing.B) {
			d := drive(b, english.Model, 120, 36).keys("i"+sentence, "enter").command("goto 50")
			for i := 0; b.Loop(); i++ {
				d.keys(keys[i%2])
			}
		})
	}
}

func TestADownloadShowsWhileTheSessionOpens(t *testing.T) {
	lines := make(chan string, 1)
	m := newModel(t.Context(), sourceOf(nil), Options{Loading: lines}, nil)
	m.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	lines <- "Downloading: 12%"
	m.Update(m.followLoading()())
	if screen := m.View(); !strings.Contains(screen, "Downloading: 12%") {
		t.Errorf("the screen is:\n%s", screen)
	}
}

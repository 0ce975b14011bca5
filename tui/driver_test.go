package tui

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/autoplay"
	"github.com/beamscope/beamscope/tui/internal/worker"
)

var update = flag.Bool("update", false, "rewrite the snapshots and docs/reference/keys.md")

var (
	eventCount = flag.Int("events", 3000, "how many random keys, clicks and resizes the screens share")
	eventSeed  = flag.Uint64("seed", 1, "the seed of those events")
)

// events returns a screen's share of the random events.
func events(percent int) int { return *eventCount * percent / 100 }

// leavesFolder reports whether an event could type a path that leads out of the test's own folder.
func (d *driver) leavesFolder(event tea.Msg) bool {
	key, ok := event.(tea.KeyMsg)
	return ok && d.model.command.isOpen() && key.String() == "/"
}

// train learns from the examples but for the one with the telescope, which the model then gets wrong.
func train(scorers ...string) func() (*parsing.Model, error) {
	return sync.OnceValues(func() (*parsing.Model, error) {
		bank := &trees.Treebank{}
		for _, example := range examples.All() {
			if !strings.Contains(example.Text, "telescope") && !strings.Contains(example.Text, "spoon") {
				bank.Trees = append(bank.Trees, example.Tree)
			}
		}
		return parsing.Train(context.Background(), parsing.Training{
			Train: bank, Dev: &trees.Treebank{Trees: bank.Trees[:3]}, Scorers: scorers, Tags: parsing.GoldTags, Epochs: 4, TuneSample: 1,
		})
	})
}

var (
	// exactModel has only a perceptron, whose sums are the same on every processor, so its screens can be snapshots.
	exactModel = train("perceptron")
	fullModel  = train("perceptron", "bo1", "bo2", "nb", "ssn")
)

// A driver plays Bubble Tea's part, and waits for the session after each input.
type driver struct {
	*model
	t        testing.TB
	messages chan tea.Msg
	quitted  bool
	view     string
}

func opener(t testing.TB, model func() (*parsing.Model, error), config sessions.Config) Opener {
	t.Helper()
	var err error
	if config.Model, err = model(); err != nil {
		t.Fatal(err)
	}
	config.Interactive = true
	return func(ctx context.Context, _ bool) (*sessions.Session, error) { return sessions.New(ctx, config) }
}

// launch returns a driver whose session is still loading.
func launch(t testing.TB, open Opener, width, height int) *driver {
	return steer(t, newModel(t.Context(), sourceOf(open), Options{}, nil), width, height)
}

func steer(t testing.TB, m *model, width, height int) *driver {
	d := &driver{model: m, t: t, messages: make(chan tea.Msg)}
	t.Cleanup(func() {
		if d.worker.Ready() {
			d.worker.Session().Close()
		}
	})
	d.start(d.Init())
	d.deliver(tea.WindowSizeMsg{Width: width, Height: height})
	return d
}

func drive(t testing.TB, model func() (*parsing.Model, error), width, height int) *driver {
	return launch(t, opener(t, model, sessions.Config{}), width, height).settle()
}

func (d *driver) start(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	go func() {
		switch msg := cmd().(type) {
		case tea.BatchMsg:
			for _, cmd := range msg {
				d.start(cmd)
			}
		case worker.Overdue, autoplay.Tick, worker.Changed, nil: // these come by the clock, so tests send their own
		default:
			select {
			case d.messages <- msg:
			case <-d.ctx.Done():
			}
		}
	}()
}

func (d *driver) deliver(msg tea.Msg) {
	_, cmd := d.Update(msg)
	d.start(cmd)
	d.view = d.model.View()
}

// View returns the last frame. Bubble Tea too draws just one after each message.
func (d *driver) View() string { return d.view }

func (d *driver) settle() *driver {
	for d.worker.Busy() {
		d.receive()
	}
	return d
}

func (d *driver) receive() {
	msg := <-d.messages
	if _, quits := msg.(tea.QuitMsg); quits {
		d.quitted = true
	}
	d.deliver(msg)
}

// await waits until the screen, as work in the background changes it, is as wanted.
func (d *driver) await(wanted func() bool) {
	for !wanted() {
		time.Sleep(5 * time.Millisecond)
		d.deliver(worker.Changed{})
		d.settle()
	}
	d.deliver(worker.Changed{}) // the work may have ended between two panes of that screen
	d.settle()
}

var namedKeys = map[string]tea.KeyType{
	"right": tea.KeyRight, "left": tea.KeyLeft, "up": tea.KeyUp, "down": tea.KeyDown, "enter": tea.KeyEnter, "esc": tea.KeyEsc,
	"tab": tea.KeyTab, "pgdown": tea.KeyPgDown, "ctrl+c": tea.KeyCtrlC, "shift+right": tea.KeyShiftRight, "backspace": tea.KeyBackspace,
}

// keyMsg returns a named key, or else text that arrives all at once, as fast typing does.
func keyMsg(name string) tea.KeyMsg {
	if key, ok := namedKeys[name]; ok {
		return tea.KeyMsg{Type: key}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

func (d *driver) keys(names ...string) *driver {
	for _, name := range names {
		d.deliver(keyMsg(name))
		d.settle()
	}
	return d
}

func (d *driver) command(line string) *driver { return d.keys(":"+line, "enter") }

// click presses a mouse button on the first place where the screen has some text.
func (d *driver) click(button tea.MouseButton, on string) *driver {
	d.t.Helper()
	for y, line := range strings.Split(d.View(), "\n") {
		if before, _, found := strings.Cut(line, on); found {
			d.deliver(tea.MouseMsg{X: ansi.StringWidth(before), Y: y, Button: button})
			return d.settle()
		}
	}
	d.t.Fatalf("there is no %q to click on in\n%s", on, d.View())
	return d
}

func (d *driver) shows(texts ...string) *driver {
	d.t.Helper()
	for _, text := range texts {
		if !strings.Contains(d.View(), text) {
			d.t.Fatalf("the screen lacks %q:\n%s", text, d.View())
		}
	}
	return d
}

func compareWithFile(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(got), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s is out of date (-file +now); if the change is meant, run go test ./tui -update\n%s", path, diff)
	}
}

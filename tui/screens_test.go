package tui

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/teaching"
	"github.com/beamscope/beamscope/tui/internal/text"
)

func TestSnapshots(t *testing.T) {
	for name, keys := range map[string][]string{
		"first":    nil,
		"step":     {":sentence 8; step 6", "enter"},
		"features": {":sentence 8; step 6", "enter", "5", "down"},
		"long":     {":sentence 24; step 60", "enter"},
		"unfolded": {":sentence 24; step 30", "enter", "1", "z"},
		"search":   {":sentence 8; step 12", "enter", "v"},
		"trees":    {":sentence 8", "enter", "e", "v", "v"},
		"why":      {":sentence 8", "enter", "e", "w"},
		"corpus":   {"V"},
		"help":     {"?"},
	} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, exactModel, 80, 24).keys(keys...)
			d.await(func() bool {
				why, asked := d.board.screen.Panes[pane.WhyPane].(pane.Why)
				list, listed := d.board.screen.Panes[pane.SentencesPane].(pane.Sentences)
				return d.board.screen.Status.Progress.Task == "" && (!asked || why.Done) && (!listed || list.Sentences[len(list.Sentences)-1].Parsed)
			})
			var screens string
			for _, size := range [][2]int{{80, 24}, {120, 36}, {50, 14}} {
				d.deliver(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
				screens += fmt.Sprintf("# %d×%d\n%s\n", size[0], size[1], d.View())
			}
			compareWithFile(t, "testdata/"+name+".txt", screens)
		})
	}
}

func TestEveryStepPaneIsOnAn80By24Screen(t *testing.T) {
	d := drive(t, fullModel, 80, 24).command("step 4")
	d.shows("Stack", "s0", "Queue", "q0", "Beam", "last action", "Next action", "Features", "sum ", "bo1  actions", "bo2  children", "nb   phrases", "gold rank")
	for _, reading := range d.board.screen.Panes[pane.LinearizationsPane].(pane.Linearizations).Linearizations {
		d.shows(strings.Replace(fmt.Sprintf("%.2f", reading.Sum), "-0.00", "0.00", 1))
	}
}

func TestOneKeyShowsTheOtherParserInTheSamePanes(t *testing.T) {
	d := drive(t, fullModel, 80, 24).keys("]", "]", "p")
	d.shows("left-corner", "John has ▏a dog", "Stack", "type", "Inputs", "surprisal")
	d.keys("p").shows("Features", "bo1")
}

func TestOneKeyShowsWhatTheRerankerRead(t *testing.T) {
	d := drive(t, english.Model, 80, 24).command("sentence 18; view trees").shows("+td", "→#")
	d.keys("r").shows("parse 1 of", "(S ", "% The").keys("pgdown", "pgdown").shows("td  sum", "log P", ")S ")
	d.keys("esc", "4", "down", "r").shows("parse 2 of")
}

func TestASCIIScreensHaveNothingElse(t *testing.T) {
	d := drive(t, fullModel, 100, 30)
	d.painter = text.NewPainter(nil, true)
	for _, key := range []string{"G", "left", "4", "5", "z", "z", "v", "v", "v", "v", "?", "pgdown", "pgdown", "esc", "v", "p", "]", "]", "e", "w", "s", "esc", ":"} {
		if at := strings.IndexFunc(d.keys(key).View(), func(r rune) bool { return r > unicode.MaxASCII }); at >= 0 {
			t.Fatalf("after %s the screen has %.10q:\n%s", key, d.View()[at:], d.View())
		}
	}
}

func TestWordsStayText(t *testing.T) {
	config := sessions.Config{Sentences: []input.Sentence{{Tokens: []trees.Token{{Word: "\x1b[2Jwipe"}, {Word: "東京都庁舎"}, {Word: "a\u202eb"}, {Word: "👩‍🔬"}}}}}
	d := launch(t, opener(t, exactModel, config), 80, 24).settle()
	for _, key := range []string{"right", "right", "right", "G", "v", "v", "v", "v"} {
		checkFrame(t, d.keys(key), key)
		if strings.ContainsAny(d.View(), "\x1b\u202e") {
			t.Fatalf("after %s a control character is on screen: %q", key, d.View())
		}
	}
}

// checkFrame fails if the frame is larger than the screen.
func checkFrame(t *testing.T, d *driver, after string) {
	t.Helper()
	lines := strings.Split(d.View(), "\n")
	if len(lines) > d.board.height {
		t.Fatalf("after %s the frame has %d lines on a screen of %d:\n%s", after, len(lines), d.board.height, d.View())
	}
	for _, line := range lines {
		if width := ansi.StringWidth(line); width > d.board.width {
			t.Fatalf("after %s a line is %d wide on a screen of %d: %q\n%s", after, width, d.board.width, line, d.View())
		}
	}
}

func TestRandomInputNeverBreaksTheFrame(t *testing.T) {
	t.Chdir(t.TempDir()) // for whatever the keys happen to save
	names := strings.Fields("right right right left up down down enter enter esc esc tab tab pgdown backspace shift+right " +
		"] [ g G c b f o a x m . , i e p w w s u v v V 1 2 3 4 5 6 z / n : ? t r C F S M > < 漢字 NP")
	random, seen := rand.New(rand.NewPCG(*eventSeed, 2)), map[pane.View]bool{}
	var d *driver
	for i := range events(52) {
		if i%2000 == 0 { // a session that only grows gets slow
			d = drive(t, fullModel, 80, 24)
		}
		var event tea.Msg
		switch n := random.IntN(20); {
		case n == 0:
			event = tea.WindowSizeMsg{Width: 1 + random.IntN(90), Height: 1 + random.IntN(30)}
		case n == 1:
			event = tea.WindowSizeMsg{Width: 80 + random.IntN(120), Height: 24 + random.IntN(40)}
		case n < 6:
			buttons := []tea.MouseButton{tea.MouseButtonLeft, tea.MouseButtonLeft, tea.MouseButtonWheelDown, tea.MouseButtonWheelUp}
			event = tea.MouseMsg{X: random.IntN(d.board.width), Y: random.IntN(d.board.height), Button: buttons[random.IntN(len(buttons))]}
		default:
			event = keyMsg(names[random.IntN(len(names))])
		}
		if d.leavesFolder(event) {
			event = keyMsg("esc")
		}
		d.deliver(event)
		checkFrame(t, d.settle(), fmt.Sprint(event))
		seen[d.board.screen.View] = true
	}
	if len(seen) < len(pane.Views) {
		t.Errorf("the events reached only the views %v", seen)
	}
}

// TestKeysPageIsCurrent keeps the reference page to the tables that it is made from.
func TestKeysPageIsCurrent(t *testing.T) {
	page := "# Keys and debugger commands\n\n<!-- Made from the program's own tables by `go test ./tui -update`. -->\n\n" +
		"Commands work at the `:` prompt, and in `beamscope debug -e` and `--script`. Spans count words from 0, with\n" +
		"the end left out. A command's last argument is the rest of its text, so notes and paths need no quotes.\n"
	for _, part := range []struct {
		title, column string
		entries       []pane.Command
	}{{"Keys", "Key", append(keyHelp(false), teaching.KeyHelp()...)}, {"Commands", "Command", sessions.Commands().Commands}, {"Legend", "On screen", panes.Glossary()}} {
		page += "\n## " + part.title + "\n"
		for i, e := range part.entries {
			if i == 0 || part.entries[i-1].Group != e.Group {
				page += fmt.Sprintf("\n### %s\n\n| %s | Meaning |\n|---|---|\n", e.Group, part.column)
			}
			page += fmt.Sprintf("| `%s` | %s |\n", strings.ReplaceAll(e.Usage, "|", `\|`), strings.NewReplacer("*", `\*`, "|", `\|`).Replace(e.Help))
		}
	}
	compareWithFile(t, "../docs/reference/keys.md", page)
}

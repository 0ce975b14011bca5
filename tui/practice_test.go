package tui

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/internal/tools/teach/practice"
	"github.com/beamscope/beamscope/internal/tools/teach/systems"
	"github.com/beamscope/beamscope/internal/tools/teach/watch"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/tui/internal/teaching"
	"github.com/beamscope/beamscope/tui/internal/text"
)

func practiseExamples(t *testing.T, model func() (*parsing.Model, error), notation practice.Notation, ascii bool) *teaching.Practice {
	t.Helper()
	config := practice.Config{Notation: notation}
	for _, example := range examples.All() {
		config.Trees = append(config.Trees, example.Tree)
	}
	var err error
	if config.Model, err = model(); err != nil {
		t.Fatal(err)
	}
	course, err := practice.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return teaching.NewPractice(t.Context(), course, text.NewPainter(nil, ascii))
}

func watchExamples(t *testing.T, ascii bool) *teaching.Watch {
	t.Helper()
	run, err := watch.Train(t.Context(), watch.Examples(), watch.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return teaching.NewWatch(run, text.NewPainter(nil, ascii))
}

func compareExamples(t *testing.T, ascii bool) *teaching.Systems {
	t.Helper()
	rules, _ := heads.Named("english")
	var all []systems.Entry
	for i, example := range examples.All() {
		compare := func() (*systems.Comparison, error) { return systems.OfPhrases(example.Tree, rules) }
		all = append(all, systems.Entry{Number: i + 1, Compare: compare})
	}
	return teaching.NewSystems(all, text.NewPainter(nil, ascii))
}

// send presses keys, and waits for what each one starts.
func send(screen tea.Model, keys ...string) {
	for _, key := range keys {
		if _, cmd := screen.Update(keyMsg(key)); cmd != nil {
			screen.Update(cmd())
		}
	}
}

func pasteInto(screen tea.Model, pasted string) tea.Cmd {
	_, cmd := screen.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(pasted), Paste: true})
	return cmd
}

func TestPracticeAndWatchSnapshots(t *testing.T) {
	var screens string
	shoot := func(screen tea.Model, width, height int) {
		screen.Update(tea.WindowSizeMsg{Width: width, Height: height})
		screens += fmt.Sprintf("# %d×%d\n%s\n", width, height, screen.View())
	}
	p := practiseExamples(t, exactModel, practice.Textbook, false)
	shoot(p, 80, 24)
	pasteInto(p, "shift\rreduce NP 1\r\ns\ns\nre")
	send(p, "tab", "v", "tab", "2", "enter")
	shoot(p, 80, 24)
	shoot(p, 50, 14)
	send(p, "left", "?")
	shoot(p, 80, 24)
	send(p, "q", "score", "enter")
	shoot(p, 80, 24)
	send(p, "q", "arc-eager", "enter")
	pasteInto(p, "s\nla\nra\nra\n")
	shoot(p, 80, 24)
	s := compareExamples(t, false)
	send(s, "right", "right")
	shoot(s, 80, 24)
	shoot(s, 120, 36)
	compareWithFile(t, "testdata/practice.txt", screens)

	screens = ""
	w := watchExamples(t, false)
	for _, keys := range []string{"g", "]]", "G"} {
		send(w, keys)
		shoot(w, 80, 24)
	}
	compareWithFile(t, "testdata/watch.txt", screens)
}

func TestTypedLettersAreNotKeysAndAPasteIsNotEither(t *testing.T) {
	p, w := practiseExamples(t, exactModel, practice.Textbook, false), watchExamples(t, false)
	for _, screen := range []tea.Model{p, w} {
		screen.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	}
	send(p, "shft", "left", "left", "i", "right", "right")
	if p.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("left")}); !strings.Contains(p.View(), "Action: shiftleft▏") {
		t.Errorf("the screen is\n%s", p.View())
	}
	_, unmarked := w.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("quill")})
	if pasteInto(w, "q") != nil || unmarked != nil || !strings.Contains(w.View(), "update 0/") {
		t.Errorf("a paste was taken for keys:\n%s", w.View())
	}
	if send(w, "?"); !strings.Contains(w.View(), "go to the next or previous pass") {
		t.Errorf("the help is\n%s", w.View())
	}
}

func TestWatchNeverFoldsAwayWhatDiffers(t *testing.T) {
	run, err := watch.Train(t.Context(), watch.Examples(), watch.Options{})
	if err != nil {
		t.Fatal(err)
	}
	w := teaching.NewWatch(run, text.NewPainter(nil, false))
	w.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	for i, u := range run.Updates {
		send(w, "right")
		var halves [2]string // of the two pictures, without the titles and the actions
		for _, line := range strings.Split(w.View(), "\n")[4:] {
			if strings.HasPrefix(line, " Weights") {
				break
			}
			halves[0], halves[1] = halves[0]+ansi.Cut(line, 0, 40), halves[1]+ansi.Cut(line, 40, 80)
		}
		if halves[0] == halves[1] && !reflect.DeepEqual(u.GoldStack, u.PredictedStack) {
			t.Errorf("update %d shows no difference:\n%s", i+1, w.View())
		}
	}
}

func TestALateOpinionIsNotShownForALaterAction(t *testing.T) {
	p := practiseExamples(t, exactModel, practice.Textbook, false)
	late := pasteInto(p, "shift\n")
	send(p, "left")
	p.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	want := p.View()
	if p.Update(late()); p.View() != want {
		t.Errorf("the screen became\n%s", p.View())
	}
}

func TestPracticeAndWatchKeepToTheScreen(t *testing.T) {
	random := rand.New(rand.NewPCG(*eventSeed, 4))
	typing := strings.Split("s\n,s\n,s\n,h\n,reduce NP 2\n,reduce-R-S*\n,unary-NP\n,project-VP\n,attach\n,sentence 24\n,tree\n,score\n,re,left,tab,esc,?,down,pgdown,enter", ",")
	for screen, keys := range map[tea.Model][]string{
		practiseExamples(t, exactModel, practice.Textbook, true): typing,
		practiseExamples(t, exactModel, practice.Headed, true):   typing,
		practiseExamples(t, fullModel, "left-corner", true):      typing,
		practiseExamples(t, exactModel, practice.ArcEager, true): strings.Split("s\n,la\n,ra\n,re\n,arc-standard\n,sentence 24\n,tree\n,left,esc,up,pgdown", ","),
		compareExamples(t, true):                                 strings.Fields("right right right left . . , g G down up ?"),
		watchExamples(t, true):                                   strings.Fields("right right right left ] [ g G down up"),
	} {
		if view := screen.View(); view != "" {
			t.Fatalf("before it has a size, the screen is\n%s", view)
		}
		for range events(5) {
			size, key := tea.WindowSizeMsg{Width: 1 + random.IntN(130), Height: 1 + random.IntN(40)}, keys[random.IntN(len(keys))]
			if screen.Update(size); strings.HasSuffix(key, "\n") {
				pasteInto(screen, key)
			} else {
				screen.Update(keyMsg(key))
			}
			screen.Update(tea.MouseMsg{X: random.IntN(size.Width), Y: random.IntN(size.Height), Button: tea.MouseButton(random.IntN(6))})
			view := screen.View()
			lines := strings.Split(view, "\n")
			for _, line := range lines {
				if len(lines) > size.Height || ansi.StringWidth(line) > size.Width || strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII }) {
					t.Fatalf("after %q at %v the screen is too large, or not ASCII:\n%s", key, size, view)
				}
			}
		}
	}
}

func TestLabelsAreOfferedWhereTheyAreAskedFor(t *testing.T) {
	model, err := exactModel()
	if err != nil {
		t.Fatal(err)
	}
	tree := &dependency.Tree{Words: []string{"Owls", "hunt"}, Heads: []int{2, 0}, Labels: []string{"nsubj", "root"}}
	course, err := practice.New(practice.Config{Model: model, Arcs: []*dependency.Tree{tree}, Labelled: true})
	if err != nil {
		t.Fatal(err)
	}
	if offers := course.Complete("la "); !slices.Equal(offers, tree.Labels) {
		t.Errorf("it offers %q", offers)
	}
}

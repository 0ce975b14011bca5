package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A binding ties keys to commands, or to something that only the terminal does.
type binding struct {
	label, help string
	keys        []string
	commands    []string // one for each key, taken in turn
	act         func(m *model, key int) tea.Cmd
}

// A keyGroup's bindings apply in some views, or in all. The first that has a key gets it.
type keyGroup struct {
	name     string
	bindings []binding
	views    []pane.View
}

func runs(label, help string, keys []string, commands ...string) binding {
	return binding{label: label, help: help, keys: keys, commands: commands}
}

func acts(label, help string, keys []string, act func(m *model, key int) tea.Cmd) binding {
	return binding{label: label, help: help, keys: keys, act: act}
}

// types opens the : prompt on the start of a command.
func types(label, help, start string) binding {
	return acts(label, help, []string{label}, func(m *model, _ int) tea.Cmd { return m.openPrompt(commandPrompt, start) })
}

func keys(names ...string) []string { return names }

var arrows = keys("right", "left", "l", "h")

func keyGroups() []keyGroup {
	return []keyGroup{
		{"Stepping", []binding{
			runs("→ ←  l h", "step forward and back", arrows, "step", "back"),
			runs("] [", "go to the next or previous word; shifted arrows too", keys("]", "[", "shift+right", "shift+left"), "word +1", "word -1"),
			runs("g G", "go to the first or last step", keys("g", "G", "home", "end"), "goto 0", "goto end"),
			acts("space", "play, or pause", keys(" "), (*model).togglePlay),
			runs("c C", "continue to a breakpoint, forwards or backwards", keys("c", "C"), "continue", "reverse"),
			types("b", "set a breakpoint", "break "),
			acts("f", "force an action, and decode the rest again", keys("f"), (*model).force),
			acts("o", "follow gold, or the winner again", keys("o"), (*model).followOther),
			runs("a", "show features alone, or against another action", keys("a"), "versus"),
			runs("x", "list the candidates that the beam cut", keys("x"), "pruned"),
			acts("m", "write a note on this step", keys("m"), func(m *model, _ int) tea.Cmd { return m.openPrompt(commandPrompt, "note "+m.screen.Status.Note) }),
		}, []pane.View{pane.StepView, pane.SearchView}},
		{"Everywhere", []binding{
			runs(". ,", "open the next or previous sentence", keys(".", ","), "sentence +1", "sentence -1"),
			acts("i", "type a sentence, or a bracketed tree as gold", keys("i"), func(m *model, _ int) tea.Cmd { return m.openPrompt(sentencePrompt, "") }),
			runs("e", "open the next sentence that the parser gets wrong", keys("e"), "wrong"),
			runs("p", "switch between the shift-reduce and left-corner parsers", keys("p"), "parser"),
			acts("w", "ask why a bracket is wrong", keys("w"), (*model).askWhy),
			acts("s", "select words, to ask why about any bracket", keys("s"), (*model).startSelecting),
			runs("u", "undo the last what-if", keys("u"), "undo"),
			runs("v V", "go to the next or previous view", keys("v", "V"), "view +1", "view -1"),
			acts("tab  1-6", "focus the next pane, or one by its number", keys("tab", "shift+tab", "1", "2", "3", "4", "5", "6"), (*model).moveFocus),
			acts("↑ ↓  k j", "select a row, or scroll; Page Up and Page Down too", keys("down", "up", "j", "k", "pgdown", "pgup"), (*model).moveVertically),
			acts("enter", "open the selected row", keys("enter"), (*model).openRow),
			acts("z", "zoom the focused pane, which unfolds it", keys("z"), (*model).toggleZoom),
			acts("/", "find text", keys("/"), func(m *model, _ int) tea.Cmd { return m.openPrompt(findPrompt, "") }),
			runs("n N", "find it again, forwards or backwards", keys("n", "N"), "find", "findback"),
			types(":", "type a command; Tab completes, and ↑ recalls", ""),
			types("S", "save the session", "save "),
			acts("M", "turn the mouse off or on, so that text can be copied", keys("M"), (*model).toggleMouse),
			acts("L", "go to the lessons, and come back when you quit them", keys("L"), (*model).openLessons),
			acts("?", "show this help", keys("?"), (*model).toggleHelp),
			acts("esc  q", "close what is on top; then q, or Ctrl-C, quits", keys("esc", "q"), (*model).closeOrQuit),
		}, nil},
		{"In Trees", []binding{
			runs("→ ←", "open the next or previous sentence", arrows, "sentence +1", "sentence -1"),
			runs("o", "put another tree beside the parse", keys("o"), "beside"),
			runs("t", "show the trees as the parser builds them, binarized", keys("t"), "binarized"),
			runs("r", "show what the reranker read of the selected n-best parse", keys("r"), "show reranker"),
		}, []pane.View{pane.TreesView}},
		{"In Why", []binding{
			runs("→ ←", "explain the next or previous wrong bracket", arrows, "why +1", "why -1"),
			acts("f", "make the rival's choice, as a branch", keys("f"), (*model).takeRival),
		}, []pane.View{pane.WhyView}},
		{"In Corpus", []binding{
			runs("→ ←", "show the next or previous summary", arrows, "summary +1", "summary -1"),
			acts("f", "filter, as in label=NP len>=10", keys("f"), (*model).editFilter),
			runs("o", "sort the sentences another way", keys("o"), "sort"),
		}, []pane.View{pane.CorpusView}},
	}
}

// press does what a key is bound to in the current view.
func (m *model) press(name string) tea.Cmd {
	covered := m.helping || m.screen.Overlay != ""
	for _, group := range keyGroups() {
		if group.views != nil && (covered || !slices.Contains(group.views, m.screen.View)) {
			continue
		}
		for _, b := range group.bindings {
			switch key := slices.Index(b.keys, name); {
			case key < 0:
			case b.act != nil:
				return b.act(m, key)
			default:
				m.helping = false
				return m.run(b.commands[key%len(b.commands)])
			}
		}
	}
	return nil
}

// footer returns the prompt, or the keys that matter most now.
func (m *model) footer(width int) text.Line {
	if m.prompt != nil && m.question == nil {
		return m.prompt.line(width)
	}
	hints := m.hints()
	facts := make([]fact, len(hints))
	for i, hint := range hints {
		key, meaning, _ := strings.Cut(hint, " ")
		facts[i] = fact{text.Concat(text.Of(text.Accent, key), text.Of(text.Dim, " "+meaning)), i + 1}
		if key == "?" || key == "q" || key == "esc" {
			facts[i].drop = 0
		}
	}
	return fitted(facts, text.Space(2), width)
}

// hints returns keys and what they do. Those that come first are the last to be left out.
func (m *model) hints() []string {
	status, focus := m.screen.Status, m.focus()
	switch {
	case m.question != nil:
		return m.question.hints
	case m.selecting != nil:
		return []string{"←→ move", "↑↓ shorter, longer", "w why", "r require", "x forbid", "esc cancel"}
	case m.screen.Overlay == pane.EvidencePane && !m.helping:
		return []string{"↑↓ select", "enter open the sentence", "/ find", "esc close"}
	case m.helping || m.screen.Overlay != "":
		return []string{"↑↓ scroll", "pgdn page", ": command", "esc close"}
	case m.teaching():
		return m.lessonHints()
	}
	var hints []string
	add := func(applies bool, more ...string) {
		if applies {
			hints = append(hints, more...)
		}
	}
	stepping, wrong := m.screen.View == pane.StepView || m.screen.View == pane.SearchView, status.F1 != nil && *status.F1 < 100
	add(stepping, "→ step", "← back")
	add(m.screen.View == pane.WhyView && wrong, "←→ other errors")
	add(m.screen.View == pane.CorpusView, "←→ summary", "↑↓ select", "enter open", "f filter", "tab pane", "o sort")
	add(m.screen.Layout.Zoom, "z unzoom")
	add(len(status.Branch) > 0 && m.screen.View != pane.CorpusView, "u undo")
	add(stepping && status.Following != "winner", "o winner")
	add(enterHints[focus] != "", "enter "+enterHints[focus])
	add(focus == pane.ActionsPane, "↑↓ select", "f force")
	add(focus == pane.FeaturesPane, "↑↓ select", "a alone")
	add(focus == pane.NBestPane && reranked(m.screen), "r reranker")
	add(focus == pane.LatticePane, "↑↓ rank")
	add(m.screen.View == pane.TreesView, "←→ sentence", "tab pane", "t binarized", "o beside")
	add(focus != pane.NBestPane && reranked(m.screen), "r reranker")
	add(m.screen.View == pane.WhyView && wrong, "f take rival", "tab pane", "z zoom")
	add(stepping && wrong, "w why")
	add(m.screen.View == pane.StepView, "i type a sentence", "tab pane")
	add(true, "v view")
	add(m.screen.View == pane.StepView, "z zoom", ". next sentence")
	add(status.Parsers > 1 && m.screen.View != pane.CorpusView, "p parser")
	add(stepping, "] word", "c continue")
	add(m.screen.View != pane.CorpusView, "s select words")
	if m.lesson != nil {
		return append(hints, ": command", "? help", "esc back to the lesson")
	}
	return append(hints, ": command", "? help", "q quit")
}

var enterHints = map[pane.Name]string{
	pane.ActionsPane: "take it", pane.FeaturesPane: "evidence", pane.LatticePane: "open in Step", pane.ErrorsPane: "why", pane.NBestPane: "step through",
	pane.VerdictPane: "go to the step", pane.WeightsPane: "go to it", pane.StepsPane: "go to it", pane.TokensPane: "go to it",
}

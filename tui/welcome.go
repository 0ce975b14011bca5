package tui

import (
	"fmt"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A welcome is the opening screen: a sentence with its tree, and the first things to try.
// It lies over the debugger, whose keys all work at once.
type welcome struct {
	tree     pane.Tree
	choices  []choice
	selected int
}

// A choice is a row of the opening screen. Enter on it does what its key does.
type choice struct {
	keys.Binding
	label, about string
	press        func(*model) tea.Cmd
	comesBack    bool // the screen is still there if the user backs out
}

func newWelcome(parse *trees.Tree, status pane.Status, hasLessons bool) *welcome {
	choices := []choice{
		{keys.Right.If(!status.TreesOnly), "→", "Step through it, one action at a time", runs("step"), false},
		{keys.Why, "w", "See why a parse goes wrong", showAMistake, false},
		{keys.TypeSentence, "i", "Type a sentence of your own", prompts(sentencePrompt, ""), true},
		{lessonsKey.If(hasLessons), "L", "Take a lesson on how parsers work", openLessons, true},
	}
	return &welcome{
		tree:    scored.Marker{}.Mark("", parse, nil),
		choices: slices.DeleteFunc(choices, func(c choice) bool { return !c.Enabled() }),
	}
}

// showAMistake explains the clearest mistake of the bundled model, or the first of any other.
func showAMistake(m *model) tea.Cmd {
	if number := m.board.screen.Status.Showcase; number > 0 {
		return m.run(fmt.Sprint("sentence ", number), "view why")
	}
	return m.run("wrong", "view why")
}

// welcomeKey answers a key of the opening screen. Any other closes it, and is left to the debugger.
func (m *model) welcomeKey(pressed tea.KeyMsg) (cmd tea.Cmd, answered bool) {
	w := m.welcome
	switch at := slices.IndexFunc(w.choices, func(c choice) bool { return c.Matches(pressed) }); {
	case at >= 0:
		return m.choose(at), true
	case keys.Enter.Matches(pressed):
		return m.choose(w.selected), true
	case keys.Down.Matches(pressed):
		w.selected = min(w.selected+1, len(w.choices)-1)
	case keys.Up.Matches(pressed):
		w.selected = max(w.selected-1, 0)
	default:
		m.welcome = nil
	}
	return nil, m.welcome != nil
}

func (m *model) choose(at int) tea.Cmd {
	chosen := m.welcome.choices[at]
	if m.welcome.selected = at; !chosen.comesBack {
		m.welcome = nil
	}
	return chosen.press(m)
}

func (m *model) welcomeLines() []text.Line {
	width := m.board.width - 2
	bottom := []text.Line{keys.Footer(width, keys.Down, keys.Enter.As("choose"), keys.Help, keys.Quit)}
	if m.command.isOpen() {
		bottom[0] = m.footer(width)
	}
	if _, words := m.statusText(); words != "" || m.command.isOpen() {
		bottom = append(m.statusLines(width), bottom...)
	} else {
		bottom = slices.Insert(bottom, 0, nil)
	}
	height := m.board.height - len(bottom)
	body := m.welcome.draw(m.board.screen.Status.Tokens, width, height)
	return text.Indent(append(text.ToHeight(body, height), bottom...)...)
}

// draw centres the screen's parts. It gives up the tree, and then the rest, to keep the choices in view.
func (w *welcome) draw(tokens []trees.Token, width, height int) []text.Line {
	var rows []text.Line
	for i, c := range w.choices {
		marker, style := "  ", text.Plain
		if i == w.selected {
			marker, style = "▸ ", text.Strong
		}
		row := text.Concat(text.Of(text.Accent, marker+c.label), text.Space(3), text.Of(style, c.about))
		rows = append(rows, row.OnClick(choiceClick+strconv.Itoa(i)))
	}
	name := text.Centred(width, text.Of(text.Accent, "beamscope"))
	purpose := text.Centred(width, text.Wrap(text.Dim, "See how a parser builds a tree, and why it goes wrong.", width)...)
	sentence := text.Centred(width, text.Of(text.Strong, trees.Text(tokens)))
	tree := text.Centred(width, panes.Printed(width, pane.Status{}).Draw(w.tree).Lines...)
	gap, choices := []text.Line{nil}, text.Centred(width, rows...)
	for _, lines := range [][]text.Line{
		slices.Concat(name, purpose, gap, sentence, gap, tree, gap, choices),
		slices.Concat(name, purpose, gap, sentence, gap, choices),
	} {
		if len(lines) <= height {
			return append(make([]text.Line, (height-len(lines)+1)/2), lines...)
		}
	}
	return choices
}

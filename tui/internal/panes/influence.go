package panes

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var (
	influencePane       = wordsPane(pane.InfluencePane)
	actionInfluencePane = wordsPane(pane.ActionInfluencePane)
)

func wordsPane(name pane.Name) Pane {
	return Pane{
		Name: name, Title: "Words",
		content: shows[pane.Influence]{draw: Canvas.influence, explain: explainWord},
		opens:   true,
		hints:   fixedHints(keys.Enter.As("replace or retag")),
	}
}

func explainWord(influence pane.Influence, _ pane.Status) string {
	row := influence.Words[influence.Selected]
	if !row.Measured {
		return fmt.Sprintf("“%s” is tagged as %s.", row.Word, gloss.Tag(row.Tag))
	}
	hidden, delta := "“"+row.Word+"”", row.Delta
	if math.Abs(row.TagDelta) > math.Abs(delta) {
		hidden, delta = "the tag of "+hidden, row.TagDelta
	}
	favoured := influence.For
	if delta < 0 {
		favoured = influence.Against
	}
	return fmt.Sprintf("Hiding %s from the networks costs %s %.2f. It is tagged as %s.", hidden, favoured, math.Abs(delta), gloss.Tag(row.Tag))
}

func (c Canvas) influence(influence pane.Influence) Drawing {
	measured := slices.ContainsFunc(influence.Words, func(row why.WordRow) bool { return row.Measured })
	most := largest(influence.Words, func(row why.WordRow) float64 { return row.Delta })
	var d Drawing
	if influence.Note != "" {
		d.Lines = text.Wrap(text.Dim, influence.Note, c.Width)
	}
	if measured {
		d.Aside = JoinAsides("+ for "+influence.For, "− for "+influence.Against)
		d.Lines = append(d.Lines, c.shadedSentence(influence, most)...)
	}
	l := Listing{
		Columns: []text.Column{
			{Title: "#", Right: true, Drop: 4}, {Title: "word", Least: 10}, {Title: "word Δ", Right: true}, {Drop: 5},
			{Title: "tag"}, {Title: "tag Δ", Right: true}, {Title: "second tag", Drop: 1}, {Title: "in training", Right: true, Drop: 2},
			{Fills: true, Drop: 3},
		},
		Count: len(influence.Words), Selected: influence.Selected,
		Row: func(i int) []text.Line { return c.wordCells(influence.Words[i], most) },
	}
	return c.withListing(d, l)
}

func (c Canvas) wordCells(row why.WordRow, most float64) []text.Line {
	var delta, bar, tagDelta, second, gold text.Line
	if row.Measured {
		delta, bar, tagDelta = signed(row.Delta), c.shareBar(row.Delta, most), signed(row.TagDelta)
	}
	if style := text.Dim; row.RunnerUp != "" {
		if row.Doubtful {
			style = text.Plain
		}
		second = text.Format(style, "%s (−%.0f)", row.RunnerUp, row.TagMargin)
	}
	if row.GoldTag != "" && row.GoldTag != row.Tag {
		gold = text.Of(text.Gold, "gold has "+row.GoldTag)
	}
	var uses text.Line
	if row.Uses >= 0 {
		uses = text.Of(text.Dim, prose.Number(row.Uses))
	}
	return []text.Line{
		text.Format(text.Dim, "%d", row.Position), text.Of(text.Strong, row.Word), delta, bar,
		text.Of(text.Plain, row.Tag), tagDelta, second, uses, gold,
	}
}

// shadedSentence writes the sentence with each word as strong as its influence, which its signs show too.
// If room is short, it keeps the lines that hold the selected word.
func (c Canvas) shadedSentence(influence pane.Influence, most float64) []text.Line {
	words := make([]text.Line, len(influence.Words))
	for _, row := range influence.Words {
		words[row.Position] = shadedWord(row, most)
	}
	lines, selectedLine := []text.Line{nil}, 0
	for position, word := range words {
		if last := lines[len(lines)-1]; last != nil && last.Width()+1+word.Width() > c.Width {
			lines = append(lines, nil)
		}
		last := len(lines) - 1
		if lines[last] = text.Join(text.Space(1), lines[last], word); position == influence.Words[influence.Selected].Position {
			selectedLine = last
		}
	}
	shown := max(1, c.Height/3)
	from := max(0, min(selectedLine-shown/2, len(lines)-shown))
	return lines[from:min(from+shown, len(lines))]
}

func shadedWord(row why.WordRow, most float64) text.Line {
	const faint, strong = 0.15, 0.5
	style, sign := text.Good, "+"
	if row.Delta < 0 {
		style, sign = text.Bad, "−"
	}
	switch size := math.Abs(row.Delta); {
	case size <= faint*most:
		return text.Of(text.Dim, row.Word)
	case size < strong*most:
		return text.Concat(text.Of(text.Plain, row.Word), text.Of(style, sign))
	}
	return text.Concat(text.Of(style, row.Word), text.Of(style, sign+sign))
}

var changesPane = Pane{
	Name: pane.ChangesPane, Title: "What if",
	content: shows[pane.Changes]{draw: Canvas.changes},
	opener:  openChange,
	hints:   fixedHints(keys.Down, keys.Enter.As("try it")),
}

// openChange runs the selected what-if, or has the user finish it.
func openChange(s pane.Screen) Request {
	changes, ok := s.Panes[pane.ChangesPane].(pane.Changes)
	if !ok {
		return Request{}
	}
	if command := changes.Changes[changes.Selected].Command; strings.HasSuffix(command, " ") {
		return Request{Prompt: command}
	}
	return Run("open changes")
}

func (c Canvas) changes(changes pane.Changes) Drawing {
	return c.listed("“"+changes.Word+"”", Listing{
		Columns: []text.Column{{}, {Least: 10, Fills: true}},
		Count:   len(changes.Changes), Selected: changes.Selected, Untitled: true,
		Row: func(i int) []text.Line {
			change := changes.Changes[i]
			return []text.Line{text.Of(text.Strong, ":"+change.Command), text.Of(text.Plain, change.About)}
		},
	})
}

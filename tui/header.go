package tui

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// tabLine returns the first line of the frame: the views, and where the debugger is.
func tabLine(s panes.State, width int) text.Line {
	const margins = 2
	tabs := text.Of(text.Strong, "beamscope")
	gap := text.Space(1 + min(width/panes.RoomyWidth, 1))
	for _, view := range panes.Tabs(s) {
		title := panes.ViewNamed(view).Title
		tab := text.Of(text.Dim, title)
		if view == s.View {
			tab = text.Of(text.Accent, "["+title+"]")
		} else if width+margins < panes.FullWidth {
			continue
		}
		tabs = text.Concat(tabs, gap, tab.OnClick("view "+string(view)))
	}
	return text.Spread(tabs, text.Dotted(statusFacts(s), width-tabs.Width()-2), width)
}

func statusFacts(s panes.State) []text.Fact {
	status := s.Status
	parser := text.Of(text.Dim, status.Parser).Dropped(4)
	if !panes.UsualParser(status) {
		parser = text.Of(text.Partial, status.Parser).Dropped(1)
	}
	facts := []text.Fact{
		text.Of(text.Dim, status.Model).Dropped(5),
		parser,
		text.Format(text.Dim, "beam %d", status.Beam).Dropped(3),
	}
	if s.Plain {
		facts = []text.Fact{parser}
	}
	if status.TreesOnly {
		facts = []text.Fact{text.Of(text.Partial, status.Model).Dropped(2)}
	}
	if panes.ViewNamed(s.View).WholeCorpus {
		return append(facts, text.Of(text.Plain, prose.Count(status.Sentences, "sentence")).Dropped(0))
	}
	if len(status.Branch) > 0 {
		facts = append(facts, text.Of(text.Gold, "branch").Dropped(1))
	}
	facts = append(facts, text.Format(text.Plain, "sentence %d/%d", status.Sentence, status.Sentences).Dropped(2))
	if status.TreesOnly {
		return facts
	}
	return append(facts, text.Format(text.Strong, "step %d/%d", status.Step, status.Steps).Dropped(0))
}

// corpusLine takes the sentence's place in a view of the whole corpus.
func corpusLine(status pane.Status, width int) text.Line {
	tags := text.Of(text.Dim, "F1 is with "+status.Tags+" tags")
	return text.Spread(progressBar(status.Progress, width/2), tags, width)
}

// sentenceLine returns the words that matter now, and a score at the right.
func sentenceLine(screen pane.Screen, selected selection, score text.Line, width int) text.Line {
	words, centre := sentenceWords(screen, selected)
	return text.Spread(words.Around(centre, width-score.Width()-1), score, width)
}

// sentenceLines is sentenceLine with all the words, if they fit in some number of lines.
func sentenceLines(screen pane.Screen, selected selection, score text.Line, width, most int) []text.Line {
	const forMarks = 3 // the bar and the brackets, which come and go, and must not change the number of lines
	room := width - score.Width() - 1
	breaks := len(text.Wrap(text.Plain, trees.Text(screen.Status.Tokens), room-forMarks-1))
	if breaks == 1 || breaks > most {
		return []text.Line{sentenceLine(screen, selected, score, width)}
	}
	words, _ := sentenceWords(screen, selected)
	lines := text.ToHeight(words.Wrap(room), breaks)
	lines[0] = text.Spread(lines[0], score, width)
	return lines
}

// sentenceWords returns the words with a bar before the queue, and the column to keep in view.
// The selected words are lit, or else those of the bracket in question.
func sentenceWords(screen pane.Screen, selected selection) (words text.Line, centre int) {
	status := screen.Status
	lit := panes.Bracket(screen)
	if selected.active {
		lit = selected.span()
	}
	steps := panes.ViewNamed(screen.View).Steps
	bar := text.Of(text.Accent, "▏")
	for i, token := range status.Tokens {
		word, gap := text.Of(text.Strong, token.Word), text.Space(1)
		if steps && i == status.Next {
			centre = words.Width()
			words = append(words, bar...)
		}
		if steps && i >= status.Next {
			word = word.Styled(text.Plain)
		}
		if i >= lit.Start && i < lit.End {
			word, gap = litWord(word, i == lit.Start, i == lit.End-1)
			if i == lit.Start || selected.active && i == selected.moving {
				centre = words.Width()
			}
		}
		words = append(words, text.Concat(word.OnClick(fmt.Sprint(wordClick, i)), gap)...)
	}
	if steps && status.Next == len(status.Tokens) {
		centre = words.Width()
		words = append(words, bar...)
	}
	return words, centre
}

// litWord returns one word of a lit span, and the gap after it. Brackets mark the span where there is no colour.
func litWord(word text.Line, first, last bool) (lit, gap text.Line) {
	lit = word.Styled(text.Lit)
	if first {
		lit = text.Concat(text.Of(text.Lit, "["), lit)
	}
	if last {
		return text.Concat(lit, text.Of(text.Lit, "]")), text.Space(1)
	}
	return lit, text.Of(text.Lit, " ")
}

// scoreLine returns the parse's F1, if it has one and there is room.
func scoreLine(status pane.Status, width int) text.Line {
	if status.F1 == nil || width < panes.FullWidth*2/3 {
		return nil
	}
	score := text.Concat(panes.Percent(status.F1), text.Of(text.Dim, ", "+status.Tags+" tags"))
	if status.WasF1 != nil {
		score = text.Concat(panes.Percent(status.WasF1), text.Of(text.Dim, "→"), score)
	}
	return text.Concat(text.Of(text.Dim, " F1 "), score)
}

func progressBar(p pane.Progress, width int) text.Line {
	switch {
	case p.Task == "":
		return nil
	case p.Total == 0:
		return text.Of(text.Dim, p.Task+"…")
	}
	label := text.Format(text.Dim, "%s %s/%s ", p.Task, prose.Number(p.Done), prose.Number(p.Total))
	cells := min(width-label.Width(), 20)
	done := cells * p.Done / p.Total
	return text.Concat(label, text.Repeat(text.Accent, "■", done), text.Repeat(text.Dim, "∙", cells-done))
}

package panes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/text"
)

func (c Canvas) search(l pane.Search) Drawing {
	story := storyOf(l)
	below := []text.Line{
		text.Spread(cursorDetail(l), initials(l), c.Width),
		text.Concat(text.Of(text.Dim, "stack"), stackInBrief(c.withOpenMarked(l.Stack), c.status.Tokens, c.Width-len("stack"))),
	}
	const heightForStory = 12
	if story.parts > 0 && c.Height >= heightForStory {
		below = append(text.Wrap(text.Gold, story.told(l), c.Width), below...)
	}
	height := max(c.Height-len(below)-1, 1)

	p := searchPicture{Search: l, room: c.labelRoom(l), spots: map[[2]int]spot{}}
	p.rounds = roundsToDraw(l, story, c.Width, p.room+aroundLabel)
	widest := len(slices.MaxFunc(l.Columns, func(a, b []pane.Cell) int { return len(a) - len(b) }))
	start, ranks, top, bottom := fitRanks(l, story, p.rounds, min(widest, height), height)
	p.trace(start)
	top = max(top, p.cursorLane-height+1) // even the marked paths alone may not fit
	top = min(top, p.cursorLane)

	d := Drawing{Aside: "by " + l.Unit + " · ● winner", Lines: []text.Line{p.heading()}}
	if isGold(l.Columns[0][0]) {
		d.Aside = JoinAsides(d.Aside, "★ gold", "◆ both")
	}
	for lane := top; lane <= min(bottom, top+height-1); lane++ {
		d.Lines = append(d.Lines, p.row(lane))
	}
	if ranks < widest {
		d.Aside = JoinAsides(d.Aside, fmt.Sprintf("best %d of %d", ranks, widest))
	}
	if len(p.rounds) < len(l.Columns) {
		d.Aside = JoinAsides(d.Aside, "┄ folded")
	}
	d.Aside = JoinAsides(d.Aside, "numbers are ranks")
	if c.Height < unbounded {
		d.Lines = text.ToHeight(append(d.Lines, c.stackInSpareRoom(l, height+1-len(d.Lines))...), height+1)
	}
	d.Lines = append(d.Lines, below...)
	return d
}

// stackInSpareRoom draws the cursor's trees in the lines that a narrow beam leaves, if they are enough.
func (c Canvas) stackInSpareRoom(l pane.Search, spare int) []text.Line {
	const least = 10
	if spare < least || len(l.Stack) == 0 || c.status.Arcs {
		return nil
	}
	c.Height, c.Whole, c.Scroll = spare-2, false, 0
	return append([]text.Line{nil}, c.stack(pane.Stack{Items: l.Stack}).Lines...)
}

// labelRoom returns the cells for each label: as many as show every round, but enough for a rank and an initial.
func (c Canvas) labelRoom(l pane.Search) int {
	const forRank, widthForLabels = 3, 140
	least, longest := forRank+1, 0
	if c.Width >= widthForLabels {
		least = 7
	}
	for _, column := range l.Columns {
		for _, cell := range column {
			longest = max(longest, len(strings.Join(cell.Actions, " ")))
		}
	}
	return max(min(c.Width/len(l.Columns)-aroundLabel, forRank+1+longest), least)
}

// fitRanks lays out as many of the best ranks as fit in a height.
func fitRanks(l pane.Search, story goldStory, rounds []int, most, height int) (start *twig, ranks, top, bottom int) {
	for ranks = most; ; ranks-- {
		start = growTwigs(l, story, rounds, ranks)
		if top, bottom = layOut(start, len(rounds)); bottom-top < height || ranks <= 1 {
			return start, ranks, top, bottom
		}
	}
}

// told says where gold leaves the winner, and what becomes of it.
func (s goldStory) told(l pane.Search) string {
	column := l.Columns[s.parts]
	story := fmt.Sprintf("At %s %d", l.Unit, s.parts)
	if at := slices.IndexFunc(column, isWinning); at >= 0 {
		story += " the winner takes " + strings.Join(column[at].Actions, " ") + ", and"
	}
	if s.cut == s.parts {
		return story + " the beam cuts gold."
	}
	story += " gold takes " + strings.Join(column[slices.IndexFunc(column, isGold)].Actions, " ") + "."
	if s.cut > 0 {
		story += fmt.Sprintf(" The beam cuts gold at %s %d.", l.Unit, s.cut)
	}
	return story
}

// abbreviated spells actions as fully as fits: whole, by initial and label, or by initial alone.
func abbreviated(actions []string, room int) string {
	var labelled []string
	letters := ""
	for _, action := range actions {
		label := ""
		if at := strings.LastIndex(action, "-"); at >= 0 {
			label = action[at+1:]
		}
		labelled, letters = append(labelled, initial(action)+label), letters+initial(action)
	}
	switch whole, short := strings.Join(actions, " "), strings.Join(labelled, " "); {
	case len(whole) <= room:
		return whole
	case len(short) <= room && strings.Contains(whole, "-"):
		return short
	}
	return letters[:min(len(letters), room)]
}

// initial returns an action's first letter. An arc's is a capital, which tells right-arc from reduce.
func initial(action string) string {
	if strings.Contains(action, "-arc") {
		return strings.ToUpper(action[:1])
	}
	return action[:1]
}

// initials says what the search's letters stand for.
func initials(l pane.Search) text.Line {
	var kinds []string
	for _, column := range l.Columns {
		for _, cell := range column {
			for _, action := range cell.Actions {
				if kind, _, _ := strings.Cut(initial(action)+action[1:], "-"); !slices.Contains(kinds, kind) {
					kinds = append(kinds, kind)
				}
			}
		}
	}
	var line text.Line
	for _, kind := range kinds {
		line = text.Concat(line, text.Of(text.Strong, " "+kind[:1]), text.Of(text.Dim, kind[1:]))
	}
	return line
}

func explainCell(l pane.Search) string {
	if l.Rank == 0 || l.Round == 0 {
		return ""
	}
	cell := l.Columns[l.Round][l.Rank-1]
	const meaning = "It grew from rank %d of the %s before, and its actions so far add up to %s, %s."
	if l.Rank == 1 {
		return fmt.Sprintf(meaning, cell.From, l.Unit, twoDecimals(cell.Score), "the best in the beam")
	}
	return fmt.Sprintf(meaning, cell.From, l.Unit, twoDecimals(cell.Score), fmt.Sprintf("%.2f behind the best", l.Behind))
}

func cursorDetail(l pane.Search) text.Line {
	where := text.Of(text.Bad, "off the beam")
	if l.Rank > 0 {
		cell := l.Columns[l.Round][l.Rank-1]
		where = text.Concat(
			text.Format(text.Accent, "rank %d  ", l.Rank),
			text.Of(text.Strong, strings.Join(cell.Actions, " ")),
			text.Of(text.Dim, "  score "),
			plainScore(cell.Score),
		)
	}
	if l.Behind > 0 {
		where = text.Concat(where, text.Format(text.Dim, ", %.2f behind the best", l.Behind))
	}
	return where
}

// stackInBrief returns the stack as labelled brackets in one line, with its top in view.
func stackInBrief(stack []*pane.Node, tokens []trees.Token, width int) text.Line {
	most := max(2, min(width/16, 8)) // words of each item
	var items text.Line
	for _, item := range stack {
		label, style := nodeLabel(item)
		words := text.Of(text.Plain, trees.Excerpt(tokens, item.Span, most))
		if awaitsWords(item) {
			words = text.Of(text.Dim, noWordsYet)
		} else if item.Len() == 0 {
			words = text.Of(text.Plain, item.Word) // ROOT
		}
		inside := text.Join(text.Space(1), text.Of(style, label), words)
		items = text.Concat(items, text.Of(text.Dim, " ["), inside, text.Of(text.Dim, "]"))
	}
	return items.Around(unbounded, width)
}

// foldWidth is the cells that a folded stretch takes, however long it is.
const foldWidth = 2

func isGold(c pane.Cell) bool    { return c.Gold }
func isWinning(c pane.Cell) bool { return c.Winning }

// A goldStory has the rounds at which gold leaves the winner's path, and at which the beam cuts it. 0 is never.
type goldStory struct{ parts, cut int }

func storyOf(l pane.Search) (story goldStory) {
	if !slices.ContainsFunc(l.Columns[0], isGold) {
		return story
	}
	for round, column := range l.Columns {
		at := slices.IndexFunc(column, isGold)
		if story.parts == 0 && (at < 0 || !column[at].Winning) {
			story.parts = round
		}
		if at < 0 {
			story.cut = round
			break
		}
	}
	return story
}

// roundsToDraw returns, in order, those that matter most and fit in a width. They are the cursor's,
// those at which gold parts and is cut, the ends, the cursor's neighbours, and those at which the
// winner or gold changes rank. Any room that is left goes to the quiet rounds nearest the cursor.
func roundsToDraw(l pane.Search, story goldStory, width, columnWidth int) []int {
	// Neighbours come in blocks, so that the picture holds still for a few steps at a time.
	const block = 4
	first, last := l.Round/block*block, len(l.Columns)-1
	nearest := make([]int, last+1)
	for round := range nearest {
		nearest[round] = round
	}
	distance := func(round int) int { return max(first-round, round-(first+block-1), 0) }
	slices.SortStableFunc(nearest, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })

	wanted := []int{0, l.Round, story.parts, story.parts - 1, story.cut, last}
	wanted = append(wanted, nearest[:min(block+1, len(nearest))]...)
	for _, round := range nearest {
		if round > 0 && changesRank(l.Columns[round-1], l.Columns[round]) {
			wanted = append(wanted, round)
		}
	}
	var drawn []int
	for i, round := range append(wanted, nearest...) {
		at, found := slices.BinarySearch(drawn, round)
		if found || round < 0 {
			continue
		}
		if more := slices.Insert(slices.Clone(drawn), at, round); i < 2 || widthOf(more, columnWidth) <= width {
			drawn = more
		}
	}
	return drawn
}

func changesRank(before, after []pane.Cell) bool {
	return slices.IndexFunc(before, isWinning) != slices.IndexFunc(after, isWinning) ||
		slices.IndexFunc(before, isGold) != slices.IndexFunc(after, isGold)
}

func widthOf(rounds []int, columnWidth int) int {
	width := len(rounds) * columnWidth
	for column := range rounds {
		if foldsBefore(rounds, column) {
			width += foldWidth
		}
	}
	return width
}

func foldsBefore(rounds []int, column int) bool {
	return column > 0 && rounds[column] > rounds[column-1]+1
}

package draw

import (
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
)

// An ArcPicture has arcs over words. An arc leaves from beside its head's middle, and ends in an arrow:
//
//	   ┌───root───┐┌──obj──┐
//	   │   ┌nsubj┐││  ┌det┐│
//	   │   ↓     │↓│  ↓   │↓
//	ROOT John    has  a   dog
//
// Its area can be the square of the sentence's length, so it draws only the cells that are asked for.
type ArcPicture struct {
	Width   int
	Middles []int // the column of each word, from ROOT's

	levels []level  // from the bottom: the words, the arrows, and then the arcs of each height
	tags   level    // under those
	posts  [][]post // by column, the lowest first

	under    *ArcPicture // the arcs under the words, if there are any
	mirrored bool        // this is such a picture, whose levels go down
}

// A level is a row's texts and horizontal lines, each from left to right.
type level struct{ texts, lines []run }

// A run takes the columns from start up to end.
type run struct {
	start, end, style int
	text              string
}

// A post is the vertical line at one end of an arc.
type post struct{ level, style int }

const wordLevel, arrowLevel = 0, 1

// lineGlyphs has the glyph for each set of sides that a line reaches: the bits are north, south, west and east.
var lineGlyphs = strings.Split(" │││─┘┐┤─└┌├─┴┬┼", "")

// Layout places a figure's words and arcs.
func (f ArcFigure) Layout() ArcPicture {
	strokes := shortestFirst(f.Strokes)
	p := spaceWords(f.Words, strokes)
	if under := slices.DeleteFunc(slices.Clone(strokes), func(s Stroke) bool { return !s.Under }); len(under) > 0 {
		p.under = &ArcPicture{Width: p.Width, Middles: p.Middles, mirrored: true}
		p.under.addArcs(under, "↑")
	}
	p.addArcs(slices.DeleteFunc(strokes, func(s Stroke) bool { return s.Under }), "↓")
	for i, word := range f.Words {
		p.levels[wordLevel].texts = append(p.levels[wordLevel].texts, centred(word.Text, p.Middles[i], word.Style))
		if word.Tag != "" {
			p.tags.texts = append(p.tags.texts, centred(word.Tag, p.Middles[i], word.TagStyle))
		}
	}
	return p
}

func shortestFirst(strokes []Stroke) []Stroke {
	return slices.SortedStableFunc(slices.Values(strokes), func(a, b Stroke) int { return (a.Right() - a.Left()) - (b.Right() - b.Left()) })
}

func (p *ArcPicture) addArcs(strokes []Stroke, arrow string) {
	heights := Heights(strokes, len(p.Middles))
	p.levels, p.posts = make([]level, arrowLevel+1+slices.Max(append(heights, 0))), make([][]post, p.Width)
	for i, stroke := range strokes {
		head, dependent := p.ends(stroke.Arc)
		at := post{arrowLevel + heights[i], stroke.Style}
		p.posts[head], p.posts[dependent] = append(p.posts[head], at), append(p.posts[dependent], at)
		own, arrows := &p.levels[at.level], &p.levels[arrowLevel]
		own.lines = append(own.lines, run{start: min(head, dependent), end: max(head, dependent) + 1, style: stroke.Style})
		arrows.texts = append(arrows.texts, run{dependent, dependent + 1, stroke.Style, arrow})
	}
	for i, stroke := range strokes {
		p.addLabel(arrowLevel+heights[i], stroke)
	}
	for _, l := range p.levels {
		for _, runs := range [][]run{l.texts, l.lines} {
			slices.SortFunc(runs, func(a, b run) int { return a.start - b.start })
		}
	}
}

func textRun(text string) run {
	text = prose.Visible(text)
	return run{end: ansi.StringWidth(text), text: text}
}

func centred(text string, middle, style int) run {
	r := textRun(text)
	return run{middle - r.end/2, middle - r.end/2 + r.end, style, r.text}
}

// ends returns the columns at which an arc meets its head and its dependent.
func (p ArcPicture) ends(arc trees.Arc) (head, dependent int) {
	if arc.Dependent < arc.Head {
		return p.Middles[arc.Head] - 1, p.Middles[arc.Dependent]
	}
	return p.Middles[arc.Head] + 1, p.Middles[arc.Dependent]
}

// spaceWords sets the words far enough apart for the arcs' labels. It takes the shortest arcs first.
func spaceWords(words []Word, strokes []Stroke) ArcPicture {
	const narrowest = 3 // an arrow, and an arc on each side of it
	var p ArcPicture
	for _, word := range words {
		width := max(textRun(word.Text).end, textRun(word.Tag).end, narrowest)
		p.Middles, p.Width = append(p.Middles, p.Width+width/2), p.Width+width+1
	}
	for _, stroke := range strokes {
		head, dependent := p.ends(stroke.Arc)
		room := max(head, dependent) - min(head, dependent) - 1
		if lack := textRun(stroke.Label).end - room; lack > 0 {
			for word := stroke.Right(); word < len(words); word++ {
				p.Middles[word] += lack
			}
			p.Width += lack
		}
	}
	p.Width--
	return p
}

// Heights puts each of some arcs over so many words just above the shorter ones that it spans. The lowest is at 1.
func Heights(strokes []Stroke, words int) []int {
	overGap, heightOf := make([]int, words), map[Stroke]int{}
	for _, stroke := range shortestFirst(strokes) {
		spanned := overGap[stroke.Left():stroke.Right()]
		height := slices.Max(spanned) + 1
		for gap := range spanned {
			spanned[gap] = height
		}
		heightOf[stroke] = height
	}
	heights := make([]int, len(strokes))
	for i, stroke := range strokes {
		heights[i] = heightOf[stroke]
	}
	return heights
}

// addLabel puts an arc's label in its middle, unless it would hide an arc that crosses there.
func (p ArcPicture) addLabel(level int, stroke Stroke) {
	label := textRun(stroke.Label)
	head, dependent := p.ends(stroke.Arc)
	width := label.end
	hides := func(start int) bool {
		return slices.ContainsFunc(p.posts[start:start+width], func(posts []post) bool {
			return len(posts) > 0 && posts[len(posts)-1].level > level
		})
	}
	start := (head + dependent + 1 - width) / 2
	for other := min(head, dependent) + 1; hides(start) && other+width <= max(head, dependent); other++ {
		if !hides(other) {
			start = other
		}
	}
	p.levels[level].texts = append(p.levels[level].texts, run{start, start + width, stroke.Style, label.text})
}

// Height returns the number of rows.
func (p ArcPicture) Height() int { return p.textRows() + p.under.arcRows(0, p.Width) }

// textRows returns the number of rows down to the words, and their tags.
func (p ArcPicture) textRows() int { return len(p.levels) + min(len(p.tags.texts), 1) }

// arcRows returns the number of rows that arcs take between two columns.
func (p *ArcPicture) arcRows(from, to int) int {
	if p == nil {
		return 0
	}
	rows := p.WordRow()
	for rows > wordLevel && !slices.ContainsFunc(p.levels[rows].lines, func(r run) bool { return r.start < to && from < r.end }) {
		rows--
	}
	return rows
}

// WordRow returns the row that has the words.
func (p ArcPicture) WordRow() int { return len(p.levels) - 1 }

// Cells yields the text and the style of a row, piece by piece, from one column up to another.
func (p ArcPicture) Cells(row, from, to int) iter.Seq2[string, int] {
	if depth := row - p.textRows(); depth >= 0 && !p.mirrored {
		return p.under.Cells(p.under.WordRow()-arrowLevel-depth, from, to)
	}
	return func(yield func(string, int) bool) {
		level, texts, lines := p.WordRow()-row, p.tags.texts, p.tags.lines
		if level >= wordLevel {
			texts, lines = p.levels[level].texts, p.levels[level].lines
		}
		for column := from; column < to; column++ {
			var piece run
			if text, ok := runAt(&texts, column); ok {
				piece = run{style: text.style, text: ansi.Cut(text.text, column-text.start, to-text.start)}
				column = text.end - 1
			} else {
				line, _ := runAt(&lines, column)
				piece = p.glyph(level, column, line)
			}
			if !yield(piece.text, piece.style) {
				return
			}
		}
	}
}

// runAt drops the runs that end before a column, and returns the one that takes it, if any does.
func runAt(runs *[]run, column int) (run, bool) {
	for len(*runs) > 0 && (*runs)[0].end <= column {
		*runs = (*runs)[1:]
	}
	if len(*runs) == 0 || (*runs)[0].start > column {
		return run{}, false
	}
	return (*runs)[0], true
}

// glyph joins the lines that meet in a cell. The shortest arc gives the style.
func (p ArcPicture) glyph(level, column int, line run) run {
	const north, south, west, east = 1, 2, 4, 8
	sides, style, posts := 0, line.style, p.posts[column]
	if lowest, _ := slices.BinarySearchFunc(posts, level, func(p post, level int) int { return p.level - level }); level > wordLevel && lowest < len(posts) {
		if sides = south; posts[len(posts)-1].level > level {
			sides |= north
		}
		if line.end == 0 {
			style = posts[lowest].style
		}
	}
	if p.mirrored && sides == south {
		sides = north
	}
	if line.start < column && line.end > 0 {
		sides |= west
	}
	if column < line.end-1 {
		sides |= east
	}
	return run{style: style, text: lineGlyphs[sides]}
}

// A Strip is the part of a picture from one column up to another. It has the rows from Top up to Bottom.
type Strip struct{ From, To, Top, Bottom int }

// strip returns the strip between two columns.
func (p ArcPicture) strip(from, to int) Strip {
	return Strip{from, to, p.WordRow() - p.arcRows(from, to), p.textRows() + p.under.arcRows(from, to)}
}

// Strips cuts a picture between words, so that each strip fits a width. Width 0 is no limit.
func (p ArcPicture) Strips(width int) (strips []Strip) {
	from := 0
	tags := p.tags.texts
	for i, word := range p.levels[wordLevel].texts {
		if tag, ok := runAt(&tags, p.Middles[i]); ok {
			word.start, word.end = min(word.start, tag.start), max(word.end, tag.end)
		}
		for gap := word.start - 1; width > 0 && word.end-from > width && gap > from; {
			to := min(gap, from+width)
			strips, from = append(strips, p.strip(from, to)), to
		}
	}
	return append(strips, p.strip(from, p.Width))
}

// Lines yields the picture as plain text, in strips of a width.
func (p ArcPicture) Lines(width int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, strip := range p.Strips(width) {
			if i > 0 && !yield("") {
				return
			}
			for row := strip.Top; row < strip.Bottom; row++ {
				var line strings.Builder
				for text := range p.Cells(row, strip.From, strip.To) {
					line.WriteString(text)
				}
				if !yield(strings.TrimRight(line.String(), " ")) {
					return
				}
			}
		}
	}
}

// Write writes what Lines yields. The last line has no newline.
func (p ArcPicture) Write(w io.Writer, width int) error {
	gap := ""
	for line := range p.Lines(width) {
		if _, err := io.WriteString(w, gap+line); err != nil {
			return err
		}
		gap = "\n"
	}
	return nil
}

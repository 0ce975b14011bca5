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

// A Stroke is an arc to draw. Its Style, like a word's, is a number whose meaning is the caller's.
type Stroke struct {
	trees.Arc
	Style int
}

// A Word stands under the arcs, and over its tag if it has one.
type Word struct {
	Text, Tag       string
	Style, TagStyle int
}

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

// Arcs lays arcs out over some words, of which ROOT is the first.
func Arcs(words []Word, strokes []Stroke) ArcPicture {
	strokes = slices.Clone(strokes)
	slices.SortStableFunc(strokes, func(a, b Stroke) int { return (a.Right() - a.Left()) - (b.Right() - b.Left()) })
	p := spaceWords(words, strokes)
	p.levels, p.posts = make([]level, arrowLevel+1), make([][]post, p.Width)
	for i, word := range words {
		p.levels[wordLevel].texts = append(p.levels[wordLevel].texts, centred(word.Text, p.Middles[i], word.Style))
		if word.Tag != "" {
			p.tags.texts = append(p.tags.texts, centred(word.Tag, p.Middles[i], word.TagStyle))
		}
	}
	heights := Heights(strokes, len(words))
	p.levels = append(p.levels, make([]level, slices.Max(append(heights, 0)))...)
	for i, stroke := range strokes {
		head, dependent := p.ends(stroke.Arc)
		at := post{arrowLevel + heights[i], stroke.Style}
		p.posts[head], p.posts[dependent] = append(p.posts[head], at), append(p.posts[dependent], at)
		own, arrows := &p.levels[at.level], &p.levels[arrowLevel]
		own.lines = append(own.lines, run{start: min(head, dependent), end: max(head, dependent) + 1, style: stroke.Style})
		arrows.texts = append(arrows.texts, run{dependent, dependent + 1, stroke.Style, "↓"})
	}
	for i, stroke := range strokes {
		p.addLabel(arrowLevel+heights[i], stroke)
	}
	for _, l := range p.levels {
		for _, runs := range [][]run{l.texts, l.lines} {
			slices.SortFunc(runs, func(a, b run) int { return a.start - b.start })
		}
	}
	return p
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

// Heights puts each arc just above the earlier ones that it spans, so the shortest must come first.
func Heights(strokes []Stroke, words int) []int {
	heights, overGap := make([]int, len(strokes)), make([]int, words)
	for i, stroke := range strokes {
		spanned := overGap[stroke.Left():stroke.Right()]
		heights[i] = slices.Max(spanned) + 1
		for gap := range spanned {
			spanned[gap] = heights[i]
		}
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

// Height returns the number of rows, of which the last has the words, or else their tags.
func (p ArcPicture) Height() int { return len(p.levels) + min(len(p.tags.texts), 1) }

// WordRow returns the row that has the words.
func (p ArcPicture) WordRow() int { return len(p.levels) - 1 }

// Cells yields the text and the style of a row, piece by piece, from one column up to another.
func (p ArcPicture) Cells(row, from, to int) iter.Seq2[string, int] {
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
	if line.start < column && line.end > 0 {
		sides |= west
	}
	if column < line.end-1 {
		sides |= east
	}
	return run{style: style, text: lineGlyphs[sides]}
}

// A Strip is the part of a picture from one column up to another. Its rows above Top are empty.
type Strip struct{ From, To, Top int }

// strip returns the strip between two columns.
func (p ArcPicture) strip(from, to int) Strip {
	top := p.WordRow()
	for top > wordLevel && !slices.ContainsFunc(p.levels[top].lines, func(r run) bool { return r.start < to && from < r.end }) {
		top--
	}
	return Strip{from, to, p.WordRow() - top}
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

// Window returns at most width columns, from about a column on. It cuts no word in two, unless little else would be left.
func (p ArcPicture) Window(from, width int) Strip {
	from = max(min(from, p.Width-width), 0)
	to, words := min(from+max(width, 0), p.Width), p.levels[wordLevel].texts
	if word, ok := runAt(&words, from); ok && word.start < from && word.end-from < width/3 {
		from = word.end
	}
	if word, ok := runAt(&words, to); ok && word.start < to && to-word.start < width/3 {
		to = word.start
	}
	return p.strip(from, to)
}

// Lines yields the picture as plain text, in strips of a width.
func (p ArcPicture) Lines(width int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, strip := range p.Strips(width) {
			if i > 0 && !yield("") {
				return
			}
			for row := strip.Top; row < p.Height(); row++ {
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

// Plain lays arcs out over some tokens, with no styles.
func Plain(tokens []trees.Token, arcs []trees.Arc) ArcPicture {
	words, strokes := []Word{{Text: "ROOT"}}, make([]Stroke, len(arcs))
	for _, token := range tokens {
		words = append(words, Word{Text: token.Word, Tag: token.Tag})
	}
	for i, arc := range arcs {
		strokes[i].Arc = arc
	}
	return Arcs(words, strokes)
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

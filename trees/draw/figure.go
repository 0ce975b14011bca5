package draw

import "github.com/beamscope/beamscope/trees"

// An ArcFigure is arcs between some words, which they number from 0. The first word of a whole sentence is ROOT.
type ArcFigure struct {
	Words    []Word
	Strokes  []Stroke
	GapStyle int // of the … that stands for words that are left out
}

// A Stroke is an arc to draw. Its Style, like a word's, is a number whose meaning is the caller's.
type Stroke struct {
	trees.Arc
	Style int
	Under bool // it hangs under the words, as another tree's arc does
}

// A Word stands under the arcs, and over its tag if it has one.
type Word struct {
	Text, Tag       string
	Style, TagStyle int
}

// Plain lays arcs out over some tokens, with no styles.
func Plain(tokens []trees.Token, arcs []trees.Arc) ArcPicture {
	f := ArcFigure{Words: []Word{{Text: "ROOT"}}}
	for _, token := range tokens {
		f.Words = append(f.Words, Word{Text: token.Word, Tag: token.Tag})
	}
	for _, arc := range arcs {
		f.Strokes = append(f.Strokes, Stroke{Arc: arc})
	}
	return f.Layout()
}

// Only returns the figure with a … for each run of words that is not shown. Every word that is
// shown keeps its arc, which leaves from the … that hides its head, if one does.
func (f ArcFigure) Only(shown []bool) ArcFigure {
	part, numbers := ArcFigure{GapStyle: f.GapStyle}, make([]int, len(f.Words))
	for i, word := range f.Words {
		if shown[i] {
			part.Words = append(part.Words, word)
		} else if i == 0 || shown[i-1] {
			part.Words = append(part.Words, Word{Text: "…", Style: f.GapStyle})
		}
		numbers[i] = len(part.Words) - 1
	}
	for _, stroke := range f.Strokes {
		if shown[stroke.Dependent] {
			stroke.Head, stroke.Dependent = numbers[stroke.Head], numbers[stroke.Dependent]
			part.Strokes = append(part.Strokes, stroke)
		}
	}
	return part
}

// Fold returns as much of a figure as fits, with no arc cut off. It takes the wanted words, of which the first
// is always shown, and then that one's neighbours. A word whose arc has a style brings its head along.
func (f ArcFigure) Fold(fits func(ArcFigure) bool, wanted ...int) ArcFigure {
	if fits(f) {
		return f
	}
	heads := map[int][]int{}
	for _, stroke := range f.Strokes {
		if stroke.Style != 0 {
			heads[stroke.Dependent] = append(heads[stroke.Dependent], stroke.Head)
		}
	}
	shown := make([]bool, len(f.Words))
	shown[wanted[0]] = true
	show := func(word int) bool {
		if word < 0 || word >= len(shown) {
			return false
		}
		if !shown[word] {
			shown[word] = true
			shown[word] = fits(f.Only(shown))
		}
		return shown[word]
	}
	showWithHeads := func(word int) bool {
		if !show(word) {
			return false
		}
		for _, head := range heads[word] {
			show(head)
		}
		return true
	}
	for _, word := range wanted {
		showWithHeads(word)
	}
	for distance, left, right := 1, true, true; left || right; distance++ {
		left, right = left && showWithHeads(wanted[0]-distance), right && showWithHeads(wanted[0]+distance)
	}
	return f.Only(shown)
}

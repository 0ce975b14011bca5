// Package screenshot draws a terminal's screen as SVG, for the manual. Lines and
// blocks are shapes, and each word has its own place, so that any font will do.
package screenshot

import (
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// Lengths, in pixels. A monospaced character is about 0.6 of its font's size wide.
const (
	fontSize              = 15
	cellWidth, cellHeight = 9, 19
	baseline              = 14
	margin                = 12
)

const (
	background, foreground, faint = "#161b22", "#dde3ea", "#848d99"
	fonts                         = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"
)

var palette = [8]string{background, "#ff7b72", "#7ecb7f", "#e8c06a", "#6cb2ff", "#d2a8ff", "#56d0d8", foreground}

// A look is how a cell is painted. Its paper is empty where that is the background.
type look struct {
	ink, paper string
	bold       bool
}

func lookOf(style uv.Style) look {
	l := look{ink: foreground, bold: style.Attrs&uv.AttrBold != 0}
	if colour, ok := style.Fg.(ansi.BasicColor); ok {
		l.ink = palette[colour%8]
	} else if style.Attrs&uv.AttrFaint != 0 {
		l.ink = faint
	}
	if style.Attrs&uv.AttrReverse != 0 {
		l.ink, l.paper = background, l.ink
	}
	return l
}

// A painting has a layer for each kind of thing, and in each a part for each colour or look.
type painting struct {
	papers, lines, blocks, words map[string]string
}

// SVG returns a picture of a screen. The title is for those who cannot see it.
func SVG(screen *vt.Emulator, title string) string {
	p := painting{map[string]string{}, map[string]string{}, map[string]string{}, map[string]string{}}
	for row := range screen.Height() {
		for column := 0; column < screen.Width(); {
			column += p.paint(screen, column, row)
		}
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`+"\n",
		screen.Width()*cellWidth+2*margin, screen.Height()*cellHeight+2*margin)
	fmt.Fprintf(&svg, `<title>%s</title><rect width="100%%" height="100%%" rx="10" fill="%s"/>`+"\n", html.EscapeString(title), background)
	fmt.Fprintf(&svg, `<g transform="translate(%d %[1]d)" font-family="%s" font-size="%d" style="font-variant-ligatures: none">`+"\n", margin, fonts, fontSize)
	layer := func(format string, parts map[string]string) {
		for _, key := range slices.Sorted(maps.Keys(parts)) {
			fmt.Fprintf(&svg, format+"\n", key, parts[key])
		}
	}
	layer(`<path fill="%s" d="%s"/>`, p.papers)
	layer(`<path stroke="%s" stroke-width="1.2" fill="none" d="%s"/>`, p.lines)
	layer(`<path fill="%s" d="%s"/>`, p.blocks)
	layer(`<g %s>%s</g>`, p.words)
	return svg.String() + "</g>\n</svg>\n"
}

// paint adds what starts at a cell, which is a word or else one glyph, and returns its width.
func (p painting) paint(screen *vt.Emulator, column, row int) int {
	cell, x, y := screen.CellAt(column, row), column*cellWidth, row*cellHeight
	l, text, width := lookOf(cell.Style), cell.Content, max(cell.Width, 1)
	for inWord(text) && column+width < screen.Width() {
		next := screen.CellAt(column+width, row)
		if !inWord(next.Content) || lookOf(next.Style) != l {
			break
		}
		text, width = text+next.Content, width+1
	}
	if l.paper != "" {
		p.papers[l.paper] += fmt.Sprintf("M%d %dh%dv%dh-%[3]dz", x, y, width*cellWidth, cellHeight)
	}
	group := fmt.Sprintf(`fill="%s"`, l.ink)
	if l.bold {
		group += ` font-weight="bold"`
	}
	switch {
	case lines[text] != "":
		p.lines[l.ink] += fmt.Sprintf("M%d %d%s", x, y, lines[text])
	case block(text) != "":
		p.blocks[l.ink] += fmt.Sprintf("M%d %d%s", x, y, block(text))
	case inWord(text) && width > 1:
		p.words[group] += fmt.Sprintf(`<text x="%d" y="%d" textLength="%d">%s</text>`, x, y+baseline, width*cellWidth, html.EscapeString(text))
	case strings.TrimSpace(text) != "": // it may come from a font of another width
		p.words[group] += fmt.Sprintf(`<text x="%g" y="%d" text-anchor="middle">%s</text>`, float64(2*x+width*cellWidth)/2, y+baseline, html.EscapeString(text))
	}
	return width
}

// inWord reports whether every monospaced font has the characters of some text.
func inWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r == ' ' || r > unicode.MaxLatin1 })
}

// lines has the path of each box-drawing character, from its cell's top left corner.
var lines = map[string]string{
	"─": "m0 9.5h9", "│": "m4.5 0v19", "┼": "m0 9.5h9m-4.5-9.5v19",
	"┌": "m9 9.5h-4.5v9.5", "┐": "m0 9.5h4.5v9.5", "└": "m4.5 0v9.5h4.5", "┘": "m4.5 0v9.5h-4.5",
	"╭": "m9 9.5q-4.5 0-4.5 4.5v5", "╮": "m0 9.5q4.5 0 4.5 4.5v5", "╰": "m4.5 0v5q0 4.5 4.5 4.5", "╯": "m4.5 0v5q0 4.5-4.5 4.5",
	"├": "m4.5 0v19m0-9.5h4.5", "┤": "m4.5 0v19m0-9.5h-4.5", "┬": "m0 9.5h9m-4.5 0v9.5", "┴": "m0 9.5h9m-4.5 0v-9.5",
}

// block does the same for a solid shape, and is empty for any other text.
func block(text string) string {
	if eighths := slices.Index(strings.Split(" ▁▂▃▄▅▆▇█", ""), text); eighths > 0 {
		return fmt.Sprintf("m0 17.5h9v-%dh-9z", 2*eighths)
	}
	return map[string]string{"▏": "m0 0h2v19h-2z", "━": "m0 8.5h9v2h-9z", "■": "m.5 5.5h8v8h-8z"}[text]
}

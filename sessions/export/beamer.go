package export

import (
	"context"
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// A pixel of a slide is 0.16 mm, and TikZ scales text from beamer's 10.95 pt.
const (
	beamerPackages = `\usepackage{tikz}
\setbeamertemplate{navigation symbols}{}
\setbeamersize{text margin left=6mm, text margin right=6mm}
\setbeamerfont{framesubtitle}{size=\small}
\tikzset{parser step/.style={x=0.16mm, y=-0.16mm, every node/.style={inner sep=0pt}}}`
	scalePerPixel = 0.16 * 72.27 / 25.4 / 10.95
)

// beamerFrames gives each step a frame. The first of a sentence has its words in place of a description.
func beamerFrames(ctx context.Context, sheets []pane.Sheet) string {
	var body strings.Builder
	for _, colour := range []string{ink, faint, edgeGrey, boxGrey, trackGrey, blue, green, purple, amber} {
		fmt.Fprintf(&body, "\\definecolor{c%s}{HTML}{%[1]s}\n", colour)
	}
	for _, sheet := range sheets {
		scale := deckScale(sheet)
		for i := 0; i < len(sheet.Derivation.Steps) && ctx.Err() == nil; i++ {
			s := newSlide(sheet, i, scale)
			if i == 0 {
				s.Title = strings.TrimPrefix(sheet.Name+". "+s.Title, ". ")
				s.Description = trees.Text(sheet.Tokens)
			}
			writeFrame(&body, s)
		}
	}
	return latexDocument("[aspectratio=169]{beamer}", beamerPackages, body.String())
}

func writeFrame(body *strings.Builder, s slide) {
	const subtitleWidth = 860 // a second line would push the picture down
	title, subtitle := escapeLaTeX(s.Title), escapeLaTeX(clipped(s.Description, subtitleWidth))
	fmt.Fprintf(body, "\n\\begin{frame}[t]{%s}{%s\\strut}\n\\begin{tikzpicture}[parser step]\n", title, subtitle)
	fmt.Fprintf(body, "\\useasboundingbox (0,0) rectangle (%d,%d);\n", slideWidth, slideHeight)
	for _, b := range s.Boxes {
		fmt.Fprintf(body, "\\fill[c%s] (%d,%d) rectangle ++(%d,%d);\n", b.Colour, b.X, b.Y, b.Width, b.Height)
	}
	for _, e := range s.Lines {
		fmt.Fprintf(body, "\\draw[c%s] (%d,%d) -- (%d,%d);\n", edgeGrey, e.X1, e.Y1, e.X2, e.Y2)
	}
	for _, t := range s.Texts {
		anchor, font := "base west", ""
		if t.Centred {
			anchor = "base"
		}
		if t.Bold {
			font = `\bfseries `
		}
		if t.Italic {
			font = `\itshape `
		}
		const node = "\\node[anchor=%s, text=c%s, scale=%.2f] at (%d,%d) {%s%s};\n"
		fmt.Fprintf(body, node, anchor, t.Colour, t.Size*scalePerPixel, t.X, t.Y, font, escapeLaTeX(t.Text))
	}
	body.WriteString("\\end{tikzpicture}\n\\end{frame}\n")
}

package export

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// latexMarks has each mark's sign and colour, and the line of the box around a phrase.
var latexMarks = map[pane.Mark]struct{ sign, colour, line string }{
	pane.Extra:    {`$\oplus$`, "red!75!black", "solid"},
	pane.Crossing: {`$\times$`, "red!75!black", "solid"},
	pane.WrongTag: {`$\neq$`, "red!75!black", ""},
	pane.Missing:  {`$\ominus$`, "orange!65!black", "densely dashed"},
	pane.Differs:  {`$\neq$`, "orange!65!black", "densely dashed"},
}

// latexTrees gives each tree a page of its own size.
func latexTrees(sheets []pane.Sheet) string {
	var body strings.Builder
	environment, library := "forest", "[linguistics]{forest}"
	for _, sheet := range sheets {
		for _, f := range figures(sheet) {
			if words, arcs := f.root.Arcs(); arcs != nil {
				environment, library = "dependency", "{tikz-dependency}"
				body.WriteString("\\begin{dependency}\n")
				writeDependency(&body, words, arcs)
			} else {
				body.WriteString("\\begin{forest}\n")
				writeForest(&body, f.root, "")
			}
			if f.caption != "" {
				fmt.Fprintf(&body, "\n\\node[above, font=\\bfseries] at (current bounding box.north) {%s};", escapeLaTeX(f.caption))
			}
			for _, mark := range f.marks {
				look := latexMarks[mark]
				fmt.Fprintf(&body, "\n\\node[below, font=\\footnotesize, text=%s] at (current bounding box.south) {%s %s};", look.colour, look.sign, meanings[mark])
			}
			body.WriteString("\n\\end{" + environment + "}\n")
		}
	}
	return latexDocument("[border=8pt, multi="+environment+"]{standalone}", `\usepackage`+library, body.String())
}

// deepestIndent keeps the text of a deep tree in proportion to its nodes.
const deepestIndent = 120

// writeForest puts each label in braces, within which forest finds no brackets, commas or options.
func writeForest(body *strings.Builder, n *pane.Node, indent string) {
	look, marked := latexMarks[n.Mark]
	content := look.sign + escapeLaTeX(n.Label)
	if n.Head {
		content += escapeLaTeX("°")
	}
	switch {
	case n.Word != "" && marked:
		fmt.Fprintf(body, `%s[{\textcolor{%s}{%s}\\\textit{%s}}`, indent, look.colour, content, escapeLaTeX(n.Word))
	case n.Word != "":
		fmt.Fprintf(body, `%s[{%s\\\textit{%s}}`, indent, content, escapeLaTeX(n.Word))
	case marked:
		fmt.Fprintf(body, `%s[{%s}, text=%s, draw=%[3]s, %s, rounded corners, inner sep=2pt`, indent, content, look.colour, look.line)
	default:
		fmt.Fprintf(body, `%s[{%s}`, indent, content)
	}
	for _, child := range n.Children {
		body.WriteByte('\n')
		writeForest(body, child, indent[:min(len(indent), deepestIndent)]+"  ")
	}
	body.WriteByte(']')
}

var latex = markup{
	escape: escapeLaTeX,
	phrase: func(label, words string) string {
		return fmt.Sprintf(`{[}\textsubscript{\textbf{%s}}%s]`, label, strings.TrimSuffix(`\,`+strings.ReplaceAll(words, " ", "~"), `\,`))
	},
	between: `\enskip{} `, empty: `$\emptyset$`, blankSpace: `\dotfill`,
}

const (
	tablePackages = `\usepackage[margin=2cm]{geometry}
\usepackage{array, booktabs, longtable}`
	phraseColumns = `r >{\raggedright}p{.17\linewidth} >{\raggedright}p{.42\linewidth} >{\raggedright\arraybackslash}p{.25\linewidth}`
	arcColumns    = `r >{\raggedright}p{.11\linewidth} >{\raggedright}p{.24\linewidth} >{\raggedright}p{.22\linewidth} >{\raggedright\arraybackslash}p{.25\linewidth}`
	tableHead     = `{\renewcommand{\arraystretch}{%g}
\begin{longtable}{%s}
\toprule
Step & %s \\
\midrule
\endhead
\bottomrule
\endfoot
`
)

func latexTables(ctx context.Context, sheets []pane.Sheet, exercise bool) string {
	var body strings.Builder
	for _, sheet := range sheets {
		t := newTable(ctx, sheet, exercise)
		fmt.Fprintf(&body, "\\section*{%s}\n\n\\begin{quote}\\raggedright\\itshape\n%s\n\\end{quote}\n\n\\noindent %s\n\n", escapeLaTeX(t.title), escapeLaTeX(t.sentence), escapeLaTeX(t.guide))
		if t.tree != "" {
			fmt.Fprintf(&body, "\\medskip\\noindent The actions build this tree:\n\n\\begin{quote}\\raggedright\\small\n%s\n\\end{quote}\n\n", escapeLaTeX(t.tree))
		}
		stretch, columns := 1.15, phraseColumns
		if t.arcs {
			columns = arcColumns
		}
		if exercise { // room to write in
			stretch = 1.8
		}
		fmt.Fprintf(&body, tableHead, stretch, columns, strings.Join(t.columns(), " & "))
		for step := 0; step < len(t.rows) && ctx.Err() == nil; step++ {
			fmt.Fprintf(&body, "%d & %s \\\\\n", step, strings.Join(latex.cells(t, t.rows[step]), " & "))
		}
		body.WriteString("\\end{longtable}}\n")
	}
	return latexDocument("{article}", tablePackages, body.String())
}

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

// latexEscaper keeps | and \ upright, since in italics they pass for / and |.
var latexEscaper = strings.NewReplacer(
	`\`, `\textup{\textbackslash}`, "{", `\{`, "}", `\}`, "#", `\#`, "$", `\$`, "%", `\%`, "&", `\&`, "_", `\_`,
	"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textup{\textbar}`,
	"[", "{[}", "]", "{]}", `"`, `\textquotedbl{}`, "`", `\textasciigrave{}`, "…", `\dots{}`, "°", `$^\circ$`,
	"\uFFFD", `\fbox{?}`, // which LuaTeX takes for bad UTF-8
)

// ligatures finds the runs that TeX would set as one other character, as -- is a dash.
var ligatures = regexp.MustCompile(`[-',]{2,}`)

func escapeLaTeX(text string) string {
	return ligatures.ReplaceAllStringFunc(latexEscaper.Replace(prose.Visible(text)), func(run string) string {
		return strings.Join(strings.Split(run, ""), `\kern0pt`)
	})
}

const latexFonts = `\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\fi
`

const latexStandIns = `% A character that the font lacks gets a stand-in: a symbol, or its code point.
% For other scripts, name a font that has them below, and run lualatex.
\ifPDFTeX
  \newcommand\standin[3]{\ifcsname u8:\detokenize{#1}\endcsname\else\DeclareUnicodeCharacter{#2}{#3}\fi}
\else
  \usepackage{fontspec, newunicodechar}
  % \setmainfont{DejaVu Serif}
  \newcommand\standin[3]{\normalfont\iffontchar\font"#2 \else\newunicodechar{#1}{#3}\fi}
\fi
\DeclareRobustCommand\codepoint[1]{{\setlength\fboxsep{1pt}\fbox{\upshape\scriptsize U+#1}}}
`

// mathSymbols pairs the characters that scientific text is full of with TeX's own names for them.
const mathSymbols = `α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi ` +
	`π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega ` +
	`Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega ` +
	`→\rightarrow ≤\leq ≥\geq ≠\neq ≈\approx ∼\sim ∞\infty −- ′{}' οo`

// latexDocument wraps a body in all that it needs to compile, whatever characters it has.
func latexDocument(class, packages, body string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%% %s\n\\documentclass%s\n%s\n%s", signature, class, packages, latexFonts)
	rare := slices.DeleteFunc([]rune(body), func(r rune) bool { return r <= unicode.MaxLatin1 }) // every engine has those
	if slices.Sort(rare); len(rare) > 0 {
		text.WriteString(latexStandIns)
	}
	for _, r := range slices.Compact(rare) {
		standIn := fmt.Sprintf(`\codepoint{%04X}`, r)
		for pair := range strings.FieldsSeq(mathSymbols) {
			if symbol, ok := strings.CutPrefix(pair, string(r)); ok {
				standIn = `\ensuremath{` + symbol + `}`
			}
		}
		fmt.Fprintf(&text, "\\standin{%c}{%04[1]X}{%s}\n", r, standIn)
	}
	fmt.Fprintf(&text, "\\begin{document}\n%s\\end{document}\n", body)
	return text.String()
}

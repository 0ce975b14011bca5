package export

import (
	"context"
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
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
	for _, sheet := range sheets {
		for _, f := range figures(sheet) {
			body.WriteString("\\begin{forest}\n")
			writeForest(&body, f.root, "")
			if f.caption != "" {
				fmt.Fprintf(&body, "\n\\node[above, font=\\bfseries] at (current bounding box.north) {%s};", escapeLaTeX(f.caption))
			}
			for _, mark := range f.marks {
				look := latexMarks[mark]
				fmt.Fprintf(&body, "\n\\node[below, font=\\footnotesize, text=%s] at (current bounding box.south) {%s %s};", look.colour, look.sign, meanings[mark])
			}
			body.WriteString("\n\\end{forest}\n")
		}
	}
	return latexDocument(`[border=8pt, multi=forest]{standalone}`, `\usepackage[linguistics]{forest}`, body.String())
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
	tableHead = `\begin{longtable}{r >{\raggedright}p{.17\linewidth} >{\raggedright}p{.42\linewidth} >{\raggedright\arraybackslash}p{.25\linewidth}}
\toprule
Step & Action & Stack & Queue \\
\midrule
\endhead
\bottomrule
\endfoot
`
	arcTableHead = `\begin{longtable}{r >{\raggedright}p{.11\linewidth} >{\raggedright}p{.24\linewidth} >{\raggedright}p{.22\linewidth} >{\raggedright\arraybackslash}p{.25\linewidth}}
\toprule
Step & Action & Stack & Queue & New arc \\
\midrule
\endhead
\bottomrule
\endfoot
`
)

func latexTables(ctx context.Context, tables []table) string {
	var body strings.Builder
	for _, t := range tables {
		fmt.Fprintf(&body, "\\section*{%s}\n\n\\begin{quote}\\raggedright\\itshape\n%s\n\\end{quote}\n\n\\noindent %s\n\n", escapeLaTeX(t.title), escapeLaTeX(t.sentence), escapeLaTeX(t.guide))
		if t.tree != "" {
			fmt.Fprintf(&body, "\\medskip\\noindent The actions build this tree:\n\n\\begin{quote}\\raggedright\\small\n%s\n\\end{quote}\n\n", escapeLaTeX(t.tree))
		}
		stretch, head := 1.15, tableHead
		if t.arcs {
			head = arcTableHead
		}
		if t.exercise { // room to write in
			stretch = 1.8
		}
		fmt.Fprintf(&body, "{\\renewcommand{\\arraystretch}{%g}\n%s", stretch, head)
		for step, r := range t.rows {
			if ctx.Err() != nil {
				return ""
			}
			action, stack, queue := latex.cells(r)
			if t.arcs {
				queue += " & " + latex.arc(r)
			}
			fmt.Fprintf(&body, "%d & %s & %s & %s \\\\\n", step, action, stack, queue)
		}
		body.WriteString("\\end{longtable}}\n")
	}
	return latexDocument("{article}", tablePackages, body.String())
}

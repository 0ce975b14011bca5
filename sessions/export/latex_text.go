package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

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

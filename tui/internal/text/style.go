package text

import (
	"os"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// A Style is the role of a piece of text. No role rests on colour alone.
type Style uint8

// The styles.
const (
	Plain Style = iota
	Dim
	Strong
	Accent // the focus, keys, and the winning path
	Gold
	Good
	Bad
	Fresh   // what the last action built
	Partial // temporary nodes
	Lit     // what the selection refers to
	Cursor  // the selected row of the focused pane
	styles
)

// A Painter turns lines into what a terminal is sent.
type Painter struct {
	before, after [styles]string
	glyphs        *strings.Replacer
}

// Bubble Tea asks the terminal for its background colour as the program starts, unless that is known. Some terminals
// never answer, which would hold up every command for five seconds, and the answer is of no use here. Go initialises
// packages in order of import path, once their imports are done, so this runs in time as long as it imports no Bubble Tea.
func init() { lipgloss.SetHasDarkBackground(true) }

// TerminalRenderer returns a renderer that styles any terminal but a dumb one. Left to itself,
// Lip Gloss drops every style for a name that it does not know, and wherever CI is set.
func TerminalRenderer() *lipgloss.Renderer {
	renderer := lipgloss.NewRenderer(os.Stdout)
	renderer.SetColorProfile(termenv.ANSI)
	if os.Getenv("TERM") == "dumb" {
		renderer.SetColorProfile(termenv.Ascii)
	}
	return renderer
}

// NewPainter returns a Painter. With a nil renderer it writes plain text.
// Colours are the terminal's own sixteen, which suit its background, dark or light.
// NO_COLOR takes them away, and leaves bold, faint and reverse.
func NewPainter(renderer *lipgloss.Renderer, ascii bool) *Painter {
	p := &Painter{glyphs: strings.NewReplacer()}
	if ascii {
		pairs := []string{" ·", " -"} // elsewhere · joins the parts of a feature, for which commands take +
		for pair := range strings.FieldsSeq(asciiGlyphs) {
			pairs = append(pairs, pair[:len(pair)-1], pair[len(pair)-1:])
		}
		p.glyphs = strings.NewReplacer(pairs...)
	}
	if renderer == nil {
		return p
	}
	base := renderer.NewStyle()
	colour := func(number string) lipgloss.Style { return base.Foreground(lipgloss.Color(number)) }
	for style, look := range [styles]lipgloss.Style{
		Plain: base, Dim: base.Faint(true), Strong: base.Bold(true), Accent: colour("4").Bold(true),
		Gold: colour("3").Bold(true), Good: colour("2"), Bad: colour("1"), Fresh: colour("6").Bold(true),
		Partial: colour("5"), Lit: colour("3").Reverse(true), Cursor: colour("4").Reverse(true),
	} {
		if termenv.EnvNoColor() {
			look = look.UnsetForeground().UnsetBackground()
		}
		// A frame has hundreds of spans, so each style's codes are worked out once.
		p.before[style], p.after[style], _ = strings.Cut(look.Render("x"), "x")
	}
	return p
}

// asciiGlyphs pairs each glyph of the interface with a stand-in of the same width.
const asciiGlyphs = `─- │| ╭+ ╮+ ╰+ ╯+ ┌+ ┐+ └+ ┘+ ├+ ┤+ ┬+ ┴+ ┼+ ▸> ◂< ★* ●o ◆@ ■# °^ △^ ·+ ∙. …~ “" ”" λl →> ←< ↑^ ↓v ▏| ` +
	`█# ▁_ ▂. ▃: ▄- ▅= ▆+ ▇% ×x ✎> ∅0 Δd ‹< ›> ⊕+ ⊖- ≠! Σ= ✓v ━= ┯+ ┷+ ┿+ ┄. ↵; �?`

// Paint returns lines as one string, with no spaces at their ends.
func (p *Painter) Paint(lines ...Line) string {
	painted := make([]string, len(lines))
	for i, line := range lines {
		var out strings.Builder
		for _, span := range line {
			out.WriteString(p.before[span.Style] + p.glyphs.Replace(span.Text) + p.after[span.Style])
		}
		painted[i] = strings.TrimRight(out.String(), " ")
	}
	return strings.Join(painted, "\n")
}

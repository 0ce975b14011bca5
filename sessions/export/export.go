// Package export lays out trees, derivations and searches as files for slides,
// papers and handouts. Whatever a word holds, it stays text in every form.
package export

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// A Form is a kind of file, named as commands name it.
type Form string

// The forms.
const (
	Brackets         Form = "brackets"
	Text             Form = "text"
	SVG              Form = "svg"
	LaTeX            Form = "latex"
	Markdown         Form = "markdown"
	LaTeXTable       Form = "latex-table"
	MarkdownExercise Form = "markdown-exercise"
	LaTeXExercise    Form = "latex-exercise"
	HTML             Form = "html"
	Beamer           Form = "beamer"
	StateSVG         Form = "state-svg"
)

// Forms lists the forms.
func Forms() []Form {
	return []Form{Brackets, Text, SVG, LaTeX, Markdown, LaTeXTable, MarkdownExercise, LaTeXExercise, HTML, Beamer, StateSVG}
}

// A Subject is the part of a pane.Sheet that a Form shows.
type Subject string

// The subjects. A search comes with its trees.
const (
	OfTree       Subject = "tree"
	OfDerivation Subject = "derivation"
	OfSearch     Subject = "search"
	OfStep       Subject = "step" // a derivation of which only one step is given
)

// Subject returns what a form shows.
func (f Form) Subject() Subject {
	switch f {
	case Brackets, Text, SVG, LaTeX:
		return OfTree
	case HTML:
		return OfSearch
	case StateSVG:
		return OfStep
	}
	return OfDerivation
}

// A Writer writes whole files of one form.
type Writer struct {
	Out   io.Writer
	Form  Form
	Width int // the columns that Text may use, or 0 for any number
}

// Write writes sheets as one file. An HTML page takes just one.
// If ctx stops it, what has been written by then is of no use.
func (w Writer) Write(ctx context.Context, sheets ...pane.Sheet) (err error) {
	switch w.Form {
	case Brackets:
		_, err = io.WriteString(w.Out, brackets(sheets))
	case Text:
		err = writePlainText(w.Out, sheets, w.Width)
	case SVG:
		err = templates().ExecuteTemplate(w.Out, "trees.svg", newPicture(sheets))
	case LaTeX:
		_, err = io.WriteString(w.Out, latexTrees(sheets))
	case Markdown, MarkdownExercise:
		_, err = io.WriteString(w.Out, markdownTables(ctx, newTables(ctx, sheets, w.Form == MarkdownExercise)))
	case LaTeXTable, LaTeXExercise:
		_, err = io.WriteString(w.Out, latexTables(ctx, newTables(ctx, sheets, w.Form == LaTeXExercise)))
	case Beamer:
		_, err = io.WriteString(w.Out, beamerFrames(ctx, sheets))
	case StateSVG:
		err = templates().ExecuteTemplate(w.Out, "state.svg", newSlide(sheets[0], 0, deckScale(sheets[0])))
	case HTML:
		if len(sheets) != 1 {
			return fmt.Errorf("a page shows the search of one sentence, not of %d", len(sheets))
		}
		err = templates().ExecuteTemplate(w.Out, "search.html", newPage(sheets[0]))
	default:
		err = fmt.Errorf("no form is called %q", w.Form)
	}
	return cmp.Or(ctx.Err(), err)
}

// signature stands near the top of every form that has a place for a comment.
const signature = "Exported by beamscope"

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{
		"signature": func() string { return signature }, "visible": prose.Visible, "clipped": clipped,
	}
	return template.Must(template.New("").Funcs(functions).ParseFS(templateFiles, "templates/*"))
})

// A page is what templates/search.html shows. Its script gets the Search as JSON.
type page struct {
	Tokens  []trees.Token
	Search  pane.WholeSearch
	Legend  []string
	HasGold bool
	Trees   picture
}

func newPage(sheet pane.Sheet) page {
	p := page{Tokens: sheet.Tokens, Search: sheet.Search, Legend: strings.Split(sheet.Search.Legend, "  "), Trees: newPicture([]pane.Sheet{sheet})}
	p.Search.States, p.Search.Subtrees = slices.Clone(p.Search.States), slices.Clone(p.Search.Subtrees)
	for i := range p.Search.States {
		state := &p.Search.States[i]
		state.Action, state.Description = prose.Visible(state.Action), prose.Visible(state.Description)
		state.Score, state.Parts, p.HasGold = hundredths(state.Score), slices.Clone(state.Parts), p.HasGold || state.Gold
		for j, part := range state.Parts {
			state.Parts[j] = hundredths(part)
		}
		state.Details = shownDetails(state.Details)
	}
	p.Search.Features = slices.Clone(p.Search.Features)
	for i, f := range p.Search.Features {
		p.Search.Features[i] = pane.Fact{
			Template: prose.Visible(f.Template), Value: prose.Visible(f.Value), Meaning: prose.Visible(f.Meaning),
		}
	}
	for i := range p.Search.Subtrees {
		subtree := &p.Search.Subtrees[i]
		subtree.Label, subtree.Word = prose.Visible(subtree.Label), prose.Visible(subtree.Word)
	}
	return p
}

func shownDetails(details *pane.StateDetails) *pane.StateDetails {
	if details == nil {
		return nil
	}
	emission := func(e pane.Emission) pane.Emission {
		return pane.Emission{Token: prose.Visible(e.Token), LogProb: math.Round(e.LogProb*1000) / 1000}
	}
	shown := pane.StateDetails{Versus: prose.Visible(details.Versus), Count: details.Count}
	if details.Sum != nil {
		shown.Sum = new(hundredths(*details.Sum))
	}
	for _, w := range details.Weights {
		shown.Weights = append(shown.Weights, pane.Weight{Fact: w.Fact, Delta: hundredths(w.Delta)})
	}
	for _, r := range details.Linearizations {
		brief := pane.BriefLinearization{
			Name: prose.Visible(r.Name), Lambda: r.Lambda, Sum: hundredths(r.Sum), Last: emission(r.Last),
		}
		for _, next := range r.Next {
			brief.Next = append(brief.Next, emission(next))
		}
		shown.Linearizations = append(shown.Linearizations, brief)
	}
	return &shown
}

// hundredths keeps what the page shows of a score, and so keeps the page small.
func hundredths(score float64) float64 { return math.Round(score*100) / 100 }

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
		_, err = io.WriteString(w.Out, markdownTables(ctx, sheets, w.Form == MarkdownExercise))
	case LaTeXTable, LaTeXExercise:
		_, err = io.WriteString(w.Out, latexTables(ctx, sheets, w.Form == LaTeXExercise))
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
	return page{
		Tokens: sheet.Tokens, Search: sheet.Search, Legend: strings.Split(sheet.Search.Legend, "  "), Trees: newPicture([]pane.Sheet{sheet}),
		HasGold: slices.ContainsFunc(sheet.Search.States, func(state pane.SearchState) bool { return state.Gold }),
	}
}

package export

import (
	"bytes"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// formMarks tell the signed forms apart. A file is of the first form all of whose marks it holds.
var formMarks = []struct {
	form  Form
	marks []string
}{
	{HTML, []string{"<!DOCTYPE html>"}},
	{StateSVG, []string{`class="parser-state"`}},
	{Beamer, []string{`]{beamer}`}},
	{SVG, []string{"<svg "}},
	{LaTeX, []string{`\begin{forest}`}},
	{LaTeXExercise, []string{`\begin{longtable}`, "Fill in the blanks."}},
	{LaTeXTable, []string{`\begin{longtable}`}},
	{MarkdownExercise, []string{"<!-- " + signature, "Fill in the blanks."}},
	{Markdown, []string{"<!-- " + signature}},
}

// Kind recognises the files that were exported in a form. It knows no file of
// brackets or text, which have no place for a signature.
func (f Form) Kind() wholefile.Kind {
	const enough = 1 << 20
	return wholefile.Kind{Is: func(path string) bool { return formOf(wholefile.Peek(path, enough)) == f }}
}

// formOf returns the form of an export that starts so, or "" for any other file.
func formOf(start []byte) Form {
	lacks := func(mark string) bool { return !bytes.Contains(start, []byte(mark)) }
	for _, known := range formMarks {
		if IsSigned(start) && !slices.ContainsFunc(known.marks, lacks) {
			return known.form
		}
	}
	return ""
}

package export_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/export"
)

func need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
}

// typeset compiles a file, and returns the PDF's text with no spaces.
func typeset(t *testing.T, engine, path string) string {
	t.Helper()
	compile := exec.CommandContext(t.Context(), engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", filepath.Base(path))
	compile.Dir = filepath.Dir(path)
	log, err := compile.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", engine, err, log[max(0, len(log)-1500):])
	}
	text := must(exec.CommandContext(t.Context(), "pdftotext", "-raw", strings.TrimSuffix(path, ".tex")+".pdf", "-").Output())
	return strings.Join(strings.Fields(norm.NFC.String(string(text))), "")
}

func TestLaTeXCompilesAndKeepsEveryWord(t *testing.T) {
	need(t, "kpsewhich", "pdftotext")
	for _, c := range []struct {
		engine string
		parser parsing.System
		form   export.Form
	}{
		{"pdflatex", parsing.ShiftReduce, export.LaTeX},
		{"pdflatex", parsing.ShiftReduce, export.LaTeXTable},
		{"pdflatex", parsing.LeftCorner, export.LaTeXExercise},
		{"lualatex", parsing.LeftCorner, export.LaTeXTable},
	} {
		t.Run(fmt.Sprint(c.engine, "/", c.form), func(t *testing.T) {
			need(t, c.engine)
			files := []string{"forest.sty", "standalone.cls", "inlinedef.sty", "booktabs.sty", "lmodern.sty"}
			if c.engine == "lualatex" {
				files = append(files, "luaotfload.sty")
			}
			if err := exec.CommandContext(t.Context(), "kpsewhich", files...).Run(); err != nil {
				t.Skipf("TeX lacks one of %s", files)
			}
			text := typeset(t, c.engine, exported(t, open(t, c.parser, oddWords), c.form, "file.tex"))
			for _, word := range slices.Concat(plainWords, []string{"α-helix", "Łódź", "U+4E2DU+6587", "U+241B[31mred"}) {
				if !strings.Contains(text, word) {
					t.Errorf("the PDF lacks %q", word)
				}
			}
			if c.form == export.LaTeX && !strings.Contains(text, "⊖PP") {
				t.Error("the PDF marks no missing bracket")
			}
			if t.Failed() {
				t.Log(text)
			}
		})
	}
}

func TestSlidesCompile(t *testing.T) {
	need(t, "kpsewhich", "pdflatex", "pdftotext")
	if err := exec.CommandContext(t.Context(), "kpsewhich", "beamer.cls", "tikz.sty", "lmodern.sty").Run(); err != nil {
		t.Skip("TeX lacks beamer, TikZ or Latin Modern")
	}
	words := []string{"#1&50%", `\a_{b}`, "α$"}
	text := typeset(t, "pdflatex", exported(t, open(t, parsing.ShiftReduce, words), export.Beamer, "deck.tex"))
	for _, want := range append(words, "Step1:shift", "endshere") {
		if !strings.Contains(text, want) {
			t.Errorf("the slides lack %q:\n%s", want, text)
		}
	}
}

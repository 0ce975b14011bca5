package export_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/net/html"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/export"
	"github.com/beamscope/beamscope/trees"
)

var parsers = []parsing.System{parsing.ShiftReduce, parsing.LeftCorner}

// plainWords mean something in some markup, and every font has their characters.
var plainWords = []string{
	"<script>", "R&D", "$5", "50%", "a_b", "[x]", "a|b", `\`, `\|`, "</script>", "<!--", "&amp;", "{{.}}", "#1", "x=y,z",
	"*a*", "_a_", "`a`", "~a~", "--", `"`, `\input{x}`, "]", "[a](b)", "www.a.test", "naïve", "Straße",
}

var oddWords = append(slices.Clone(plainWords), "\x1b[31mred\a", "\u202eleft", "\uffff", "α-helix", "Łódź", "中文")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// open starts a session on some words. No parser finds their gold tree, which has the words in pairs.
func open(t *testing.T, parser parsing.System, words []string) *sessions.Session {
	t.Helper()
	var phrases []*trees.Tree
	for pair := range slices.Chunk(words, 2) {
		var leaves []*trees.Tree
		for _, word := range pair {
			leaves = append(leaves, trees.Leaf(trees.Token{Word: word, Tag: "NN"}, 2*len(phrases)+len(leaves)))
		}
		phrases = append(phrases, trees.Phrase("PP", leaves...))
	}
	gold := trees.Phrase(trees.Top, trees.Phrase("S", phrases...))
	session := must(sessions.New(t.Context(), sessions.Config{
		Model: must(english.Model()), Options: parsing.Options{Parser: parser, Beam: 4}, Sentences: []input.Sentence{{Tokens: gold.Tokens(), Gold: gold}},
	}))
	t.Cleanup(session.Close)
	return session
}

// exported runs the command export, and returns the file's path.
func exported(t *testing.T, session *sessions.Session, form export.Form, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(session.Run(t.Context(), fmt.Sprint("export ", form, " ", path)))
	return path
}

func wantWords(t *testing.T, got, words []string) {
	t.Helper()
	for _, word := range words {
		if !slices.Contains(got, prose.Visible(word)) {
			t.Errorf("%q is not among %q", word, got)
		}
	}
}

// elements parses HTML, and returns the text of each element by its tag.
func elements(page []byte) map[string][]string {
	texts := map[string][]string{}
	for element := range must(html.Parse(bytes.NewReader(page))).Descendants() {
		if element.Type != html.ElementNode {
			continue
		}
		text := ""
		for node := range element.Descendants() {
			if node.Type == html.TextNode {
				text += node.Data
			}
		}
		texts[element.Data] = append(texts[element.Data], text)
	}
	return texts
}

func rendered(markdown []byte) map[string][]string {
	var page bytes.Buffer
	must(0, goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert(markdown, &page))
	return elements(page.Bytes())
}

// wordsIn reads an export back as a program for its form would. LaTeX has a test of its own.
func wordsIn(t *testing.T, form export.Form, file []byte) (words []string) {
	t.Helper()
	switch form {
	case export.Brackets:
		return strings.Fields(trees.Text(must(trees.Parse(string(file))).Tokens()))
	case export.SVG:
		for decoder := xml.NewDecoder(bytes.NewReader(file)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				return words
			}
			if text, ok := must(token, err).(xml.CharData); ok {
				words = append(words, string(text))
			}
		}
	case export.Markdown, export.MarkdownExercise:
		page := rendered(file)
		if markup := slices.Concat(page["a"], page["em"], page["del"], page["script"]); len(markup) > 0 || len(page["td"]) != 4*(len(page["tr"])-1) {
			t.Errorf("words have become markup, %q, in:\n%s", markup, file)
		}
		return strings.Fields(strings.Join(page["td"], " "))
	case export.HTML:
		page := elements(file)
		if scripts := page["script"]; len(scripts) != 1 || !strings.HasSuffix(strings.TrimSpace(scripts[0]), "start();") {
			t.Errorf("the page's one script has become %d, or has been cut short", len(scripts))
		}
		return page["span"]
	}
	return strings.Fields(string(file))
}

func TestWordsStayText(t *testing.T) {
	for _, parser := range parsers {
		session := open(t, parser, oddWords)
		for _, form := range export.Forms() {
			t.Run(fmt.Sprint(parser, "/", form), func(t *testing.T) {
				file := must(os.ReadFile(exported(t, session, form, "file")))
				if at := bytes.IndexFunc(file, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }); at >= 0 {
					t.Errorf("a control character is left, in %.20q", file[at:])
				}
				switch {
				case form == export.StateSVG: // it has only the front of the queue
					wantWords(t, wordsIn(t, export.SVG, file), oddWords[:10])
				case form == export.Brackets: // the parser's tree spells a square bracket as MASC does
					spelt := slices.Clone(oddWords)
					spelt[slices.Index(spelt, "]")] = "-RSB-"
					wantWords(t, wordsIn(t, form, file), spelt)
				case form != export.Beamer && !strings.HasPrefix(string(form), "latex"):
					wantWords(t, wordsIn(t, form, file), oddWords)
				}
			})
		}
	}
}

func TestAnExerciseIsItsTableWithBlanks(t *testing.T) {
	for _, parser := range parsers {
		session := open(t, parser, strings.Fields("The old man saw a dog ."))
		key := rendered(must(os.ReadFile(exported(t, session, export.Markdown, "key.md"))))["td"]
		exercise := rendered(must(os.ReadFile(exported(t, session, export.MarkdownExercise, "exercise.md"))))["td"]
		if len(key) != len(exercise) {
			t.Fatalf("the key has %d cells, and the exercise %d", len(key), len(exercise))
		}
		blanks := 0
		for i, cell := range exercise {
			if strings.HasPrefix(cell, "___") {
				blanks++
			} else if cell != key[i] {
				t.Errorf("the exercise has %q where the key has %q", cell, key[i])
			}
		}
		if rows := len(key) / 4; blanks < rows {
			t.Errorf("%d rows have only %d blanks", rows, blanks)
		}
	}
}

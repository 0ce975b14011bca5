package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/beamscope/beamscope/internal/plumbing/jsonline"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/linearize"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
)

// A form is a value of --output.
type form string

const (
	formBrackets  form = "brackets"
	formCoNLLU    form = "conllu"
	formJSON      form = "json"
	formTree      form = "tree"
	formTokens    form = "tokens"
	formTagged    form = "tagged"
	formSurprisal form = "surprisal"
)

var parseForms = []form{formBrackets, formCoNLLU, formJSON, formTree, form(parsing.Actions), form(parsing.BO1), form(parsing.BO2), form(parsing.NB), form(parsing.TD)}

// A treeWriter writes parses or gold trees in one form.
type treeWriter struct {
	out        io.Writer
	form       form
	linearizer linearize.Linearizer
	ranked     bool // each sentence has an n-best list
}

// A record is a line of JSON output.
type record struct {
	Sentence  int                `json:"sentence"`
	Rank      int                `json:"rank,omitempty"`
	Tree      string             `json:"tree"`
	Actions   []string           `json:"actions"`
	Score     *float64           `json:"score,omitempty"`
	Scores    map[string]float64 `json:"scores,omitempty"`
	Words     []string           `json:"words"`
	Tags      []string           `json:"tags"`
	Heads     []int              `json:"heads,omitempty"`
	Relations []string           `json:"relations,omitempty"`
	Surprisal []float64          `json:"surprisal,omitempty"`
	Unknown   []bool             `json:"unknown,omitempty"`
	Brackets  []parsing.Bracket  `json:"brackets,omitzero"`
	Error     string             `json:"error,omitempty"`
}

// writeSurprisal writes a row for each word. Those of a sentence past a limit have no figures.
func (w treeWriter) writeSurprisal(s parsing.Parsed) error {
	rows := make([][]string, len(s.Tokens))
	for i, token := range s.Tokens {
		if strings.Trim(token.Word, "=+-@") != "" { // a dash is no formula
			token.Word = prose.Cell(token.Word)
		}
		rows[i] = []string{strconv.Itoa(s.Number), strconv.Itoa(i), token.Word, "", ""}
		if result := s.Results[0]; result.Surprisal != nil {
			rows[i][3], rows[i][4] = strconv.FormatFloat(result.Surprisal[i], 'f', 4, 64), strconv.FormatBool(result.Unknown[i])
		}
	}
	if s.Number == 1 {
		rows = slices.Insert(rows, 0, []string{"sentence", "position", "word", "surprisal", "unknown"})
	}
	return w.writeRows(rows)
}

// writeRows puts tabs between cells, or on a terminal lines them up.
func (w treeWriter) writeRows(rows [][]string) error {
	var text strings.Builder
	if isTerminal(w.out) {
		for _, row := range rows {
			fmt.Fprintf(&text, "%8s  %8s  %-20s %9s  %s\n", row[0], row[1], row[2], row[3], row[4])
		}
		return writeText(w.out, text.String())
	}
	table := csv.NewWriter(&text)
	table.Comma = '\t'
	return cmp.Or(table.WriteAll(rows), writeText(w.out, text.String()))
}

// write writes a sentence in one piece, so that whoever waits for it has it at once.
func (w treeWriter) write(s parsing.Parsed) error {
	if w.form == formSurprisal {
		return w.writeSurprisal(s)
	}
	var text strings.Builder
	for rank := range s.Results {
		if w.form == formTree { // a picture can be far larger than its tree
			if err := cmp.Or(draw.Write(w.out, s.Results[rank].Tree, terminalWidth(w.out)), writeText(w.out, "\n\n")); err != nil {
				return err
			}
			continue
		}
		if err := w.format(&text, s, rank); err != nil {
			return err
		}
	}
	if len(s.Results) == 0 && w.form != formCoNLLU || w.ranked && w.form != formJSON && w.form != formTree {
		text.WriteString("\n")
	}
	return writeText(w.out, text.String())
}

// writeText writes text as it is to a file or a pipe, but lets no word in it command a terminal.
func writeText(w io.Writer, text string) error {
	if isTerminal(w) {
		text = harmlessLines(text)
	}
	_, err := io.WriteString(w, text)
	return err
}

// writeReport writes a result, as JSON or as text.
func writeReport(w io.Writer, report fmt.Stringer, asJSON bool) error {
	if asJSON {
		return jsonline.Write(w, report)
	}
	return writeText(w, report.String())
}

func harmlessLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = prose.Visible(strings.ReplaceAll(line, "\t", " "))
	}
	return strings.Join(lines, "\n")
}

func (w treeWriter) format(text *strings.Builder, s parsing.Parsed, rank int) (err error) {
	var fields []string
	switch result := s.Results[rank]; w.form {
	case formJSON:
		return w.formatJSON(text, s, rank)
	case formCoNLLU:
		return formatCoNLLU(text, s)
	case formBrackets:
		fields = []string{result.Tree.String()}
	case formTokens, formTagged:
		for _, token := range result.Tree.Tokens() {
			field := trees.Escape(token.Word)
			if w.form == formTagged {
				field += "/" + trees.Escape(token.Tag)
			}
			fields = append(fields, field)
		}
	default:
		fields, err = w.linearizer.Linearize(parsing.Linearization(w.form), result)
	}
	text.WriteString(strings.Join(fields, " ") + "\n")
	return err
}

// formatCoNLLU hangs every word of a sentence that has no parse from the first.
func formatCoNLLU(text *strings.Builder, s parsing.Parsed) error {
	tree := s.Results[0].Tree
	if s.Refused != nil {
		arcs := []trees.Arc{{Head: trees.Root, Dependent: 1, Label: "root"}}
		for word := 2; word <= tree.Len(); word++ {
			arcs = append(arcs, trees.Arc{Head: 1, Dependent: word, Label: "dep"})
		}
		tree = trees.FromArcs(tree.Tokens(), arcs)
	}
	if !tree.HasArcs() {
		return fmt.Errorf("sentence %d is a phrase tree, and CoNLL-U holds dependencies", s.Number)
	}
	if s.Lines == nil {
		fmt.Fprintf(text, "# sent_id = %d\n# text = %s\n", s.Number, strings.Join(strings.Fields(trees.Text(tree.Tokens())), " "))
	}
	text.WriteString(tree.CoNLLU(s.Lines))
	return nil
}

func (w treeWriter) formatJSON(text io.Writer, s parsing.Parsed, rank int) error {
	result := s.Results[rank]
	actions, err := w.linearizer.Linearize(parsing.Actions, result)
	if err != nil {
		return err
	}
	r := record{Sentence: s.Number, Tree: result.Tree.String(), Actions: actions, Scores: result.Scores, Surprisal: result.Surprisal}
	for _, token := range result.Tree.Tokens() {
		r.Words, r.Tags = append(r.Words, token.Word), append(r.Tags, token.Tag)
	}
	for _, arc := range result.Tree.Arcs() {
		r.Heads, r.Relations = append(r.Heads, arc.Head), append(r.Relations, arc.Label)
	}
	r.Unknown, r.Brackets = result.Unknown, result.Brackets
	if w.ranked {
		r.Rank = rank + 1
	}
	if result.Scores != nil {
		r.Score = &result.Score
	}
	if s.Refused != nil {
		r.Error = s.Refused.Error()
	}
	return jsonline.Write(text, r)
}

// terminalWidth returns the columns of w, or 0 if it is not a terminal.
func terminalWidth(w io.Writer) int {
	if file, ok := w.(descriptor); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil {
			return width
		}
	}
	return 0
}

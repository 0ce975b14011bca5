package export

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

const (
	phraseWords = 4 // the most that a phrase on the stack spells out
	queueWords  = 8 // and the most that the queue does
	workedSteps = 2 // that an exercise fills in, as an example
)

// A table is a derivation as textbooks show it. Its text is not yet escaped.
type table struct {
	title, sentence, guide string
	tree                   string // what an exercise is to arrive at
	picture                string // of that tree, if it has arcs
	arcs                   bool
	rows                   []row
}

type row struct {
	action, queue, arc      string
	stack                   []item
	blankAction, blankState bool
}

// An item is a phrase on the stack, or with no label a word.
type item struct{ label, words string }

func newTable(ctx context.Context, sheet pane.Sheet, exercise bool) table {
	tokens, derivation := sheet.Tokens, sheet.Derivation
	t := table{title: "A " + derivation.System + " derivation", sentence: trees.Text(tokens), arcs: derivation.Picture != nil}
	if sheet.Name != "" {
		t.title = sheet.Name
	} else if strings.IndexAny(derivation.System, "aeiou") == 0 {
		t.title = "An" + t.title[1:]
	}
	var heads, temporaries bool
	items := map[*pane.Node]item{} // an item stays on the stack for many steps
	for step, state := range derivation.Steps {
		if ctx.Err() != nil {
			break
		}
		r := row{action: state.Action, arc: state.Arc, queue: front(tokens[state.Next:])}
		for _, n := range state.Stack {
			if _, known := items[n]; !known {
				items[n] = newItem(n, tokens)
				heads, temporaries = heads || headWord(n) >= 0, temporaries || n.Partial && strings.HasSuffix(n.Label, "*")
			}
			r.stack = append(r.stack, items[n])
		}
		// Rows take turns, so that each blank follows from the row that it is in and the one before.
		if exercise && step > workedSteps {
			r.blankAction, r.blankState = step%2 == 1, step%2 == 0
		}
		t.rows = append(t.rows, r)
	}
	t.guide = "Each row has the stack and the queue after its action. The top of the stack is at the right."
	if heads {
		t.guide += " A phrase's head word has a °."
	}
	if temporaries {
		t.guide += " A label with a * is a temporary node: part of a phrase, with more to come."
	}
	if t.arcs {
		t.guide += " An arc points from a head to its dependent."
	}
	if exercise {
		t.guide, t.tree = "Fill in the blanks. "+t.guide, derivation.Tree
	}
	if exercise && t.arcs && ctx.Err() == nil {
		t.picture = derivation.Picture()
	}
	return t
}

// front shortens a long queue to its first words.
func front(queue []trees.Token) string {
	if len(queue) <= queueWords {
		return trees.Text(queue)
	}
	return trees.Text(queue[:queueWords/2]) + " …"
}

// newItem shortens a long phrase to its first word, its head and its last.
func newItem(n *pane.Node, tokens []trees.Token) item {
	if n.Word != "" {
		return item{words: n.Word}
	}
	var words []string
	head, skipping := headWord(n), false
	for i := n.Start; i < n.End; i++ {
		shown := n.Len() <= phraseWords || i == n.Start || i == head || i == n.End-1
		switch {
		case i == head:
			words = append(words, tokens[i].Word+"°")
		case shown:
			words = append(words, tokens[i].Word)
		case !skipping:
			words = append(words, "…")
		}
		skipping = !shown
	}
	return item{label: n.Label, words: strings.Join(words, " ")}
}

// headWord returns the position of the word that heads a phrase of several, or -1 if the parser marks no heads.
func headWord(n *pane.Node) int {
	if n.Len() < 2 {
		return -1
	}
	for n.Len() > 1 {
		at := slices.IndexFunc(n.Children, func(child *pane.Node) bool { return child.Head || len(n.Children) == 1 })
		if at < 0 {
			return -1
		}
		n = n.Children[at]
	}
	return n.Start
}

// A markup is how a language writes a table's cells.
type markup struct {
	escape     func(string) string
	phrase     func(label, words string) string // both are escaped
	between    string                           // two items of the stack
	empty      string                           // a stack or a queue
	blankSpace string
}

// cells returns a row's action, stack and queue, and for dependencies its arc.
func (m markup) cells(t table, r row) []string {
	var items []string
	for _, item := range r.stack {
		text := m.escape(item.words)
		if item.label != "" {
			text = m.phrase(m.escape(item.label), text)
		}
		items = append(items, text)
	}
	action, arc := m.escape(r.action), m.escape(r.arc)
	stack, queue := cmp.Or(strings.Join(items, m.between), m.empty), cmp.Or(m.escape(r.queue), m.empty)
	if r.blankAction {
		action, arc = m.blankSpace, m.blankSpace // the arc would give either blank away
	}
	if r.blankState {
		stack, queue, arc = m.blankSpace, m.blankSpace, m.blankSpace
	}
	return []string{action, stack, queue, arc}[:len(t.columns())]
}

// columns returns the titles of those after the step's.
func (t table) columns() []string {
	if t.arcs {
		return []string{"Action", "Stack", "Queue", "New arc"}
	}
	return []string{"Action", "Stack", "Queue"}
}

// Every dialect knows these entities, but not every one a backslash before < or $.
var markdownEscaper = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", "$", "&#36;", "~", "&#126;", "@", "&#64;", "://", "&#58;//", "www.", "www&#46;",
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "#", `\#`,
)

var markdown = markup{
	escape:  func(text string) string { return markdownEscaper.Replace(prose.Visible(text)) },
	phrase:  func(label, words string) string { return "[" + strings.TrimSpace("**"+label+"** "+words) + "]" },
	between: " ", empty: "∅", blankSpace: strings.Repeat("_", 12),
}

func markdownTables(ctx context.Context, sheets []pane.Sheet, exercise bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "<!-- %s -->\n", signature)
	for _, sheet := range sheets {
		t := newTable(ctx, sheet, exercise)
		fmt.Fprintf(&text, "\n## %s\n\n> “%s”\n\n%s\n\n", markdown.escape(t.title), markdown.escape(t.sentence), markdown.escape(t.guide))
		if tree := cmp.Or(t.picture, prose.Visible(t.tree)); tree != "" {
			fmt.Fprintf(&text, "The actions build this tree:\n\n    %s\n\n", strings.ReplaceAll(tree, "\n", "\n    "))
		}
		columns := tabwriter.NewWriter(&text, 0, 0, 1, ' ', 0)
		fmt.Fprintf(columns, "| Step\t| %s\t|\n", strings.Join(t.columns(), "\t| "))
		fmt.Fprintf(columns, "| ---:\t|%s\n", strings.Repeat(" ---\t|", len(t.columns())))
		for step := 0; step < len(t.rows) && ctx.Err() == nil; step++ {
			fmt.Fprintf(columns, "| %4d\t| %s\t|\n", step, strings.Join(markdown.cells(t, t.rows[step]), "\t| "))
		}
		_ = columns.Flush() // a Builder takes everything
	}
	return text.String()
}

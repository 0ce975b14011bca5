package export

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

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

func markdownTables(ctx context.Context, tables []table) string {
	var text strings.Builder
	fmt.Fprintf(&text, "<!-- %s -->\n", signature)
	for _, t := range tables {
		fmt.Fprintf(&text, "\n## %s\n\n> “%s”\n\n%s\n\n", markdown.escape(t.title), markdown.escape(t.sentence), markdown.escape(t.guide))
		if t.picture != "" {
			fmt.Fprintf(&text, "The actions build this tree:\n\n    %s\n\n", strings.ReplaceAll(t.picture, "\n", "\n    "))
		} else if t.tree != "" {
			fmt.Fprintf(&text, "The actions build this tree:\n\n    %s\n\n", prose.Visible(t.tree))
		}
		columns := tabwriter.NewWriter(&text, 0, 0, 1, ' ', 0)
		head, rule := "| Step\t| Action\t| Stack\t| Queue\t|", "| ---:\t| ---\t| ---\t| ---\t|"
		if t.arcs {
			head, rule = head+" New arc\t|", rule+" ---\t|"
		}
		fmt.Fprintf(columns, "%s\n%s\n", head, rule)
		for step, r := range t.rows {
			if ctx.Err() != nil {
				return ""
			}
			action, stack, queue := markdown.cells(r)
			if t.arcs {
				queue += "\t| " + markdown.arc(r)
			}
			fmt.Fprintf(columns, "| %4d\t| %s\t| %s\t| %s\t|\n", step, action, stack, queue)
		}
		_ = columns.Flush() // a Builder takes everything
	}
	return text.String()
}

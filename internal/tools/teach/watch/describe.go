package watch

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
)

// Describe says in plain words what update n did, from 1. Of 0 it describes the start.
func (r *Run) Describe(n int) string {
	if n == 0 {
		return "Every weight is 0, so all actions tie. The perceptron will parse each sentence in turn, and change its weights only when it goes wrong."
	}
	u := r.Updates[n-1]
	return r.mistake(u) + " " + remedy(u)
}

func (r *Run) mistake(u Update) string {
	switch {
	case r.MaxViolation && u.Left == 0:
		return fmt.Sprintf("Gold stayed in the beam and lost. It was furthest behind at step %d.", u.Step())
	case r.MaxViolation:
		return fmt.Sprintf("Gold left the beam at step %d, and was furthest behind at step %d.", u.Left, u.Step())
	case u.Left == 0:
		return "Gold stayed in the beam, but another parse finished first."
	}
	return fmt.Sprintf("Gold left the beam at step %d, so the search stopped there.", u.Left)
}

func remedy(u Update) string {
	if len(u.Changes) == 0 {
		return "The two have the same features, so no weight can move."
	}
	return fmt.Sprintf("From step %d on, gold's features gain 1, and the prediction's lose 1.", u.Shared+1)
}

// Outcome says how the run ended.
func (r *Run) Outcome() string {
	updates := prose.Count(len(r.Updates), "update")
	if r.Learnt() {
		return fmt.Sprintf("After %s it gets every sentence right, so no weight will move again.", updates)
	}
	return fmt.Sprintf("After %s it gets %d of %d right, and gives up: its few templates may not tell these trees apart.",
		updates, r.RightAfter(len(r.Updates)), len(r.Sentences))
}

// Print writes every update as plain text.
func (r *Run) Print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for i, u := range r.Updates {
		tokens := r.Sentences[u.Sentence]
		fmt.Fprintf(table, "Update %d, pass %d: %s\n%s\n", i+1, u.Pass, trees.Text(tokens), r.Describe(i+1))
		fmt.Fprintf(table, "gold       %s, score %g → %g\n", strings.Join(u.Gold.Actions, " "), u.Gold.Before, u.Gold.After)
		fmt.Fprintf(table, "predicted  %s, score %g → %g\n", strings.Join(u.Predicted.Actions, " "), u.Predicted.Before, u.Predicted.After)
		for _, c := range u.Changes {
			fmt.Fprintf(table, "  %s\t%s\t%s\t%g → %g\n", c.Template, c.Value, c.Action, c.Before, c.After)
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintln(table, r.Outcome())
	return table.Flush()
}

package contrast

import (
	"fmt"
	"io"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

// String lays the report out as tables.
func (r *Report) String() string {
	var text strings.Builder
	r.writeScores(&text)
	r.writeTests(&text)
	r.writeClasses(&text)
	r.writeSpans(&text)
	return text.String()
}

func (r *Report) writeScores(w io.Writer) {
	fmt.Fprintf(w, "%s, %s", prose.Count(r.Sentences, "sentence"), prose.Count(r.A.Gold, "gold bracket"))
	if r.Where != "" {
		fmt.Fprintf(w, ", where %s", r.Where)
	}
	fmt.Fprintf(w, "\n\n%-5s %8s %9s %8s\n", "", "recall", "precision", "F1")
	for i, s := range []Side{r.A, r.B} {
		fmt.Fprintf(w, "%-5c %8.2f %9.2f %8.2f  %s", 'A'+i, s.Recall, s.Precision, s.F1, s.Name)
		if s.Failed > 0 {
			fmt.Fprintf(w, " (%s)", prose.Count(s.Failed, "failed parse"))
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "B - A %+8.2f %+9.2f %+8.2f\n", r.B.Recall-r.A.Recall, r.B.Precision-r.A.Precision, r.Bootstrap.F1)
}

func (r *Report) writeTests(w io.Writer) {
	m, b := r.McNemar, r.Bootstrap
	fmt.Fprintf(w, "\nMcNemar    χ² = %.2f with the continuity correction, %s\n", m.Statistic, pValue(m.P))
	fmt.Fprintf(w, "           gold brackets found by A alone: %s; by B alone: %s\n", prose.Number(m.OnlyA), prose.Number(m.OnlyB))
	fmt.Fprintf(w, "Bootstrap  F1 %+.2f, 95%% interval %+.2f to %+.2f, %s\n", b.F1, b.Low, b.High, pValue(b.P))
	fmt.Fprintf(w, "           %s of the sentences, seed %d\n", prose.Count(r.Resamples, "resample"), r.Seed)
}

func pValue(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.3f", p)
}

func (r *Report) writeClasses(w io.Writer) {
	if len(r.Classes) == 0 {
		fmt.Fprintln(w, "\nA and B have the same wrong brackets.")
		return
	}
	row := func(c Change) { fmt.Fprintf(w, "%-22s %7d %7d %+7d\n", c.Class, c.Mended, c.Broken, c.Mended-c.Broken) }
	fmt.Fprintf(w, "\n%-22s %7s %7s %7s\n", "brackets, from A to B", "mended", "broken", "net")
	total := Change{Class: "all"}
	for _, change := range r.Classes {
		row(change)
		total.Mended, total.Broken = total.Mended+change.Mended, total.Broken+change.Broken
	}
	row(total)
}

func (r *Report) writeSpans(w io.Writer) {
	if r.RareSpans {
		fmt.Fprintf(w, "\nOnly spans with a rare word:")
	}
	fmt.Fprintf(w, "\n%-11s %7s %8s %8s %8s  %s\n", "span length", "gold", "F1 of A", "F1 of B", "B - A", "95% interval")
	for _, row := range r.Spans {
		fmt.Fprintf(w, "%-11s %7d %8.2f %8.2f %+8.2f  %+.2f to %+.2f\n", row.Name, row.A.Gold, row.A.F1, row.B.F1, row.F1, row.Low, row.High)
	}
}

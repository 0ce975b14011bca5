package contrast

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/study/chart"
	"github.com/beamscope/beamscope/trees/parseval"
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
	fmt.Fprintf(w, "%s, %s", prose.Count(r.Sentences, "sentence"), prose.Count(r.A.Gold, r.worded("gold bracket")))
	if r.Where != "" {
		fmt.Fprintf(w, ", where %s", r.Where)
	}
	if r.A.LAS != nil {
		fmt.Fprintf(w, "\n\n%-5s %8s %9s\n", "", "UAS", "LAS")
	} else {
		fmt.Fprintf(w, "\n\n%-5s %8s %9s %8s\n", "", "recall", "precision", "F1")
	}
	for i, s := range []Side{r.A, r.B} {
		if s.LAS != nil {
			fmt.Fprintf(w, "%-5c %8.2f %9.2f  %s", 'A'+i, *s.UAS, *s.LAS, s.Name)
		} else {
			fmt.Fprintf(w, "%-5c %8.2f %9.2f %8.2f  %s", 'A'+i, s.Recall, s.Precision, s.F1, s.Name)
		}
		if s.Failed > 0 {
			fmt.Fprintf(w, " (%s)", prose.Count(s.Failed, "failed parse"))
		}
		fmt.Fprintln(w)
	}
	if r.A.LAS != nil {
		fmt.Fprintf(w, "B - A %+8.2f %+9.2f\n", *r.B.UAS-*r.A.UAS, *r.B.LAS-*r.A.LAS)
	} else {
		fmt.Fprintf(w, "B - A %+8.2f %+9.2f %+8.2f\n", r.B.Recall-r.A.Recall, r.B.Precision-r.A.Precision, r.Bootstrap.F1)
	}
}

func (r *Report) worded(text string) string { return parseval.Worded(r.A.LAS != nil, text) }

func (r *Report) writeTests(w io.Writer) {
	m, b := r.McNemar, r.Bootstrap
	fmt.Fprintf(w, "\nMcNemar    χ² = %.2f with the continuity correction, %s\n", m.Statistic, pValue(m.P))
	fmt.Fprintf(w, r.worded("           gold brackets found by A alone: %s; by B alone: %s\n"), prose.Number(m.OnlyA), prose.Number(m.OnlyB))
	fmt.Fprintf(w, r.worded("Bootstrap  F1 %+.2f, 95%% interval %+.2f to %+.2f, %s\n"), b.F1, b.Low, b.High, pValue(b.P))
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
		fmt.Fprintln(w, r.worded("\nA and B have the same wrong brackets."))
		return
	}
	row := func(c Change) { fmt.Fprintf(w, "%-22s %7d %7d %+7d\n", c.Class, c.Mended, c.Broken, c.Mended-c.Broken) }
	fmt.Fprintf(w, "\n%-22s %7s %7s %7s\n", r.worded("brackets, from A to B"), "mended", "broken", "net")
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
	fmt.Fprintf(w, "\n%-11s %7s %8s %8s %8s  %s\n", r.worded("span length"), "gold", r.worded("F1 of A"), r.worded("F1 of B"), "B - A", "95% interval")
	for _, row := range r.Spans {
		fmt.Fprintf(w, "%-11s %7d %8.2f %8.2f %+8.2f  %+.2f to %+.2f\n", row.Name, row.A.Gold, row.A.F1, row.B.F1, row.F1, row.Low, row.High)
	}
}

var errNoSpans = errors.New("there are no spans to plot")

// Plot draws the F1 difference by span length, after Ma et al.'s Fig. 3.
func (r *Report) Plot(format string) ([]byte, error) {
	if len(r.Spans) == 0 {
		return nil, errNoSpans
	}
	p := axes(r.Spans)
	p.X.Label.Text = r.worded(p.X.Label.Text)
	p.Title.Text = fmt.Sprintf("%s\nA: %s     B: %s", r.title(), ending(r.A.Name), ending(r.B.Name))
	p.Y.Label.Text = r.worded("F1 of B less F1 of A, with 95% interval")
	if _, err := addDifferences(p, r.Spans, 0, chart.Pens[0]); err != nil {
		return nil, err
	}
	return chart.Render(format, p)
}

// PlotBoth draws two reports that share their gold trees, their options and
// their A. It leaves out the lengths that no gold bracket has.
func PlotBoth(format string, first, second *Report) ([]byte, error) {
	const apart = 0.14 // of a tick, so that the intervals do not hide each other
	if len(first.GoldSpans()) == 0 {
		return nil, errNoSpans
	}
	p := axes(first.GoldSpans())
	p.Title.Text = first.title()
	p.Y.Label.Text = fmt.Sprintf("F1 less that of %s, with 95%% interval", first.A.Name)
	for i, r := range []*Report{first, second} {
		key, err := addDifferences(p, r.GoldSpans(), apart*(float64(i)-0.5), chart.Pens[i])
		if err != nil {
			return nil, err
		}
		p.Legend.Add(r.B.Name, key...)
	}
	p.Y.Max += (p.Y.Max - p.Y.Min) / 10 // for the legend
	return chart.Render(format, p)
}

// GoldSpans returns the rows of Spans that have a gold bracket.
func (r *Report) GoldSpans() []SpanRow {
	return slices.DeleteFunc(slices.Clone(r.Spans), func(row SpanRow) bool { return row.A.Gold == 0 })
}

func axes(rows []SpanRow) *plot.Plot {
	p := chart.New()
	p.X.Label.Text = "Span length in words (gold brackets)"
	var ticks plot.ConstantTicks
	for i, row := range rows {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: fmt.Sprintf("%s\n(%s)", row.Name, prose.Number(row.A.Gold))})
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = ticks, plot.TickerFunc(roundTicks)
	zero := &plotter.Line{XYs: plotter.XYs{{X: -0.5}, {X: float64(len(rows)) - 0.5}}, LineStyle: plotter.DefaultLineStyle}
	zero.Dashes = []vg.Length{4, 3}
	p.Add(zero)
	return p
}

// roundTicks marks multiples of a round step. Unlike the default ticks, they always include 0.
func roundTicks(low, high float64) []plot.Tick {
	const mostSteps = 8
	step := 50.0
	for _, finer := range []float64{20, 10, 5, 2, 1, 0.5, 0.2, 0.1} {
		if (high-low)/finer <= mostSteps {
			step = finer
		}
	}
	var ticks []plot.Tick
	for i := int(math.Ceil(low / step)); float64(i)*step <= high; i++ {
		tick := plot.Tick{Value: float64(i) * step, Label: "0"}
		if i != 0 {
			tick.Label = fmt.Sprintf("%+.3g", tick.Value)
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

func (r *Report) title() string {
	title := []string{r.worded("F1 difference by span length")}
	if r.RareSpans {
		title = append(title, "for spans with a rare word")
	}
	if r.Where != "" {
		title = append(title, "where "+r.Where)
	}
	return strings.Join(title, ", ")
}

// ending shortens a file's name to fit the title.
func ending(name string) string {
	const most = 36
	if letters := []rune(name); len(letters) > most {
		return "..." + string(letters[len(letters)-most:])
	}
	return name
}

// addDifferences draws a point and its interval for each row, and returns their key for a legend.
func addDifferences(p *plot.Plot, rows []SpanRow, shift float64, pen chart.Pen) ([]plot.Thumbnailer, error) {
	var data struct {
		plotter.XYs
		plotter.YErrors
	}
	for i, row := range rows {
		data.XYs = append(data.XYs, plotter.XY{X: float64(i) + shift, Y: row.F1})
		data.YErrors = append(data.YErrors, struct{ Low, High float64 }{row.F1 - row.Low, row.High - row.F1})
	}
	bars, err := plotter.NewYErrorBars(data)
	if err != nil {
		return nil, err
	}
	bars.Color, bars.Width = pen.Pale, 1.2
	p.Add(bars)
	return pen.Line(p, data)
}

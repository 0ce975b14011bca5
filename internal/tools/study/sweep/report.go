package sweep

import (
	"fmt"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/study/chart"
)

// setting names what varies.
func (r *Report) setting() string {
	if r.Scorer == "" {
		return "beam"
	}
	return "λ of " + r.Scorer
}

func (p Point) value() string {
	if p.Lambda == nil {
		return fmt.Sprint(p.Beam)
	}
	return fmt.Sprint(*p.Lambda)
}

// String returns the report as a table, with a row for each point.
func (r *Report) String() string {
	var text strings.Builder
	width := len([]rune(r.setting()))
	fmt.Fprintf(&text, "%s %8s %10s %8s %16s %9s\n", r.setting(), "F1", "oracle F1", "wrong", "search errors", "seconds")
	for _, p := range r.Points {
		searchErrors := fmt.Sprintf("%s (%.1f%%)", prose.Number(p.SearchErrors), p.SearchShare)
		fmt.Fprintf(&text, "%*s %8.2f %10.2f %8s %16s %9.2f\n",
			width, p.value(), p.F1, p.OracleF1, prose.Number(p.Wrong), searchErrors, p.Seconds)
	}
	fmt.Fprintf(&text, "\nOf %s, \"wrong\" counts those with a wrong bracket. One is a\n"+
		"search error if its gold tree outscores its parse.\n", prose.Count(r.Sentences, "sentence"))
	return text.String()
}

// Plot draws the F1s, the search errors and the time, one under another, in one of chart.Formats.
func (r *Report) Plot(format string) ([]byte, error) {
	accuracy, errors, time := r.panel("F1"), r.panel("Search errors, % of wrong"), r.panel("Seconds")
	accuracy.Title.Text = fmt.Sprintf("%s, by %s", prose.Count(r.Sentences, "sentence"), r.setting())
	time.X.Label.Text = r.setting()
	for _, series := range []struct {
		panel  *plot.Plot
		pen    chart.Pen
		legend string
		of     func(Point) float64
	}{
		{accuracy, chart.Pens[1], "best tree of the final beam", func(p Point) float64 { return p.OracleF1 }},
		{accuracy, chart.Pens[0], "parse", func(p Point) float64 { return p.F1 }},
		{errors, chart.Pens[0], "", func(p Point) float64 { return p.SearchShare }},
		{time, chart.Pens[0], "", func(p Point) float64 { return p.Seconds }},
	} {
		points := make(plotter.XYs, len(r.Points))
		for i, p := range r.Points {
			points[i] = plotter.XY{X: float64(i), Y: series.of(p)}
		}
		key, err := series.pen.Line(series.panel, points)
		if err != nil {
			return nil, err
		}
		if series.legend != "" {
			series.panel.Legend.Add(series.legend, key...)
		}
	}
	accuracy.Y.Max += (accuracy.Y.Max - accuracy.Y.Min) / 4 // for the legend
	errors.Y.Min, time.Y.Min = 0, 0
	return chart.Render(format, accuracy, errors, time)
}

// panel returns a plot whose points are evenly spaced, since widths and λs usually grow by factors.
func (r *Report) panel(measure string) *plot.Plot {
	p := chart.New()
	var ticks plot.ConstantTicks
	for i, point := range r.Points {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: point.value()})
	}
	p.X.Tick.Marker, p.X.Min, p.X.Max, p.Y.Label.Text = ticks, -0.5, float64(len(ticks))-0.5, measure
	return p
}

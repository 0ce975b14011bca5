package contrast

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/beamscope/beamscope/internal/prose"
)

const (
	plotWidth  = 19 * vg.Centimeter
	plotHeight = 11 * vg.Centimeter
	plotMargin = 4 * vg.Millimeter
)

var (
	blue      = color.RGBA{R: 0x1f, G: 0x62, B: 0xa8, A: 0xff}
	paleBlue  = color.RGBA{R: 0x8f, G: 0xb4, B: 0xd9, A: 0xff}
	paleGrey  = color.Gray{Y: 0xd0}
	sansSerif = font.Font{Typeface: "Liberation", Variant: "Sans"}
)

// PlotFormats returns the file extensions, without their dots, that Plot can draw.
func PlotFormats() []string { return draw.Formats() }

// Plot draws the F1 difference by span length, after Ma et al.'s Fig. 3.
func (r *Report) Plot(format string) ([]byte, error) {
	if len(r.Spans) == 0 {
		return nil, errors.New("there are no spans to plot")
	}
	p := r.axes()
	if err := r.addDifferences(p); err != nil {
		return nil, err
	}
	canvas, err := draw.NewFormattedCanvas(plotWidth, plotHeight, format)
	if err != nil {
		return nil, err
	}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	p.Draw(draw.Crop(page, plotMargin, -plotMargin, plotMargin, -plotMargin))
	var file bytes.Buffer
	_, err = canvas.WriteTo(&file)
	return file.Bytes(), err
}

func (r *Report) axes() *plot.Plot {
	p := plot.New()
	p.Title.Text, p.Title.Padding = r.title(), plotMargin
	p.Title.TextStyle.Font = font.From(sansSerif, 12)
	p.X.Label.Text = "Span length in words (gold brackets)"
	p.Y.Label.Text = "F1 of B less F1 of A, with 95% interval"
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = font.From(sansSerif, 10), font.From(sansSerif, 9)
		axis.Label.Padding, axis.Padding = plotMargin/2, 0
	}
	var ticks plot.ConstantTicks
	for i, row := range r.Spans {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: fmt.Sprintf("%s\n(%s)", row.Name, prose.Number(row.A.Gold))})
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = ticks, plot.TickerFunc(roundTicks)
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, paleGrey
	p.Add(grid)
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
	title := []string{"F1 difference by span length"}
	if r.RareSpans {
		title = append(title, "for spans with a rare word")
	}
	if r.Where != "" {
		title = append(title, "where "+r.Where)
	}
	return fmt.Sprintf("%s\nA: %s     B: %s", strings.Join(title, ", "), ending(r.A.Name), ending(r.B.Name))
}

// ending shortens a file's name to fit the title.
func ending(name string) string {
	const most = 36
	if letters := []rune(name); len(letters) > most {
		return "..." + string(letters[len(letters)-most:])
	}
	return name
}

// addDifferences draws a point and its interval for each row, over a line at 0.
func (r *Report) addDifferences(p *plot.Plot) error {
	var data struct {
		plotter.XYs
		plotter.YErrors
	}
	for i, row := range r.Spans {
		data.XYs = append(data.XYs, plotter.XY{X: float64(i), Y: row.F1})
		data.YErrors = append(data.YErrors, struct{ Low, High float64 }{row.F1 - row.Low, row.High - row.F1})
	}
	zero, zeroErr := plotter.NewLine(plotter.XYs{{X: -0.5}, {X: float64(len(r.Spans)) - 0.5}})
	bars, barsErr := plotter.NewYErrorBars(data)
	line, points, lineErr := plotter.NewLinePoints(data)
	if err := errors.Join(zeroErr, barsErr, lineErr); err != nil {
		return err
	}
	zero.Dashes = []vg.Length{4, 3}
	bars.Color, bars.Width = paleBlue, 1.2
	line.Color, line.Width = blue, 1.5
	points.GlyphStyle = draw.GlyphStyle{Color: blue, Radius: 3, Shape: draw.CircleGlyph{}}
	p.Add(zero, bars, line, points)
	room := max(0.1, (p.Y.Max-p.Y.Min)/12)
	p.Y.Min, p.Y.Max = p.Y.Min-room, p.Y.Max+room
	return nil
}

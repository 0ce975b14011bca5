// Package chart gives the plots of the studies one look, and turns them into files.
package chart

import (
	"bytes"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	width       = 19 * vg.Centimeter
	firstHeight = 11 * vg.Centimeter
	moreHeight  = 4 * vg.Centimeter // for each plot after the first
	margin      = 4 * vg.Millimeter
)

// A Pen draws one series. Its shape tells it apart where colour does not.
type Pen struct {
	Ink, Pale color.Color
	Shape     draw.GlyphDrawer
}

// Pens are for the first series of a plot, and the second.
var Pens = [...]Pen{
	{color.RGBA{R: 0x1f, G: 0x62, B: 0xa8, A: 0xff}, color.RGBA{R: 0x8f, G: 0xb4, B: 0xd9, A: 0xff}, draw.CircleGlyph{}},
	{color.RGBA{R: 0xc8, G: 0x5a, B: 0x0a, A: 0xff}, color.RGBA{R: 0xec, G: 0xb4, B: 0x88, A: 0xff}, draw.BoxGlyph{}},
}

var (
	paleGrey  = color.Gray{Y: 0xd0}
	sansSerif = font.Font{Typeface: "Liberation", Variant: "Sans"}
)

// Formats returns the file extensions, without their dots, that Render can draw.
func Formats() []string { return draw.Formats() }

// New returns an empty plot, with room for a legend at its top left.
func New() *plot.Plot {
	p := plot.New()
	p.Title.Padding = margin
	p.Title.TextStyle.Font = font.From(sansSerif, 12)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = font.From(sansSerif, 10), font.From(sansSerif, 9)
		axis.Label.Padding, axis.Padding = margin/2, 0
	}
	p.Legend.Top, p.Legend.Left, p.Legend.XOffs, p.Legend.TextStyle.Font = true, true, margin, font.From(sansSerif, 10)
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, paleGrey
	p.Add(grid)
	return p
}

// Line adds some points, joined by a line, and returns their key for a legend.
func (pen Pen) Line(p *plot.Plot, data plotter.XYer) ([]plot.Thumbnailer, error) {
	line, points, err := plotter.NewLinePoints(data)
	if err != nil {
		return nil, err
	}
	line.Color, line.Width = pen.Ink, 1.5
	points.GlyphStyle = draw.GlyphStyle{Color: pen.Ink, Radius: 3, Shape: pen.Shape}
	p.Add(line, points)
	return []plot.Thumbnailer{line, points}, nil
}

// Render returns a file in one of the Formats, with the plots one under another.
func Render(format string, plots ...*plot.Plot) ([]byte, error) {
	canvas, err := draw.NewFormattedCanvas(width, firstHeight+vg.Length(len(plots)-1)*moreHeight, format)
	if err != nil {
		return nil, err
	}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	var rows [][]*plot.Plot
	for _, p := range plots {
		room := max(0.1, (p.Y.Max-p.Y.Min)/12)
		p.Y.Min, p.Y.Max = p.Y.Min-room, p.Y.Max+room
		rows = append(rows, []*plot.Plot{p})
	}
	tiles := draw.Tiles{Rows: len(rows), Cols: 1, PadY: margin}
	for i, row := range plot.Align(rows, tiles, draw.Crop(page, margin, -margin, margin, -margin)) {
		plots[i].Draw(row[0])
	}
	var file bytes.Buffer
	if _, err := canvas.WriteTo(&file); err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

package chart

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/plot"
)

func TestASignedPlotIsKnownAndStillAPicture(t *testing.T) {
	for _, format := range Formats() {
		path := filepath.Join(t.TempDir(), "plot."+format)
		picture, err := Render(format, plot.New())
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, picture, 0o644); err != nil || !Kind.Is(path) {
			t.Errorf("a %s is not known for a plot (%v)", format, err)
		}
		if slices.Contains([]string{"png", "jpg", "tiff"}, format) {
			if _, _, err := image.Decode(bytes.NewReader(picture)); err != nil {
				t.Errorf("%s: %v", format, err)
			}
		}
	}
}

package screenshot

import (
	"encoding/xml"
	"testing"

	"github.com/charmbracelet/x/vt"
	"github.com/google/go-cmp/cmp"
)

func TestWordsKeepTheirColumnsAndLinesAreShapes(t *testing.T) {
	screen := vt.NewEmulator(12, 2)
	if _, err := screen.WriteString("╭─<a&b>\r\n│ \x1b[1;34m★中go"); err != nil {
		t.Fatal(err)
	}
	type text struct {
		X     float64 `xml:"x,attr"`
		Y     float64 `xml:"y,attr"`
		Words string  `xml:",chardata"`
	}
	var picture struct {
		Texts []text `xml:"g>g>text"`
		Paths []struct {
			D string `xml:"d,attr"`
		} `xml:"g>path"`
	}
	if err := xml.Unmarshal([]byte(SVG(screen, "a < b")), &picture); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]text{{22.5, 33, "★"}, {36, 33, "中"}, {45, 33, "go"}, {18, 14, "<a&b>"}}, picture.Texts); diff != "" {
		t.Error(diff)
	}
	if want := "M0 0" + lines["╭"] + "M9 0" + lines["─"] + "M0 19" + lines["│"]; len(picture.Paths) != 1 || picture.Paths[0].D != want {
		t.Errorf("got the paths %v, want %s", picture.Paths, want)
	}
}

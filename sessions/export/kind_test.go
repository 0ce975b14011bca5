package export_test

import (
	"testing"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/export"
)

// A new form needs its marks in kind.go.
func TestAnExportIsKnownAsItsOwnFormAlone(t *testing.T) {
	session := open(t, parsing.ShiftReduce, plainWords)
	for _, written := range export.Forms() {
		path := exported(t, session, written, "export")
		signed := written != export.Brackets && written != export.Text
		for _, form := range export.Forms() {
			if got := form.Kind().Is(path); got != (signed && form == written) {
				t.Errorf("a file of %s is taken for %s: %v", written, form, got)
			}
		}
	}
}

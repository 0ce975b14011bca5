package main

import (
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/parsing"
)

// warnIfUncalibrated says so if a parser's confidences were not fitted for it, and how to fit them.
func warnIfUncalibrated(model *parsing.Model, parser *parsing.Parser, warn func(string)) {
	const rough = "they rank the brackets, but are only rough as chances"
	o := parser.Options()
	cure := fmt.Sprintf("`beamscope tune --confidence --scorers %s --beam %d", strings.Join(o.Scorers, ","), o.Beam)
	if o.Rerank != "" {
		cure += " --rerank " + string(o.Rerank)
	}
	switch borrowed, own := parser.Calibration(); {
	case own:
	case model.Program() != nil:
		warn("the confidences of an outside program are uncalibrated: " + rough)
	case borrowed.Weights == nil:
		warn("the confidences are uncalibrated: " + rough + "; " + cure + "` calibrates them")
	default:
		warn("the confidences are uncalibrated for this parser, and borrow the calibration of " +
			borrowed.String() + "; " + cure + "` fits its own")
	}
}

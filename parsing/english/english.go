// Package english holds the bundled English model. It is a package of its own,
// so that programs which bring their own model do not carry it.
//
// The model was trained on the Penn Treebank annotation of MASC, the Manually
// Annotated Sub-Corpus of the Open American National Corpus (Ide, Baker,
// Fellbaum and Passonneau, 2010; https://anc.org/data/masc/), which is
// distributed under the Creative Commons Attribution 3.0 United States licence.
package english

import (
	_ "embed" // for the model's file
	"encoding/json"
	"sync"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/manifest"
)

//go:embed english.model
var file []byte

// Saved sessions know the model's file by its hash, so its calibrations are kept
// beside it; docs/reference/confidence.md says how to remake them.
//
//go:embed english.calibration.json
var calibrationFile []byte

var load = sync.OnceValues(func() (*parsing.Model, error) {
	var calibrations []manifest.Calibration
	if err := json.Unmarshal(calibrationFile, &calibrations); err != nil {
		return nil, err
	}
	return parsing.ReadLazily("the bundled English model", file, calibrations...)
})

// Model returns the bundled model. All calls share it, and each of its scorers is read when it is first needed.
func Model() (*parsing.Model, error) { return load() }

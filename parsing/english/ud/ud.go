// Package ud holds english-ud, the bundled dependency parser.
//
// The model was trained on the English Web Treebank of Universal Dependencies (Silveira et al. 2014,
// and the Universal Dependencies contributors; https://github.com/UniversalDependencies/UD_English-EWT).
// Like that treebank, it is distributed under the Creative Commons Attribution-ShareAlike 4.0 licence.
package ud

import (
	_ "embed" // for the model's file
	"sync"

	"github.com/beamscope/beamscope/parsing"
)

//go:embed english-ud.model
var file []byte

var load = sync.OnceValues(func() (*parsing.Model, error) { return parsing.ReadLazily(parsing.UDName, file) })

// Model returns english-ud. All calls share it, and each of its scorers is read when it is first needed.
func Model() (*parsing.Model, error) { return load() }

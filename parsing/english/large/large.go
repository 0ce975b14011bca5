// Package large holds english-large, the more accurate of the two bundled English
// models. Its heads read FacebookAI/roberta-base (Liu et al. 2019, MIT licence), whose
// 500 MB are downloaded when it first parses. Call the model's OpenPretrained
// beforehand to follow that download.
//
// The model was trained on the Penn Treebank annotation of MASC, the Manually
// Annotated Sub-Corpus of the Open American National Corpus (Ide, Baker,
// Fellbaum and Passonneau, 2010; https://anc.org/data/masc/), which is
// distributed under the Creative Commons Attribution 3.0 United States licence.
package large

import (
	_ "embed" // for the model's file
	"sync"

	"github.com/beamscope/beamscope/parsing"
)

//go:embed english-large.model
var file []byte

var load = sync.OnceValues(func() (*parsing.Model, error) { return parsing.ReadLazily(parsing.LargeName, file) })

// Model returns english-large. All calls share it, and each of its scorers is read when it is first needed.
func Model() (*parsing.Model, error) { return load() }

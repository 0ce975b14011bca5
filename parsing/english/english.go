// Package english holds the bundled English model. It is a package of its own,
// so that programs which bring their own model do not carry it.
//
// The model was trained on the Penn Treebank annotation of MASC, the Manually
// Annotated Sub-Corpus of the Open American National Corpus (Ide, Baker,
// Fellbaum and Passonneau, 2010; https://anc.org/data/masc/), which is
// distributed under the Creative Commons Attribution 3.0 United States licence.
//
// The network that corrects its tagger also learnt from WordNet 3.0 (© 2006 Princeton
// University; see WORDNET-LICENSE), FrameNet 1.7 (International Computer Science Institute,
// CC BY 3.0) and RoBERTa's embeddings (Liu et al. 2019, MIT licence).
package english

import (
	_ "embed" // for the model's file
	"sync"

	"github.com/beamscope/beamscope/parsing"
)

//go:embed english.model
var file []byte

var load = sync.OnceValues(func() (*parsing.Model, error) { return parsing.ReadLazily("the bundled English model", file) })

// Model returns the bundled model. All calls share it, and each of its scorers is read when it is first needed.
func Model() (*parsing.Model, error) { return load() }

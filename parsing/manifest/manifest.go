// Package manifest says what a model holds and how it was made, as its file does in manifest.json.
package manifest

import (
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/neural/pretrained"
)

// Info says what a model holds and how it was made. Its command, credit, data, tags and
// head rules are those of the last training; see [Component.Origin] for the earlier ones.
type Info struct {
	Format     int         `json:"format"`
	Command    string      `json:"command,omitempty"`
	Credit     string      `json:"credit,omitempty"` // to the makers of its training data
	Data       []Data      `json:"data"`
	Tags       string      `json:"tags"`             // that it was trained with
	Heads      string      `json:"heads"`            // the head rules' name
	System     string      `json:"system,omitempty"` // arc-standard or arc-eager in a dependency model
	Labels     []string    `json:"labels"`           // of phrases, or else relations
	MaxUnaries int         `json:"max_unaries"`
	Encoder    *Encoder    `json:"encoder,omitempty"`   // nil if each RNN has its own
	Corrector  *Corrector  `json:"corrector,omitempty"` // nil unless a network corrects the tagger
	Components []Component `json:"components"`
	Tunings    []Tuning    `json:"tunings"`
	Rerankings []Reranking `json:"rerankings,omitempty"`

	From *Parent `json:"from,omitempty"` // nil unless the last training went on from a model's weights

	Calibrations []Calibration `json:"calibrations,omitempty"`
	// SameAs is the SHA-256 of another file that parses just as this one does, if it is a copy with something added.
	SameAs string `json:"same_as,omitempty"`
}

// Data describes a treebank that a model learned from.
type Data struct {
	Role   string   `json:"role"` // train, dev or replay
	Trees  int      `json:"trees"`
	Words  int      `json:"words"`
	SHA256 string   `json:"sha256"`             // of the cleaned trees, a line each
	Notes  []string `json:"cleaning,omitempty"` // what was skipped or changed
}

// A Component is the tagger or a scorer.
type Component struct {
	Name    string `json:"name"`
	Members int    `json:"members,omitempty"` // networks in an RNN's ensemble
	Head    int    `json:"head,omitempty"`    // which of the shared encoder's it is, from 1
	Summary string `json:"summary"`
	// Origin is nil unless the component was kept from an earlier model.
	Origin *Origin `json:"origin,omitempty"`
}

// A Tuning holds the λs of one set of scorers, and its F1 on dev.
type Tuning struct {
	Scorers   []string           `json:"scorers"`
	Lambdas   map[string]float64 `json:"lambdas,omitempty"`
	DevF1     float64            `json:"dev_f1"`
	Dev       *Data              `json:"dev,omitempty"`       // nil if it is the one in Info.Data
	Inherited bool               `json:"inherited,omitempty"` // from before training went on, and its figures with it
}

// A Reranking holds a reranker's λ for the parses of one set of scorers, and its F1 on dev.
type Reranking struct {
	Scorers   []string `json:"scorers"`
	Reranker  string   `json:"reranker"`
	Lambda    float64  `json:"lambda"`
	DevF1     float64  `json:"dev_f1"`
	Dev       *Data    `json:"dev,omitempty"`       // nil if it is the one in Info.Data
	Inherited bool     `json:"inherited,omitempty"` // from before training went on, and its figures with it
}

// An Origin describes the training that made a component.
type Origin struct {
	Command string  `json:"command,omitempty"`
	Credit  string  `json:"credit,omitempty"`
	Data    []Data  `json:"data"`
	Tags    string  `json:"tags"`
	Heads   string  `json:"heads"`
	From    *Parent `json:"from,omitempty"`
}

// A Parent is a model whose weights a training went on from.
type Parent struct {
	Name      string   `json:"name,omitempty"`
	SHA256    string   `json:"sha256"`
	Trainings []Origin `json:"trainings"` // that made its components
}

// A Calibration turns the evidence on a bracket into its confidence, for the parses of one parser.
type Calibration struct {
	Scorers  []string           `json:"scorers"`
	Beam     int                `json:"beam"`
	Reranker string             `json:"reranker,omitempty"`
	Weights  map[string]float64 `json:"weights"`
	// These say how well it fits the brackets that it was fitted on.
	Brackets  int     `json:"brackets"`
	AUROC     float64 `json:"auroc"`
	Error     float64 `json:"calibration_error"`   // over ten bins
	Inherited bool    `json:"inherited,omitempty"` // from before training went on, and its figures with it
}

// String names the parser that it is for.
func (c Calibration) String() string {
	name := fmt.Sprintf("%s at beam %d", strings.Join(c.Scorers, ","), c.Beam)
	if c.Reranker != "" {
		name += ", reranked with " + c.Reranker
	}
	return name
}

// Encoder describes an encoder that several RNNs share, with the model's tagger.
type Encoder struct {
	Summary    string      `json:"summary"`
	Pretrained *Pretrained `json:"pretrained,omitempty"`
	Origin     *Origin     `json:"origin,omitempty"` // as a Component's
}

// Corrector describes a network that corrects the tagger's tags, and has learnt from more than the treebank.
type Corrector struct {
	Summary string `json:"summary"`
	Credit  string `json:"credit"`
	// AddedTo is the hash of the model that differs from this one only in having no corrector, if there is one.
	AddedTo string `json:"added_to,omitempty"`
}

// Pretrained names the frozen encoder that feeds a shared one. The model holds none of its weights.
type Pretrained struct {
	pretrained.Source
	Layers []int `json:"layers"`
}

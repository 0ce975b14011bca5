package parsing

import (
	"slices"
	"strings"
)

// The versions of a model's file. A model gets the oldest that can hold it, so that older programs can read it.
const (
	firstFormat   = 1
	sharedFormat  = 2 // adds Info.Encoder and Component.Head
	formatVersion = sharedFormat
)

// Tags says where a sentence's part-of-speech tags come from.
type Tags string

// The sources of tags.
const (
	GoldTags      Tags = "gold"
	PredictedTags Tags = "predicted"
)

// Info says what a model holds and how it was made. Its command, credit, data, tags and
// head rules are those of the last training; see [Component.Origin] for the earlier ones.
type Info struct {
	Format     int         `json:"format"`
	Command    string      `json:"command,omitempty"`
	Credit     string      `json:"credit,omitempty"` // to the makers of its training data
	Data       []Data      `json:"data"`
	Tags       Tags        `json:"tags"`  // that it was trained with
	Heads      string      `json:"heads"` // the head rules' name
	Labels     []string    `json:"labels"`
	MaxUnaries int         `json:"max_unaries"`
	Encoder    *Encoder    `json:"encoder,omitempty"` // nil if each RNN has its own
	Components []Component `json:"components"`
	Tunings    []Tuning    `json:"tunings"`
	Rerankings []Reranking `json:"rerankings,omitempty"`

	Calibrations []Calibration `json:"calibrations,omitempty"`
	// SameAs is the SHA-256 of another file that parses just as this one does, if it is a copy with something added.
	SameAs string `json:"same_as,omitempty"`
}

// Data describes a treebank that a model learned from.
type Data struct {
	Role   string   `json:"role"` // train or dev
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
	Scorers []string           `json:"scorers"`
	Lambdas map[string]float64 `json:"lambdas,omitempty"`
	DevF1   float64            `json:"dev_f1"`
	Dev     *Data              `json:"dev,omitempty"` // nil if it is the one in Info.Data
}

// A Reranking holds a reranker's λ for the parses of one set of scorers, and its F1 on dev.
type Reranking struct {
	Scorers  []string      `json:"scorers"`
	Reranker Linearization `json:"reranker"`
	Lambda   float64       `json:"lambda"`
	DevF1    float64       `json:"dev_f1"`
	Dev      *Data         `json:"dev,omitempty"` // nil if it is the one in Info.Data
}

// taggerName is the name of the one component that is not a scorer.
const taggerName = "tagger"

// scorersOf returns the model's scorers that can take part in a parser's search.
func (i Info) scorersOf(parser System) []string {
	var names []string
	for _, component := range i.Components {
		if kind := scorerNamed(component.Name); kind.Parser == parser && !kind.onlyReranks {
			names = append(names, component.Name)
		}
	}
	return names
}

func (i Info) lambdasIfTuned(scorers []string) (map[string]float64, bool) {
	for _, tuning := range i.Tunings {
		if slices.Equal(tuning.Scorers, scorers) {
			return tuning.Lambdas, true
		}
	}
	return nil, false
}

// lambdas returns the λs for a set of scorers. An untuned set shares out the
// weight that the RNNs have in the largest tuned one.
func (i Info) lambdas(scorers []string) (lambdas map[string]float64, tuned bool) {
	if lambdas, tuned := i.lambdasIfTuned(scorers); tuned {
		return lambdas, true
	}
	total, largest := 2.0, 1
	for _, tuning := range i.Tunings {
		if len(tuning.Scorers) > largest && tuning.Scorers[0] == perceptronName {
			total, largest = 0, len(tuning.Scorers)
			for _, name := range tuning.Scorers[1:] {
				total += tuning.Lambdas[name]
			}
		}
	}
	lambdas = map[string]float64{}
	if scorers[0] == perceptronName {
		for _, name := range scorers[1:] {
			lambdas[name] = total / float64(len(scorers)-1)
		}
	}
	return lambdas, len(scorers) == 1
}

// withTuning returns i with a tuning added, in place of any for the same scorers.
// Their rerankers' λs and their calibrations were fitted to the old one, and go with it.
func (i Info) withTuning(tuning Tuning) Info {
	i.Tunings = append(slices.DeleteFunc(slices.Clone(i.Tunings), func(t Tuning) bool { return slices.Equal(t.Scorers, tuning.Scorers) }), tuning)
	i.Rerankings = slices.DeleteFunc(slices.Clone(i.Rerankings), func(r Reranking) bool { return slices.Equal(r.Scorers, tuning.Scorers) })
	i.Calibrations = i.calibrationsBut(func(c Calibration) bool { return slices.Equal(c.Scorers, tuning.Scorers) })
	return i
}

func (r Reranking) is(scorers []string, reranker Linearization) bool {
	return r.Reranker == reranker && slices.Equal(r.Scorers, scorers)
}

// rerankLambda returns a reranker's λ for the parses of a set of scorers.
func (i Info) rerankLambda(scorers []string, reranker Linearization) (lambda float64, tuned bool) {
	for _, reranking := range i.Rerankings {
		if reranking.is(scorers, reranker) {
			return reranking.Lambda, true
		}
	}
	return untunedRerankLambda, false
}

// withReranking returns i with a reranking added, in place of any for the same scorers and reranker.
func (i Info) withReranking(added Reranking) Info {
	i.Rerankings = append(slices.DeleteFunc(slices.Clone(i.Rerankings), func(r Reranking) bool { return r.is(added.Scorers, added.Reranker) }), added)
	return i
}

// componentOf returns the component that a zip entry such as bo1/1.safetensors belongs to.
func componentOf(entry string) string {
	name, _, _ := strings.Cut(entry, "/")
	return name
}

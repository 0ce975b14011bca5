package experiment

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
)

// Rough speeds on one core with AVX2, in words a second.
const (
	taggerTrains     = 60_000
	perceptronTrains = 8_000
	pointerTrains    = 11_000
	attentionTrains  = 7_500
	paperTrains      = 200
	ssnTrains        = 30_000

	perceptronParses = 11_000
	rnnParses        = 5_000
	ssnParses        = 3_000
)

// Plan says what Run will train and parse, and about how long that takes.
func (e *Experiment) Plan() string {
	var text strings.Builder
	if done := e.folder.finishedRows(); len(done) > 0 {
		fmt.Fprintf(&text, "Finished: %s\n", prose.List(namesOf(done)))
	}
	if len(e.pending) == 0 {
		return text.String() + "Nothing is left to train or parse.\n"
	}
	parts, seconds := e.training()
	if len(parts) > 0 {
		fmt.Fprintf(&text, "To train, on %s: %s (%s)\n", prose.Count(words(e.Train.Trees), "word"), prose.List(parts), e.about(seconds))
	}
	parsing := e.parsingSeconds()
	fmt.Fprintf(&text, "To tune and test: %s (%s)\n", prose.List(namesOf(e.pending)), e.about(parsing))
	fmt.Fprintf(&text, "In all, %s on %s, less whatever the checkpoints hold.\n", e.about(seconds+parsing), prose.Count(e.Threads, "core"))
	return text.String()
}

// training lists what no finished row has trained, with the seconds that it takes on one core.
func (e *Experiment) training() (parts []string, seconds float64) {
	trainWords := float64(words(e.Train.Trees))
	cost := func(passes int, speed float64) float64 { return float64(cmp.Or(e.Epochs, passes)) * trainWords / speed }
	// The networks make more passes over a small treebank.
	rnnPasses := min(max(12, 2000*32/len(e.Train.Trees)), 60)
	pending := e.unmodelled()
	for _, r := range pending {
		switch r.kind {
		case baseline:
			parts, seconds = append(parts, "a tagger", "the perceptron"), seconds+10*trainWords/taggerTrains+cost(10, perceptronTrains)
		case leftCorner:
			parts, seconds = append(parts, r.name), seconds+cost(rnnPasses, ssnTrains)+float64(words(e.Dev.Trees))/ssnParses
		}
	}
	needed, trained := networksByVariant(pending), networksByVariant(e.folder.finishedRows())
	for _, v := range slices.Sorted(maps.Keys(needed)) {
		for _, name := range slices.Sorted(maps.Keys(needed[v])) {
			if members := needed[v][name] - trained[v][name]; members > 0 {
				parts = append(parts, fmt.Sprintf("%d × %s", members, v.name(name)))
				seconds += float64(members) * cost(rnnPasses, e.trainingSpeed(name, v))
			}
		}
	}
	return parts, seconds
}

func (e *Experiment) trainingSpeed(network string, v variant) float64 {
	switch {
	case e.Preset != "":
		return paperTrains
	case v != usual || network == "td":
		return attentionTrains
	}
	return pointerTrains
}

func (e *Experiment) parsingSeconds() (seconds float64) {
	for _, r := range e.pending {
		parsed, secondsAWord := words(e.Test.Trees), 1.0/perceptronParses
		for name, members := range r.networks {
			secondsAWord += float64(members) / rnnParses * pointerTrains / e.trainingSpeed(name, r.variant)
		}
		switch r.kind {
		case joint:
			pointsTried := 4 + 3*len(r.networks)
			parsed += pointsTried * words(e.devSample())
		case reranked:
			parsed += words(e.devSample())
		case leftCorner:
			secondsAWord = 1.0 / ssnParses
		}
		seconds += float64(parsed) * secondsAWord
	}
	return seconds
}

// about words the time that work takes when it is shared among the threads.
func (e *Experiment) about(coreSeconds float64) string {
	switch d := time.Duration(coreSeconds / float64(e.Threads) * float64(time.Second)); {
	case d < time.Minute:
		return "under a minute"
	case d < 2*time.Hour:
		return "about " + prose.Count(int(d.Round(time.Minute).Minutes()), "minute")
	default:
		return "about " + prose.Count(int(d.Round(time.Hour).Hours()), "hour")
	}
}

func words(bank []*trees.Tree) (total int) {
	for _, tree := range bank {
		total += tree.Len()
	}
	return total
}

func namesOf(rows []row) []string {
	return lists.Map(rows, func(r row) string { return r.name })
}

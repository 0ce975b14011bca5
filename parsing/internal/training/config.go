package training

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/check"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/transition/arcs"
	"github.com/beamscope/beamscope/trees"
)

// A Config has the fields of parsing.Training, which says what they mean. Progress must not be nil.
type Config struct {
	Train, Dev *trees.Treebank
	Scorers    []string
	Parser     string // empty, once it is settled, unless the trees are dependencies
	From       *modelfile.File
	FromName   string
	Continue   bool
	Replay     *trees.Treebank

	Tags, Heads, Templates, Params, Context, Preset, Update, Pretrained string
	WordsOnly, SharedEncoder, SSNSequential                             bool
	Epochs, Beam, Threads, TuneSample, SSNThreshold                     int

	Prune  float64
	Layers []int
	Seed   uint64

	Checkpoints, Command, Credit string
	Checkpointed                 func(path string)
	Progress                     func(modelfile.Progress)

	requests []request // the Scorers, once they are settled
}

// The names of choices in a Config.
const (
	goldTags      = "gold"
	predictedTags = "predicted"
	presetPaper   = "paper"
	earlyUpdate   = "early"
	maxViolation  = "max-violation"
)

// A request is a scorer to train, and the size of its ensemble.
type request struct {
	name    string
	members int
}

// Settle checks t, and fills in the defaults that need no data.
func (t *Config) Settle() (err error) {
	if err := t.checkSequel(); err != nil {
		return err
	}
	if t.From != nil {
		t.Tags = cmp.Or(t.Tags, t.From.Info.Tags)
	}
	if t.Preset == presetPaper {
		if neural.Context(t.Context) == neural.Pointer {
			return errors.New("the paper's networks use attention; drop the preset or the pointer context")
		}
		t.Context, t.Templates = cmp.Or(t.Context, string(neural.Attention)), cmp.Or(t.Templates, "zpar")
		t.Update = cmp.Or(t.Update, earlyUpdate)
	}
	t.Tags, t.Context, t.Update = cmp.Or(t.Tags, predictedTags), cmp.Or(t.Context, string(neural.Pointer)), cmp.Or(t.Update, maxViolation)
	t.Beam, t.Threads = cmp.Or(t.Beam, beamparser.DefaultBeam), cmp.Or(t.Threads, runtime.GOMAXPROCS(0))
	if err := cmp.Or(
		check.OneOf("tags", t.Tags, goldTags, predictedTags),
		check.OneOf("context", neural.Context(t.Context), neural.Pointer, neural.Attention),
		check.OneOf("update", t.Update, maxViolation, earlyUpdate),
		check.OneOf("preset", cmp.Or(t.Preset, presetPaper), presetPaper),
		check.Beam(t.Beam),
		check.Threads(t.Threads),
	); err != nil {
		return err
	}
	if min(t.Epochs, t.Threads, t.TuneSample) < 0 {
		return errors.New("epochs, threads and the tuning sample cannot be negative")
	}
	if t.Prune < 0 || math.IsNaN(t.Prune) {
		return errors.New("the pruning threshold must be 0 or more")
	}
	if err := t.settleParser(); err != nil {
		return err
	}
	if len(t.Scorers) == 0 {
		t.Scorers = modelfile.ScorerNames(func(kind modelfile.ScorerKind) bool { return kind.Default && (kind.Arcs || t.Parser == "") })
	}
	t.SharedEncoder = t.SharedEncoder || t.Pretrained != ""
	if t.requests, err = parseRequests(t.Scorers); err != nil {
		return err
	}
	return t.checkShared(t.requests)
}

// settleParser chooses the system for dependency trees, and refuses what does not suit the kind of trees.
func (t *Config) settleParser() error {
	if err := check.OneOf("parser", cmp.Or(t.Parser, arcs.Standard), arcs.Standard, arcs.Eager); err != nil || t.Train == nil || len(t.Train.Trees) == 0 {
		return err
	}
	hasArcs, old := t.Train.Trees[0].HasArcs(), ""
	if t.From != nil {
		old = t.From.Info.System
	}
	differs := func(tree *trees.Tree) bool { return tree.HasArcs() != hasArcs }
	forPhrases := func(scorer string) bool {
		name, _, _ := strings.Cut(scorer, ":")
		return !modelfile.ScorerNamed(name).Arcs
	}
	switch {
	case slices.ContainsFunc(t.Train.Trees, differs) || t.Dev != nil && slices.ContainsFunc(t.Dev.Trees, differs):
		return errors.New("some of the trees have phrases and some have dependencies; a model learns one kind")
	case t.From != nil && (old != "") != hasArcs:
		return errors.New("one of the old model and the treebank has phrases, and the other dependencies; a model learns one kind")
	case !hasArcs && t.Parser != "":
		return fmt.Errorf("%s learns from dependency trees in CoNLL-U; --scorers chooses among the phrase parsers", t.Parser)
	case !hasArcs:
		return nil
	case slices.ContainsFunc(t.Scorers, forPhrases):
		return errors.New("a dependency parser's scorers are perceptron and bo1")
	case t.Heads != "" || t.Params != "" || t.Preset != "":
		return errors.New("--heads, --params and --preset are for phrase trees")
	case old != "" && cmp.Or(t.Parser, old) != old:
		return fmt.Errorf("the old model's parser is %s, and a model has one; train %s without it", old, t.Parser)
	}
	t.Parser = cmp.Or(t.Parser, old, arcs.Eager)
	return nil
}

func parseRequests(scorers []string) ([]request, error) {
	const largestEnsemble = 32
	var requests []request
	known := modelfile.ScorerNames(func(modelfile.ScorerKind) bool { return true })
	for _, scorer := range scorers {
		name, size, sized := strings.Cut(scorer, ":")
		if err := check.OneOf("scorer", name, known...); err != nil {
			return nil, err
		}
		members, err := strconv.Atoi(cmp.Or(size, "1"))
		switch {
		case sized && (!isRNN(name) || err != nil || members < 1 || members > largestEnsemble):
			return nil, fmt.Errorf("%s: an ensemble is an RNN and from 1 to %d members, as in bo1:5", scorer, largestEnsemble)
		case slices.ContainsFunc(requests, func(r request) bool { return r.name == name }):
			return nil, fmt.Errorf("the scorer %s is named twice", name)
		}
		requests = append(requests, request{name, members})
	}
	return requests, nil
}

// checkShared returns an error unless the requests can share an encoder.
func (t *Config) checkShared(requests []request) error {
	if t.Layers != nil && t.Pretrained == "" {
		return errors.New("layers are those of a pretrained encoder; name one with --pretrained")
	}
	if !t.SharedEncoder {
		return nil
	}
	if t.Preset == presetPaper {
		return errors.New("the paper's networks each have their own encoder; drop the preset, or the shared or pretrained encoder")
	}
	if t.WordsOnly {
		return errors.New("a shared encoder reads tags and letters too; drop --words-only, or the shared or pretrained encoder")
	}
	if !slices.ContainsFunc(requests, func(r request) bool { return isRNN(r.name) }) {
		return errors.New("a shared encoder needs an RNN among the scorers, such as bo1 or in-order")
	}
	if at := slices.IndexFunc(requests, func(r request) bool { return r.members > 1 }); at >= 0 {
		return fmt.Errorf("%s:%d: the members of an ensemble need encoders of their own; add it afterwards with --from",
			requests[at].name, requests[at].members)
	}
	if t.From == nil {
		return nil
	}
	for _, old := range t.From.Info.Components {
		if old.Head > 0 && !slices.ContainsFunc(requests, func(r request) bool { return r.name == old.Name }) {
			return fmt.Errorf("the old model's %s reads the encoder that this would replace; name it in --scorers too", old.Name)
		}
	}
	return nil
}

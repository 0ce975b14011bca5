package parsing

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/trees"
)

// Training says what to train, and on what. Only Train is needed: the zero
// value of every other field is its default, or what From has.
type Training struct {
	Train, Dev *trees.Treebank // with no Dev, every tenth tree of Train is held out
	// Scorers are among those that [Scorers] lists; bo1:5 is an ensemble of five.
	// The default is perceptron, bo1, bo2 and nb.
	Scorers []string
	From    *Model // keep its tagger, and the scorers that are not named

	Tags      Tags
	Heads     string  // english, german, left, right or a file
	Templates string  // default, zpar or a file
	Params    string  // collins, spmrl or a .prm file
	Context   string  // of the RNNs: pointer or attention; td always has attention
	Preset    string  // paper, for the papers' own networks
	Update    string  // of the perceptron: max-violation or early
	Prune     float64 // perceptron weights that average under this many updates are dropped

	WordsOnly bool // the RNNs read no tags, suffixes or shapes

	SharedEncoder bool // the RNNs and a tagger are heads of one encoder
	// Pretrained is the folder or Hugging Face name of a frozen BERT, RoBERTa or XLM-R
	// that feeds the shared encoder. It implies SharedEncoder.
	Pretrained string
	Layers     []int // of the pretrained encoder, whose states are read

	SSNThreshold  int  // rarer tag-word pairs are unknown words; -1 for tags only
	SSNSequential bool // the previous step is the only recurrent input

	Epochs, Beam, Threads int
	Seed                  uint64
	TuneSample            int  // dev sentences that λs are tuned on
	Untuned               bool // leave the λs to Model.Tune

	Checkpoints string // a folder; training goes on from those in it that fit. If empty, none are kept
	// Checkpointed, if not nil, is told of each checkpoint that is written or resumed from, by one goroutine at a time.
	Checkpointed func(path string)

	Command, Credit string // for the model's Info; From's credit serves only for the trees that it learned from
	// Progress, if not nil, is called by one goroutine at a time.
	Progress func(Progress)
}

// Progress reports on long work: how far a task has come, or a Note for the user.
type Progress struct {
	Task        string
	Done, Total int
	Note        string
}

// The names of choices in a Training.
const (
	presetPaper  = "paper"
	earlyUpdate  = "early"
	maxViolation = "max-violation"
)

// A request is a scorer to train, and the size of its ensemble.
type request struct {
	name    string
	members int
}

// Check returns the error that Train would for t's choices, before any tree is read.
func (t Training) Check() error {
	_, err := t.settle()
	return err
}

// settle checks t, fills in the defaults that need no data, and returns the scorers to train.
func (t *Training) settle() ([]request, error) {
	if t.From != nil && t.From.file == nil {
		return nil, errHasNoFile
	}
	if t.From != nil {
		t.Tags = cmp.Or(t.Tags, t.From.info.Tags)
	}
	if t.Preset == presetPaper {
		if neural.Context(t.Context) == neural.Pointer {
			return nil, errors.New("the paper's networks use attention; drop the preset or the pointer context")
		}
		t.Context, t.Templates = cmp.Or(t.Context, string(neural.Attention)), cmp.Or(t.Templates, "zpar")
		t.Update = cmp.Or(t.Update, earlyUpdate)
	}
	t.Tags, t.Context, t.Update = cmp.Or(t.Tags, PredictedTags), cmp.Or(t.Context, string(neural.Pointer)), cmp.Or(t.Update, maxViolation)
	t.Beam, t.Threads = cmp.Or(t.Beam, beamparser.DefaultBeam), cmp.Or(t.Threads, runtime.GOMAXPROCS(0))
	if err := cmp.Or(
		oneOf("tags", t.Tags, GoldTags, PredictedTags),
		oneOf("context", neural.Context(t.Context), neural.Pointer, neural.Attention),
		oneOf("update", t.Update, maxViolation, earlyUpdate),
		oneOf("preset", cmp.Or(t.Preset, presetPaper), presetPaper),
		checkBeam(t.Beam),
		checkThreads(t.Threads),
	); err != nil {
		return nil, err
	}
	if min(t.Epochs, t.Threads, t.TuneSample) < 0 {
		return nil, errors.New("epochs, threads and the tuning sample cannot be negative")
	}
	if t.Prune < 0 || math.IsNaN(t.Prune) {
		return nil, errors.New("the pruning threshold must be 0 or more")
	}
	if len(t.Scorers) == 0 {
		t.Scorers = scorerNames(func(kind scorerKind) bool { return kind.Default })
	}
	t.SharedEncoder = t.SharedEncoder || t.Pretrained != ""
	requests, err := parseRequests(t.Scorers)
	if err != nil {
		return nil, err
	}
	return requests, t.checkShared(requests)
}

func parseRequests(scorers []string) ([]request, error) {
	const largestEnsemble = 32
	var requests []request
	known := scorerNames(func(scorerKind) bool { return true })
	for _, scorer := range scorers {
		name, size, sized := strings.Cut(scorer, ":")
		if err := oneOf("scorer", name, known...); err != nil {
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

// oneOf returns an error, which lists the choices, unless value is among them.
func oneOf[T ~string](what string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("unknown %s %q; choose from %s", what, value, strings.Join(prose.Strings(choices), ", "))
}

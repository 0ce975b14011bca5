package training

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/internal/check"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/arcs"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/parsing/internal/tuning"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A dataset is a run's trees in the forms that its components learn from.
type dataset struct {
	train, dev             []*trees.Tree
	trainTokens, devTokens [][]trees.Token // with the tags that the scorers see
	derivations            map[transition.System][]derivation
	data                   []manifest.Data
	recipe                 string // what every checkpoint depends on

	system    transition.System
	heads     *heads.Rules
	headsName string
	params    parseval.Params
}

func (r *run) devSet() tuning.DevSet {
	return tuning.DevSet{Gold: r.dev, Tokens: r.devTokens, Params: r.params, Threads: r.Threads}
}

// A derivation is the gold actions for one training sentence.
type derivation struct {
	sentence int
	actions  []transition.Action
}

// prepare makes what all the components share.
func (r *run) prepare(requests []request) error {
	if err := r.split(); err != nil {
		return err
	}
	if err := cmp.Or(r.chooseParams(), r.chooseHeads()); err != nil {
		return err
	}
	if err := r.chooseSystem(requests); err != nil {
		return err
	}
	for _, tree := range r.train {
		r.trainTokens = append(r.trainTokens, tree.Tokens())
	}
	for _, tree := range r.dev {
		r.devTokens = append(r.devTokens, tree.Tokens())
	}
	r.derivations = map[transition.System][]derivation{}
	r.recipe = fmt.Sprintln(r.data[0].SHA256, r.data[1].SHA256, len(r.train), r.Seed) + r.systemRecipe()
	r.entries[modelfile.HeadsEntry], r.entries[modelfile.ParamsEntry] = []byte(r.heads.String()), []byte(r.params.String())
	if r.From != nil {
		return nil
	}
	words := vocab.Counts{}
	for _, token := range slices.Concat(r.trainTokens...) {
		words[vocab.Form(token.Word)]++
	}
	return cmp.Or(modelfile.PutJSON(r.entries, modelfile.CommonEntry, words.Vocabulary(modelfile.CommonCount, 0)), modelfile.PutJSON(r.entries, modelfile.TokenizerEntry, tokenizer.Learn(r.trainTokens)))
}

// systemRecipe tells a system that was kept from the old model from the one that the data gives.
func (r *run) systemRecipe() string {
	if r.From == nil {
		return ""
	}
	// These two are all that a model's file keeps of its system.
	recipe := func(s transition.System) string { return fmt.Sprintln(s.Actions().Labels, s.Actions().MaxUnaries) }
	if own, err := r.learnOwnSystem(); err == nil && recipe(own) == recipe(r.system) {
		return ""
	}
	return recipe(r.system)
}

// devRecipe is for scorers that choose their best pass on dev, whose tags may be the old model's.
func (r *run) devRecipe() string {
	if r.From == nil {
		return ""
	}
	return r.From.Hash()
}

func (r *run) split() error {
	if r.Train == nil || len(r.Train.Trees) == 0 {
		return errors.New("there are no trees to train on")
	}
	var devNotes []string
	if r.Dev != nil {
		r.train, r.dev, devNotes = r.Train.Trees, r.Dev.Trees, r.Dev.Notes
	} else {
		for i, tree := range r.Train.Trees {
			if i%10 == 9 || i == len(r.Train.Trees)-1 && i < 9 {
				r.dev = append(r.dev, tree)
			} else {
				r.train = append(r.train, tree)
			}
		}
		r.note("data", fmt.Sprintf("held out %s as dev", prose.Count(len(r.dev), "tree")))
	}
	note := func(text string) { r.note("data", text) }
	r.train, r.dev = check.WithinLimits(r.train, "training", check.DefaultMaxWords, r.Beam, note), check.WithinLimits(r.dev, "dev", check.DefaultMaxWords, r.Beam, note)
	if len(r.train) == 0 || len(r.dev) == 0 {
		return errors.New("training needs at least one tree to learn from and one for dev")
	}
	r.noteSeen()
	r.data = []manifest.Data{modelfile.Describe(modelfile.TrainRole, r.train, r.Train.Notes), modelfile.Describe(modelfile.DevRole, r.dev, devNotes)}
	return nil
}

// noteSeen says how many of dev's sentences are in train, word for word.
func (r *run) noteSeen() {
	seen, count := sentencesOf(r.train), 0
	for _, tree := range r.dev {
		if seen[sentenceOf(tree)] {
			count++
		}
	}
	if count > 0 {
		r.note("data", fmt.Sprintf("training has %s of the %s too, which flatters the scores on dev", prose.Number(count), prose.Count(len(r.dev), "dev sentence")))
	}
}

func sentenceOf(tree *trees.Tree) string { return strings.Join(trees.Words(tree.Tokens()), " ") }

func sentencesOf(bank []*trees.Tree) map[string]bool {
	sentences := map[string]bool{}
	for _, tree := range bank {
		sentences[sentenceOf(tree)] = true
	}
	return sentences
}

func (r *run) chooseParams() (err error) {
	if r.Parser != "" {
		r.params = parseval.Dependencies()
		return nil
	}
	if r.Params == "" && r.From != nil {
		r.params = r.From.Params
		return nil
	}
	r.params, err = parseval.LoadParams(cmp.Or(r.Params, "collins"))
	return err
}

func (r *run) chooseHeads() (err error) {
	if r.Parser != "" {
		r.heads, _ = heads.Named("left") // a file has some, though arcs need none
		return nil
	}
	if r.Heads == "" && r.From != nil {
		r.heads, r.headsName = r.From.Heads, r.From.Info.Heads
	} else if r.heads, r.headsName, err = heads.Load(r.Heads, r.train); err != nil {
		return err
	}
	r.note("heads", r.heads.Coverage(r.headsName, r.train))
	if r.From != nil && len(r.From.ScorersOf(modelfile.ShiftReduce)) > 0 && r.heads.String() != r.From.Heads.String() {
		r.note("heads", "these differ from the old model's; a perceptron, bo1 or bo2 that is kept still expects the old ones")
	}
	return nil
}

// chooseSystem learns the shift-reduce or dependency system, unless the weights of a perceptron
// that is kept depend on the old one, or no new scorer needs it.
func (r *run) chooseSystem(requests []request) (err error) {
	newPerceptron := slices.ContainsFunc(requests, func(r request) bool { return r.name == modelfile.Perceptron })
	needed := slices.ContainsFunc(requests, func(r request) bool {
		return modelfile.ScorerNamed(r.name).Parser == modelfile.ScorerNamed(modelfile.Perceptron).Parser
	})
	if r.From != nil && (r.From.Has(modelfile.Perceptron) && !newPerceptron || !needed) {
		r.system, err = modelfile.NewSystem(r.Parser, r.From.System.Actions().Spec, r.heads)
	} else {
		r.system, err = r.learnOwnSystem()
	}
	return err
}

func (r *run) learnOwnSystem() (transition.System, error) {
	if r.Parser != "" {
		return arcs.Learn(r.Parser, r.train)
	}
	return shiftreduce.Learn(r.train, r.heads)
}

// derive finds each training tree's derivation in a system, and skips the trees that have none.
func (r *run) derive(system transition.System) ([]derivation, error) {
	if known := r.derivations[system]; known != nil {
		return known, nil
	}
	var derivations []derivation
	var cause error
	for i, tree := range r.train {
		actions, err := system.Oracle(tree)
		if cause = cmp.Or(cause, err); err == nil {
			derivations = append(derivations, derivation{i, actions})
		}
	}
	if len(derivations) == 0 {
		return nil, fmt.Errorf("the parser can build none of the training trees: %w", cause)
	}
	if cause != nil {
		skipped := prose.Count(len(r.train)-len(derivations), "tree")
		r.note("data", fmt.Sprintf("skipped %s that the parser cannot build; in the first, %v", skipped, cause))
	}
	r.derivations[system] = derivations
	return derivations, nil
}

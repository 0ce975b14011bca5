package parsing

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/textfile"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A dataset is a run's trees in the forms that its components learn from.
type dataset struct {
	train, dev             []*trees.Tree
	trainTokens, devTokens [][]trees.Token // with the tags that the scorers see
	derivations            [][]transition.Action
	data                   []Data
	recipe                 string // what every checkpoint depends on

	system       *transition.System
	heads        *heads.Rules
	headsName    string
	params       parseval.Params
	templateText string
	features     *feature.Set
}

// prepare does all that can fail on the user's files before any long work starts.
func (r *run) prepare(requests []request) error {
	newPerceptron := slices.ContainsFunc(requests, func(r request) bool { return r.name == perceptronName })
	if err := r.split(); err != nil {
		return err
	}
	if err := cmp.Or(r.chooseParams(), r.chooseHeads()); err != nil {
		return err
	}
	if err := r.derive(r.From != nil && r.From.perceptron != nil && !newPerceptron); err != nil {
		return err
	}
	for _, tree := range r.train {
		r.trainTokens = append(r.trainTokens, tree.Tokens())
	}
	for _, tree := range r.dev {
		r.devTokens = append(r.devTokens, tree.Tokens())
	}
	r.recipe = fmt.Sprintln(r.data[0].SHA256, r.data[1].SHA256, len(r.train), r.Seed)
	r.entries[headsEntry], r.entries[paramsEntry] = []byte(r.heads.String()), []byte(r.params.String())
	if newPerceptron {
		if err := r.chooseTemplates(); err != nil {
			return err
		}
	}
	if r.From != nil {
		return nil
	}
	words := vocab.Counts{}
	for _, token := range slices.Concat(r.trainTokens...) {
		words[vocab.Form(token.Word)]++
	}
	return cmp.Or(putJSON(r.entries, commonEntry, words.Vocabulary(commonCount, 0)), putJSON(r.entries, tokenizerEntry, tokenizer.Learn(r.trainTokens)))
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
	r.train, r.dev = withinLimits(r.train, "training", defaultMaxWords, r.Beam, note), withinLimits(r.dev, "dev", defaultMaxWords, r.Beam, note)
	if len(r.train) == 0 || len(r.dev) == 0 {
		return errors.New("training needs at least one tree to learn from and one for dev")
	}
	r.data = []Data{describe("train", r.train, r.Train.Notes), describe("dev", r.dev, devNotes)}
	return nil
}

func describe(role string, bank []*trees.Tree, notes []string) Data {
	data, hash := Data{Role: role, Trees: len(bank), Notes: notes}, sha256.New()
	for _, tree := range bank {
		data.Words += tree.Len()
		fmt.Fprintln(hash, tree)
	}
	data.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return data
}

func (r *run) chooseParams() (err error) {
	if r.Params == "" && r.From != nil {
		r.params = r.From.params
		return nil
	}
	r.params, err = parseval.LoadParams(cmp.Or(r.Params, "collins"))
	return err
}

func (r *run) chooseHeads() (err error) {
	if r.Heads == "" && r.From != nil {
		r.heads, r.headsName = r.From.heads, r.From.info.Heads
	} else if r.heads, r.headsName, err = loadHeads(r.Heads, r.train); err != nil {
		return err
	}
	r.note("heads", describeHeads(r.heads, r.headsName, r.train))
	if r.From != nil && len(r.From.info.beamScorers()) > 0 && r.heads.String() != r.From.heads.String() {
		r.note("heads", "these differ from the old model's; a perceptron, bo1 or bo2 that is kept still expects the old ones")
	}
	return nil
}

// derive finds each training tree's derivation. A perceptron that is kept fixes
// the transition system, and trees outside it are skipped.
func (r *run) derive(keepSystem bool) (err error) {
	binarized := make([]*heads.Binary, len(r.train))
	for i, tree := range r.train {
		binarized[i] = r.heads.Binarize(tree)
	}
	if keepSystem {
		r.system = r.From.system
	} else if r.system, err = transition.Learn(binarized); err != nil {
		return err
	}
	var kept []*trees.Tree
	var cause error
	for i, tree := range binarized {
		actions, err := r.system.Oracle(tree)
		if cause = cmp.Or(cause, err); err == nil {
			kept, r.derivations = append(kept, r.train[i]), append(r.derivations, actions)
		}
	}
	if len(kept) == 0 {
		return fmt.Errorf("the parser can build none of the training trees: %w", cause)
	}
	if cause != nil {
		r.note("data", fmt.Sprintf("skipped %s that the parser cannot build; in the first, %v", prose.Count(len(r.train)-len(kept), "tree"), cause))
	}
	r.train = kept
	return nil
}

func (r *run) chooseTemplates() (err error) {
	text, builtIn := feature.BuiltIn(cmp.Or(r.Templates, "default"))
	switch {
	case r.Templates == "" && r.From != nil && r.From.perceptron != nil:
		text, err = r.From.Templates()
	case !builtIn:
		text, err = textfile.ReadSettings(r.Templates)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("templates are default, zpar or a file: %w", err)
	}
	if err != nil {
		return err
	}
	templates, err := feature.Parse(text, cmp.Or(r.Templates, "templates"))
	if err != nil {
		return err
	}
	r.templateText = text
	r.features, err = feature.Compile(templates, feature.LearnLexicon(r.trainTokens), r.system)
	return err
}

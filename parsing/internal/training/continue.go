package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/internal/check"
	"github.com/beamscope/beamscope/parsing/internal/checkpoint"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/readings"
)

// A sequel is a run that goes on from the weights of r.From. Its training
// trees are the fresh ones, and then a sample of old ones to replay.
type sequel struct {
	*run
	fresh  int            // how many of the trees are
	deal   [][]int        // the trees of each pass
	tagger *tagger.Tagger // the perceptron, once it has learnt the fresh words
	info   manifest.Info
}

// fewTrees is the most that are taken for cases to mend, and not for a sample of other text.
const fewTrees = 200

// checkSequel refuses what the old weights have settled.
func (t *Config) checkSequel() error {
	if !t.Continue {
		if t.Replay != nil {
			return errors.New("only training that goes on from a model can replay trees")
		}
		return nil
	}
	for _, flag := range []struct {
		name  string
		given bool
	}{
		{"tags", t.Tags != ""}, {"heads", t.Heads != ""}, {"templates", t.Templates != ""}, {"params", t.Params != ""},
		{"context", t.Context != ""}, {"preset", t.Preset != ""}, {"words-only", t.WordsOnly}, {"shared-encoder", t.SharedEncoder},
		{"pretrained", t.Pretrained != ""}, {"ssn-threshold", t.SSNThreshold != 0}, {"ssn-sequential", t.SSNSequential},
		{"tune-sample", t.TuneSample != 0},
	} {
		if flag.given {
			return fmt.Errorf("--continue keeps the old model's settings and λs, so it cannot take --%s", flag.name)
		}
	}
	if t.From == nil {
		return nil
	}
	all := modelfile.ScorerNames(func(kind modelfile.ScorerKind) bool { return t.From.Has(kind.Name) })
	for _, name := range t.Scorers {
		if !t.From.Has(name) {
			return fmt.Errorf("the old model has no scorer %s to go on from; it has %s", name, strings.Join(all, ", "))
		}
	}
	if len(t.Scorers) == 0 {
		t.Scorers = all
	}
	return nil
}

// Continue trains the scorers and the tagger of c.From further, and returns the new file. The Config must be settled.
func Continue(ctx context.Context, c Config) (*modelfile.File, error) {
	s := &sequel{run: &run{Config: c, entries: modelfile.Entries{}}}
	if err := s.prepare(); err != nil {
		return nil, err
	}
	if err := cmp.Or(s.learnWords(ctx), s.addReadings(), s.encode(ctx)); err != nil {
		return nil, err
	}
	if err := s.trainScorers(ctx, []plan{s.perceptronJobs, s.networkJobs, s.ssnJobs}); err != nil {
		return nil, err
	}
	file, err := s.assemble(s.From)
	if err != nil {
		return nil, err
	}
	// These two make up for what the others still get wrong, so they come last.
	if err := cmp.Or(s.amendTags(ctx, file), s.mend(ctx, file)); err != nil {
		return nil, err
	}
	return s.assemble(file)
}

func (s *sequel) prepare() (err error) {
	switch {
	case s.From == nil:
		return errors.New("there is no model to go on from")
	case s.Train == nil || len(s.Train.Trees) == 0:
		return errors.New("there are no trees to train on")
	}
	if err := s.From.ReadAll(); err != nil {
		return err
	}
	note := func(text string) { s.note("data", text) }
	s.train = check.WithinLimits(s.Train.Trees, "training", check.DefaultMaxWords, s.Beam, note)
	if s.fresh = len(s.train); s.fresh == 0 {
		return errors.New("training needs at least one tree to learn from")
	}
	if s.Dev != nil {
		s.dev = s.Dev.Trees
		s.noteSeen()
	}
	s.data = []manifest.Data{modelfile.Describe(modelfile.TrainRole, s.train, s.Train.Notes)}
	s.dealPasses(s.replayed())
	for i, tree := range s.train {
		tokens := tree.Tokens()
		for k, token := range tokens {
			tokens[k].Word = s.From.Brackets.Known(token.Word)
		}
		s.train[i], s.trainTokens = tree.WithTokens(tokens), append(s.trainTokens, tokens)
	}
	s.heads, s.params, s.derivations = s.From.Heads, s.From.Params, map[transition.System][]derivation{}
	own, err := s.learnOwnSystem()
	if err != nil {
		return err
	}
	old := s.From.System.Actions().Spec
	if s.system, err = modelfile.NewSystem(s.Parser, widened(old, own.Actions().Spec), s.heads); err != nil {
		return err
	}
	if labels := s.system.Actions().Labels[len(old.Labels):]; len(labels) > 0 {
		note("new labels: " + strings.Join(labels, " "))
	}
	if s.passSize, s.brief = len(s.deal[0]), s.fresh <= fewTrees; !s.brief {
		s.checkpoints = checkpoint.Store{Dir: s.Checkpoints, Used: s.checkpointed}
	}
	s.recipe = fmt.Sprintln("sequel", s.From.Hash(), s.data, s.Seed, len(s.deal))
	s.describe()
	return nil
}

// widened returns a Spec that can build all that two can. The old labels keep their numbers.
func widened(old, added transition.Spec) transition.Spec {
	return transition.Spec{
		Labels:     slices.Concat(old.Labels, lists.Without(added.Labels, old.Labels)),
		MaxUnaries: max(old.MaxUnaries, added.MaxUnaries), MaxOpen: max(old.MaxOpen, added.MaxOpen),
	}
}

// passCount is larger for fewer trees, since each pass then makes fewer updates.
func (s *sequel) passCount() int {
	return cmp.Or(s.Epochs, int(math.Round(min(max(180/math.Sqrt(float64(s.fresh)), 4), 30))))
}

// replayShare is how many old trees each pass has.
func (s *sequel) replayShare() int { return max(s.fresh, 44) }

// rate is the networks' peak learning rate. A few trees say little about other text, so they may move the weights only a little.
func (s *sequel) rate() float64 {
	return min(0.00007*math.Cbrt(float64(s.fresh)), 0.0008)
}

// replayed returns as many of the trees to replay as the passes need, in a random order.
func (s *sequel) replayed() []*trees.Tree {
	if s.Replay == nil {
		return nil
	}
	const mostEncoded = 400 // a pretrained encoder takes longer to read a tree than the heads take to learn it
	old := slices.Clone(check.WithinLimits(s.Replay.Trees, "replayed", check.DefaultMaxWords, s.Beam, func(text string) { s.note("data", text) }))
	// An old tree that the fresh ones correct would undo the correction.
	fresh := sentencesOf(s.train)
	old = slices.DeleteFunc(old, func(tree *trees.Tree) bool { return fresh[sentenceOf(tree)] })
	rand.New(rand.NewPCG(s.Seed, 0)).Shuffle(len(old), func(i, j int) { old[i], old[j] = old[j], old[i] })
	needed := s.passCount() * s.replayShare()
	if s.From.Frozen() != nil {
		needed = min(needed, max(s.fresh, mostEncoded))
	}
	old = old[:min(needed, len(old))]
	s.data = append(s.data, modelfile.Describe(modelfile.ReplayRole, old, s.Replay.Notes))
	s.note("data", "replaying "+prose.Count(len(old), "old tree"))
	return old
}

// dealPasses gives each pass all the fresh trees, and the next few of the old.
func (s *sequel) dealPasses(old []*trees.Tree) {
	s.train, s.deal = slices.Concat(s.train, old), make([][]int, s.passCount())
	share := min(s.replayShare(), len(old))
	for pass := range s.deal {
		for i := range s.fresh {
			s.deal[pass] = append(s.deal[pass], i)
		}
		for i := range share {
			s.deal[pass] = append(s.deal[pass], s.fresh+(pass*share+i)%len(old))
		}
	}
}

// describe starts the new manifest. The λs and calibrations stay, with the figures that they had.
func (s *sequel) describe() {
	info, parent := withOrigins(s.From.Info), &manifest.Parent{Name: s.FromName, SHA256: s.From.Checksum()}
	for i, component := range info.Components {
		if !slices.ContainsFunc(parent.Trainings, func(o manifest.Origin) bool { return reflect.DeepEqual(&o, component.Origin) }) {
			parent.Trainings = append(parent.Trainings, *component.Origin)
		}
		if component.Name == modelfile.Tagger || s.goesOn(component) {
			info.Components[i].Origin = nil
		}
	}
	if info.Encoder != nil && s.goesOn(manifest.Component{Head: 1}) {
		info.Encoder.Origin = nil
	}
	info.Calibrations = slices.Clone(info.Calibrations)
	for i := range info.Tunings {
		info.Tunings[i].Inherited = true
	}
	for i := range info.Rerankings {
		info.Rerankings[i].Inherited = true
	}
	for i := range info.Calibrations {
		info.Calibrations[i].Inherited = true
	}
	info.Command, info.Credit, info.Data, info.From = s.Command, s.Credit, s.data, parent
	info.Labels, info.MaxUnaries = s.system.Actions().Labels, s.system.Actions().MaxUnaries
	s.info = info
}

// goesOn reports whether a scorer is to learn. The heads of one encoder all do, or none.
func (s *sequel) goesOn(scorer manifest.Component) bool {
	return slices.ContainsFunc(s.From.Info.Components, func(named manifest.Component) bool {
		return slices.Contains(s.Scorers, named.Name) && (named.Name == scorer.Name || named.Head > 0 && scorer.Head > 0)
	})
}

// assemble returns base with what has been made since, and starts afresh.
func (s *sequel) assemble(base *modelfile.File) (*modelfile.File, error) {
	for _, made := range s.components {
		at := slices.IndexFunc(s.info.Components, func(c manifest.Component) bool { return c.Name == made.Name })
		s.info.Components[at].Summary = made.Summary
	}
	entries := s.entries
	s.entries, s.components = modelfile.Entries{}, nil
	return base.Revised(s.info, entries)
}

// counted reports whether the old model has gone over just these trees before, so that its counts have them.
func (s *sequel) counted() bool {
	var among func(*manifest.Parent) bool
	among = func(parent *manifest.Parent) bool {
		return parent != nil && slices.ContainsFunc(parent.Trainings, func(o manifest.Origin) bool {
			return modelfile.SameTrees(&s.data[0], modelfile.DataFor(modelfile.TrainRole, o.Data)) || among(o.From)
		})
	}
	return among(s.info.From)
}

// addReadings adds the fresh trees to the old model's counts. If it has none, those of the fresh trees alone would mislead.
func (s *sequel) addReadings() error {
	if s.From.Counts == nil || s.counted() {
		return nil
	}
	old, err := s.From.Counts()
	if err != nil {
		return err
	}
	s.entries[modelfile.CountsEntry] = old.Plus(readings.Style{Params: s.params, Heads: s.heads}.Index(s.train[:s.fresh])).Bytes()
	return nil
}

// encode runs the old model's pretrained encoder, if it has one, over the trees, once for all that reads them.
func (s *sequel) encode(ctx context.Context) error {
	if s.frozen = s.From.Frozen(); s.frozen == nil {
		return nil
	}
	if err := s.From.OpenPretrained(ctx, s.report); err != nil {
		return err
	}
	s.pretrained, s.vectorLength = s.From.Info.Encoder.Pretrained, s.From.Shared().Network().VectorLength()
	if err := s.encodeTreebank(ctx); err != nil {
		return err
	}
	s.frozen.Reserve(modelfile.WordsIn(s.train) + modelfile.WordsIn(s.dev))
	for i, tokens := range s.trainTokens {
		s.frozen.Keep(trees.Words(tokens), s.vectors[i])
	}
	return nil
}

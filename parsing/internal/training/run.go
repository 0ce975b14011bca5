// Package training makes a model's file from a treebank: first the tagger, and then the scorers, side by side.
package training

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/beamscope/beamscope/parsing/internal/checkpoint"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/readings"
)

// A run is one call of Run.
type run struct {
	Config
	dataset
	sharedRun
	checkpoints checkpoint.Store
	passSize    int  // in trees, if a pass does not take all of them
	brief       bool // the passes are too short to note each one

	mutex      sync.Mutex // guards Progress, Checkpointed and the results
	entries    modelfile.Entries
	components []manifest.Component
	tunings    []manifest.Tuning
}

// A plan makes the jobs for one scorer, once the data has the tags that scorers learn from.
type plan func() ([]job, error)

// A job trains one perceptron or network.
type job struct {
	cost  int // relative; the longest go first, so that the threads finish together
	train func(ctx context.Context, threads int) error
}

// A planner does all that can fail on the user's files, before any long work starts.
type planner func(*run, request) (plan, error)

// planners holds the planner of each scorer that is no RNN.
var planners = map[string]planner{modelfile.Perceptron: (*run).planPerceptron, modelfile.SSN: (*run).planSSN}

// Run trains what a settled Config asks for. It returns the file, untuned, and the trees that served as dev.
func Run(ctx context.Context, c Config) (file *modelfile.File, dev []*trees.Tree, err error) {
	r := &run{Config: c, entries: modelfile.Entries{}}
	r.checkpoints = checkpoint.Store{Dir: c.Checkpoints, Used: r.checkpointed}
	if err := r.prepare(c.requests); err != nil {
		return nil, nil, err
	}
	plans := make([]plan, len(c.requests))
	for i, request := range c.requests {
		planScorer := planners[request.name]
		if isRNN(request.name) {
			planScorer = (*run).planRNN
		}
		if plans[i], err = planScorer(r, request); err != nil {
			return nil, nil, err
		}
	}
	trainScorers := func(ctx context.Context) error { return r.trainScorers(ctx, plans) }
	for _, stage := range []func(context.Context) error{r.openPretrained, r.tag, r.encodeTreebank, trainScorers} {
		if err := stage(ctx); err != nil {
			return nil, nil, err
		}
	}
	info := r.info()
	r.countReadings(info)
	if file, err = modelfile.Assemble(info, r.entries, c.From); err == nil && r.frozen != nil {
		file.Frozen().Inherit(r.frozen)
	}
	return file, r.dev, err
}

// countReadings stores the counts of the training trees. They would not describe a scorer
// that is kept and learnt from other trees, so then the old model's counts, if any, stay.
func (r *run) countReadings(info manifest.Info) {
	train := modelfile.DataFor(modelfile.TrainRole, r.data)
	if !slices.ContainsFunc(info.Components, func(c manifest.Component) bool {
		return c.Origin != nil && c.Name != modelfile.Tagger && !modelfile.SameTrees(train, modelfile.DataFor(modelfile.TrainRole, c.Origin.Data))
	}) {
		r.entries[modelfile.CountsEntry] = readings.Style{Params: r.params, Heads: r.heads}.Index(r.train).Table().Bytes()
	}
}

func (r *run) trainScorers(ctx context.Context, plans []plan) error {
	var jobs []job
	for _, plan := range plans {
		planned, err := plan()
		if err != nil {
			return err
		}
		jobs = append(jobs, planned...)
	}
	if r.SharedEncoder {
		jobs = append(jobs, r.sharedJob())
	}
	slices.SortStableFunc(jobs, func(a, b job) int { return b.cost - a.cost })
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.Threads)
	for _, job := range jobs {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err // errgroup starts the waiting jobs even so
			}
			return job.train(ctx, max(1, r.Threads/len(jobs)))
		})
	}
	return group.Wait()
}

// deliver adds what a job made to the model.
func (r *run) deliver(made modelfile.Entries, components []manifest.Component, tunings ...manifest.Tuning) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	maps.Copy(r.entries, made)
	r.components, r.tunings = append(r.components, components...), append(r.tunings, tunings...)
}

func (r *run) report(p modelfile.Progress) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.Progress(p)
}

func (r *run) checkpointed(path string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.Checkpointed != nil {
		r.Checkpointed(path)
	}
}

func (r *run) note(task, note string) { r.report(modelfile.Progress{Task: task, Note: note}) }

// A learner improves one pass at a time, and can be saved between two.
type learner interface {
	io.WriterTo
	Restore(checkpoint []byte) error
	Epochs() int
	Done() int
	// Epoch returns a figure by which to follow the training.
	Epoch(ctx context.Context, progress func(sentencesDone int)) (float64, error)
}

// passes takes a learner through the passes that it has left, with a checkpoint after each.
func (r *run) passes(ctx context.Context, task, recipe, figureName string, l learner) error {
	file := r.checkpoints.File(task, r.recipe+recipe)
	found, err := file.Restore(l.Restore)
	switch {
	case err != nil:
		return err
	case found:
		r.note(task, fmt.Sprintf("resumed after pass %d of %d", l.Done(), l.Epochs()))
	case file.HasOthers():
		r.note(task, "no checkpoint fits this data and these settings, so it starts at pass 1")
	}
	for sentences := cmp.Or(r.passSize, len(r.train)); l.Done() < l.Epochs(); {
		before := l.Done() * sentences
		figure, err := l.Epoch(ctx, func(done int) {
			r.report(modelfile.Progress{Task: task, Done: before + done, Total: l.Epochs() * sentences})
		})
		if err != nil {
			return err
		}
		if err := file.Save(l); err != nil {
			return err
		}
		note := fmt.Sprintf("pass %d of %d", l.Done(), l.Epochs())
		if figureName != "" {
			note += fmt.Sprintf(", %s %.4g", figureName, figure)
		}
		if !r.brief || l.Done() == l.Epochs() {
			r.note(task, note)
		}
	}
	return nil
}

// once returns what work makes, or else what it made for a checkpoint.
func (r *run) once(task string, work func() ([]byte, error)) ([]byte, error) {
	worked := false
	data, err := r.checkpoints.File(task, r.recipe).Once(func() ([]byte, error) {
		worked = true
		return work()
	})
	if err == nil && !worked {
		r.note(task, "resumed from its checkpoint")
	}
	return data, err
}

// origin describes the model's last training, which made the components that have no Origin of their own.
func origin(i manifest.Info) *manifest.Origin {
	return &manifest.Origin{Command: i.Command, Credit: i.Credit, Data: i.Data, Tags: i.Tags, Heads: i.Heads, From: i.From}
}

// withOrigins returns i with nothing left to its last training, so that its parts can go in a later model.
func withOrigins(i manifest.Info) manifest.Info {
	i.Components, i.Tunings, i.Rerankings = slices.Clone(i.Components), slices.Clone(i.Tunings), slices.Clone(i.Rerankings)
	for at, component := range i.Components {
		i.Components[at].Origin = cmp.Or(component.Origin, origin(i))
	}
	if i.Encoder != nil {
		encoder := *i.Encoder
		encoder.Origin = cmp.Or(encoder.Origin, origin(i))
		i.Encoder = &encoder
	}
	dev := modelfile.DataFor(modelfile.DevRole, i.Data)
	for at, tuning := range i.Tunings {
		i.Tunings[at].Dev = cmp.Or(tuning.Dev, dev)
	}
	for at, reranking := range i.Rerankings {
		i.Rerankings[at].Dev = cmp.Or(reranking.Dev, dev)
	}
	return i
}

// creditFor returns the credit that the model gives for some training trees, if any part of it learned from them.
func creditFor(i manifest.Info, train *manifest.Data) string {
	credit := ""
	for _, component := range withOrigins(i).Components {
		if modelfile.SameTrees(train, modelfile.DataFor(modelfile.TrainRole, component.Origin.Data)) {
			credit = cmp.Or(credit, component.Origin.Credit)
		}
	}
	return credit
}

// info describes the finished run, with what it kept of r.From.
func (r *run) info() manifest.Info {
	info := manifest.Info{
		Command: r.Command, Credit: r.Credit, Data: r.data, Tags: r.Tags, Heads: r.headsName,
		System: r.Parser, Labels: r.system.Actions().Labels, MaxUnaries: r.system.Actions().MaxUnaries, Components: r.components, Tunings: r.tunings,
	}
	if r.From != nil {
		old := withOrigins(r.From.Info)
		info.Corrector = old.Corrector
		info.Encoder, info.Credit = old.Encoder, cmp.Or(r.Credit, creditFor(old, modelfile.DataFor(modelfile.TrainRole, r.data)))
		fresh := func(name string) bool {
			return slices.ContainsFunc(r.components, func(c manifest.Component) bool { return c.Name == name })
		}
		for _, component := range old.Components {
			if !fresh(component.Name) {
				info.Components = append(info.Components, component)
			}
		}
		for _, tuning := range old.Tunings {
			if !slices.ContainsFunc(tuning.Scorers, fresh) {
				tuning.Dev = modelfile.OtherDev(info, tuning.Dev)
				info.Tunings = append(info.Tunings, tuning)
			}
		}
		for _, reranking := range old.Rerankings {
			if !slices.ContainsFunc(reranking.Scorers, fresh) && !fresh(reranking.Reranker) {
				reranking.Dev = modelfile.OtherDev(info, reranking.Dev)
				info.Rerankings = append(info.Rerankings, reranking)
			}
		}
	}
	if r.encoder != nil {
		info.Encoder, info.Corrector = r.encoder, nil
		info.Tunings, info.Rerankings = nil, nil // they were found with another tagger's tags
	}
	slices.SortFunc(info.Components, func(a, b manifest.Component) int { return modelfile.CompareScorers(a.Name, b.Name) })
	slices.SortFunc(info.Tunings, func(a, b manifest.Tuning) int {
		return cmp.Or(len(a.Scorers)-len(b.Scorers), slices.CompareFunc(a.Scorers, b.Scorers, modelfile.CompareScorers))
	})
	return info
}

// Package training makes a model's file from a treebank: first the tagger, and then the scorers, side by side.
package training

import (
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
)

// A run is one call of Run.
type run struct {
	Config
	dataset
	sharedRun
	checkpoints checkpoint.Store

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
	if file, err = modelfile.Assemble(r.info(), r.entries, c.From); err == nil && r.frozen != nil {
		file.Frozen().Inherit(r.frozen)
	}
	return file, r.dev, err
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
	for sentences := len(r.train); l.Done() < l.Epochs(); {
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
		r.note(task, fmt.Sprintf("pass %d of %d, %s %.4g", l.Done(), l.Epochs(), figureName, figure))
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

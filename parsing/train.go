package parsing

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
)

// A run is one call of Train.
type run struct {
	Training
	dataset
	sharedRun
	checkpoints checkpoint.Store

	mutex      sync.Mutex // guards Progress, Checkpointed and the results
	entries    entries
	components []Component
	tunings    []Tuning
}

// A plan makes the jobs for one scorer, once the data has the tags that scorers learn from.
type plan func() ([]job, error)

// A job trains one perceptron or network.
type job struct {
	cost  int // relative; the longest go first, so that the threads finish together
	train func(ctx context.Context, threads int) error
}

// Train trains a tagger and the scorers, several at a time, and then tunes the λs and calibrates the confidences.
// The same data, seed and thread count give the same model.
func Train(ctx context.Context, t Training) (*Model, error) {
	requests, err := t.settle()
	if err != nil {
		return nil, err
	}
	r := &run{Training: t, entries: entries{}, checkpoints: checkpoint.Store{Dir: t.Checkpoints}}
	r.checkpoints.Used = r.checkpointed
	if err := r.prepare(requests); err != nil {
		return nil, err
	}
	plans := make([]plan, len(requests))
	for i, request := range requests {
		if plans[i], err = scorerNamed(request.name).plan(r, request); err != nil {
			return nil, err
		}
	}
	for _, stage := range []func(context.Context) error{r.openPretrained, r.tag, r.encodeTreebank} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	if err := r.trainScorers(ctx, plans); err != nil {
		return nil, err
	}
	model, err := assemble(r.info(), r.entries, t.From)
	if err == nil && r.frozen != nil {
		model.frozen().Inherit(r.frozen)
	}
	if err != nil || t.Untuned {
		return model, err
	}
	if model, err = r.tune(ctx, model); err != nil {
		return nil, err
	}
	return r.calibrate(ctx, model)
}

// tune finds what a model lacks of each parser's λs and F1 on dev, with all its
// scorers together, and then the λ of each scorer that only reranks.
func (r *run) tune(ctx context.Context, model *Model) (_ *Model, err error) {
	for _, parser := range model.Systems() {
		scorers, options := model.info.scorersOf(parser), Options{Parser: parser, Beam: r.Beam, Threads: r.Threads}
		options.Scorers = scorers
		if _, tuned := model.info.lambdasIfTuned(scorers); !tuned {
			if model, err = model.tune(ctx, r.dev, options, r.TuneSample, r.Progress); err != nil {
				return nil, err
			}
		}
		for _, name := range scorerNames(func(kind scorerKind) bool { return kind.Parser == parser && kind.onlyReranks }) {
			options.Rerank = Linearization(name)
			if _, tuned := model.info.rerankLambda(scorers, options.Rerank); tuned || model.scorers[name] == nil {
				continue
			}
			if model, err = model.tune(ctx, r.dev, options, r.TuneSample, r.Progress); err != nil {
				return nil, err
			}
		}
	}
	return model, nil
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

// info describes the finished run, with what it kept of r.From.
func (r *run) info() Info {
	info := Info{
		Format: firstFormat, Command: r.Command, Credit: r.Credit, Data: r.data, Tags: r.Tags, Heads: r.headsName,
		Labels: r.system.Labels, MaxUnaries: r.system.MaxUnaries, Components: r.components, Tunings: r.tunings,
	}
	if r.From != nil {
		old := r.From.info.withOrigins()
		info.Encoder, info.Credit = old.Encoder, cmp.Or(r.Credit, old.creditFor(dataFor(trainRole, r.data)))
		fresh := func(name string) bool {
			return slices.ContainsFunc(r.components, func(c Component) bool { return c.Name == name })
		}
		for _, component := range old.Components {
			if !fresh(component.Name) {
				info.Components = append(info.Components, component)
			}
		}
		for _, tuning := range old.Tunings {
			if !slices.ContainsFunc(tuning.Scorers, fresh) {
				tuning.Dev = info.otherDev(tuning.Dev)
				info.Tunings = append(info.Tunings, tuning)
			}
		}
		for _, reranking := range old.Rerankings {
			if !slices.ContainsFunc(reranking.Scorers, fresh) && !fresh(string(reranking.Reranker)) {
				reranking.Dev = info.otherDev(reranking.Dev)
				info.Rerankings = append(info.Rerankings, reranking)
			}
		}
	}
	if r.encoder != nil {
		info.Encoder, info.Tunings, info.Rerankings = r.encoder, nil, nil // they were found with another tagger's tags
	}
	if info.Encoder != nil {
		info.Format = sharedFormat
	}
	slices.SortFunc(info.Components, func(a, b Component) int { return compareScorers(a.Name, b.Name) })
	slices.SortFunc(info.Tunings, func(a, b Tuning) int {
		return cmp.Or(len(a.Scorers)-len(b.Scorers), slices.CompareFunc(a.Scorers, b.Scorers, compareScorers))
	})
	return info
}

// deliver adds what a job made to the model.
func (r *run) deliver(made entries, components []Component, tunings ...Tuning) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	maps.Copy(r.entries, made)
	r.components, r.tunings = append(r.components, components...), append(r.tunings, tunings...)
}

func (r *run) report(p Progress) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.Progress != nil {
		r.Progress(p)
	}
}

func (r *run) checkpointed(path string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.Checkpointed != nil {
		r.Checkpointed(path)
	}
}

func (r *run) note(task, note string) { r.report(Progress{Task: task, Note: note}) }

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
		figure, err := l.Epoch(ctx, func(done int) { r.report(Progress{Task: task, Done: before + done, Total: l.Epochs() * sentences}) })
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

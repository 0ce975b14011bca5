// Package experiment makes the tables and the figure of Ma et al. 2017, and
// Henderson 2003's table, for any treebank. It keeps its work in a folder, and
// goes on from whatever that holds.
package experiment

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
)

// A Config describes an experiment.
type Config struct {
	// Training is what all rows share. It needs Train and Dev, and names no scorers.
	parsing.Training
	Test *trees.Treebank
	Dir  string
	Rows []string // rows and groups; all by default
	// Inputs are the files that the treebanks and settings came from, which no result may overwrite.
	Inputs []string
}

// An Experiment is a Config that has been checked against its folder.
type Experiment struct {
	Config
	folder   folder
	pending  []row // asked for, and not finished
	baseline *parsing.Model
	mutex    sync.Mutex // guards Progress
}

// Check returns the error that New would for c's choices, before any tree is read.
func (c Config) Check() error {
	_, err := chooseRows(c.Rows)
	return cmp.Or(err, c.Training.Check())
}

// New finds out what is left to do. It changes nothing in the folder.
func New(c Config) (*Experiment, error) {
	rows, err := chooseRows(c.Rows)
	if err != nil {
		return nil, err
	}
	if len(c.Train.Trees) == 0 || len(c.Dev.Trees) == 0 || len(c.Test.Trees) == 0 {
		return nil, errors.New("train, dev and test each need at least one tree")
	}
	c.Threads, c.Tags = cmp.Or(c.Threads, runtime.GOMAXPROCS(0)), cmp.Or(c.Tags, parsing.PredictedTags)
	e := &Experiment{Config: c, folder: folder(c.Dir)}
	e.pending = slices.DeleteFunc(rows, e.folder.finished)
	return e, e.folder.check(e.settings())
}

func (e *Experiment) settings() settings {
	number := func(n int) string {
		if n == 0 {
			return ""
		}
		return fmt.Sprint(n)
	}
	return settings{
		"train": fingerprint(e.Train), "dev": fingerprint(e.Dev), "test": fingerprint(e.Test),
		"tags": string(e.Tags), "heads": e.Heads, "params": e.Params, "templates": e.Templates, "preset": e.Preset,
		"seed": fmt.Sprint(e.Seed), "epochs": number(e.Epochs), "beam": number(e.Beam),
	}
}

// Run finishes the rows that were asked for, and reports on all that the folder
// then holds. It returns the report in Markdown.
func (e *Experiment) Run(ctx context.Context) (string, error) {
	if err := e.folder.create(e.settings()); err != nil {
		return "", err
	}
	if err := e.trainShared(ctx); err != nil {
		return "", err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(e.Threads)
	for _, r := range e.pending {
		group.Go(func() error { return e.finish(groupCtx, r) })
	}
	if err := group.Wait(); err != nil {
		return "", err
	}
	return e.report(ctx)
}

// trainShared trains the perceptron and every RNN, side by side. It leaves the
// RNNs in the checkpoints, where each row's own training finds them finished.
func (e *Experiment) trainShared(ctx context.Context) (err error) {
	path, needed := e.folder.modelPath(row{name: baselineName}), networksByVariant(e.unmodelled())
	if exists(path) {
		e.baseline, err = parsing.Load(path)
	} else if _, err = e.train(ctx, "", row{networks: needed[usual]}, e.Threads, baselineName); err == nil {
		delete(needed, usual)
		if e.baseline, err = e.train(ctx, unreported, row{}, e.Threads, baselineName); err == nil {
			err = e.baseline.Save(path)
		}
	}
	for _, v := range slices.Sorted(maps.Keys(needed)) {
		if err == nil {
			_, err = e.train(ctx, string(v), row{networks: needed[v], variant: v}, e.Threads)
		}
	}
	return err
}

// unmodelled returns the pending rows that have no model yet.
func (e *Experiment) unmodelled() []row {
	return slices.DeleteFunc(slices.Clone(e.pending), func(r row) bool { return exists(e.folder.modelPath(r)) })
}

// train returns the baseline, once there is one, with a row's networks and other scorers added.
func (e *Experiment) train(ctx context.Context, task string, r row, threads int, others ...string) (*parsing.Model, error) {
	t := e.Training
	t.From, t.Scorers, t.Threads = e.baseline, append(r.networks.scorers(), others...), threads
	t.Context, t.WordsOnly = r.variant.context(), r.variant == wordsOnly
	t.SSNThreshold, t.SSNSequential = r.threshold, r.sequential
	t.Checkpoints, t.Untuned, t.Progress = e.folder.path("checkpoints"), true, e.progress(task)
	return parsing.Train(ctx, t)
}

// finish makes a row's model, unless the folder has it, and parses test.
func (e *Experiment) finish(ctx context.Context, r row) error {
	options := r.options()
	options.Threads = e.Threads // so that the last row to finish has every core
	if r.kind != leftCorner {
		options.Beam = e.Beam
	}
	if path := e.folder.modelPath(r); !exists(path) {
		model, err := e.model(ctx, r, options)
		if err == nil {
			err = model.Save(path)
		}
		if err != nil {
			return err
		}
	}
	return e.parseTest(ctx, r, options)
}

func (e *Experiment) model(ctx context.Context, r row, options parsing.Options) (*parsing.Model, error) {
	if r.kind == leftCorner {
		return e.train(ctx, r.name, r, e.Threads, "ssn")
	}
	model, err := e.train(ctx, unreported, r, 1)
	if err != nil || !r.hasLambdas() {
		return model, err
	}
	sample := e.devSample()
	return model.Tune(ctx, sample, options, len(sample), e.progress(r.name))
}

// devSample returns the sentences that λs are tuned on, evenly spaced.
func (e *Experiment) devSample() []*trees.Tree {
	const defaultSize = 1000
	return lists.EvenSample(e.Dev.Trees, cmp.Or(e.TuneSample, defaultSize))
}

func (e *Experiment) parseTest(ctx context.Context, r row, options parsing.Options) error {
	model, err := parsing.Load(e.folder.modelPath(r))
	if err != nil {
		return err
	}
	parser, err := model.Parser(options)
	if err != nil {
		return err
	}
	sentences := parallel.Slice(lists.Map(e.Test.Trees, input.FromTree))
	var parses bytes.Buffer
	progress := e.progress(r.name)
	for parsed, err := range parser.ParseAll(ctx, sentences, 1, nil) {
		if err != nil {
			return err
		}
		if parsed.Refused != nil {
			progress(parsing.Progress{Task: "test", Note: fmt.Sprintf("sentence %d gets a flat tree: %v", parsed.Number, parsed.Refused)})
		}
		fmt.Fprintln(&parses, parsed.Results[0].Tree)
		progress(parsing.Progress{Task: "test", Done: parsed.Number, Total: len(e.Test.Trees)})
	}
	progress(parsing.Progress{Task: "test", Note: "parsed"})
	return e.target(e.folder.parsesPath(r)).Write(parses.Bytes())
}

// unreported is the task of work that only repeats what was reported before.
const unreported = "-"

// progress reports on a task's parts, under its name.
func (e *Experiment) progress(task string) func(parsing.Progress) {
	return func(p parsing.Progress) {
		if e.Progress == nil || task == unreported {
			return
		}
		if task != "" {
			p.Task = task + " " + p.Task
		}
		e.mutex.Lock()
		defer e.mutex.Unlock()
		e.Progress(p)
	}
}

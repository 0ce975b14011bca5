package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

// trainingFlags adds the flags of every command that trains.
func trainingFlags(cmd *cobra.Command, t *parsing.Training) {
	flags := cmd.Flags()
	choiceFlag(cmd, &t.Tags, "tags", "the tags that the scorers learn from (default predicted)", parsing.GoldTags, parsing.PredictedTags)
	flags.StringVar(&t.Heads, "heads", "", headsUsage)
	flags.StringVar(&t.Templates, "templates", "", "the perceptron's `TEMPLATES`: default, zpar or a file")
	flags.StringVar(&t.Params, "params", "", paramsUsage)
	choiceFlag(cmd, &t.Preset, "preset", "use the papers' own networks, templates and update", "paper")
	countFlag(cmd, &t.Epochs, "epochs", "passes over the data (default: each scorer's own)")
	countFlag(cmd, &t.Beam, "beam", "the beam's width in training and tuning (default 16)")
	countFlag(cmd, &t.Threads, "threads", "cores to use (default: all)")
	flags.Uint64Var(&t.Seed, "seed", 1, "the `N` that every random choice follows from")
	countFlag(cmd, &t.TuneSample, "tune-sample", tuneSampleUsage)
}

// splits are the treebanks of a command that trains. One that was not named is nil.
type splits struct{ train, dev, test *trees.Treebank }

// apart reads the splits so that training shares no file with the others.
func (r *readFlags) apart(ctx context.Context, warn func(string), trainPaths, devPaths, testPaths []string) (splits, error) {
	var banks [3]*trees.Treebank
	for i, paths := range [][]string{trainPaths, devPaths, testPaths} {
		if paths == nil {
			continue
		}
		var err error
		if banks[i], err = r.treebank(ctx, warn, paths...); err != nil {
			return splits{}, err
		}
	}
	train := split{"training", banks[0]}
	for _, held := range []split{{"dev", banks[1]}, {"test", banks[2]}} {
		// If a dev folder holds all the training files, it is dev that must do without them.
		if held.Treebank != nil && !train.leaveOut(held, warn) {
			held.leaveOut(train, warn)
		}
	}
	return splits{banks[0], banks[1], banks[2]}, nil
}

// A split is a treebank, and what it is for.
type split struct {
	role string
	*trees.Treebank
}

// leaveOut drops the trees of the files that another split has too, by whatever name or link.
// If none would be left, it drops nothing and returns false.
func (s split) leaveOut(other split, warn func(string)) bool {
	theirs, shared := statAll(other.Places), map[string]bool{}
	for name, file := range statAll(s.Places) {
		for _, their := range theirs {
			if os.SameFile(file, their) {
				shared[name] = true
			}
		}
	}
	if len(shared) == 0 {
		return true
	}
	var left []*trees.Tree
	for i, tree := range s.Trees {
		if !shared[s.Places[i].File] {
			left = append(left, tree)
		}
	}
	if left == nil {
		return false
	}
	note := fmt.Sprintf("left %s out of %s (%s)", prose.Count(len(shared), other.role+" file"), s.role, prose.Count(len(s.Trees)-len(left), "tree"))
	warn(note)
	s.Trees, s.Notes = left, append(s.Notes, note)
	s.Places = slices.DeleteFunc(s.Places, func(at trees.Place) bool { return shared[at.File] })
	return true
}

func statAll(places []trees.Place) map[string]fs.FileInfo {
	files := map[string]fs.FileInfo{}
	for _, name := range slices.Compact(lists.Map(places, func(at trees.Place) string { return at.File })) {
		if info, err := os.Stat(name); err == nil {
			files[name] = info
		}
	}
	return files
}

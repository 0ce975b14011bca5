package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees/cases"
)

type trainCommand struct {
	training           parsing.Training
	read               readFlags
	train, dev, replay []string
	cases              []cases.Case
	out, from, test    string
	keepCheckpoints    bool
}

func newTrain() *cobra.Command {
	c := &trainCommand{}
	cmd := &cobra.Command{
		Use:   "train --train TREEBANK [--dev TREEBANK] --out MODEL",
		Short: "Train a model on a treebank",
		Long: `Train makes a tagger and the scorers, tunes their λs on dev, and writes the model.
The same data, flags and thread count give the same file.

From CoNLL-U it trains a dependency parser, whose scorers are perceptron and bo1.

A parser sums the scores of its scorers. bo1:5 is an ensemble of five.
With --shared-encoder the RNNs and the tagger are heads of one encoder, and
train faster. --pretrained feeds that encoder from a frozen transformer.

` + scorerTable() + `
With --continue, training goes on from the weights of the model in --from, and
ends by saying what that mended and what it broke.

After each pass a checkpoint goes in the folder MODEL.checkpoint, so an
interrupted run loses at most one pass: the same command goes on from there.`,
		Example: `  beamscope train --train train.mrg --dev dev.mrg --out my.model
  beamscope train --train train.mrg --dev dev.mrg --pretrained FacebookAI/roberta-base --out best.model
  beamscope train --train tiger.xml --params spmrl --scorers perceptron,ssn --out german.model
  beamscope train --train train.mrg --dev dev.mrg --from my.model --scorers perceptron --templates mine.txt --out new.model
  beamscope train --from english --continue --train fixes.mrg --dev dev.mrg --out fixed.model`,
		Args: arguments(0, 0),
		RunE: c.run,
	}
	flags, t := cmd.Flags(), &c.training
	flags.StringArrayVar(&c.train, "train", nil, "a `TREEBANK` to learn from; may be repeated")
	flags.StringArrayVar(&c.dev, "dev", nil, "a `TREEBANK` to choose passes and λs by (default: every tenth training tree), or with --continue to report on")
	flags.StringVar(&c.out, "out", "", "the `MODEL` file to write")
	usual := scorerNames(func(s parsing.Scorer) bool { return s.Default })
	scorersFlag(cmd, &t.Scorers, "the `LIST` of scorers to train (default "+strings.Join(usual, ",")+")")
	choiceFlag(cmd, &t.Parser, "parser", "the system that learns from CoNLL-U (default arc-eager)", parsing.ArcStandard, parsing.ArcEager)
	flags.StringVar(&c.from, "from", "", "keep this `MODEL`'s tagger, and the scorers that are not named; it may be a built-in one")
	flags.BoolVar(&t.Continue, "continue", false, "go on from the weights of --from, and keep its settings and λs")
	flags.StringArrayVar(&c.replay, "replay", nil, "with --continue, mix in a `TREEBANK` that the model has learnt from; may be repeated")
	flags.StringVar(&c.test, "test", "", "with --continue, say which cases in a `FILE` it mended or broke")
	flags.BoolVar(&t.SharedEncoder, "shared-encoder", false, "train the RNNs and a tagger as heads of one encoder")
	flags.StringVar(&t.Pretrained, "pretrained", "", "feed a shared encoder from a frozen BERT, RoBERTa or XLM-R: its Hugging Face `NAME`, or a folder")
	flags.IntSliceVar(&t.Layers, "layers", nil, "the `LIST` of the pretrained encoder's layers to read (default: 4,8 of 12)")
	choiceFlag(cmd, &t.Context, "context", "how the RNNs read the sentence (default pointer)", "pointer", "attention")
	flags.BoolVar(&t.WordsOnly, "words-only", false, "give the RNNs no tags, suffixes or shapes, as in Ma et al.")
	choiceFlag(cmd, &t.Update, "update", "the perceptron's update (default max-violation)", "max-violation", "early")
	flags.Float64Var(&t.Prune, "prune", 0, "drop perceptron weights that average under `X` updates")
	const tagsOnly = -1
	flags.Var(parsed[int]{&t.SSNThreshold, "N|tags", countOr("tags", tagsOnly)}, "ssn-threshold", "the SSN reads a word seen under N times with its tag as unknown; tags drops all words")
	flags.BoolVar(&t.SSNSequential, "ssn-sequential", false, "give the SSN no recurrent input but the previous step")
	flags.StringVar(&t.Credit, "credit", "", "`TEXT` that credits the data's makers, kept in the model")
	flags.Bool("resume", false, "go on from the checkpoints that fit, which is the default")
	flags.BoolVar(&c.keepCheckpoints, "keep-checkpoints", false, "leave the checkpoints once the model is saved")
	trainingFlags(cmd, t)
	c.read.register(cmd)
	return cmd
}

func (c *trainCommand) run(cmd *cobra.Command, _ []string) error {
	if err := require(cmd, "train", "out"); err != nil {
		return err
	}
	if c.training.Continue && c.from == "" {
		return usagef("--continue needs --from MODEL; the bundled one is english")
	}
	if !c.training.Continue && c.replay != nil {
		return usagef("--replay needs --continue; to train anew on two treebanks, give --train twice")
	}
	if !c.training.Continue && c.test != "" {
		return usagef("--test needs --continue; to check a new model, run beamscope test")
	}
	if err := c.training.Check(); err != nil {
		return usageError{err}
	}
	t, progress := &c.training, newProgress(cmd)
	defer progress.close()
	own := &checkpoints{folder: c.out + ".checkpoint"}
	t.Checkpoints, t.Checkpointed = own.folder, own.add
	t.Command, t.Progress = commandLine(os.Args[1:]), progress.report
	if err := c.open(cmd, progress.warn); err != nil {
		return err
	}
	model, err := parsing.Train(cmd.Context(), *t)
	if err == nil {
		err = outputFile(cmd, "out", progress.warn, "from").WriteFrom(model)
	}
	if err != nil {
		if cmd.Context().Err() != nil {
			err = errors.New("interrupted")
		}
		if len(own.names) > 0 {
			return fmt.Errorf("%w; to go on from the last whole pass, run: %s", err, t.Command)
		}
		return err
	}
	progress.println("saved " + c.out)
	if !c.keepCheckpoints {
		err = own.remove(progress.warn)
	}
	if t.Continue {
		err = errors.Join(err, c.report(cmd, progress, model))
	}
	return err
}

// report says what the new model gets right that the old one did not, and the reverse.
func (c *trainCommand) report(cmd *cobra.Command, progress *progress, model *parsing.Model) error {
	ctx, t := cmd.Context(), c.training
	r := trainReport{cmd.OutOrStdout(), progress, t.From, model, parsing.Options{Threads: t.Threads}}
	err := r.onTraining(ctx, t.Train.Trees)
	if err == nil && t.Dev != nil {
		err = r.onDev(ctx, t.Dev.Trees)
	}
	if err == nil && c.cases != nil {
		err = r.onCases(ctx, c.cases)
	}
	return err
}

// open checks that the results can be written, and reads what they are made from.
func (c *trainCommand) open(cmd *cobra.Command, warn func(string)) (err error) {
	t := &c.training
	if err := checkOutput(cmd, "out", "from"); err != nil {
		return err
	}
	if info, err := os.Stat(t.Checkpoints); err == nil && !info.IsDir() {
		return fmt.Errorf("%s: this file is where the checkpoints' folder must go; move it, or choose another --out", t.Checkpoints)
	}
	if c.test != "" {
		if c.cases, err = cases.Read(c.test); err != nil {
			return err
		}
	}
	if c.from != "" {
		if t.From, err = loadModel(c.from); err != nil {
			return err
		}
		t.FromName = c.from
	}
	banks, err := c.read.apart(cmd.Context(), warn, c.train, c.dev, nil)
	if t.Train, t.Dev = banks.train, banks.dev; err != nil || c.replay == nil {
		return err
	}
	banks, err = c.read.apart(cmd.Context(), warn, c.replay, c.dev, nil)
	t.Replay = banks.train
	return err
}

// commandLine returns the command as a shell reads it, less the flags that do not change the model.
func commandLine(args []string) string {
	return "beamscope " + shellquote.Join(slices.DeleteFunc(slices.Clone(args), func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return name == "--resume" || name == "--keep-checkpoints"
	})...)
}

// checkpoints are the files in a folder that one run of train wrote or resumed from.
type checkpoints struct {
	folder string
	names  []string
}

func (c *checkpoints) add(path string) { c.names = append(c.names, filepath.Base(path)) }

// owns reports whether a file is one of the checkpoints, or is left of a killed attempt to write one.
func (c *checkpoints) owns(file string) bool {
	draftOf := wholefile.DraftOf(file)
	return slices.ContainsFunc(c.names, func(name string) bool {
		return file == name || draftOf != "" && strings.HasPrefix(name, draftOf)
	})
}

// remove removes the checkpoints, and their folder unless it holds anything else.
func (c *checkpoints) remove(warn func(string)) error {
	if len(c.names) == 0 {
		return nil
	}
	files, err := os.ReadDir(c.folder)
	others := 0
	for _, file := range files {
		if c.owns(file.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(c.folder, file.Name())))
		} else {
			others++
		}
	}
	if others > 0 {
		warn(c.folder + " stays, with " + prose.Count(others, "file") + " that this run did not write")
		return err
	}
	if info, statErr := os.Lstat(c.folder); err != nil || statErr != nil || !info.IsDir() {
		return err // a link to another disk is the user's
	}
	return os.Remove(c.folder)
}

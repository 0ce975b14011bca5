package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/nbest"
	"github.com/beamscope/beamscope/trees/parseval"
)

type evalCommand struct {
	read                     readFlags
	params, by, where, model string
	strict, json             bool
	origins                  map[*trees.Tree]scored.Origin // of the gold trees, once they are read
}

const paramsUsage = "scoring `PARAMS`: collins, spmrl or a .prm file"

func newEval() *cobra.Command {
	c := &evalCommand{}
	cmd := &cobra.Command{
		Use:   "eval GOLD TEST",
		Short: "Score parses against gold trees",
		Long: `Eval gives the PARSEVAL scores of the parses in TEST.

It cleans both files as training does, takes punctuation from the gold tags,
counts a failed parse as all missed, and never counts a root wrapper. With
--strict it does exactly as EVALB does, and writes EVALB's report.

For dependency trees in CoNLL-U it gives UAS and LAS as the CoNLL 2018 script
does, and a score for each relation.

TEST may hold n-best lists: those of parse --nbest, those of BLLIP, RNNG or
Moses, or any with an empty line after each. Eval then scores the first tree of
each list. It also gives the oracle F1, which is that of each list's best tree.`,
		Example: `  beamscope eval test.mrg parsed.mrg
  beamscope parse test.mrg | beamscope eval --by label test.mrg -
  beamscope eval --where 'label=NP len>=10' test.mrg parsed.mrg
  beamscope parse --nbest 10 test.mrg | beamscope eval test.mrg -
  beamscope eval --strict --params COLLINS.prm test.mrg parsed.mrg`,
		Args: arguments(2, 2),
		RunE: c.run,
	}
	cmd.Flags().StringVar(&c.params, "params", "collins", paramsUsage)
	cmd.Flags().BoolVar(&c.strict, "strict", false, "reproduce EVALB, traps and all")
	choiceFlag(cmd, &c.by, "by", "break the scores down by", "label", "length", "span", "file")
	cmd.Flags().BoolVar(&c.json, "json", false, "write one JSON object")
	cmd.Flags().StringVar(&c.where, "where", "", whereUsage)
	cmd.Flags().StringVar(&c.model, "model", "", "take the parameters, and the filter's rare words, from a model's `FILE`")
	c.read.register(cmd)
	return cmd
}

func (c *evalCommand) run(cmd *cobra.Command, args []string) error {
	for _, flag := range []string{"by", "skip-bad", "where"} {
		if err := exclusive(cmd, "strict", flag); err != nil {
			return err
		}
	}
	if args[0] == "-" && args[1] == "-" {
		return usagef("only one of GOLD and TEST can be standard input")
	}
	filter, err := c.filter()
	if err != nil {
		return err
	}
	params, rare, err := c.conventions(cmd, filter)
	if err != nil {
		return err
	}
	if c.strict {
		return c.runStrict(cmd, params, args[0], args[1])
	}
	gold, files, err := c.readAligned(cmd, params, args[0], args[1])
	if err != nil {
		return err
	}
	file := files[0]
	compare := func(gold, test *trees.Tree) (parseval.Comparison, bool, error) {
		return filter.Compare(gold, test, c.origins[gold], params, rare)
	}
	comparisons, counted, err := compareAll(gold, file.Firsts(), compare)
	if err != nil {
		return fmt.Errorf("%s: %w", textfile.Name(args[1]), err)
	}
	if len(comparisons) == 0 {
		newProgress(cmd).warn("no bracket passes --where, so there is nothing to score")
	}
	s := scores{Summary: params.Summarize(comparisons), By: c.by}
	if file.Ranked {
		best, _, err := compareAll(gold, file.Oracles(params, gold), compare)
		if err != nil {
			return fmt.Errorf("%s: %w", textfile.Name(args[1]), err)
		}
		s.addOracle(params.Summarize(best), file)
	}
	if s.LAS != nil {
		s.By = cmp.Or(s.By, "label")
	}
	switch s.By {
	case "label":
		s.Rows = params.ByLabel(comparisons)
	case "length":
		s.Rows = parseval.ByLength(comparisons)
	case "span":
		s.Rows = parseval.BySpan(comparisons)
	case "file":
		s.Rows = parseval.ByGroup(comparisons, func(i int) string { return c.origins[counted[i]].File })
	}
	return writeReport(cmd.OutOrStdout(), s, c.json)
}

func (c *evalCommand) filter() (scored.Filter, error) {
	filter, err := scored.ParseFilter(c.where)
	switch {
	case err != nil:
		return filter, usagef("--where: %w", err)
	case filter.Scope() == scored.OfDiagnosis || filter.Uses("against"):
		return filter, usagef("--where: eval has no parser to diagnose or compare with; use `beamscope errors` or `beamscope debug`")
	}
	return filter, nil
}

// conventions returns the scoring parameters, and which words are rare if the filter asks.
func (c *evalCommand) conventions(cmd *cobra.Command, filter scored.Filter) (params parseval.Params, rare func(string) bool, err error) {
	if c.model != "" || filter.Uses("rare") {
		model, err := loadModel(c.model)
		if err != nil {
			return params, nil, err
		}
		if rare = model.Rare; !cmd.Flags().Changed("params") {
			return model.Params(), rare, nil
		}
	}
	params, err = parseval.LoadParams(c.params)
	return params, rare, err
}

// readAligned returns the gold trees that have words, and each file's parses of them.
// It reads the gold trees once, since they may come from a pipe.
func (c *evalCommand) readAligned(
	cmd *cobra.Command, params parseval.Params, goldPath string, paths ...string,
) (gold []*trees.Tree, files []nbest.File, err error) {
	c.read.keepEmpty = true
	options, warn := c.read.treeOptions(), newProgress(cmd).warn
	all, err := c.readGold(cmd.Context(), warn, goldPath)
	if err != nil {
		return nil, nil, err
	}
	for _, path := range paths {
		file, err := readParses(cmd.Context(), path, options, warn)
		if err != nil {
			return nil, nil, err
		}
		note := func(note string) { warn(textfile.Name(path) + ": " + note) }
		if gold, file, err = file.Align(params, all, options.SkipBad, note); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", textfile.Name(path), err)
		}
		files = append(files, file)
	}
	if len(gold) == 0 {
		return nil, nil, fmt.Errorf("%s: there are no trees to score against", textfile.Name(goldPath))
	}
	if tags := params.ScoredPunctuation(gold); len(tags) > 0 {
		warn(fmt.Sprintf("%s: punctuation tagged %s is being scored; to leave it out, give --params a .prm file with the line DELETE_LABEL %s",
			textfile.Name(goldPath), strings.Join(tags, " or "), strings.Join(tags, ", and DELETE_LABEL ")))
	}
	return gold, files, nil
}

// readGold also finds the origin of each tree.
func (c *evalCommand) readGold(ctx context.Context, warn func(string), path string) ([]*trees.Tree, error) {
	bank, err := c.read.treebank(ctx, warn, path)
	if err != nil {
		return nil, err
	}
	var rules *heads.Rules
	if strings.Contains(c.where, "#") { // only a pattern's relations for heads read them
		if rules, err = headRulesFor("", decodeFlags{model: c.model}, bank.Trees); err != nil {
			return nil, err
		}
	}
	c.origins = make(map[*trees.Tree]scored.Origin, len(bank.Trees))
	for i, tree := range bank.Trees {
		c.origins[tree] = scored.Origin{File: bank.Places[i].File, Heads: rules}
	}
	return bank.Trees, nil
}

func readParses(ctx context.Context, path string, options trees.ReadOptions, warn func(string)) (nbest.File, error) {
	file, err := interruptible(ctx, func() (nbest.File, error) { return nbest.Read(path, options) })
	if err != nil {
		return file, err
	}
	if len(file.Lists) == 0 {
		warn(textfile.Name(path) + ": it holds no trees")
	}
	for _, note := range file.Notes {
		warn(textfile.Name(path) + ": " + note)
	}
	return file, nil
}

// A comparer scores one sentence, and says whether it counts.
type comparer func(gold, test *trees.Tree) (parseval.Comparison, bool, error)

// compareAll returns the sentences that count, and their gold trees.
func compareAll(gold, test []*trees.Tree, compare comparer) (comparisons []parseval.Comparison, counted []*trees.Tree, err error) {
	for i := range gold {
		comparison, counts, err := compare(gold[i], test[i])
		if err != nil {
			return nil, nil, fmt.Errorf("sentence %d: %w", i+1, err)
		}
		if counts {
			comparisons, counted = append(comparisons, comparison), append(counted, gold[i])
		}
	}
	return comparisons, counted, nil
}

func (c *evalCommand) runStrict(cmd *cobra.Command, params parseval.Params, goldPath, testPath string) error {
	report, err := interruptible(cmd.Context(), func() (*parseval.Report, error) { return params.Strict(goldPath, testPath, c.read.encoding) })
	if err != nil {
		return err
	}
	warn := newProgress(cmd).warn
	for _, warning := range report.Warnings {
		warn(warning)
	}
	return writeReport(cmd.OutOrStdout(), report, c.json)
}

// scores are what eval writes.
type scores struct {
	parseval.Summary
	By   string         `json:"by,omitempty"`
	Rows []parseval.Row `json:"rows,omitempty"`

	// For n-best lists.
	OracleF1 *float64          `json:"oracle_f1,omitempty"`
	Oracle   *parseval.Summary `json:"oracle,omitempty"` // of the best tree of each list
	Parses   int               `json:"parses,omitempty"` // in all the lists
}

func (s *scores) addOracle(oracle parseval.Summary, file nbest.File) {
	s.Oracle, s.OracleF1 = &oracle, &oracle.F1
	for _, list := range file.Lists {
		s.Parses += len(list)
	}
}

func (s scores) String() string {
	var text strings.Builder
	all, short := s.Totals, s.WithinCutoff
	counts := func(name string, all, short int) { fmt.Fprintf(&text, "%-20s %8d %8d\n", name, all, short) }
	shares := func(name string, all, short float64) { fmt.Fprintf(&text, "%-20s %8.2f %8.2f\n", name, all, short) }
	fmt.Fprintf(&text, "%-20s %8s %8s\n", "", "all", fmt.Sprintf("len<=%d", s.Cutoff))
	counts("sentences", all.Sentences, short.Sentences)
	if all.Failed > 0 {
		counts("failed parses", all.Failed, short.Failed)
	}
	arcs := all.LAS != nil
	if arcs {
		shares("UAS", *all.UAS, *cmp.Or(short.UAS, new(0.0)))
		shares("LAS", *all.LAS, *cmp.Or(short.LAS, new(0.0)))
	} else {
		shares("recall", all.Recall, short.Recall)
		shares("precision", all.Precision, short.Precision)
		shares("F1", all.F1, short.F1)
	}
	if s.Oracle != nil {
		shares(parseval.Worded(arcs, "oracle F1"), s.Oracle.F1, s.Oracle.WithinCutoff.F1)
	}
	shares("complete match", all.CompleteMatch, short.CompleteMatch)
	if !arcs {
		shares("average crossing", all.AverageCrossing, short.AverageCrossing)
		shares("no crossing", all.NoCrossing, short.NoCrossing)
	}
	shares("tagging accuracy", all.TaggingAccuracy, short.TaggingAccuracy)
	if arcs {
		counts("words", all.Gold, short.Gold)
	} else {
		counts("matched brackets", all.Matched, short.Matched)
		counts("gold brackets", all.Gold, short.Gold)
		counts("test brackets", all.Test, short.Test)
	}
	width := 10
	for _, row := range s.Rows {
		width = max(width, utf8.RuneCountInString(row.Name))
	}
	if s.By != "" {
		fmt.Fprintf(&text, "\n%-*s %8s %9s %8s %8s %8s %8s\n", width, s.By, "recall", "precision", "F1", "matched", "gold", "test")
	}
	for _, row := range s.Rows {
		fmt.Fprintf(&text, "%-*s %8.2f %9.2f %8.2f %8d %8d %8d\n", width, row.Name, row.Recall, row.Precision, row.F1, row.Matched, row.Gold, row.Test)
	}
	return text.String()
}

package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/cases"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A trainReport says what going on with training mended and broke, for the model's default parser.
type trainReport struct {
	out           io.Writer
	progress      *progress
	before, after *parsing.Model
	options       parsing.Options
}

// mostListed is how many sentences a report names under one heading.
const mostListed = 10

// parse returns each sentence's tree from the old model, and from the new.
func (r trainReport) parse(ctx context.Context, task string, sentences []input.Sentence) (both [2][]*trees.Tree, err error) {
	for i, model := range []*parsing.Model{r.before, r.after} {
		parser, err := model.Parser(r.options)
		if err != nil {
			return both, err
		}
		for parsed, err := range parser.ParseAll(ctx, parallel.Slice(sentences), 1, nil) {
			if err != nil {
				return both, err
			}
			both[i] = append(both[i], parsed.Results[0].Tree)
			r.progress.report(parsing.Progress{Task: task, Done: len(both[0]) + len(both[1]), Total: 2 * len(sentences)})
		}
	}
	r.progress.close()
	return both, nil
}

// compare scores both models' parses of some trees.
func (r trainReport) compare(ctx context.Context, task string, bank []*trees.Tree) (both [2][]parseval.Comparison, err error) {
	parses, err := r.parse(ctx, task, lists.Map(bank, input.FromTree))
	if err != nil {
		return both, err
	}
	for model := range both {
		both[model] = make([]parseval.Comparison, len(bank))
		for i, gold := range bank {
			if both[model][i], err = r.after.Params().Compare(gold, parses[model][i]); err != nil {
				return both, err
			}
		}
	}
	return both, nil
}

func isRight(c parseval.Comparison) bool { return c.F1() == 100 }

// onTraining says how many of the new trees come out right, and names those of a few that do not.
func (r trainReport) onTraining(ctx context.Context, bank []*trees.Tree) error {
	const mostParsed = 200
	sample := lists.EvenSample(bank, mostParsed)
	both, err := r.compare(ctx, "checking", sample)
	if err != nil {
		return err
	}
	var wrong []string
	before := 0
	for i, tree := range sample {
		if isRight(both[0][i]) {
			before++
		}
		if !isRight(both[1][i]) {
			wrong = append(wrong, quoteTree(i, tree))
		}
	}
	text := fmt.Sprintf("New trees: %d of %d exactly right, from %d.\n", len(sample)-len(wrong), len(sample), before)
	if len(sample) < len(bank) {
		return writeText(r.out, fmt.Sprintf("%s  That is a sample of the %s.\n", text, prose.Number(len(bank))))
	}
	if text += listed("wrong", wrong); wrong != nil {
		text += "  To press harder, run this again from the new model.\n"
	}
	return writeText(r.out, text)
}

// onDev gives the two F1s, and names sentences that were exactly right under only one model.
func (r trainReport) onDev(ctx context.Context, bank []*trees.Tree) error {
	both, err := r.compare(ctx, "dev", bank)
	if err != nil {
		return err
	}
	var totals [2]parseval.Totals
	var mended, broken []string
	better, worse := 0, 0
	for i, tree := range bank {
		old, now := both[0][i], both[1][i]
		totals[0].Add(old)
		totals[1].Add(now)
		switch {
		case now.F1() > old.F1():
			if better++; isRight(now) {
				mended = append(mended, quoteTree(i, tree))
			}
		case now.F1() < old.F1():
			if worse++; isRight(old) {
				broken = append(broken, quoteTree(i, tree))
			}
		}
	}
	text := fmt.Sprintf("Dev: %s %.2f, from %.2f. Of %s, %d better (%d mended) and %d worse (%d broken).\n",
		r.after.Params().Measure(), totals[1].F1, totals[0].F1, prose.Count(len(bank), "sentence"), better, len(mended), worse, len(broken))
	return writeText(r.out, text+listed("mended", mended)+listed("broken", broken))
}

// onCases names the cases that only one model passes, and those that both fail.
func (r trainReport) onCases(ctx context.Context, all []cases.Case) error {
	sentences := make([]input.Sentence, len(all))
	for i, c := range all {
		sentences[i] = input.Sentence{Tokens: c.Tokens, Gold: c.Gold}
	}
	parses, err := r.parse(ctx, "cases", sentences)
	if err != nil {
		return err
	}
	var mended, broken, failing []string
	for i, c := range all {
		passed, failures := len(c.Check(parses[0][i], r.before.Params())) == 0, c.Check(parses[1][i], r.after.Params())
		switch line := fmt.Sprintf("line %d: ", c.Line); {
		case len(failures) > 0 && passed:
			broken = append(broken, line+failures[0])
		case len(failures) > 0:
			failing = append(failing, line+failures[0])
		case !passed:
			mended = append(mended, line+quoteWords(c.Tokens))
		}
	}
	text := fmt.Sprintf("Cases: %d of %d pass, from %d.\n", len(all)-len(broken)-len(failing), len(all), len(all)-len(mended)-len(failing))
	return writeText(r.out, text+listed("mended", mended)+listed("broken", broken)+listed("failing", failing))
}

func quoteTree(index int, tree *trees.Tree) string {
	return fmt.Sprintf("sentence %d: %s", index+1, quoteWords(tree.Tokens()))
}

func quoteWords(tokens []trees.Token) string {
	const mostWords = 10
	return trees.Quote(tokens, trees.Span{End: len(tokens)}, mostWords)
}

// listed returns a line for each of the first few items.
func listed(heading string, items []string) string {
	var text strings.Builder
	for _, item := range items[:min(len(items), mostListed)] {
		fmt.Fprintf(&text, "  %-7s %s\n", heading, item)
	}
	if len(items) > mostListed {
		fmt.Fprintf(&text, "  %-7s and %d more\n", heading, len(items)-mostListed)
	}
	return text.String()
}

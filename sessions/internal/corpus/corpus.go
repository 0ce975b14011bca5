// Package corpus parses and diagnoses a whole treebank, and sums up its errors.
// It keeps trees, not searches.
package corpus

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/training"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/audit"
	"github.com/beamscope/beamscope/trees/readings"
)

// A Source gives the tree of the sentence with an index.
type Source func(ctx context.Context, index int, sentence input.Sentence) (*trees.Tree, error)

// fromParser returns the Source that parses. A sentence that gets no parse has an empty tree.
func fromParser(parser *parsing.Parser, settings contract.Settings) Source {
	return func(ctx context.Context, _ int, sentence input.Sentence) (*trees.Tree, error) {
		tokens, err := parser.TagSentence(ctx, sentence)
		if err != nil {
			return nil, err
		}
		tree, err := parser.BestTree(ctx, tokens, settings)
		if errors.Is(err, contract.ErrNoParse) {
			return &trees.Tree{Label: trees.Top}, nil
		}
		return tree, err
	}
}

// fromTrees returns the Source that reads another parser's output. It has nothing for later sentences.
func fromTrees(bank []*trees.Tree) Source {
	return func(_ context.Context, index int, _ input.Sentence) (*trees.Tree, error) {
		if index >= len(bank) {
			return nil, nil
		}
		return bank[index], nil
	}
}

// A Corpus is sentences and their results so far. It is safe for many goroutines.
type Corpus struct {
	Model    *parsing.Model
	Parser   *parsing.Parser
	Source   Source
	Threads  int
	Training *training.Data
	Foreign  string // the name of the Source, if that is not the Parser

	sentences []input.Sentence // never changed
	mutex     sync.Mutex
	results   []*scored.Parse // nil until parsed; replaced, never changed
	counts    readings.Counts // nil until prepare
	places    []audit.Place   // nil until audit
	chances   chances
}

// with returns a corpus of some sentences, with c's result for each that has
// kept its index and its gold tree. A sentence with no tokens is left out.
func (c *Corpus) with(sentences []input.Sentence) *Corpus {
	known, results := c.soFar()
	next := &Corpus{
		Model: c.Model, Parser: c.Parser, Source: c.Source, Threads: c.Threads, Training: c.Training,
		sentences: sentences, results: make([]*scored.Parse, len(sentences)), places: c.suspects(),
	}
	for i := range min(len(known), len(sentences)) {
		if known[i].Gold == sentences[i].Gold {
			next.results[i] = results[i]
		}
	}
	return next
}

// soFar returns the sentences, and the results that are in so far.
func (c *Corpus) soFar() ([]input.Sentence, []*scored.Parse) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.sentences, slices.Clone(c.results)
}

// withoutOthers returns the corpus without the second parse of any sentence.
func (c *Corpus) withoutOthers() *Corpus {
	next := c.with(c.sentences)
	for i, result := range next.results {
		if result != nil && result.Other != nil {
			alone := *result
			alone.Other = nil
			next.results[i] = &alone
		}
	}
	return next
}

// A finding is a sentence's new result, and the diagnoses behind it.
type finding struct {
	index   int
	result  *scored.Parse
	answers []why.Answer
}

// A Report is told of each sentence as it is done, in order.
type Report func(done, total int, answers []why.Answer) error

// reporting returns the Report that shows a task's progress, and passes the answers to each, unless that is nil.
func reporting(show func(pane.Progress), task string, each func(why.Answer) error) Report {
	return func(done, total int, answers []why.Answer) (err error) {
		show(pane.Progress{Task: task, Done: done, Total: total})
		for i := 0; i < len(answers) && each != nil && err == nil; i++ {
			err = each(answers[i])
		}
		return err
	}
}

// update replaces the results that need it by what work makes of them.
func (c *Corpus) update(ctx context.Context, needs func(int, *scored.Parse) bool, work func(context.Context, input.Sentence, *finding) error, report Report) error {
	sentences, results := c.soFar()
	var todo []finding
	for i, result := range results {
		if len(sentences[i].Tokens) > 0 && needs(i, result) {
			todo = append(todo, finding{index: i, result: result})
		}
	}
	done := 0
	for found, err := range parallel.Map(ctx, parallel.Slice(todo), c.Threads, func(ctx context.Context, f finding) (finding, error) {
		if err := work(ctx, sentences[f.index], &f); err != nil {
			return f, fmt.Errorf("sentence %d: %w", f.index+1, err)
		}
		return f, nil
	}) {
		if err != nil {
			return err
		}
		c.mutex.Lock()
		c.results[found.index] = found.result
		c.mutex.Unlock()
		done++
		if err := report(done, len(todo), found.answers); err != nil {
			return err
		}
	}
	return nil
}

// parse parses what is not yet parsed. Other, if not nil, gives a second parse
// of the sentences that wanted accepts.
func (c *Corpus) parse(ctx context.Context, other Source, wanted func(index int) bool, report Report) error {
	needsOther := func(i int, result *scored.Parse) bool {
		return other != nil && wanted(i) && (result == nil || result.Other == nil)
	}
	needs := func(i int, result *scored.Parse) bool { return result == nil || needsOther(i, result) }
	return c.update(ctx, needs, func(ctx context.Context, sentence input.Sentence, f *finding) (err error) {
		if f.result == nil {
			if f.result, err = c.score(ctx, c.Source, f.index, sentence); err != nil {
				return err
			}
		}
		if f.result != nil && needsOther(f.index, f.result) {
			paired := *f.result
			paired.Other, err = c.score(ctx, other, f.index, sentence)
			f.result = &paired
		}
		return err
	}, func(done, left int, answers []why.Answer) error {
		// Counting what earlier calls parsed keeps a bar from going back to 0.
		return report(len(c.sentences)-left+done, len(c.sentences), answers)
	})
}

// score returns a source's tree for a sentence, scored, or nil if it has none.
func (c *Corpus) score(ctx context.Context, source Source, index int, sentence input.Sentence) (*scored.Parse, error) {
	tree, err := source(ctx, index, sentence)
	if err != nil || tree == nil {
		return nil, err
	}
	result, err := scored.New(tree, sentence.Gold, c.Model.Style(), c.Model.Rare)
	if err != nil {
		return nil, err
	}
	result.File = sentence.File
	return result, nil
}

package experiment

import (
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/tools/study/contrast"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/linearize"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/significance"
)

// results are all that an experiment reports, in the shape of results.json.
type results struct {
	Settings settings  `json:"settings"`
	Rows     []scores  `json:"rows"` // the baseline first
	Figure   *figure   `json:"figure3,omitempty"`
	Examples []pattern `json:"table3,omitempty"`
	Counts   counts    `json:"counts"`
}

// scores are one row's on test. The tests set it against the baseline.
type scores struct {
	Name string `json:"name"`
	parseval.Score
	Lambdas   map[string]float64      `json:"lambdas,omitempty"`
	McNemar   significance.ChiSquared `json:"mcnemar"`
	Bootstrap significance.Difference `json:"bootstrap"`

	row      row
	parses   []*trees.Tree
	contrast *contrast.Report
}

// A figure has F1 by length for the spans with a rare word: A is the baseline's.
type figure struct {
	Alone series `json:"alone"`
	Joint series `json:"joint"`
}

type series struct {
	Name  string             `json:"name"`
	Spans []contrast.SpanRow `json:"spans"`
}

const figureFile = "figure3.svg"

// report scores every finished row, writes the results, and returns their Markdown.
func (e *Experiment) report(ctx context.Context) (_ string, err error) {
	found := &results{Settings: e.settings()}
	for _, r := range e.folder.finishedRows() {
		s, err := e.score(ctx, r, found.Rows)
		if err != nil {
			return "", err
		}
		found.Rows = append(found.Rows, s)
	}
	if found.Counts, err = e.count(); err != nil {
		return "", err
	}
	if err := e.contrastSpans(found); err != nil {
		return "", err
	}
	data, err := encode(found)
	if err == nil {
		err = e.writeResult("results.json", data)
	}
	if err != nil {
		return "", err
	}
	text := found.markdown()
	return text, e.writeResult("results.md", []byte(text))
}

// score compares a row with the first of those before it, or else with itself.
func (e *Experiment) score(ctx context.Context, r row, before []scores) (scores, error) {
	s, path, params := scores{Name: r.name, row: r}, e.folder.parsesPath(r), e.baseline.Params()
	bank, err := trees.ReadTreebank(path, trees.ReadOptions{})
	if err != nil {
		return s, err
	}
	if _, s.parses, err = params.Align(e.Test.Trees, bank.Trees); err != nil {
		return s, fmt.Errorf("%s: %w; delete the file to parse again", path, err)
	}
	first := append(before, s)[0]
	s.contrast, err = contrast.Compare(ctx, e.Test.Trees, contrast.Output{Name: first.Name, Trees: first.parses}, contrast.Output{Name: s.Name, Trees: s.parses},
		contrast.Options{Params: params, Rare: e.baseline.Rare, RareSpans: true, Resamples: 2000, Seed: 1})
	if err != nil {
		return s, err
	}
	s.Score, s.McNemar, s.Bootstrap = s.contrast.B.Score, s.contrast.McNemar, s.contrast.Bootstrap
	if r.hasLambdas() {
		s.Lambdas, err = lambdasOf(e.folder.modelPath(r))
	}
	return s, err
}

// lambdasOf returns the λs in a row's model, which was tuned just once.
func lambdasOf(path string) (lambdas map[string]float64, err error) {
	model, err := parsing.Load(path)
	if err != nil {
		return nil, err
	}
	for _, tuning := range model.Info().Tunings {
		if len(tuning.Lambdas) > 0 {
			lambdas = tuning.Lambdas
		}
	}
	for _, reranking := range model.Info().Rerankings {
		lambdas = map[string]float64{reranking.Reranker: reranking.Lambda}
	}
	return lambdas, nil
}

// contrastSpans adds Fig. 3 and Table 3, if there is an RNN both alone and in the beam.
// The paper's joint parser there is bo1:5.
func (e *Experiment) contrastSpans(found *results) error {
	rnns, joints := found.of(alone), found.of(joint)
	if len(rnns) == 0 || len(joints) == 0 {
		return nil
	}
	rnn, ours := rnns[0], joints[max(0, slices.IndexFunc(joints, func(s scores) bool { return s.Name == "bo1:5" }))]
	if len(rnn.contrast.GoldSpans()) == 0 {
		return nil // test has no rare word
	}
	found.Figure = &figure{series{rnn.Name, rnn.contrast.GoldSpans()}, series{ours.Name, ours.contrast.GoldSpans()}}
	found.Examples = e.patterns(found.Rows[0].parses, rnn.parses, ours.parses)
	picture, err := contrast.PlotBoth("svg", rnn.contrast, ours.contrast)
	if err != nil {
		return err
	}
	return e.writeResult(figureFile, picture)
}

func (r *results) of(k kind) []scores {
	return slices.DeleteFunc(slices.Clone(r.Rows), func(s scores) bool { return s.row.kind != k })
}

// counts are those of Ma et al.'s §5.2, on the gold trees of test.
type counts struct {
	Sequences []sequenceCounts `json:"sequences"`
	// Delayed are nb's reduces of three or more children, which it scores only at the last of them.
	Delayed int `json:"nb_delayed"`
	Words   int `json:"words"`
	Unknown int `json:"unknown_words"` // never seen in training
	Rare    int `json:"rare_words"`    // seen under five times
}

type sequenceCounts struct {
	Linearization parsing.Linearization `json:"linearization"`
	Tokens        int                   `json:"tokens"`
	Waits         int                   `json:"waits"`
	Vocabulary    int                   `json:"vocabulary"`
}

func (e *Experiment) count() (counts, error) {
	var c counts
	linearizer, _, err := linearize.New(e.Heads, e.Train.Trees)
	if err != nil {
		return c, err
	}
	for _, form := range []parsing.Linearization{parsing.BO1, parsing.BO2, parsing.NB, parsing.TD} {
		sequence, err := countTokens(linearizer, form, e.Test.Trees)
		if err != nil {
			return c, err
		}
		c.Sequences = append(c.Sequences, sequence)
	}
	seen := map[string]bool{}
	for _, tree := range e.Train.Trees {
		tree.Walk(func(node *trees.Tree) { seen[node.Word] = true })
	}
	for _, tree := range e.Test.Trees {
		c.Words += tree.Len()
		tree.Walk(func(node *trees.Tree) {
			if len(node.Children) > 2 {
				c.Delayed++
			}
			if node.IsLeaf() && !seen[node.Word] {
				c.Unknown++
			}
			if node.IsLeaf() && e.baseline.Rare(node.Word) {
				c.Rare++
			}
		})
	}
	return c, nil
}

func countTokens(linearizer linearize.Linearizer, form parsing.Linearization, bank []*trees.Tree) (sequenceCounts, error) {
	const wait = "■"
	counted, total := map[string]int{}, 0
	for _, tree := range bank {
		tokens, err := linearizer.Linearize(form, parsing.Result{Tree: tree})
		if err != nil {
			return sequenceCounts{}, err
		}
		for _, token := range tokens {
			counted[token]++
		}
		total += len(tokens)
	}
	waits := counted[wait]
	delete(counted, wait)
	return sequenceCounts{Linearization: form, Tokens: total - waits, Waits: waits, Vocabulary: len(counted)}, nil
}

// A pattern counts the gold spans with a rare word, short or long, that only
// one of the baseline and the RNN alone got right. Ma et al.'s Table 3 shows two.
type pattern struct {
	Long       bool      `json:"long"`
	RNNRight   bool      `json:"rnn_right"` // or else the baseline
	Spans      int       `json:"spans"`
	JointRight int       `json:"joint_right"`
	Examples   []example `json:"examples"` // that the joint parser got right
}

// An example has each parser's top label over a span, which is empty if it has no bracket there.
type example struct {
	Sentence int `json:"sentence"`
	trees.Span
	Words    []string `json:"words"`
	Rare     []bool   `json:"rare"`
	Baseline string   `json:"baseline"`
	RNN      string   `json:"rnn"`
	Joint    string   `json:"joint"`
	Gold     string   `json:"gold"`
}

const (
	longestShort     = 3
	shortestLong     = 10
	examplesShown    = 2
	longestInExample = 20
)

func (e *Experiment) patterns(baseline, rnn, joint []*trees.Tree) []pattern {
	patterns := []pattern{{}, {RNNRight: true}, {Long: true}, {Long: true, RNNRight: true}}
	for i, gold := range e.Test.Trees {
		tokens := gold.Tokens()
		inGold, inBaseline, inRNN, inJoint := topLabels(gold), topLabels(baseline[i]), topLabels(rnn[i]), topLabels(joint[i])
		gold.Walk(func(node *trees.Tree) {
			span := node.Span
			if inGold[span] != node || longestShort < span.Len() && span.Len() < shortestLong {
				return
			}
			x := example{Sentence: i + 1, Span: span, Baseline: inBaseline.at(span), RNN: inRNN.at(span), Joint: inJoint.at(span), Gold: node.Label}
			for _, token := range tokens[span.Start:span.End] {
				x.Words, x.Rare = append(x.Words, token.Word), append(x.Rare, e.baseline.Rare(token.Word))
			}
			if slices.Contains(x.Rare, true) && (x.Baseline == x.Gold) != (x.RNN == x.Gold) {
				patterns[slices.IndexFunc(patterns, x.fits)].add(x)
			}
		})
	}
	return patterns
}

func (x example) fits(p pattern) bool {
	return p.Long == (x.Len() >= shortestLong) && p.RNNRight == (x.RNN == x.Gold)
}

// add shows, as the paper does, only examples in which the labels differ over one span.
func (p *pattern) add(x example) {
	p.Spans++
	if x.Joint != x.Gold {
		return
	}
	p.JointRight++
	if len(p.Examples) < examplesShown && x.Baseline != "" && x.RNN != "" && x.Len() <= longestInExample {
		p.Examples = append(p.Examples, x)
	}
}

// phrases holds the highest phrase over each span, the root aside.
type phrases map[trees.Span]*trees.Tree

func topLabels(tree *trees.Tree) phrases {
	top := phrases{}
	tree.Walk(func(node *trees.Tree) {
		if node != tree && !node.IsLeaf() && top[node.Span] == nil {
			top[node.Span] = node
		}
	})
	return top
}

func (p phrases) at(span trees.Span) string {
	if p[span] == nil {
		return ""
	}
	return p[span].Label
}

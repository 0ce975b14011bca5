package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/background"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/internal/training"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
)

// A Browser is the state of the Corpus view: the corpus, how it is filtered, sorted and summed up, and what
// it is compared with. When the sentences or the parser change it takes a new Corpus, so a copy keeps its own.
type Browser struct {
	Selected Selection
	Sentence int        // the selected sentence's number, which holds still while rows come in
	Against  Comparison // with another model or another parser's trees
	Trial    *Trial     // stands in for Against, if not nil

	corpus   *Corpus
	training *training.Data
	hasGold  bool
	filter   scored.Filter // the user's own
	task     *background.Task
}

// A Selection is what the user has chosen to see of the corpus.
type Selection struct {
	Order     string `json:"order"`
	Summary   string `json:"summary"`
	Row       string `json:"row,omitempty"`   // the summary's selected row, by name
	RowFilter string `json:"drill,omitempty"` // the filter of the row that was opened
}

// NewBrowser returns a Browser with a filter, whose long work will run as the given task. Reset gives it sentences.
func NewBrowser(where string, data *training.Data, task *background.Task) (Browser, error) {
	filter, err := scored.ParseFilter(where)
	selected := Selection{Order: Orders[0], Summary: Summaries()[0]}
	return Browser{Selected: selected, training: data, filter: filter, task: task}, err
}

// Reset forgets every result, as when the parser changes.
func (b *Browser) Reset(model *parsing.Model, parser *parsing.Parser, threads int, sentences sentence.List) {
	b.Trial = nil
	b.corpus = &Corpus{
		Model: model, Parser: parser, Source: fromParser(parser, contract.Settings{}), Threads: threads, Training: b.training,
	}
	b.Sync(sentences)
}

// Sync takes in the sentences that are new, or have another gold tree.
func (b *Browser) Sync(sentences sentence.List) {
	b.task.Stop()
	inputs := make([]input.Sentence, len(sentences))
	for i, s := range sentences {
		if !s.FromTraining {
			inputs[i] = s.Sentence
		}
	}
	b.corpus, b.hasGold = b.corpus.with(inputs), sentences.HasGold()
}

// NextWrong finds the first sentence after an index that the parser gets wrong, going round to the start.
// It returns that sentence's index and errors, or no errors if there is none.
func (b *Browser) NextWrong(ctx context.Context, sentences sentence.List, after int) (int, []scored.Error, error) {
	for offset := 1; offset <= len(sentences); offset++ {
		index := (after + offset) % len(sentences)
		if sentences[index].Gold == nil {
			continue
		}
		parse, err := b.corpus.score(ctx, b.corpus.Source, index, sentences[index].Sentence)
		if err != nil {
			return 0, nil, err
		}
		if len(parse.Errors) > 0 && !parse.Comparison.Failed {
			return index, parse.Errors, nil
		}
	}
	return 0, nil, nil
}

// Filter returns the user's filter.
func (b *Browser) Filter() string { return b.filter.String() }

// listFilter is the user's filter, narrowed by the summary row that was opened.
func (b *Browser) listFilter() scored.Filter {
	filter, err := scored.ParseFilter(b.filter.String() + " " + b.Selected.RowFilter)
	if err != nil {
		return b.filter
	}
	return filter
}

// comparison returns what the corpus is compared with at present.
func (b *Browser) comparison() Comparison {
	if b.Trial == nil {
		return b.Against
	}
	return Comparison{Name: "the branch", source: fromParser(b.corpus.Parser, b.Trial.Settings()), only: b.Trial.Only}
}

// Fill parses what is left to parse, and then diagnoses errors if the view asks about verdicts.
func (b *Browser) Fill(ctx context.Context) error {
	c, other, filter := b.corpus, b.comparison(), b.filter
	verdicts := needsVerdicts(b.Selected.Summary) || b.listFilter().Scope() == scored.OfDiagnosis
	summary, listed := b.Selected.Summary, b.listFilter()
	depth := why.Depth{Influence: summary == "influence" || listed.Uses("influence"), Split: summary == "blame" || listed.Uses("blame")}
	return b.task.Start(ctx, func(ctx context.Context, report func(pane.Progress)) error {
		if summary == auditSummary {
			err := c.audit(ctx, func(done, total int) { report(pane.Progress{Task: "auditing", Done: done, Total: total}) })
			if err != nil || filter.String() == "" { // only a filter needs the parses
				return err
			}
		}
		if err := c.prepare(ctx); err != nil {
			return err
		}
		if err := c.parse(ctx, other.source, other.covers, reporting(report, "parsing", nil)); err != nil || !verdicts {
			return err
		}
		return c.diagnose(ctx, filter, depth, reporting(report, "diagnosing", nil))
	})
}

// Resume goes on filling a Browser that has been put back in place of another.
func (b *Browser) Resume(ctx context.Context, replaced Browser) error {
	if b.corpus == replaced.corpus {
		return nil
	}
	return b.Fill(ctx)
}

// SetFilter is the command filter.
func (b *Browser) SetFilter(args arguments.Text) error {
	filter, err := scored.ParseFilter(string(args))
	if err == nil {
		b.filter, b.Selected.RowFilter, b.Sentence = filter, "", 0
	}
	return err
}

// CheckFilter returns an error if the filter blames a template that the parser does not have.
func (b *Browser) CheckFilter(ctx context.Context) error {
	blamed := scored.Values(b.filter, "blame")
	if len(blamed) == 0 {
		return nil
	}
	templates, err := templatesOf(ctx, b.corpus.Parser)
	switch {
	case err != nil:
		return err
	case len(templates) == 0:
		return errors.New("blame names one of the perceptron's templates, and this parser has no perceptron")
	}
	for _, name := range blamed {
		if !slices.Contains(templates, scored.TemplateName(name)) {
			return fmt.Errorf("blame: no template is called %.40q; `beamscope info --templates` lists them", name)
		}
	}
	return nil
}

// templatesOf lists the templates whose weights make up a part of a parser's scores. Every state has them all.
func templatesOf(ctx context.Context, parser *parsing.Parser) (templates []string, err error) {
	if !parser.Traits().Steps {
		return nil, nil
	}
	decoder, err := parser.Stepper([]trees.Token{{Word: "a", Tag: "a"}}, contract.Settings{})
	if err != nil || decoder.Profile().Featured == "" {
		return nil, err
	}
	start, err := decoder.Replay(ctx, nil)
	if err != nil {
		return nil, err
	}
	for _, feature := range start.Features(0, start.Candidates(0)[0].Action) {
		templates = append(templates, feature.Template)
	}
	return templates, nil
}

// SetOrder is the command sort.
func (b *Browser) SetOrder(args arguments.Text) error {
	orders := Orders
	if b.comparison().source == nil {
		orders = orders[:len(orders)-1]
	}
	order, err := args.Among(orders, b.Selected.Order)
	if err == nil {
		b.Selected.Order, b.Sentence = order, 0
	}
	return err
}

// SetSummary is the command summary.
func (b *Browser) SetSummary(args arguments.Text) error {
	name, err := args.Among(Summaries(), b.Selected.Summary)
	if err == nil {
		b.Selected.Summary, b.Selected.Row, b.Selected.RowFilter = name, "", ""
	}
	return err
}

// OpenRow narrows the list to the sentences behind a row of the summary.
func (b *Browser) OpenRow(row pane.SummaryRow) {
	b.Selected.Row, b.Selected.RowFilter, b.Sentence = row.Name, row.Filter, 0
}

// Apply is the command apply: it tries a branch's beam, λs and muted templates on the listed sentences.
func (b *Browser) Apply(args arguments.Text, branch contract.Settings) error {
	var trial *Trial
	switch {
	case args == "none":
	case args != "corpus":
		return errors.New("`apply corpus` tries the branch on the corpus, and `apply none` drops the result")
	case branch.Beam == 0 && len(branch.Lambdas)+len(branch.Muted) == 0:
		return errors.New("the branch has nothing that applies to other sentences; " +
			"first try `beam`, `lambda` or `mute`")
	default:
		trial = &Trial{Beam: branch.Beam, Lambdas: branch.Lambdas, Muted: branch.Muted, Only: b.listed()}
		b.Selected.Summary, b.Selected.Row = "against", ""
	}
	b.task.Stop()
	b.corpus, b.Trial = b.corpus.withoutOthers(), trial
	return nil
}

// listed returns the indexes of the sentences that pass the filter, in order, or nil if there is no filter.
func (b *Browser) listed() []int {
	if b.listFilter().String() == "" {
		return nil
	}
	indexes := []int{}
	for _, row := range b.Sentences().Sentences {
		indexes = append(indexes, row.Number-1)
	}
	slices.Sort(indexes)
	return indexes
}

// Sentences returns the content of the Sentences pane.
func (b *Browser) Sentences() pane.Sentences {
	sentences, results := b.corpus.soFar()
	filter, order := b.listFilter(), b.Selected.Order
	rows := list(sentences, results, filter, order)
	if choices := scored.Values(filter, "choice"); len(choices) == 1 {
		for i, row := range rows {
			if row.First != nil {
				rows[i].Place = results[row.Number-1].Compared.Mistakes[row.First.Mistake-1].Choices()[0].At()
			}
		}
		rows = append(rows, b.rightCases(choices[0], filter)...)
	}
	return pane.Sentences{
		Cursor: selectRow(rows, func(row pane.SentenceRow) bool { return row.Number == b.Sentence }),
		Filter: filter.String(), Sort: order, Against: b.comparison().Name, Sentences: rows,
	}
}

// Summary returns the content of the Summary pane.
func (b *Browser) Summary() pane.Summary { return b.summarize(b.Selected.Summary) }

func (b *Browser) summarize(name string) pane.Summary {
	_, results := b.corpus.soFar()
	summary := b.corpus.choose(results, b.filter).summarize(name)
	summary.Cursor = selectRow(summary.Rows, func(row pane.SummaryRow) bool { return row.Name == b.Selected.Row })
	if other := b.comparison().Name; other != "" {
		summary.Total = strings.Replace(summary.Total, "the other", other, 1)
	}
	if !b.hasGold {
		summary.Empty = "These sentences have no gold trees, so there is nothing to score. " +
			"Debug a treebank to see its errors here."
	}
	return summary
}

// selectRow selects the wanted row, or else the first if there is one.
func selectRow[Row any](rows []Row, wanted func(Row) bool) pane.Cursor {
	if len(rows) == 0 {
		return pane.At(-1)
	}
	return pane.At(max(0, slices.IndexFunc(rows, wanted)))
}

// Orders lists the ways to sort sentences. Each but the first puts the worst first.
var Orders = []string{"number", "f1", "errors", "length", "against"}

// list returns the sentences that pass a filter, in one of the Orders.
// One that is not yet parsed passes only the empty filter.
func list(sentences []input.Sentence, results []*scored.Parse, filter scored.Filter, order string) []pane.SentenceRow {
	rows := []pane.SentenceRow{}
	for i, result := range results {
		row := pane.SentenceRow{Number: i + 1, Tokens: sentences[i].Tokens, Length: len(sentences[i].Tokens), Parsed: result != nil}
		if row.Length == 0 || result == nil && filter.String() != "" {
			continue
		}
		if result != nil {
			errors := filter.Errors(result)
			if !filter.Passes(scored.OfSentence, result, nil) || !filter.HasBrackets(result) && (result.Other == nil || !filter.HasBrackets(result.Other)) {
				continue
			}
			if row.F1, row.OtherF1, row.Errors = result.F1(), result.Other.F1(), len(errors); len(errors) > 0 {
				row.First = &errors[0].Error
			}
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b pane.SentenceRow) int { return cmp.Compare(sortKey(a, order), sortKey(b, order)) })
	return rows
}

func sortKey(row pane.SentenceRow, order string) float64 {
	const last = 1000
	switch {
	case order == "errors":
		return -float64(row.Errors)
	case order == "length":
		return -float64(row.Length)
	case order == "f1" && row.F1 != nil:
		return *row.F1
	case order == "against" && row.F1 != nil && row.OtherF1 != nil:
		return *row.F1 - *row.OtherF1
	}
	return last
}

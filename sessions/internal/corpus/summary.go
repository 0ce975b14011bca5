package corpus

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A selection is the results that pass a filter, and their brackets that do.
type selection struct {
	corpus      *Corpus
	chosen      []bool // by index in the corpus
	filter      scored.Filter
	params      parseval.Params
	sentences   []*scored.Parse
	comparisons []parseval.Comparison
	other       *selection // of the second parses; nil if there are none
}

func (c *Corpus) choose(results []*scored.Parse, filter scored.Filter) *selection {
	s := &selection{corpus: c, chosen: make([]bool, len(results)), filter: filter, params: c.Model.Params()}
	others := &selection{filter: filter, params: s.params}
	paired := slices.ContainsFunc(results, func(r *scored.Parse) bool { return r != nil && r.Other != nil })
	for i, result := range results {
		// With a second parser, only sentences that both have parsed count, so that the figures compare.
		if result == nil || result.Gold == nil || paired && result.Other == nil || !filter.Passes(scored.OfSentence, result, nil) {
			continue
		}
		s.chosen[i] = true
		if s.add(result); paired {
			others.add(result.Other)
			s.other = others
		}
	}
	return s
}

func (s *selection) add(result *scored.Parse) {
	s.sentences, s.comparisons = append(s.sentences, result), append(s.comparisons, s.filter.Brackets(result))
}

type summary struct {
	name, title string
	fill        func(s *selection, into *pane.Summary)
}

var summaries = []summary{
	{"choices", "Recurring choices", recurringChoices},
	{"reasons", "Reasons", byError("reason", func(e scored.Error) string { return string(e.Reason) })},
	{"classes", "Error classes", byError("class", func(e scored.Error) string { return string(e.Class) })},
	{"labels", "F1 by label", byScore("label", func(s *selection) []parseval.Row { return s.params.ByLabel(s.comparisons) }, "")},
	{"spans", "F1 by span length", byScore("words", func(s *selection) []parseval.Row { return parseval.BySpan(s.comparisons) }, "")},
	{"rare", "F1 of spans with a rare word", byScore("words", rareSpans, "rare ")},
	{"confusions", "Label confusions", byError("confusion", func(e scored.Error) string { return e.Confusion })},
	{"verdicts", "Verdicts", byError("verdict", func(e scored.Error) string { return string(e.Verdict) })},
	{"blame", "Templates most to blame", byError("blame", func(e scored.Error) string { return e.Blame })},
	{"against", "Who is right alone", whoIsRight},
	{"influence", "Most influential words", byError("influence", func(e scored.Error) string { return e.Word })},
	{auditSummary, "Where gold may be wrong", suspectPlaces},
}

// Summaries returns the names of the summaries.
func Summaries() []string {
	return lists.Map(summaries, func(s summary) string { return s.name })
}

// needsVerdicts reports whether a summary is empty until errors are diagnosed.
func needsVerdicts(name string) bool {
	return slices.Contains([]string{"verdicts", "blame", "reasons", "influence"}, name)
}

// summarize returns one of the Summaries.
func (s *selection) summarize(name string) pane.Summary {
	index := slices.Index(Summaries(), name)
	result := pane.Summary{Name: name, Title: summaries[index].title, Number: index + 1, Count: len(summaries), Total: s.headline(), Rows: []pane.SummaryRow{}}
	summaries[index].fill(s, &result)
	result.Title, result.Total = s.params.Worded(result.Title), s.params.Worded(result.Total)
	for i, column := range result.Columns {
		result.Columns[i] = s.params.Worded(column)
	}
	return result
}

func (s *selection) headline() string {
	totals := s.params.Summarize(s.comparisons)
	wrong := prose.Count(totals.Gold+totals.Test-2*totals.Matched, "wrong bracket")
	switch {
	case len(s.sentences) == 0:
		return ""
	case s.filter.Scope() >= scored.OfError && s.other == nil:
		return wrong
	case s.filter.Scope() >= scored.OfError:
		theirs := s.params.Summarize(s.other.comparisons)
		return fmt.Sprintf("%s; the other has %s", wrong, prose.Number(theirs.Gold+theirs.Test))
	case s.other != nil:
		return fmt.Sprintf("F1 %.2f; the other has %.2f", totals.F1, s.params.Summarize(s.other.comparisons).F1)
	}
	return fmt.Sprintf("F1 %.2f · %s", totals.F1, wrong)
}

// A count is the brackets under one name, and the mistakes that cost them.
type count struct{ brackets, mistakes int }

func (s *selection) countErrors(errors func(*scored.Parse) []scored.Error, nameOf func(scored.Error) string) (counts map[string]count, total int) {
	type mistake struct {
		name string
		id   int
	}
	counts = map[string]count{}
	for _, sentence := range s.sentences {
		var seen []mistake
		for _, e := range errors(sentence) {
			name := nameOf(e)
			if name == "" {
				continue
			}
			c := counts[name]
			if c.brackets++; !slices.Contains(seen, mistake{name, e.Mistake}) {
				seen = append(seen, mistake{name, e.Mistake})
				c.mistakes++
			}
			counts[name] = c
			total++
		}
	}
	return counts, total
}

func costliest(counts ...map[string]count) []string {
	names := map[string]count{}
	for _, some := range slices.Backward(counts) {
		for name := range some {
			names[name] = counts[0][name]
		}
	}
	return slices.SortedFunc(maps.Keys(names), func(a, b string) int { return cmp.Or(names[b].brackets-names[a].brackets, cmp.Compare(a, b)) })
}

// byError makes a summary that counts wrong brackets by one of the filter's fields.
func byError(field string, nameOf func(scored.Error) string) func(*selection, *pane.Summary) {
	return func(s *selection, into *pane.Summary) {
		ours, total := s.countErrors(s.filter.Errors, nameOf)
		var theirs map[string]count
		into.Columns = []string{field, "brackets", "%", "mistakes"}
		if s.other != nil && !needsVerdicts(into.Name) {
			theirs, _ = s.other.countErrors(s.filter.Errors, nameOf)
			into.Columns[3] = "other"
		}
		for _, name := range costliest(ours, theirs) {
			share, last := float64(ours[name].brackets)/float64(max(total, 1)), ours[name].mistakes
			if theirs != nil {
				last = theirs[name].brackets
			}
			into.Rows = append(into.Rows, pane.SummaryRow{
				Name: name, Values: []float64{float64(ours[name].brackets), 100 * share, float64(last)}, Share: share, Filter: scored.Term(field, name),
			})
		}
	}
}

// byScore makes a summary of F1. Its rows are labels, or ranges of span length.
func byScore(heading string, rowsOf func(*selection) []parseval.Row, filterPrefix string) func(*selection, *pane.Summary) {
	return func(s *selection, into *pane.Summary) {
		into.Columns = []string{heading, "F1", "gold", "recall", "precision"}
		var theirs []parseval.Row
		if s.other != nil {
			into.Columns, theirs = []string{heading, "F1", "other F1", "gold"}, rowsOf(s.other)
		}
		for _, row := range rowsOf(s) {
			filter := scored.Term("label", row.Name)
			if row.Min > 0 {
				filter = fmt.Sprintf("len>=%d", row.Min)
			}
			if row.Max > 0 {
				filter += fmt.Sprintf(" len<=%d", row.Max)
			}
			values := []float64{row.F1, float64(row.Gold), row.Recall, row.Precision}
			if s.other != nil {
				values = []float64{row.F1, 0, float64(row.Gold)}
				if i := slices.IndexFunc(theirs, func(r parseval.Row) bool { return r.Name == row.Name }); i >= 0 {
					values[1] = theirs[i].F1
				}
			}
			into.Rows = append(into.Rows, pane.SummaryRow{Name: row.Name, Values: values, Share: row.F1 / 100, Filter: filterPrefix + filter})
		}
	}
}

func rareSpans(s *selection) []parseval.Row {
	rare := make([]parseval.Comparison, len(s.comparisons))
	for i, comparison := range s.comparisons {
		rare[i] = comparison.Select(func(b parseval.Bracket) bool { return s.sentences[i].HasRare(b.Span) })
	}
	return parseval.BySpan(rare)
}

// whoIsRight counts, by class, the errors that only one of the two parsers makes.
func whoIsRight(s *selection, into *pane.Summary) {
	into.Columns = []string{"class", "only this", "only other"}
	if s.other == nil {
		into.Empty = "Nothing to compare with. Start with --against MODEL or FILE, or change a λ or the beam and :apply corpus."
		return
	}
	passing := func(of *scored.Parse, errors []scored.Error) []scored.Error {
		return slices.DeleteFunc(errors, func(e scored.Error) bool { return !s.filter.PassesBracket(of, &e) })
	}
	class := func(e scored.Error) string { return string(e.Class) }
	weAreRight, ourTotal := s.countErrors(func(r *scored.Parse) []scored.Error { return passing(r.Other, r.Other.Unshared(r)) }, class)
	theyAreRight, theirTotal := s.countErrors(func(r *scored.Parse) []scored.Error { return passing(r, r.Unshared(r.Other)) }, class)
	row := func(name string, ours, theirs int, filter string) {
		into.Rows = append(into.Rows, pane.SummaryRow{Name: name, Values: []float64{float64(ours), float64(theirs)}, Share: float64(ours) / float64(max(1, ours+theirs)), Filter: filter})
	}
	row("all brackets", ourTotal, theirTotal, "against!=same")
	for _, name := range costliest(weAreRight, theyAreRight) {
		row(name, weAreRight[name].brackets, theyAreRight[name].brackets, "against!=same "+scored.Term("class", name))
	}
}

package corpus

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/pattern"
	"github.com/beamscope/beamscope/trees/readings"
)

// This file finds the choices that a parser gets wrong again and again.

// chances knows where a corpus's gold trees take either way of a choice. It is safe for many goroutines.
type chances struct {
	mutex  sync.Mutex
	index  *readings.Index
	places map[string][]readings.Case // by the choice's name
}

func (c *Corpus) chancesOf(choice readings.Choice) []readings.Case {
	c.chances.mutex.Lock()
	defer c.chances.mutex.Unlock()
	if c.chances.index == nil {
		bank := treebankOf(c.sentences).Trees
		c.chances.index, c.chances.places = c.Model.Style().Index(bank), map[string][]readings.Case{}
	}
	name := choice.Name()
	if c.chances.places[name] == nil {
		c.chances.places[name] = slices.Concat(c.chances.index.Cases(choice))
	}
	return c.chances.places[name]
}

// prepare finds the counts of the training data, which takes a while if it must be read.
func (c *Corpus) prepare(ctx context.Context) error {
	var counts readings.Counts
	indexed, err := c.Training.Indexed(ctx, c.Model.Style())
	if indexed != nil {
		counts = indexed.Counts()
	} else if err == nil && c.Foreign == "" {
		counts, err = c.Model.Counts()
	}
	if err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.counts = counts
	return nil
}

// A recurrence is one choice, and the mistakes in it.
type recurrence struct {
	readings.Choice
	count
}

func (s *selection) recurrences() map[string]*recurrence {
	all := map[string]*recurrence{}
	counts, _ := s.countErrors(s.filter.Errors, func(e scored.Error) string { return e.Choice })
	for _, result := range s.sentences {
		for _, e := range result.Errors {
			if count, listed := counts[e.Choice]; listed && all[e.Choice] == nil {
				choice, _ := result.Compared.Mistakes[e.Mistake-1].Recurring()
				all[e.Choice] = &recurrence{choice, count}
			}
		}
	}
	return all
}

// chancesAmong counts the places in the selected sentences where gold takes either way.
func (s *selection) chancesAmong(choice readings.Choice) (count int) {
	for _, place := range s.corpus.chancesOf(choice) {
		if s.chosen[place.Tree] {
			count++
		}
	}
	return count
}

// recurringChoices lists the costliest choices, those that do recur first, each with the chances that there were to get it wrong.
func recurringChoices(s *selection, into *pane.Summary) {
	const mostRows = 40
	if into.Columns = []string{"choice", "wrong", "chances", "brackets"}; s.filter.Scope() == scored.OfSentence {
		into.Note = s.hotSpots()
	}
	all := s.recurrences()
	names := slices.SortedFunc(maps.Keys(all), func(a, b string) int {
		return cmp.Or(min(all[b].mistakes, 2)-min(all[a].mistakes, 2), all[b].brackets-all[a].brackets, cmp.Compare(a, b))
	})
	s.corpus.mutex.Lock()
	counts := s.corpus.counts
	s.corpus.mutex.Unlock()
	for _, name := range names[:min(mostRows, len(names))] {
		r := all[name]
		row := pane.SummaryRow{
			Name: name, Filter: scored.Term("choice", name),
			Values: []float64{float64(r.mistakes), float64(s.chancesAmong(r.Choice)), float64(r.brackets)},
		}
		if counts != nil {
			t, _ := r.Count(counts, func(readings.Tally) bool { return false })
			if row.Training = brief(t.Parse) + " to " + brief(t.Gold); t.Parse == t.Gold && t.Gold.Pruned() {
				row.Training = "both " + brief(t.Gold)
			}
		}
		into.Rows = append(into.Rows, row)
	}
}

func brief(count readings.Count) string {
	if count.Pruned() && count.Least > 0 {
		return fmt.Sprintf("%d to %d", count.Least, count.Most)
	}
	if count.Pruned() {
		return fmt.Sprintf("under %d", count.Most+1)
	}
	return prose.Number(count.Least)
}

// InFile says how often the parser gets the choice of an inquiry wrong, once the whole corpus is parsed.
func (b *Browser) InFile(inquiry why.Inquiry) string {
	sentences, results := b.corpus.soFar()
	choice, recurs := inquiry.Mistake().Recurring()
	for i, result := range results {
		recurs = recurs && (result != nil || sentences[i].Gold == nil)
	}
	if !recurs {
		return ""
	}
	s := b.corpus.choose(results, scored.Filter{})
	if r, chances := s.recurrences()[choice.Name()], s.chancesAmong(choice); r != nil && chances > 1 {
		const text = "The parser makes this kind of choice wrongly in %s of %s places in this file."
		return fmt.Sprintf(text, prose.Number(r.mistakes), prose.Number(chances))
	}
	return ""
}

// rightCases returns a row for each sentence in which the parser makes a named choice rightly, and never wrongly.
func (b *Browser) rightCases(name string, filter scored.Filter) (rows []pane.SentenceRow) {
	_, results := b.corpus.soFar()
	s := b.corpus.choose(results, filter.Without("choice"))
	r := s.recurrences()[name]
	if r == nil {
		return nil
	}
	listed := map[int]bool{}
	for _, place := range b.corpus.chancesOf(r.Choice) {
		result := results[place.Tree]
		if !s.chosen[place.Tree] || listed[place.Tree] ||
			slices.ContainsFunc(result.Errors, func(e scored.Error) bool { return e.Choice == name }) ||
			slices.ContainsFunc(result.Compared.Mistakes, func(m readings.Mistake) bool { return m.Involves(place.Span) }) {
			continue
		}
		listed[place.Tree], rows = true, append(rows, pane.SentenceRow{
			Number: place.Tree + 1, Tokens: result.Tokens, Length: len(result.Tokens), Parsed: true, F1: result.F1(), Place: place.Span, Right: true,
		})
	}
	slices.SortFunc(rows, func(a, b pane.SentenceRow) int { return a.Number - b.Number })
	return rows
}

// hotSpots names the labels and marks whose sentences hold far more than their share of the wrong brackets.
func (s *selection) hotSpots() string {
	const most, fewestSentences, leastExcess, leastRatio = 3, 10, 0.03, 1.3
	if s.corpus.Model.BuildsArcs() { // its advice is a pattern, which only phrases have
		return ""
	}
	holding := map[string][]*scored.Parse{}
	for _, result := range s.sentences {
		result.Gold.Walk(func(node *trees.Tree) {
			all, isMark := holding[node.Label], !strings.ContainsFunc(node.Word, unicode.IsLetter) && !strings.ContainsFunc(node.Word, unicode.IsDigit)
			if isMark && node.Label != "-RRB-" && (all == nil || all[len(all)-1] != result) {
				holding[node.Label] = append(all, result)
			}
		})
	}
	count := func(results []*scored.Parse) (gold, wrong float64) {
		for _, result := range results {
			gold, wrong = gold+float64(len(result.Comparison.Matched)+len(result.Comparison.Missing)), wrong+float64(len(result.Errors))
		}
		return gold, wrong
	}
	allGold, allWrong := count(s.sentences)
	excess := map[string]float64{}
	for label, results := range holding {
		gold, wrong := count(results)
		if gold, wrong = gold/allGold, wrong/allWrong; len(results) >= fewestSentences && wrong >= leastRatio*gold && wrong-gold >= leastExcess {
			excess[label] = wrong - gold
		}
	}
	labels := slices.SortedFunc(maps.Keys(excess), func(a, b string) int { return cmp.Or(cmp.Compare(excess[b], excess[a]), cmp.Compare(a, b)) })
	if len(labels) == 0 {
		return ""
	}
	var names, patterns []string
	found := map[*scored.Parse]bool{}
	for _, label := range labels[:min(most, len(labels))] {
		names, patterns = append(names, strings.Replace(label, "-LRB-", "parentheses", 1)), append(patterns, pattern.Quote(label))
		for _, result := range holding[label] {
			found[result] = true
		}
	}
	gold, wrong := count(slices.Collect(maps.Keys(found)))
	const text = "Sentences with %s hold %.0f%% of the wrong brackets, and only %.0f%% of gold's. :filter %s"
	return fmt.Sprintf(text, strings.Join(names, " or "), 100*wrong/allWrong, 100*gold/allGold, scored.Term("pattern", strings.Join(patterns, "|")))
}

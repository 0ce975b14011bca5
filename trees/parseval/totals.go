package parseval

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// A Score is a count of brackets, with percentages from 0 to 100.
type Score struct {
	Recall    float64 `json:"recall"`
	Precision float64 `json:"precision"`
	F1        float64 `json:"f1"`
	Matched   int     `json:"matched"`
	Gold      int     `json:"gold"`
	Test      int     `json:"test"`
}

func (s *Score) add(matched, missing, extra int) {
	s.Matched += matched
	s.Gold += matched + missing
	s.Test += matched + extra
	s.Recall, s.Precision = percent(s.Matched, s.Gold), percent(s.Matched, s.Test)
	s.F1 = percent(2*s.Matched, s.Gold+s.Test)
}

func percent(part, whole int) float64 { return ratio(100*part, whole) }

func ratio(a, b int) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// Totals sums comparisons. The zero value is ready to use, and every field is
// up to date after each Add.
type Totals struct {
	Sentences int `json:"sentences"`
	Failed    int `json:"failed"` // parses with no words, counted as all missed
	Score
	CompleteMatch     float64 `json:"complete_match"` // percentage of sentences
	TaggingAccuracy   float64 `json:"tagging_accuracy"`
	AverageCrossing   float64 `json:"average_crossing"`     // brackets a sentence
	NoCrossing        float64 `json:"no_crossing"`          // percentage of sentences
	TwoOrLessCrossing float64 `json:"two_or_less_crossing"` // percentage of sentences

	// UAS and LAS are the percentages of words with the right head, and with the right relation too. They are nil for phrases.
	UAS *float64 `json:"uas,omitempty"`
	LAS *float64 `json:"las,omitempty"`

	complete, words, correctTags        int
	mislabelled                         int
	crossings, uncrossed, barelyCrossed int
}

// Add counts one more sentence.
func (t *Totals) Add(c Comparison) {
	t.Sentences++
	t.add(len(c.Matched), len(c.Missing), len(c.Extra))
	t.words += c.Words
	t.correctTags += c.CorrectTags
	t.crossings += len(c.Crossing)
	if t.mislabelled += len(c.Mislabelled); c.Arcs {
		t.UAS, t.LAS = new(percent(t.Matched+t.mislabelled, t.Gold)), new(t.Recall)
	}
	switch {
	case c.Failed:
		t.Failed++
	case c.isComplete():
		t.complete++
		fallthrough
	case len(c.Crossing) == 0:
		t.uncrossed++
		fallthrough
	case len(c.Crossing) <= 2:
		t.barelyCrossed++
	}
	t.CompleteMatch = percent(t.complete, t.Sentences)
	t.TaggingAccuracy = percent(t.correctTags, t.words)
	t.AverageCrossing = ratio(t.crossings, t.Sentences)
	t.NoCrossing = percent(t.uncrossed, t.Sentences)
	t.TwoOrLessCrossing = percent(t.barelyCrossed, t.Sentences)
}

// A Summary has totals for all sentences, and for those within the cut-off.
type Summary struct {
	Totals
	Cutoff       int    `json:"cutoff"`
	WithinCutoff Totals `json:"within_cutoff"`
}

// Add counts one more sentence.
func (s *Summary) Add(c Comparison) {
	s.Totals.Add(c)
	if c.Length <= s.Cutoff {
		s.WithinCutoff.Add(c)
	}
}

// Summarize totals comparisons with p's cut-off.
func (p Params) Summarize(comparisons []Comparison) Summary {
	summary := Summary{Cutoff: p.cutoff}
	for _, c := range comparisons {
		summary.Add(c)
	}
	return summary
}

// A Row is one line of a breakdown.
type Row struct {
	Name string `json:"name"` // a label, or a range of lengths such as "11-15"
	// Min and Max bound a range of lengths. Max is 0 if it has no end.
	Min int `json:"min,omitempty"`
	Max int `json:"max,omitempty"`
	Score
}

// ByLabel returns a row for each canonical label, the commonest in gold first.
func (p Params) ByLabel(comparisons []Comparison) []Row {
	p.unlabelled = false // brackets match without labels, but still have them
	rows := breakDown(comparisons, func(_ Comparison, b Bracket) Row { return Row{Name: p.Category(b.Label)} })
	slices.SortStableFunc(rows, func(a, b Row) int { return b.Gold - a.Gold })
	return rows
}

// ByLength returns a row for each range of sentence lengths that occurs.
func ByLength(comparisons []Comparison) []Row {
	limits := []int{10, 20, 30, 40, 50, 70}
	return breakDown(comparisons, func(c Comparison, _ Bracket) Row { return lengthRow(c.Length, limits) })
}

// BySpan returns a row for each range of span lengths that occurs. Lengths
// count punctuation, as a Bracket's do.
func BySpan(comparisons []Comparison) []Row {
	limits := []int{1, 2, 3, 4, 5, 10, 15, 20, 30, 40}
	return breakDown(comparisons, func(_ Comparison, b Bracket) Row { return lengthRow(b.Reach(), limits) })
}

// ByGroup returns a row for each group of sentences, in the order of their first sentences.
func ByGroup(comparisons []Comparison, groupOf func(index int) string) []Row {
	var rows []Row
	places := map[string]int{}
	for i, c := range comparisons {
		name := groupOf(i)
		if _, seen := places[name]; !seen {
			places[name], rows = len(rows), append(rows, Row{Name: name})
		}
		rows[places[name]].add(len(c.Matched), len(c.Missing), len(c.Extra))
	}
	return rows
}

// lengthRow names the range that holds length. Each range ends at a limit.
func lengthRow(length int, limits []int) Row {
	row := Row{Min: 1}
	for _, limit := range limits {
		if length <= limit {
			row.Max, row.Name = limit, strconv.Itoa(limit)
			if row.Min < limit {
				row.Name = fmt.Sprintf("%d-%d", row.Min, limit)
			}
			return row
		}
		row.Min = limit + 1
	}
	row.Name = fmt.Sprintf("%d+", row.Min)
	return row
}

// breakDown scores each bracket in the row that rowOf names for it.
func breakDown(comparisons []Comparison, rowOf func(Comparison, Bracket) Row) []Row {
	rows := map[Row]Row{}
	for _, c := range comparisons {
		count := func(brackets []Bracket, matched, missing, extra int) {
			for _, b := range brackets {
				blank := rowOf(c, b)
				row := cmp.Or(rows[blank], blank)
				row.add(matched, missing, extra)
				rows[blank] = row
			}
		}
		count(c.Matched, 1, 0, 0)
		count(c.Missing, 0, 1, 0)
		count(c.Extra, 0, 0, 1)
	}
	return slices.SortedFunc(maps.Values(rows), func(a, b Row) int { return cmp.Or(a.Min-b.Min, cmp.Compare(a.Name, b.Name)) })
}

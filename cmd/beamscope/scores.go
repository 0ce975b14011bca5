package main

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/beamscope/beamscope/trees/nbest"
	"github.com/beamscope/beamscope/trees/parseval"
)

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
	shares("recall", all.Recall, short.Recall)
	shares("precision", all.Precision, short.Precision)
	shares("F1", all.F1, short.F1)
	if s.Oracle != nil {
		shares("oracle F1", s.Oracle.F1, s.Oracle.WithinCutoff.F1)
	}
	shares("complete match", all.CompleteMatch, short.CompleteMatch)
	shares("average crossing", all.AverageCrossing, short.AverageCrossing)
	shares("no crossing", all.NoCrossing, short.NoCrossing)
	shares("tagging accuracy", all.TaggingAccuracy, short.TaggingAccuracy)
	counts("matched brackets", all.Matched, short.Matched)
	counts("gold brackets", all.Gold, short.Gold)
	counts("test brackets", all.Test, short.Test)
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

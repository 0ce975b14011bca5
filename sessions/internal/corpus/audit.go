package corpus

import (
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/audit"
)

// auditSummary names the summary of the places where gold itself may be wrong.
const auditSummary = "audit"

// audit finds those places, unless that is done already.
func (c *Corpus) audit(ctx context.Context, progress func(done, total int)) error {
	if c.suspects() != nil {
		return nil
	}
	evidence, err := c.Training.Sentences(ctx)
	if err != nil {
		return err
	}
	a := audit.Audit{Treebank: treebankOf(c.sentences), Evidence: treebankOf(evidence), Style: c.Model.Style(), Threads: c.Threads, Progress: progress}
	places, err := a.Places(ctx)
	if err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.places = append([]audit.Place{}, places...) // not nil, even if there are none
	return nil
}

func treebankOf(sentences []input.Sentence) *trees.Treebank {
	bank := &trees.Treebank{}
	for _, s := range sentences {
		bank.Trees, bank.Places = append(bank.Trees, s.Gold), append(bank.Places, trees.Place{File: s.File, Line: s.Line})
	}
	return bank
}

func (c *Corpus) suspects() []audit.Place {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.places
}

// standing returns the places whose tree is as it was when they were found. So a correction
// takes its tree off the list at once, with no new audit, and undoing it brings the tree back.
func (c *Corpus) standing() []audit.Place {
	return slices.DeleteFunc(slices.Clone(c.suspects()), func(p audit.Place) bool {
		return p.Sentence > len(c.sentences) || c.sentences[p.Sentence-1].Gold != p.Tree
	})
}

func rowName(p audit.Place) string { return fmt.Sprintf("%d: %s", p.Sentence, p.Gold.Text) }

func suspectPlaces(s *selection, into *pane.Summary) {
	into.Columns = []string{"in this sentence, gold", "as gold", "as suggested"}
	if s.corpus.suspects() == nil {
		into.Total, into.Empty = "", "The audit has not finished."
		return
	}
	for _, p := range s.corpus.standing() {
		if s.filter.String() == "" || s.chosen[p.Sentence-1] {
			into.Rows = append(into.Rows, pane.SummaryRow{Name: rowName(p), Values: []float64{float64(p.Gold.Count), float64(p.Suggested.Count)}, Place: &p})
		}
	}
	into.Total = prose.Count(len(into.Rows), "place")
}

// Suspect returns the words of the audit's selected place, if that is in the sentence with an index.
func (b *Browser) Suspect(index int) trees.Span {
	if b.Selected.Summary != auditSummary {
		return trees.Span{}
	}
	for _, p := range b.corpus.standing() {
		if p.Sentence == index+1 && rowName(p) == b.Selected.Row {
			return p.Span
		}
	}
	return trees.Span{}
}

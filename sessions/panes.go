package sessions

import (
	"context"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/content"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// A paneRecord is all that a session knows of one pane.
type paneRecord struct {
	name    pane.Name
	content func() pane.Content
	rows    func() list // to select from
}

// panes returns a record for each of pane.Names, bound to s as it is now.
func (s *debugger) panes() []paneRecord {
	step, why := s.stepContent(), s.whyContent()
	records := []paneRecord{
		plain(pane.StackPane, step.Stack),
		plain(pane.QueuePane, step.Queue),
		withRows(pane.BeamPane, step.Beam, s.beamRows),
		withRows(pane.ActionsPane, step.Actions, s.actionRows),
		withRows(pane.FeaturesPane, step.Features, s.featureRows),
		plain(pane.LinearizationsPane, step.Linearizations),
		withRows(pane.TimelinePane, step.Timeline, s.timelineRows),
		withRows(pane.SearchPane, step.Search, func(pane.Search) list { return s.beamRows(step.Beam()) }),

		withRows(pane.ErrorsPane, s.trees.Errors, s.errorRows),
		plain(pane.TreePane, func() pane.Content { return s.trees.Parse(s.binarized) }),
		plain(pane.ReferencePane, func() pane.Content { return s.trees.Reference(s.binarized) }),
		withRows(pane.NBestPane, s.trees.NBest, s.nbestRows),
		withRows(pane.ReadingsPane, s.trees.Readings, s.readingRows),
		plain(pane.RerankerPane, s.trees.Reranker),
		withRows(pane.AgainstPane, s.trees.Against, s.againstRows),

		withRows(pane.WhyPane, why.Explanation, func(pane.Why) list { return s.decidingRow() }),
		plain(pane.WinnerPane, why.Parse),
		plain(pane.RepairPane, why.Repair),
		withRows(pane.PrecedentsPane, why.Precedents, s.precedentRows),
		withRows(pane.InsidePane, why.Inside, func(pane.Details) list { return s.decidingRow() }),
		withRows(pane.InfluencePane, why.Influence, s.wordRows(&s.diagnosis.Selected.Word)),
		withRows(pane.WeightsPane, why.Weights, s.weightRows),
		withRows(pane.StepsPane, why.Steps, s.stepRows),
		withRows(pane.TokensPane, why.Tokens, s.tokenRows),

		withRows(pane.SummaryPane, s.corpus.Summary, s.summaryRows),
		withRows(pane.SentencesPane, s.corpus.Sentences, s.sentenceRows),

		withRows(pane.ActionInfluencePane, func() pane.Content { return content.ActionInfluence(s.actionInfluence) },
			s.wordRows(&s.actionInfluence.Selected)),
		withRows(pane.ChangesPane, func() pane.Content { return content.Changes(s.changes) }, s.changeRows),
		withRows(pane.EvidencePane, func() pane.Content { return content.Evidence(s.evidence) }, s.evidenceRows),
		plain(pane.BreakpointsPane, s.breakpoints.Content),
		plain(pane.CommandsPane, Commands),
	}
	for i, record := range records {
		if s.Stepper == nil && record.name.NeedsSteps() {
			records[i] = plain(record.name, func() pane.Text {
				return pane.Text{Text: "This pane is left out: " + contract.ErrNoSteps.Error() + "."}
			})
		}
	}
	return records
}

// plain makes the record of a pane that has no rows.
func plain[C pane.Content](name pane.Name, get func() C) paneRecord {
	return paneRecord{name: name, content: func() pane.Content { return get() }, rows: func() list { return list{} }}
}

// withRows makes the record of a pane that is a list, except when a pane.Text stands in for it.
func withRows[C, Listed pane.Content](name pane.Name, get func() C, rows func(Listed) list) paneRecord {
	record := plain(name, get)
	record.rows = func() list {
		if listed, ok := record.content().(Listed); ok {
			return rows(listed)
		}
		return list{}
	}
	return record
}

// paneAliases are other names that users may well try.
var paneAliases = map[string]pane.Name{
	"words":  pane.InfluencePane,
	"rnns":   pane.LinearizationsPane,
	"next":   pane.ActionsPane,
	"gold":   pane.ReferencePane,
	"trees":  pane.TreePane,
	"corpus": pane.SentencesPane,
}

// A viewRecord is all that a session knows of one view, besides its pane.Panes.
type viewRecord struct {
	prepare func(context.Context) error // starts the work that it shows the result of; may be nil
	// The tree that gold adopts, which may be nil, and the derivation that export writes, given the focused pane.
	tree func(focus pane.Name) *trees.Tree
	path func(ctx context.Context, focus pane.Name) (*decoding.Path, error)
}

// views returns a record for each of pane.Views, bound to s as it is now.
func (s *debugger) views() map[pane.View]viewRecord {
	cursorTree := func(pane.Name) *trees.Tree {
		if s.Stepper == nil {
			return s.Scored.Tree
		}
		return s.cursor.Path().Tree()
	}
	cursorPath := func(context.Context, pane.Name) (*decoding.Path, error) { return s.cursor.Path(), nil }
	shownTree := func(pane.Name) *trees.Tree { return s.trees.ShownTree() }
	why := s.whyContent()
	return map[pane.View]viewRecord{
		pane.StepView:   {nil, cursorTree, cursorPath},
		pane.SearchView: {nil, cursorTree, cursorPath},
		pane.TreesView:  {s.prepareTrees, shownTree, s.trees.FocusedPath},
		pane.WhyView:    {s.prepareWhy, why.FocusedTree, why.FocusedPath},
		pane.CorpusView: {s.corpus.Fill, cursorTree, cursorPath},
	}
}

func (s *debugger) stepContent() content.Step {
	return content.Step{At: &s.cursor, ShowPruned: s.showPruned, LightFeature: s.layout.Focus == pane.FeaturesPane}
}

func (s *debugger) whyContent() content.Why {
	return content.Why{Diagnosis: &s.diagnosis, InFile: s.corpus.InFile}
}

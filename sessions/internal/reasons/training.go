package reasons

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/training"
	"github.com/beamscope/beamscope/sessions/pane"
)

func needsTraining(purpose string) pane.Text {
	return pane.Text{Text: "To " + purpose + ", start with --train TREEBANK, the data that the model was trained on."}
}

// testAnnotation asks whether the training data mostly brackets the same words as the parser did.
func (e *Examiner) testAnnotation(ctx context.Context, why *pane.Why) error {
	if !e.Training.Given() {
		why.Panes[pane.UsagePane] = needsTraining("see how the treebank brackets these words")
		return nil
	}
	parse := e.Decoding.Scored
	pattern := training.NewPattern(bracketsOf(why), parse.Tree, parse.Tokens, e.Decoding.Model.Params())
	usage, err := e.Training.Usage(ctx, pattern, parse.Tree, why.RepairTree)
	if err != nil {
		return err
	}
	why.Usage, why.Panes[pane.UsagePane] = &usage, usage
	if usage.ByTags || usage.Total < 2 {
		return nil
	}
	usual := usage.Ways[0]
	if !usual.Parsers || usual.Repairs || 2*usual.Count <= usage.Total {
		return nil
	}
	text := fmt.Sprintf("The parser follows the treebank: %s of %s times, the training data has %s",
		prose.Number(usual.Count), prose.Number(usage.Total), usual.Text)
	// One document's convention is a common cause. A treebank in one file has no documents to tell apart.
	if chief := usual.Files[0]; 2*chief.Count > usual.Count && e.Training.HasSeveralFiles() {
		share := "all"
		if chief.Count < usual.Count {
			share = prose.Number(chief.Count) + " of them"
		}
		text += fmt.Sprintf(", %s in %s", share, filepath.Base(chief.File))
	}
	found(why, pane.Finding{Reason: pane.AnnotationReason, Text: text + ".", Try: takeRepair(why)})
	return nil
}

// testPrecedents asks whether the training states that are most like the deciding one mostly go the parser's way.
func (e *Examiner) testPrecedents(ctx context.Context, why *pane.Why) error {
	split, network := why.RepairSplit, e.drivingNetwork(why)
	switch {
	case network == "":
		const text = "Precedents are found by a network's vector for each state, and this parser gives none."
		why.Panes[pane.PrecedentsPane] = pane.Text{Text: text}
		return nil
	case !e.Training.Given():
		why.Panes[pane.PrecedentsPane] = needsTraining("find the training cases that are most like this one")
		return nil
	}
	cases, err := e.Training.Precedents(ctx, e.Decoding, network, split.WinnerActions[:why.RepairStep], e.Report)
	if err != nil {
		return err
	}
	taken, wanted := split.Deciding.Winner, split.Deciding.Rival
	count := func(action string) int {
		return len(slices.DeleteFunc(slices.Clone(cases), func(p pane.Precedent) bool { return p.Action != action }))
	}
	reading := fmt.Sprintf("In %d of the %d most similar cases the treebank takes %s, as the parser does, "+
		"and in %d it takes %s, as the %s does.", count(taken), len(cases), taken, count(wanted), wanted, why.Other)
	why.Precedents, why.Panes[pane.PrecedentsPane] = cases, pane.Precedents{
		Cursor: pane.At(min(0, len(cases)-1)), Network: network, Reading: reading, Cases: cases, Taken: taken, Wanted: wanted,
	}
	if 2*count(taken) > len(cases) {
		const text = "The parser follows precedent: it %s, and the treebank makes the same move " +
			"in %d of the %d training cases that the model finds most like this one."
		found(why, pane.Finding{
			Reason: pane.PrecedentReason, Try: takeRepair(why),
			Text: fmt.Sprintf(text, split.WinnerDoes, count(taken), len(cases)),
		})
	}
	return nil
}

// drivingNetwork returns, of the networks that give vectors, the one that most favours the winner's
// deciding action. It returns "" if there are none.
func (e *Examiner) drivingNetwork(why *pane.Why) (name string) {
	most := 0.0
	networked, ok := e.Decoding.Decoder.(contract.Networked)
	if !ok {
		return ""
	}
	for _, network := range networked.Networks() {
		share := why.RepairSplit.Deciding.Parts[slices.Index(e.Decoding.Profile.Parts, network.Name)]
		if network.Embeds && (name == "" || share > most) {
			name, most = network.Name, share
		}
	}
	return name
}

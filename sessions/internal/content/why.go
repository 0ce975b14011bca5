package content

import (
	"cmp"
	"context"
	"fmt"

	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// Why gives the panes that show a diagnosis.
type Why struct {
	Decoding  *decoding.Decoding
	Diagnosis *diagnosis.Diagnosis
}

// Verdict returns the answer or, if nothing has been asked, how to ask.
func (w Why) Verdict() pane.Content {
	if why := w.Diagnosis.Answer(); why != nil {
		return *why
	}
	reason := "Every bracket is right."
	if w.Decoding.Gold == nil {
		reason = "This sentence has no gold tree, so no bracket is known to be wrong."
	}
	const howToAsk = "%s You can still ask about any: press s to select words, or type :why NP 0 %d. " +
		"Press e for a sentence that the parser gets wrong."
	return pane.Text{Text: fmt.Sprintf(howToAsk, reason, min(2, len(w.Decoding.Tokens)))}
}

// ifRival returns what show makes of an answer that has a rival, or else says why there is none.
func (w Why) ifRival(show func(why *pane.Why) pane.Content) pane.Content {
	switch why := w.Diagnosis.Answer(); {
	case why == nil:
		return w.Verdict()
	case why.Contest == nil:
		return pane.Text{Text: "There is no rival."}
	default:
		return show(why)
	}
}

// ifRepair is ifRival for an answer whose margin is split against a repair.
func (w Why) ifRepair(show func(why *pane.Why) pane.Content) pane.Content {
	return w.ifRival(func(why *pane.Why) pane.Content {
		if why.RepairSplit == nil {
			return pane.Text{Text: "The parser cannot build a tree that mends the whole mistake."}
		}
		return show(why)
	})
}

// Winner returns the winner's tree, where it differs from the repair's.
func (w Why) Winner() pane.Content {
	return w.ifRival(func(why *pane.Why) pane.Content {
		return w.excerpt("Winner", w.Decoding.Scored.Tree, cmp.Or(why.RepairTree, why.RivalTree), why.Error)
	})
}

// Repair returns the repair's tree, where it differs from the winner's.
func (w Why) Repair() pane.Content {
	return w.ifRival(func(why *pane.Why) pane.Content {
		if why.Mistake == 0 {
			return w.Rival()
		}
		return w.excerpt("Repair", why.RepairTree, w.Decoding.Scored.Tree, why.Error)
	})
}

// Rival returns the rival's tree, where it differs from the winner's.
func (w Why) Rival() pane.Content {
	return w.ifRival(func(why *pane.Why) pane.Content {
		return w.excerpt("Rival", why.RivalTree, w.Decoding.Scored.Tree, why.Error)
	})
}

func (w Why) excerpt(title string, tree, beside *trees.Tree, question pane.Error) pane.Tree {
	shown := marked(w.Decoding, title, tree, beside, &question)
	shown.Excerpt = true
	return shown
}

// Weights returns the margin over the repair, split by feature.
func (w Why) Weights() pane.Content {
	return w.ifRepair(func(why *pane.Why) pane.Content {
		features := why.RepairSplit.Features
		if len(features) == 0 {
			return pane.Text{Text: "No feature weights make up this margin. The steps show where it comes from."}
		}
		return pane.Weights{Cursor: pane.At(w.Diagnosis.Selected.Weight), Features: features, Other: why.Other}
	})
}

// Steps returns that margin, split by step.
func (w Why) Steps() pane.Content {
	return w.ifRepair(func(why *pane.Why) pane.Content {
		at := pane.At(w.Diagnosis.Selected.Step)
		return pane.Steps{Cursor: at, Parts: why.Parts, Steps: why.RepairSplit.Steps, Other: why.Other}
	})
}

// Tokens returns that margin, split by the networks' tokens.
func (w Why) Tokens() pane.Content {
	return w.ifRepair(func(why *pane.Why) pane.Content {
		tokens := why.RepairSplit.Tokens
		if len(tokens) == 0 {
			return pane.Text{Text: "No network's tokens make up this margin."}
		}
		return pane.Tokens{Cursor: pane.At(w.Diagnosis.Selected.Token), Tokens: tokens, Other: why.Other}
	})
}

// evidence returns one of the panes that the checks fill, or says why it is not there.
func (w Why) evidence(name pane.Name) pane.Content {
	if why := w.Diagnosis.Answer(); why != nil && why.Panes[name] != nil {
		return why.Panes[name]
	}
	return w.ifRepair(func(*pane.Why) pane.Content { return pane.Text{Text: "Working it out…"} })
}

func within(row, rows int) int { return min(max(row, 0), rows-1) }

// Influence returns the sentence's words, by how much each moves the margin.
func (w Why) Influence() pane.Content {
	shown := w.evidence(pane.InfluencePane)
	influence, ready := shown.(pane.Influence)
	if !ready {
		return shown
	}
	influence.Selected = within(w.Diagnosis.Selected.Word, len(influence.Words))
	return influence
}

// Precedents returns the training states that are nearest to the deciding one.
func (w Why) Precedents() pane.Content {
	shown := w.evidence(pane.PrecedentsPane)
	precedents, ready := shown.(pane.Precedents)
	if !ready {
		return shown
	}
	precedents.Selected = within(w.Diagnosis.Selected.Precedent, len(precedents.Cases))
	return precedents
}

// Usage returns how the training data brackets the same words.
func (w Why) Usage() pane.Content {
	shown := w.evidence(pane.UsagePane)
	usage, ready := shown.(pane.Usage)
	if !ready {
		return shown
	}
	usage.Selected = within(w.Diagnosis.Selected.Way, len(usage.Ways))
	return usage
}

// FocusedTree returns the rival's or the repair's tree if its pane has the focus, and otherwise the winner's.
func (w Why) FocusedTree(focus pane.Name) *trees.Tree {
	switch why := w.Diagnosis.Answer(); {
	case why != nil && focus == pane.RepairPane && why.RepairTree != nil:
		return why.RepairTree
	case why != nil && focus == pane.RivalPane && why.Contest != nil:
		return why.RivalTree
	}
	return w.Decoding.Scored.Tree
}

// FocusedPath returns the derivation of that tree.
func (w Why) FocusedPath(ctx context.Context, focus pane.Name) (*decoding.Path, error) {
	switch focus {
	case pane.RivalPane:
		return w.Diagnosis.Rival(ctx)
	case pane.RepairPane:
		path, _, err := w.Diagnosis.Repair(ctx)
		return path, err
	default:
		return w.Decoding.Winner, nil
	}
}

// MarkQuestion marks the bracket that is lit in one of these trees, for a file, which has no selection.
func (w Why) MarkQuestion(tree pane.Tree) {
	mark := pane.Differs
	if w.Diagnosis.Answer().Kind == pane.KindMissing {
		mark = pane.Missing
	}
	tree.Root.Walk(func(n *pane.Node) {
		if n.Lit && n.Mark == "" && !n.Shared {
			n.Mark = mark
		}
	})
}

// Evidence returns what was found of the last feature looked up, or says how to look one up.
func Evidence(found pane.Evidence) pane.Content {
	if found.Template == "" {
		return pane.Text{Text: "No feature has been looked up. Select one, and press Enter."}
	}
	return found
}

// ActionInfluence returns the influence on the last choice that was asked about, or says how to ask.
func ActionInfluence(influence pane.Influence) pane.Content {
	if influence.Words == nil {
		return pane.Text{Text: "Select an action in the Step view, and press I to see which words favour it."}
	}
	return influence
}

// Changes returns the what-ifs for the last word that was opened, or says how to open one.
func Changes(changes pane.Changes) pane.Content {
	if changes.Changes == nil {
		return pane.Text{Text: "Select a word in the Words pane of the Why view, and press Enter."}
	}
	return changes
}

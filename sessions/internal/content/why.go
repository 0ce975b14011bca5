package content

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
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

// Winner returns the winner's tree, where it differs from the rival's.
func (w Why) Winner() pane.Content {
	return w.ifRival(func(why *pane.Why) pane.Content {
		return w.excerpt("Winner", w.Decoding.Scored.Tree, why.RivalTree, why.Error)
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

// Weights returns the margin, split by feature.
func (w Why) Weights() pane.Content {
	return w.ifRival(func(why *pane.Why) pane.Content {
		if len(why.Features) == 0 {
			return pane.Text{Text: "No feature weights make up this margin. The steps show where it comes from."}
		}
		return pane.Weights{Cursor: pane.At(w.Diagnosis.Selected.Weight), Features: why.Features}
	})
}

// Steps returns the margin, split by step.
func (w Why) Steps() pane.Content {
	return w.ifRival(func(why *pane.Why) pane.Content {
		return pane.Steps{Cursor: pane.At(w.Diagnosis.Selected.Step), Parts: why.Parts, Steps: why.Steps}
	})
}

// Tokens returns the margin, split by the networks' tokens.
func (w Why) Tokens() pane.Content {
	return w.ifRival(func(why *pane.Why) pane.Content {
		if len(why.Tokens) == 0 {
			return pane.Text{Text: "No network's tokens make up this margin."}
		}
		return pane.Tokens{Cursor: pane.At(w.Diagnosis.Selected.Token), Tokens: why.Tokens}
	})
}

// FocusedTree returns the rival's tree if there is one and its pane has the focus, and otherwise the winner's.
func (w Why) FocusedTree(focus pane.Name) *trees.Tree {
	if contest := w.Diagnosis.Contest(); focus == pane.RivalPane && contest != nil {
		return contest.RivalTree
	}
	return w.Decoding.Scored.Tree
}

// FocusedPath returns the rival's derivation if its pane has the focus, and otherwise the winner's.
func (w Why) FocusedPath(focus pane.Name) (*decoding.Path, error) {
	if focus == pane.RivalPane {
		return w.Diagnosis.Rival()
	}
	return w.Decoding.Winner, nil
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

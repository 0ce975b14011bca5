package content

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// Why gives the panes that show a diagnosis.
type Why struct {
	*diagnosis.Diagnosis
	// InFile says how often the parser makes a mistake's choice wrongly in the corpus, or "".
	InFile func(why.Inquiry) string
}

const workingItOut = "Working it out…"

// Explanation returns the answer or, if nothing has been asked, how to ask.
func (w Why) Explanation() pane.Content {
	answer := w.Answer()
	if answer == nil {
		const howToAsk = " To ask why it is not the tree that you meant, select another reading in Trees and press w, " +
			`or type :why "the words that belong together".`
		if w.Decoding.Gold == nil {
			return pane.Text{Text: "This sentence has no gold tree, so no bracket is known to be wrong." + howToAsk}
		}
		return pane.Text{Text: w.Decoding.Model.Params().Worded("Every bracket is right. Press e for a sentence that the parser gets wrong.") + howToAsk}
	}
	shown := pane.Why{Answer: *answer}
	if question, inquiry := w.Asked(); question.Pair == diagnosis.ParseAndGold && answer.Other == why.Gold {
		shown.InFile = w.InFile(inquiry)
	}
	return shown
}

// ifReadings returns what show makes of an answer that has two readings, or else says why there is none.
func (w Why) ifReadings(show func(*why.Answer) pane.Content) pane.Content {
	switch answer := w.Answer(); {
	case answer == nil:
		return w.Explanation()
	case answer.Readings == nil:
		return pane.Text{Text: "There is no other reading."}
	default:
		return show(answer)
	}
}

// ifSplit is ifReadings for an answer whose margin is split.
func (w Why) ifSplit(show func(*why.Answer) pane.Content) pane.Content {
	return w.ifReadings(func(answer *why.Answer) pane.Content {
		switch {
		case answer.Verdict == "":
			return pane.Text{Text: "This parser gives only trees, so there is nothing to see inside it."}
		case answer.RepairMargin == nil:
			return pane.Text{Text: "The parser cannot build the other reading."}
		case answer.RepairSplit == nil:
			return pane.Text{Text: workingItOut}
		}
		return show(answer)
	})
}

// Parse returns the parser's reading, as a small tree.
func (w Why) Parse() pane.Content {
	return w.ifReadings(func(answer *why.Answer) pane.Content {
		_, inquiry := w.Asked()
		return picture(answer, answer.Parser, answer.Winner, answer.Readings.Parser.Picture, inquiry.Mistake().Extra, pane.Extra)
	})
}

// Repair returns the other reading, as a small tree.
func (w Why) Repair() pane.Content {
	return w.ifReadings(func(answer *why.Answer) pane.Content {
		_, inquiry := w.Asked()
		return picture(answer, answer.Other, answer.Repair, answer.Readings.Gold.Picture, inquiry.Mistake().Missing, pane.Missing)
	})
}

func picture(answer *why.Answer, whose, whole string, tree *trees.Tree, own []parseval.Bracket, mark pane.Mark) pane.Tree {
	if answer.Other != why.Gold {
		mark = pane.Differs
	}
	own, before := slices.Clone(own), 0 // leaves, each of which is a row if the tree lies on its side
	var draw func(*trees.Tree) *pane.Node
	draw = func(t *trees.Tree) *pane.Node {
		n := &pane.Node{Label: t.Label, Span: t.Span}
		if at := slices.Index(own, parseval.Bracket{Label: t.Label, Span: t.Span}); at >= 0 && t != tree && !t.IsLeaf() {
			n.Mark, own = mark, slices.Delete(own, at, at+1)
		}
		if n.Word = t.Word; t.IsLeaf() && t.End <= answer.Crux {
			before++
		}
		for _, child := range t.Children {
			n.Children = append(n.Children, draw(child))
		}
		return n
	}
	root := draw(tree)
	if root.Label == trees.Top && len(root.Children) == 1 {
		root = root.Children[0]
	}
	return pane.Tree{Title: why.Capital(whose), Brackets: whole, Root: root, Pieces: true, Focus: trees.Span{Start: before, End: before + 1}}
}

// Inside returns what goes on inside the parser, in a few lines.
func (w Why) Inside() pane.Content {
	return w.ifSplit(func(answer *why.Answer) pane.Content { return pane.Details{Details: answer.Details} })
}

// Weights returns the margin over the repair, split by feature.
func (w Why) Weights() pane.Content {
	return w.ifSplit(func(answer *why.Answer) pane.Content {
		features := answer.RepairSplit.Features
		if len(features) == 0 {
			return pane.Text{Text: "No feature weights make up this margin. The steps show where it comes from."}
		}
		return pane.Weights{Cursor: within(w.Selected.Weight, features), Features: features, Other: answer.Other}
	})
}

// Steps returns that margin, split by step.
func (w Why) Steps() pane.Content {
	return w.ifSplit(func(answer *why.Answer) pane.Content {
		split := answer.RepairSplit
		return pane.Steps{Cursor: within(w.Selected.Step, split.Steps), Parts: split.Parts, Steps: split.Steps, Other: answer.Other}
	})
}

// Tokens returns that margin, split by the networks' tokens.
func (w Why) Tokens() pane.Content {
	return w.ifSplit(func(answer *why.Answer) pane.Content {
		tokens := answer.RepairSplit.Tokens
		if len(tokens) == 0 {
			return pane.Text{Text: "No network's tokens make up this margin."}
		}
		return pane.Tokens{Cursor: within(w.Selected.Token, tokens), Tokens: tokens, Other: answer.Other}
	})
}

// within selects a row, which may come from a file.
func within[Row any](row int, rows []Row) pane.Cursor { return pane.At(min(max(row, 0), len(rows)-1)) }

// Influence returns the sentence's words, by how much each moves the margin.
func (w Why) Influence() pane.Content {
	return w.ifSplit(func(answer *why.Answer) pane.Content {
		if answer.WordRows == nil {
			return pane.Text{Text: workingItOut}
		}
		return pane.Influence{Cursor: within(w.Selected.Word, answer.WordRows.Words), Influence: *answer.WordRows}
	})
}

// Precedents returns training sentences that have each reading.
func (w Why) Precedents() pane.Content {
	return w.ifReadings(func(answer *why.Answer) pane.Content {
		if !w.Training.Given() || answer.Done || answer.Precedents != nil {
			return pane.Precedents{
				Cursor: within(w.Selected.Precedent, answer.Precedents), Readings: *answer.Readings,
				Cases: answer.Precedents, Parser: answer.Parser, Other: answer.Other, HasTraining: w.Training.Given(),
			}
		}
		return pane.Text{Text: workingItOut}
	})
}

// Trees returns the whole parse and the whole repair, marked where they differ, or nil if there are not two.
func (w Why) Trees() []pane.Tree {
	answer := w.Answer()
	if answer == nil || answer.Readings == nil {
		return nil
	}
	_, inquiry := w.Asked()
	parse := marked(w.Decoding, why.Capital(answer.Parser), inquiry.Parse, answer.RepairTree, nil)
	repair := marked(w.Decoding, "With the reading of "+answer.Other, answer.RepairTree, inquiry.Parse, nil)
	repair.Root.Walk(func(n *pane.Node) {
		if n.Mark == "" && slices.Contains(inquiry.Mistake().Missing, parseval.Bracket{Label: n.Label, Span: n.Span}) && n.Word == "" {
			n.Mark = pane.Missing
		}
	})
	return []pane.Tree{parse, repair}
}

// FocusedTree returns the repair if its pane has the focus, and otherwise the parse.
func (w Why) FocusedTree(focus pane.Name) *trees.Tree {
	if answer := w.Answer(); answer != nil && focus == pane.RepairPane && answer.RepairTree != nil {
		return answer.RepairTree
	}
	return w.Decoding.Scored.Tree
}

// FocusedPath returns the derivation of that tree.
func (w Why) FocusedPath(ctx context.Context, focus pane.Name) (*decoding.Path, error) {
	if focus == pane.RepairPane {
		return w.Diagnosis.Repair(ctx)
	}
	return w.Decoding.Winner, nil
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

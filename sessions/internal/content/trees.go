package content

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
)

// Trees is the state of the Trees view for one decoding: what it has selected, and the parses
// that it has worked out. Those are never changed, so a copy is independent.
type Trees struct {
	Selected TreesSelection

	decoding     *decoding.Decoding
	original     *decoding.Decoding // with no edits; nil if there are none
	other        Other
	mendedAt     []int // of the winner's errors, in other
	nbest        []contract.Parse
	rerankings   []contract.Reranking // of nbest
	alternatives pane.Alternatives    // likewise
	confidences  []parsing.Bracket    // of the winner, least sure first; nil until needed
}

// A TreesSelection is what the user has selected in the Trees view.
type TreesSelection struct {
	Error  int    `json:"error,omitempty"`
	Parse  int    `json:"parse,omitempty"` // in the n-best list
	Beside string `json:"beside,omitempty"`
	Other  int    `json:"other,omitempty"` // in the other parser's list
}

const nbestLength = 16

// NewTrees returns the view of a decoding, and of the original if the decoding is a branch.
func NewTrees(d, original *decoding.Decoding) Trees { return Trees{decoding: d, original: original} }

// Loaded reports whether Load has been done.
func (t *Trees) Loaded() bool { return t.nbest != nil }

// Load finds the n best parses and reranks them, and takes in another parser's.
func (t *Trees) Load(ctx context.Context, other Other) error {
	if t.decoding.Stepper == nil {
		t.nbest, t.other = []contract.Parse{{Tree: t.decoding.Scored.Tree}}, other
		t.mendedAt = t.mendedByOther()
		return nil
	}
	nbest, err := t.decoding.Decoder.Parses(ctx, nbestLength)
	if err != nil {
		return err
	}
	rerankings, err := t.decoding.Parser.Rerankings(ctx, nbest)
	if err != nil {
		return err
	}
	if t.calibrated() {
		if err := t.loadConfidences(ctx); err != nil {
			return err
		}
	}
	t.nbest, t.rerankings, t.other = nbest, rerankings, other
	t.mendedAt = t.mendedByOther()
	t.alternatives = t.describeParses(t.decoding.Model.Style().Heads)
	return nil
}

// Parses returns the n best parses.
func (t *Trees) Parses() []contract.Parse { return t.nbest }

// SelectedError returns the selected wrong bracket, or nil if there is none.
func (t *Trees) SelectedError() *why.Error {
	wrong := t.decoding.Scored.Errors
	if len(wrong) == 0 {
		return nil
	}
	return &wrong[t.Selected.Error].Error
}

// SelectError selects one of the errors.
func (t *Trees) SelectError(wanted why.Error) {
	if *t.SelectedError() != wanted { // two copies of a bracket are equal errors
		t.Selected.Error = slices.Index(t.decoding.Scored.Compared.Brackets, wanted)
	}
}

// A reference is a tree that the parse can be put beside.
type reference struct {
	name, title string
	tree        *trees.Tree
	path        *decoding.Path // may be nil
}

// references lists those that there are, the likeliest wish first.
func (t *Trees) references() []reference {
	var all []reference
	d := t.decoding
	if t.original != nil {
		all = append(all, reference{"original", "Original", t.original.Scored.Tree, t.original.Winner})
	}
	if d.Gold != nil {
		all = append(all, reference{"gold", "Gold", d.Gold, d.GoldPath})
	}
	if len(t.other.Parses) > 0 {
		title := t.other.Name
		if t.other.isList() {
			title += fmt.Sprintf(", parse %d of %d", t.otherRow()+1, len(t.other.Parses))
		}
		all = append(all, reference{"other", title, t.other.Parses[t.otherRow()].Tree, nil})
	}
	if t.Selected.Parse > 0 {
		all = append(all, reference{"winner", "Parsed", d.Scored.Tree, d.Winner})
	}
	return all
}

// beside returns the selected reference, or else the first. It has no tree if there are none.
func (t *Trees) beside() reference {
	all := t.references()
	if len(all) == 0 {
		return reference{}
	}
	selected := slices.IndexFunc(all, func(r reference) bool { return r.name == t.Selected.Beside })
	return all[max(selected, 0)]
}

// ChooseReference is the command beside. It returns what there is to tell the user.
func (t *Trees) ChooseReference(args arguments.Text) (string, error) {
	var names []string
	for _, r := range t.references() {
		names = append(names, r.name)
	}
	if len(names) == 0 {
		return "There is no other tree: no gold, no branch, and no --against.", nil
	}
	name, err := args.Among(names, t.beside().name)
	if err == nil {
		t.Selected.Beside = name
	}
	return "", err
}

// shownParse returns the parse that the view shows, and its actions.
func (t *Trees) shownParse() (title string, tree *trees.Tree, actions []string) {
	d := t.decoding
	if d.Winner != nil {
		actions = d.Winner.Actions
	}
	switch row := t.Selected.Parse; {
	case row > 0:
		return fmt.Sprintf("Parse %d of %d", row+1, len(t.nbest)), t.nbest[row].Tree, t.nbest[row].Actions
	case t.original != nil:
		return "Branch", d.Scored.Tree, actions
	}
	return "Parsed", d.Scored.Tree, actions
}

// ShownTree returns the parse that the view shows.
func (t *Trees) ShownTree() *trees.Tree {
	_, tree, _ := t.shownParse()
	return tree
}

// FocusedPath returns the derivation of the reference if its pane has the focus, and otherwise that of the parse.
func (t *Trees) FocusedPath(ctx context.Context, focus pane.Name) (*decoding.Path, error) {
	if focus != pane.ReferencePane {
		_, _, actions := t.shownParse()
		return t.decoding.Trace(ctx, actions)
	}
	if path := t.beside().path; path != nil {
		return path, nil
	}
	return nil, errors.New("the tree in focus has no derivation")
}

// Parse returns the shown parse, as it is scored or as the parser built it.
func (t *Trees) Parse(asBuilt bool) pane.Content {
	title, tree, actions := t.shownParse()
	shown := marked(t.decoding, title, tree, t.beside().tree, t.SelectedError())
	if t.Selected.Parse == 0 {
		t.addConfidences(shown.Root)
	}
	if !asBuilt {
		return shown
	}
	outline, err := t.decoding.Stepper.Outline(actions)
	if err != nil {
		return pane.Text{Text: err.Error()}
	}
	return inParsersForm(shown, outline.State(len(actions)))
}

// Reference returns the tree beside the parse, in the same two ways.
func (t *Trees) Reference(asBuilt bool) pane.Content {
	r := t.beside()
	if r.tree == nil {
		return pane.Text{Text: "No gold tree. Press i to type one in brackets, or :gold to adopt the tree on screen."}
	}
	if r.tree.Len() == 0 {
		return pane.Text{Text: r.title + " has no tree for this sentence."}
	}
	shown := marked(t.decoding, r.title, r.tree, t.ShownTree(), t.SelectedError())
	if asBuilt && r.path != nil {
		return inParsersForm(shown, r.path.State(r.path.Len()))
	}
	return shown
}

// Errors returns the winner's wrong brackets.
func (t *Trees) Errors() pane.Content {
	d := t.decoding
	switch {
	case d.Gold == nil && d.Stepper == nil:
		return pane.Text{Text: "No gold tree, so nothing is wrong. Press i to type one."}
	case d.Gold == nil:
		return pane.Text{Text: "No gold tree, so nothing is wrong. " +
			"Press i to type one, or w to ask about the least sure bracket."}
	case len(d.Scored.Errors) == 0:
		return pane.Text{Text: "Every bracket is right. Press e for a sentence that the parser gets wrong."}
	}
	list := pane.Errors{Cursor: pane.At(t.Selected.Error), MendedAt: t.mendedAt}
	for _, e := range d.Scored.Errors {
		list.Errors = append(list.Errors, e.Error)
	}
	return list
}

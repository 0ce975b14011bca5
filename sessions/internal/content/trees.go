package content

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// Trees is the state of the Trees view for one decoding: what it has selected, and the parses
// that it has worked out. Those are never changed, so a copy is independent.
type Trees struct {
	Selected TreesSelection

	decoding    *decoding.Decoding
	original    *decoding.Decoding // with no edits; nil if there are none
	other       Other
	mendedAt    []int // of the winner's errors, in other
	nbest       []contract.Parse
	rerankings  []contract.Reranking // of nbest
	readings    pane.Readings        // likewise
	confidences []parsing.Bracket    // of the winner, least sure first; nil until needed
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
	t.readings = t.describeParses(t.decoding.Model.Style().Heads)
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
	if t.original != nil && len(t.original.Tokens) == len(d.Tokens) {
		all = append(all, reference{"original", "Original", t.original.Scored.Tree, t.original.Winner})
	}
	if d.Gold != nil {
		all = append(all, reference{"gold", "Gold", d.Gold, d.GoldPath})
	}
	if len(t.other.Parses) > 0 && len(t.other.Parses[0].Tokens) == len(d.Tokens) {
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
			d.Model.Params().Worded("Press i to type one, or w to ask about the least sure bracket.")}
	case len(d.Scored.Errors) == 0:
		return pane.Text{Text: d.Model.Params().Worded("Every bracket is right. Press e for a sentence that the parser gets wrong.")}
	}
	list := pane.Errors{Cursor: pane.At(t.Selected.Error), MendedAt: t.mendedAt}
	for _, e := range d.Scored.Errors {
		list.Errors = append(list.Errors, e.Error)
	}
	return list
}

func newMarker(d *decoding.Decoding) scored.Marker {
	return scored.Marker{Params: d.Model.Params(), Tokens: d.Scored.Tokens, Gold: d.Gold}
}

// marked draws a tree that stands beside another, which may be nil, and lights the selected bracket.
func marked(d *decoding.Decoding, title string, tree, beside *trees.Tree, selected *why.Error) pane.Tree {
	marker, focus := newMarker(d), trees.Span{}
	if selected != nil {
		if target, err := d.Target(selected.Bracket); err == nil {
			marker.Lit, focus = target.Matches, selected.Span
		}
	}
	shown := marker.Mark(title, tree, beside)
	shown.Focus = focus
	return shown
}

// inParsersForm shows a tree as it stands on the stack at the end of its derivation.
func inParsersForm(shown pane.Tree, last contract.State) pane.Tree {
	if last.Arcs != nil {
		return shown // arcs are not binarized
	}
	stack := pane.StackOf(last).Items
	built := stack[len(stack)-1]
	built.Fresh = false
	copyMarks(shown.Root, built)
	shown.Title, shown.Root, shown.Same = shown.Title+", as built", built, false
	return shown
}

// copyMarks gives the nodes of one tree the marks of those in another that have their labels and spans.
func copyMarks(from, to *pane.Node) {
	bracketOf := func(n *pane.Node) parseval.Bracket { return parseval.Bracket{Label: n.Label, Span: n.Span} }
	sources := map[parseval.Bracket][]*pane.Node{}
	from.Walk(func(n *pane.Node) {
		sources[bracketOf(n)] = append(sources[bracketOf(n)], n)
	})
	to.Walk(func(n *pane.Node) {
		if same := sources[bracketOf(n)]; len(same) > 0 {
			n.Mark, n.Lit = same[0].Mark, same[0].Lit
			sources[bracketOf(n)] = same[1:]
		}
	})
}

// loadConfidences works out those of the winner's brackets, least sure first, unless that is done.
// It leaves out what scoring ignores, since nothing can be asked about that.
func (t *Trees) loadConfidences(ctx context.Context) error {
	if t.confidences != nil {
		return nil
	}
	d := t.decoding
	brackets, err := d.Parser.Confidence(ctx, d.Scored.Tree)
	if err != nil {
		return err
	}
	slices.SortStableFunc(brackets, func(a, b parsing.Bracket) int { return cmp.Compare(a.Confidence, b.Confidence) })
	t.confidences = slices.DeleteFunc(brackets, func(b parsing.Bracket) bool {
		_, err := d.Target(b.Bracket)
		return err != nil
	})
	return nil
}

// calibrated reports whether the confidences rest on more than a guess, and so are fit to show as chances.
func (t *Trees) calibrated() bool {
	calibration, _ := t.decoding.Parser.Calibration()
	return calibration.Weights != nil
}

// addConfidences gives the nodes of the winner's tree their confidences.
func (t *Trees) addConfidences(root *pane.Node) {
	if !t.calibrated() {
		return
	}
	unused := map[parseval.Bracket][]float64{} // a tree may have two copies of a bracket
	for _, b := range slices.Backward(t.confidences) {
		unused[b.Bracket] = append(unused[b.Bracket], b.Confidence)
	}
	root.Walk(func(n *pane.Node) {
		if b := (parseval.Bracket{Label: n.Label, Span: n.Span}); len(unused[b]) > 0 && n.Word == "" {
			n.Confidence, unused[b] = &unused[b][0], unused[b][1:]
		}
	})
}

// LeastSure returns the question of why the winner has its least sure bracket, and a line to tell the user.
// With +1 or -1, it takes the next or the previous in that order, from the one that was last asked about.
func (t *Trees) LeastSure(ctx context.Context, args arguments.Text, asked *why.Answer) (why.Error, string, error) {
	if err := t.loadConfidences(ctx); err != nil {
		return why.Error{}, "", err
	}
	count, index := len(t.confidences), 0
	if count == 0 {
		return why.Error{}, "", errors.New("the parse has no bracket to ask about; select words with s, or ask `why LABEL START END`")
	}
	if asked != nil {
		index = slices.IndexFunc(t.confidences, func(b parsing.Bracket) bool { return b.Bracket == asked.Bracket })
	}
	index, err := cmp.Or(args, "+0").Relative(max(index, 0), "+1 or -1")
	if err != nil {
		return why.Error{}, "", err
	}
	index = arguments.Wrap(index, count)
	question, err := t.decoding.Question(t.confidences[index].Bracket, false)
	return question, t.describeDoubt(index), err
}

func (t *Trees) describeDoubt(index int) string {
	place := "The least sure bracket"
	if index > 0 {
		place = fmt.Sprintf("Bracket %d of %d, from the least sure", index+1, len(t.confidences))
	}
	if place = t.decoding.Model.Params().Worded(place); !t.calibrated() {
		return place + ". This model's confidences are uncalibrated."
	}
	return fmt.Sprintf("%s: %s likely to be right.", place, pane.Percent(t.confidences[index].Confidence))
}

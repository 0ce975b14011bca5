package sessions

import (
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/scored"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// treesState is what the Trees view has selected, and what it has worked out.
type treesState struct {
	treesChoice
	nbest      []trace.Parse
	rerankings []trace.Reranking // of nbest
	other      *scored.Sentence  // from --against
}

type treesChoice struct {
	Error  int    `json:"error,omitempty"`
	Parse  int    `json:"parse,omitempty"` // in the n-best list
	Beside string `json:"beside,omitempty"`
}

const nbestLength = 16

func (s *Session) prepareTrees(ctx context.Context) (err error) {
	if s.trees.nbest != nil {
		return nil
	}
	if against := s.survey.against; against.source != nil && !s.sentence().visiting {
		if s.trees.other, err = s.survey.corpus.Score(ctx, against.source, s.index, s.sentence().Sentence); err != nil {
			return err
		}
	}
	nbest, err := s.Decoder.Parses(ctx, nbestLength)
	if err != nil {
		return err
	}
	if s.trees.rerankings, err = s.parser.Rerankings(ctx, nbest); err == nil {
		s.trees.nbest = nbest
	}
	return err
}

// references lists what the parse can be put beside, the likeliest wish first.
func (s *Session) references() []string {
	var names []string
	present := []bool{s.original != nil, s.Gold != nil, s.trees.other != nil, s.trees.Parse > 0}
	for i, name := range []string{"original", "gold", "other", "winner"} {
		if present[i] {
			names = append(names, name)
		}
	}
	return names
}

func (s *Session) beside() string {
	names := append(s.references(), "")
	return names[max(0, slices.Index(names[:len(names)-1], s.trees.Beside))]
}

func (s *Session) chooseReference(ctx context.Context, args arguments) (result, error) {
	if err := s.prepareTrees(ctx); err != nil {
		return result{}, err
	}
	if len(s.references()) == 0 {
		return said("There is no other tree: no gold, no branch, and no --against."), nil
	}
	name, err := args.among(s.references(), s.beside())
	if err == nil {
		s.trees.Beside = name
	}
	return result{}, err
}

// shownParse returns the parse that the Trees view shows, and its actions.
func (s *Session) shownParse() (title string, tree *trees.Tree, actions []string) {
	switch {
	case s.trees.Parse > 0:
		parse := s.trees.nbest[s.trees.Parse]
		return fmt.Sprintf("Parse %d of %d", s.trees.Parse+1, len(s.trees.nbest)), parse.Tree, parse.Actions
	case s.original != nil:
		return "Branch", s.Scored.Tree, s.Winner.Actions
	}
	return "Parsed", s.Scored.Tree, s.Winner.Actions
}

func (s *Session) referenceTree() (title string, tree *trees.Tree, path *decoding.Path) {
	switch s.beside() {
	case "original":
		return "Original", s.original.Scored.Tree, s.original.Winner
	case "gold":
		return "Gold", s.Gold, s.GoldPath
	case "other":
		return s.survey.against.name, s.trees.other.Tree, nil
	case "winner":
		return "Parsed", s.Scored.Tree, s.Winner
	}
	return "", nil, nil
}

func (s *Session) selectedError() *pane.Error {
	if len(s.Scored.Errors) == 0 {
		return nil
	}
	return &s.Scored.Errors[s.trees.Error].Error
}

func (s *Session) treePane() pane.Content {
	title, tree, actions := s.shownParse()
	_, reference, _ := s.referenceTree()
	shown := s.marked(title, tree, reference, s.selectedError())
	if !s.binarized {
		return shown
	}
	path, err := s.Trace(actions)
	if err != nil {
		return pane.Text{Text: err.Error()}
	}
	return asBuilt(shown, path)
}

func (s *Session) referencePane() pane.Content {
	title, reference, path := s.referenceTree()
	if reference == nil {
		return pane.Text{Text: "No gold tree. Press i to type one in brackets, or :gold to adopt the tree on screen."}
	}
	if reference.Len() == 0 {
		return pane.Text{Text: title + " has no tree for this sentence."}
	}
	_, tree, _ := s.shownParse()
	shown := s.marked(title, reference, tree, s.selectedError())
	if s.binarized && path != nil {
		return asBuilt(shown, path)
	}
	return shown
}

// asBuilt shows a tree in the parser's own form.
func asBuilt(shown pane.Tree, path *decoding.Path) pane.Tree {
	stack := drawn(path.State(path.Len()).Stack, nil)
	built := stack[len(stack)-1]
	built.Fresh = false
	copyMarks(shown.Root, built)
	shown.Title, shown.Root = shown.Title+", as built", built
	return shown
}

// copyMarks gives the nodes of one tree the marks of those in another that have their labels and spans.
func copyMarks(from, to *pane.Node) {
	twins := map[parseval.Bracket][]*pane.Node{}
	from.Walk(func(n *pane.Node) {
		bracket := parseval.Bracket{Label: n.Label, Span: n.Span}
		twins[bracket] = append(twins[bracket], n)
	})
	to.Walk(func(n *pane.Node) {
		if bracket := (parseval.Bracket{Label: n.Label, Span: n.Span}); len(twins[bracket]) > 0 {
			n.Mark, n.Lit, twins[bracket] = twins[bracket][0].Mark, twins[bracket][0].Lit, twins[bracket][1:]
		}
	})
}

func (s *Session) marker() scored.Marker {
	return scored.Marker{Params: s.Model.Params(), Tokens: s.Scored.Tokens, Gold: s.Gold}
}

// marked draws a tree that stands beside another, which may be nil, and lights the selected bracket.
func (s *Session) marked(title string, tree, beside *trees.Tree, selected *pane.Error) pane.Tree {
	marker, focus := s.marker(), trees.Span{}
	if selected != nil {
		if target, err := s.Target(selected.Bracket); err == nil {
			marker.Lit, focus = target.Matches, selected.Span
		}
	}
	shown := marker.Mark(title, tree, beside)
	shown.Focus = focus
	return shown
}

func (s *Session) errors() pane.Content {
	switch {
	case s.Gold == nil:
		return pane.Text{Text: "No gold tree, so nothing is wrong. Press i to type one, or s to select words and ask why."}
	case len(s.Scored.Errors) == 0:
		return pane.Text{Text: "Every bracket is right. Press e for a sentence that the parser gets wrong."}
	}
	list := pane.Errors{Cursor: pane.At(s.trees.Error)}
	for _, e := range s.Scored.Errors {
		list.Errors = append(list.Errors, e.Error)
	}
	return list
}

func (s *Session) nbest() pane.NBest {
	list := pane.NBest{Cursor: pane.At(s.trees.Parse), Parts: s.Profile.Parts}
	for i, parse := range s.trees.nbest {
		row := pane.NBestParse{Tree: parse.Tree.String(), Score: parse.Score, Parts: parse.Parts, Reranked: s.reranked(i)}
		if s.Gold != nil {
			if c, err := s.Model.Params().Compare(s.Gold, parse.Tree); err == nil {
				row.F1 = new(c.F1())
			}
		}
		list.Parses = append(list.Parses, row)
	}
	return list
}

package sessions

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/trees"
)

// adoptGold makes the tree on screen the sentence's gold tree, or with "undo" takes that back.
func (s *Session) adoptGold(ctx context.Context, args arguments) (result, error) {
	changed, tree := *s.sentence(), s.treeOnScreen()
	switch {
	case args.text == "undo" && !changed.adopted():
		return said("No tree has been adopted for this sentence."), nil
	case args.text == "undo":
		changed.Sentence = changed.given
		return said("The sentence is as it came."), s.changeGold(ctx, s.index, &changed)
	case args.text != "":
		return result{}, errors.New("`gold` adopts the tree on screen, and `gold undo` takes that back; `input` takes a tree in brackets")
	case tree == nil:
		return result{}, errors.New("this derivation does not finish; `follow winner`, or force the action, and then adopt its tree")
	case !slices.EqualFunc(s.Tokens, changed.Tokens, func(a, b trees.Token) bool { return a.Word == b.Word }):
		// The sentence that the corpus has must stay, with its own gold tree.
		other := newSentence(fromTree(tree))
		other.typed = true
		return said("With other words this is a new sentence, number %d, and this tree is its gold.", len(s.sentences)+1), s.changeGold(ctx, len(s.sentences), other)
	}
	changed.Sentence = fromTree(tree.WithTokens(s.Tokens)) // a copy, even of the gold tree
	return said("This tree is now gold. `export treebank FILE` writes such trees for training."), s.changeGold(ctx, s.index, &changed)
}

// treeOnScreen returns the tree that the view shows, or that its derivation ends in. That may be nil.
func (s *Session) treeOnScreen() *trees.Tree {
	switch {
	case s.view == pane.TreesView:
		_, tree, _ := s.shownParse()
		return tree
	case s.view != pane.WhyView:
		return s.cursor.path.Tree()
	case s.layout.Focus == pane.RivalPane && s.inquiry != nil && s.inquiry.why().Contest != nil:
		return s.inquiry.why().RivalTree
	}
	return s.Scored.Tree
}

func (s *Session) changeGold(ctx context.Context, index int, changed *sentence) error {
	step := s.cursor.step
	if err := s.show(ctx, index, changed, s.parser); err != nil {
		return err
	}
	s.goToStep(step)
	s.syncCorpus()
	s.unsaved = true
	return s.enterView(ctx)
}

// exportTreebank writes the gold trees that were adopted or typed.
func (s *Session) exportTreebank(path string) (result, error) {
	var lines []string
	for _, sentence := range s.sentences {
		if sentence.adopted() || sentence.typed && sentence.Gold != nil {
			lines = append(lines, sentence.Gold.String())
		}
	}
	if len(lines) == 0 {
		return result{}, errors.New("no tree has been adopted yet; `gold` adopts the tree on screen")
	}
	if path != s.exported && holdsMoreThan(path, lines) {
		return result{}, fmt.Errorf("%s is there already, and what it holds would be lost; choose another name", path)
	}
	if err := writeFile(path, []byte(strings.Join(lines, "\n")+"\n")); err != nil {
		return result{}, err
	}
	s.exported = path
	return said("Wrote %s to %s, for `beamscope train --train`.", prose.Count(len(lines), "tree"), path), nil
}

// holdsMoreThan reports whether there is a file with any line besides these.
func holdsMoreThan(path string, lines []string) bool {
	if !hasContent(path) {
		return false
	}
	old, err := readStart(path, largestFile)
	for line := range strings.Lines(string(old)) {
		if !slices.Contains(lines, strings.TrimSpace(line)) {
			return true
		}
	}
	return err != nil
}

// needGold says why there is no gold derivation, if there is none.
func (s *Session) needGold() error {
	switch {
	case s.GoldErr != nil:
		return fmt.Errorf("gold has no derivation: %w", s.GoldErr)
	case s.Gold == nil:
		return errors.New("this sentence has no gold tree; `input` takes one in brackets, and `gold` adopts the tree on screen")
	}
	return nil
}

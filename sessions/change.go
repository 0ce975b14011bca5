package sessions

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/branch"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/trees"
)

// The commands here change the open sentence: its branch, its notes or its gold tree.

// whatIf makes a command that reads an edit and decodes again with it.
func (s *debugger) whatIf(kind string) handler {
	return func(ctx context.Context, args arguments.Text) (result, error) {
		edit, err := branch.Read(kind, args, &s.cursor)
		if err != nil {
			return result{}, err
		}
		current, before := s.sentence(), s.Decoding
		err = s.decodeAgain(ctx, s.index, current.WithEdits(current.Edits.With(edit)))
		if errors.Is(err, contract.ErrNoDerivation) && s.original != nil {
			return result{}, fmt.Errorf("%w; nothing has changed, and `undo` takes back the branch's last edit", err)
		}
		if err != nil {
			return result{}, err
		}
		outcome := said("Branch: %s. %s.", edit, branch.Outcome(s.Decoding, before))
		return outcome.advising("Press u to undo."), s.enterView(ctx)
	}
}

// decodeAgain opens a changed sentence, at the step where the cursor was.
func (s *debugger) decodeAgain(ctx context.Context, index int, changed *sentence.Sentence) error {
	step := s.cursor.Step()
	if err := s.decode(ctx, index, changed, s.parser); err != nil {
		return err
	}
	s.cursor.GoToStep(step)
	return nil
}

func (s *debugger) undo(ctx context.Context, _ arguments.Text) (result, error) {
	current := s.sentence()
	if before := current.Uncorrected(); before != nil {
		return said("Undid the last correction of gold."), s.changeGold(ctx, s.index, before)
	}
	rest, undone, ok := current.Edits.Undo(s.system())
	switch {
	case !ok && current.Adopted():
		return said("There is no branch to undo. `gold undo` takes back the adopted tree."), nil
	case !ok:
		return said("There is nothing to undo."), nil
	}
	if err := s.decodeAgain(ctx, s.index, current.WithEdits(rest)); err != nil {
		return result{}, err
	}
	return said("Undid %s.", undone), s.enterView(ctx)
}

func (s *debugger) setNote(_ context.Context, args arguments.Text) (result, error) {
	note := sentence.Note{Parser: s.system(), Step: s.cursor.Step(), Text: string(args)}
	if _, noted := s.sentence().NotesOf(note.Parser)[note.Step]; !noted && args == "" {
		return said("This step has no note to remove. `note TEXT` writes one."), nil
	}
	s.sentences = s.sentences.With(s.index, s.sentence().WithNote(note))
	s.files.Unsaved = true
	return result{}, nil
}

// adoptGold makes the tree on screen the sentence's gold tree, or with "undo" takes that back.
func (s *debugger) adoptGold(ctx context.Context, args arguments.Text) (result, error) {
	current, tree := s.sentence(), s.views()[s.view].tree(s.layout.Focus)
	sameWord := func(a, b trees.Token) bool { return a.Word == b.Word }
	switch {
	case args == "undo" && !current.Adopted():
		return said("No tree has been adopted for this sentence."), nil
	case args == "undo":
		return said("The sentence is as it came."), s.changeGold(ctx, s.index, current.WithInput(current.Given))
	case args != "":
		return result{}, errors.New("`gold` adopts the tree on screen, and `gold undo` takes that back; " +
			"`input` takes a tree in brackets")
	case tree == nil:
		return result{}, errors.New("this derivation does not finish; " +
			"`follow winner`, or force the action, and then adopt its tree")
	case !slices.EqualFunc(s.Tokens, current.Tokens, sameWord):
		// The sentence that the corpus has must stay, with its own gold tree.
		index, other := len(s.sentences), sentence.New(input.FromTree(tree))
		other.Typed = true
		outcome := said("With other words this is a new sentence, number %d, and this tree is its gold.", index+1)
		return outcome, s.changeGold(ctx, index, other)
	}
	adopted := input.FromTree(tree.WithTokens(s.Tokens)) // a copy, even of the gold tree
	outcome := said("This tree is now gold. `export treebank FILE` writes such trees for training.")
	return outcome, s.changeGold(ctx, s.index, current.WithInput(adopted))
}

func (s *debugger) changeGold(ctx context.Context, index int, changed *sentence.Sentence) error {
	if err := s.decodeAgain(ctx, index, changed); err != nil {
		return err
	}
	s.corpus.Sync(s.sentences)
	s.files.Unsaved = true
	return s.enterView(ctx)
}

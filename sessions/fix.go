package sessions

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/branch"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/cases"
	"github.com/beamscope/beamscope/trees/patch"
)

// The commands here lead on from a mistake: they make it small, correct gold, and keep a test.

// selectedMistake returns the mistake that Why is on or, if it is on none, the selected one.
func (s *debugger) selectedMistake(ctx context.Context) (why.Inquiry, error) {
	if selected := s.trees.SelectedError(); selected != nil && s.diagnosis.Answer() == nil && s.pairOnScreen() == diagnosis.ParseAndGold {
		c, err := s.diagnosis.Case(ctx)
		if err != nil {
			return why.Inquiry{}, err
		}
		return c.Open(s.Scored.Compared, why.Gold, selected.Mistake), nil // its reason would take long, and is not needed
	}
	if err := s.prepareWhy(ctx); err != nil {
		return why.Inquiry{}, err
	}
	_, inquiry := s.diagnosis.Asked()
	if answer := s.diagnosis.Answer(); answer == nil || answer.Readings == nil || answer.Other == why.RunnerUp {
		return inquiry, errNothingWrong
	}
	return inquiry, nil
}

func (s *debugger) shrink(ctx context.Context, _ arguments.Text) (result, error) {
	inquiry, err := s.selectedMistake(ctx)
	if err != nil {
		return result{}, err
	} else if inquiry.Parser == nil {
		return result{}, errors.New("that parse comes from a file, so no shorter sentence can be tried; --external runs its parser")
	}
	s.checks.Stop()
	shrunk, bracket, ok, err := inquiry.Shrink(ctx)
	if err != nil || !ok {
		return said("Nothing more can go: without any optional phrase, the mistake changes or is gone."), errors.Join(err, s.diagnosis.Resume(ctx, diagnosis.Diagnosis{}))
	}
	current, before := s.sentence(), len(s.Tokens)
	edit := branch.Edit{Kind: shrunk.Kind, Name: shrunk.Name, Parser: s.system()}
	if err := s.decode(ctx, s.index, current.WithEdits(current.Edits.With(edit)), s.parser); err != nil {
		return result{}, err
	}
	s.trees.Selected.Error = max(0, slices.IndexFunc(s.Scored.Compared.Brackets, func(e why.Error) bool { return e.Bracket == bracket }))
	if s.view == pane.CorpusView {
		s.view = pane.WhyView
	}
	return said("Branch: %d words in the place of %d, with the same mistake: “%s”.",
		len(s.Tokens), before, trees.Text(s.Tokens)).advising("Press u to undo."), s.enterView(ctx)
}

const editUsage = "add|remove LABEL START END, label LABEL START END NEW, tag WORD TAG or take"

// editGold is the command edit. With no gold tree, it starts from the parse.
func (s *debugger) editGold(ctx context.Context, args arguments.Text) (result, error) {
	current := s.sentence()
	if len(s.Tokens) != len(current.Tokens) {
		return result{}, errors.New("this branch has fewer words than the sentence; `undo` goes back, and the mistake can be corrected there")
	}
	gold := current.Gold
	if gold == nil {
		gold = s.Scored.Tree
	}
	edited, err := s.edited(ctx, gold, args)
	if err != nil {
		return result{}, err
	}
	tokens := edited.Tokens()
	for i := range tokens { // a branch may have replaced a word
		tokens[i].Word = current.Tokens[i].Word
	}
	if err := s.changeGold(ctx, s.index, current.Corrected(edited.WithTokens(tokens))); err != nil {
		return result{}, err
	}
	next := "`export treebank FILE` keeps it."
	if current.File != "" && current.Given.Gold != nil {
		next = "`write` puts it into " + current.File + "."
	}
	return said("Gold is corrected, and F1 is %.1f. %s", *s.Scored.F1(), next).advising("Press u to undo."), nil
}

func (s *debugger) edited(ctx context.Context, gold *trees.Tree, args arguments.Text) (*trees.Tree, error) {
	verb, rest := args.First()
	words := rest.Words()
	switch {
	case verb == "take" && rest == "":
		inquiry, err := s.selectedMistake(ctx)
		if err != nil {
			return nil, err
		} else if inquiry.Answers()[0].Other == why.Gold {
			return inquiry.Mistake().Concession(), nil
		}
		return inquiry.Mistake().Adoption(), nil
	case verb == "tag" && len(words) == 2:
		word, err := arguments.Text(words[0]).Position(s.Tokens)
		if err != nil {
			return nil, err
		}
		return patch.Retag(gold, word, words[1])
	case (verb == "add" || verb == "remove") && len(words) == 3, verb == "label" && len(words) == 4:
		b, err := arguments.Text(strings.Join(words[:3], " ")).AnyBracket(s.Decoding)
		switch {
		case err != nil:
			return nil, err
		case verb == "add":
			return patch.Add(gold, b.Label, b.Span)
		case verb == "remove":
			return patch.Remove(gold, b.Label, b.Span)
		}
		return patch.Relabel(gold, b.Label, b.Span, words[3])
	}
	return nil, errors.New("give one of: " + editUsage)
}

// writeGold is the command write. It changes no file unless it can correct them all.
func (s *debugger) writeGold(context.Context, arguments.Text) (result, error) {
	const otherwise = "`export treebank FILE` writes the corrected trees to a new file"
	corrections, count := map[string][]patch.Correction{}, 0
	for _, one := range s.sentences {
		if one.Adopted() && one.Given.Gold != nil && one.File != "" {
			count++
			corrections[one.File] = append(corrections[one.File], patch.Correction{Line: one.Line, Old: one.Given.Gold, New: one.Gold})
		}
	}
	if count == 0 && len(s.sentences.UserTrees()) > 0 {
		return result{}, errors.New("these trees came from no treebank's file; " + otherwise)
	} else if count == 0 {
		return said("There is no correction to write. `edit` makes one."), nil
	}
	names, patched := slices.Sorted(maps.Keys(corrections)), map[string][]byte{}
	for _, name := range names {
		data, err := s.files.Source(name)
		if err == nil {
			patched[name], err = patch.Apply(data, name, s.config.Read, corrections[name]...)
		}
		if err != nil {
			return result{}, fmt.Errorf("%w; nothing was written, and %s", err, otherwise)
		}
	}
	for i, name := range names {
		if err := s.files.ReplaceSource(name, patched[name]); err != nil && i == 0 {
			return result{}, err
		} else if err != nil { // an error would take back the knowledge of what was written
			return said("Corrected %s, and then stopped: %v.", prose.List(names[:i]), err), nil
		}
		s.sentences = s.sentences.Written(name)
	}
	s.files.Unsaved = s.files.Unsaved && s.sentences.HasUsersWork()
	return said("Corrected %s in %s.", prose.Count(count, "tree"), prose.Some(names, 3)), nil
}

// pin adds the selected mistake to a file of cases.
func (s *debugger) pin(ctx context.Context, args arguments.Text) (result, error) {
	path := args.File()
	if path == "" {
		return result{}, errors.New("give the file of cases to add to, as in `pin attachment.cases`")
	}
	inquiry, err := s.selectedMistake(ctx)
	if err != nil {
		return result{}, err
	}
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return result{}, err
	}
	text, err := textfile.DecodeAll(data, "")
	if err != nil {
		return result{}, fmt.Errorf("%s: %w", path, err)
	}
	known, err := cases.Parse(text, path)
	line := cases.Write(s.Tokens, inquiry.Rules())
	switch {
	case err != nil:
		return result{}, fmt.Errorf("that is no file of cases: %w", err)
	case len(known) > 0 && !slices.ContainsFunc(known, func(c cases.Case) bool { return c.Gold == nil }) && !cases.Are(text, path):
		return result{}, fmt.Errorf("%s is a treebank; if it is a file of cases, give it a name that ends in .cases", path)
	case slices.ContainsFunc(known, func(c cases.Case) bool { return c.Text == line }):
		return said("%s has this case already.", path), nil
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if text += "# " + inquiry.Answers()[0].Statement + "\n" + line + "\n"; strings.Contains(string(data), "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	err = wholefile.Target{Path: path, Own: wholefile.StampFor(data)}.Write([]byte(text))
	return said("Added to %s, for `beamscope test`: %s", path, line), err
}

// failing returns the cases that a parser fails as sentences, each with the question to ask. If it fails none, it returns them all.
func (c Config) failing(ctx context.Context, parser *parsing.Parser) (failing sentence.List, err error) {
	var all sentence.List
	for _, one := range c.Cases {
		next := sentence.New(input.Sentence{Tokens: one.Tokens, Gold: one.Gold, Line: one.Line})
		next.Title, all = fmt.Sprintf("The case on line %d", one.Line), append(all, next)
		tokens, err := parser.TagSentence(ctx, next.Sentence)
		if err != nil {
			return nil, err
		}
		tree, err := parser.BestTree(ctx, tokens, contract.Settings{})
		if errors.Is(err, contract.ErrNoParse) {
			c.warn("the case on line %d is %v", one.Line, err)
			continue
		} else if err != nil {
			return nil, err
		}
		if broken := one.Broken(tree, c.Model.Params()); len(broken) > 0 {
			next.Broken = &broken[0]
		}
		if len(one.Check(tree, c.Model.Params())) > 0 {
			failing = append(failing, next)
		}
	}
	if failing == nil {
		c.warn("no case fails, so here are all of them")
		return all, nil
	}
	return failing, nil
}

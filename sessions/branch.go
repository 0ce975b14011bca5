package sessions

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
)

// whatIf makes a command that reads an edit and decodes again with it.
func (s *Session) whatIf(kind string, read func(args arguments, e *edit) error) handler {
	return func(ctx context.Context, args arguments) (result, error) {
		e := edit{Kind: kind, Parser: s.parser.Options().Parser}
		if err := read(args, &e); err != nil {
			return result{}, err
		}
		changed := *s.sentence()
		changed.edits = append(slices.Clone(changed.edits), e)
		err := s.redecode(ctx, &changed)
		if errors.Is(err, trace.ErrNoDerivation) && s.original != nil {
			return result{}, fmt.Errorf("%w; nothing has changed, and `undo` takes back the branch's last edit", err)
		}
		if err != nil {
			return result{}, err
		}
		return said("Branch: %s. %s. Press u to undo.", e, s.branchOutcome()), s.enterView(ctx)
	}
}

// redecode puts a changed sentence in place of the open one, and stays at its step.
func (s *Session) redecode(ctx context.Context, changed *sentence) error {
	step := s.cursor.step
	if err := s.show(ctx, s.index, changed, s.parser); err != nil {
		return err
	}
	s.goToStep(step)
	return nil
}

func (s *Session) branchOutcome() string {
	switch was := s.original.Scored; {
	case s.Scored.Tree.WithTokens(s.original.Tokens).String() == was.Tree.String():
		return "The brackets are the same"
	case s.Gold != nil:
		return fmt.Sprintf("F1 %.1f, was %.1f", *s.Scored.F1(), *was.F1())
	}
	return "The tree changes, as the Trees view shows"
}

func (s *Session) undo(ctx context.Context, _ arguments) (result, error) {
	changed := *s.sentence()
	for i, e := range slices.Backward(changed.edits) {
		if e.Parser == s.parser.Options().Parser {
			changed.edits = slices.Delete(slices.Clone(changed.edits), i, i+1)
			if err := s.redecode(ctx, &changed); err != nil {
				return result{}, err
			}
			return said("Undid %s.", e), s.enterView(ctx)
		}
	}
	if changed.adopted() {
		return said("There is no branch to undo. `gold undo` takes back the adopted tree."), nil
	}
	return said("There is nothing to undo."), nil
}

// readAction reads a legal action at the cursor, or takes the selected one.
func (s *Session) readAction(args arguments, e *edit) error {
	action, path, step := s.knownAction(args.text), s.cursor.path, s.cursor.step
	if actions := s.actions(); action == "" && actions.Selected >= 0 {
		action = actions.Candidates[actions.Selected].Action
	}
	if path.State(step).Finished {
		return errors.New("this derivation has finished; step back to choose another action")
	}
	if rule := path.Barred(step, action); rule != "" {
		return fmt.Errorf("%s is not legal here: %s", action, rule)
	}
	e.Actions = append(slices.Clone(path.Actions[:step]), action)
	return nil
}

func (s *Session) readBracket(args arguments, e *edit) error {
	bracket, err := s.bracket(args.words())
	e.Bracket = &bracket
	return err
}

// readWord reads a word, by its position or its spelling, and then what to put there.
func (s *Session) readWord(args arguments, e *edit) (err error) {
	which, rest := args.first()
	if len(rest.words()) != 1 {
		return fmt.Errorf("give a word, or its position from 0, and then one %s", map[string]string{"retag": "tag", "replace": "word"}[e.Kind])
	}
	if e.Word, err = s.wordAt(which); err != nil {
		return err
	}
	tags := s.config.Model.TagSet()
	if e.Name = rest.text; e.Kind == "retag" && !slices.Contains(tags, e.Name) {
		if e.Name = strings.ToUpper(e.Name); !slices.Contains(tags, e.Name) {
			return fmt.Errorf("the model has no tag %.40q; it has %s", rest.text, strings.Join(slices.Sorted(slices.Values(tags)), " "))
		}
	}
	return nil
}

func readBeam(args arguments, e *edit) error {
	width, err := args.number("a beam width")
	if err == nil && width < 1 {
		err = errors.New("a beam holds at least 1")
	}
	e.Value = float64(width)
	return err
}

func readLambda(args arguments, e *edit) (err error) {
	name, rest := args.first()
	e.Name = name
	if e.Value, err = strconv.ParseFloat(rest.text, 64); err != nil || !(math.Abs(e.Value) <= largestLambda) {
		return errors.New("give a scorer and a number, as in `lambda bo1 2.5`")
	}
	return nil
}

func (s *Session) readMute(args arguments, e *edit) error {
	if args.text == "" {
		return fmt.Errorf("give a template, or a scorer: %s", prose.List(s.parser.Options().Scorers))
	}
	if e.Name = args.text; slices.Contains(s.parser.Options().Scorers, e.Name) {
		e.Kind = "lambda"
	}
	return nil
}

package sessions

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// An edit is one what-if. A sentence's edits, in order, make its branch.
type edit struct {
	Kind    string            `json:"kind"` // the command's name
	Parser  parsing.System    `json:"parser"`
	Actions []string          `json:"actions,omitempty"` // up to the one forced or banned
	Bracket *parseval.Bracket `json:"bracket,omitempty"`
	Word    int               `json:"word,omitempty"`
	Name    string            `json:"name,omitempty"` // a tag, a word, a scorer or a template
	Value   float64           `json:"value,omitempty"`
}

func (e edit) String() string {
	switch e.Kind {
	case "force", "ban":
		return fmt.Sprintf("%s %s at step %d", e.Kind, e.Actions[len(e.Actions)-1], len(e.Actions))
	case "require", "forbid":
		return fmt.Sprintf("%s %s %d %d", e.Kind, e.Bracket.Label, e.Bracket.Start, e.Bracket.End)
	case "retag", "replace":
		return fmt.Sprintf("%s %d %s", e.Kind, e.Word, e.Name)
	case "beam":
		return fmt.Sprintf("beam %g", e.Value)
	case "lambda":
		return fmt.Sprintf("lambda %s %g", e.Name, e.Value)
	}
	return "mute " + e.Name
}

func (s *sentence) editsFor(parser *parsing.Parser) []edit {
	return slices.DeleteFunc(slices.Clone(s.edits), func(e edit) bool { return e.Parser != parser.Options().Parser })
}

// branched returns an input with edits made. They may come from a file, so each is checked.
func branched(in decoding.Input, edits []edit) (decoding.Input, error) {
	in.Tokens = slices.Clone(in.Tokens)
	settings := &in.Settings
	for _, e := range edits {
		onWord := e.Word >= 0 && e.Word < len(in.Tokens) && e.Name != ""
		switch {
		case e.Kind == "force" && len(e.Actions) > 0:
			settings.Forced = e.Actions
		case e.Kind == "ban" && len(e.Actions) > 0:
			settings.Banned = append(settings.Banned, e.Actions)
		case (e.Kind == "require" || e.Kind == "forbid") && e.Bracket != nil:
			target, err := in.Target(*e.Bracket)
			if err != nil {
				return in, err
			}
			limit := trace.Limit{Target: target}
			if e.Kind == "require" {
				limit.AtLeast, limit.AtMost = 1, math.MaxInt
			}
			settings.Limits = append(settings.Limits, limit)
		case e.Kind == "retag" && onWord:
			in.Tokens[e.Word].Tag = e.Name
		case e.Kind == "replace" && onWord:
			in.Tokens[e.Word].Word, in.Tokens[e.Word].Tag = e.Name, ""
			if in.Tokens = in.Parser.Tag(in.Tokens, false); in.Gold != nil {
				gold := in.Gold.Tokens()
				gold[e.Word].Word = e.Name
				in.Gold = in.Gold.WithTokens(gold)
			}
		case e.Kind == "beam":
			settings.Beam = int(e.Value)
		case e.Kind == "lambda":
			if settings.Lambdas == nil {
				settings.Lambdas = map[string]float64{}
			}
			settings.Lambdas[e.Name] = e.Value
		case e.Kind == "mute":
			settings.Muted = append(settings.Muted, e.Name)
		default:
			return in, fmt.Errorf("the branch has an edit, %q, that does not fit this sentence", e.Kind)
		}
	}
	return in, nil
}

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
		if errors.Is(err, trace.ErrNoDerivation) {
			return result{}, fmt.Errorf("%w; nothing has changed, and `undo` takes back an earlier one", err)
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

// knownAction returns the action that text names in any case, or else text.
func (s *Session) knownAction(text string) string {
	at := slices.IndexFunc(s.Profile.Actions, func(name string) bool { return strings.EqualFold(name, text) })
	if at < 0 || slices.Contains(s.Profile.Actions, text) {
		return text
	}
	return s.Profile.Actions[at]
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
	if tags := s.config.Model.TagSet(); e.Kind == "retag" && !slices.Contains(tags, rest.text) {
		return fmt.Errorf("the model has no tag %s; Tab lists its %d tags", rest.text, len(tags))
	}
	e.Name = rest.text
	return nil
}

// wordAt finds a word by its position, or else by its spelling.
func (s *Session) wordAt(text string) (int, error) {
	if position, err := strconv.Atoi(text); err == nil && position >= 0 && position < len(s.Tokens) {
		return position, nil
	}
	if position := slices.IndexFunc(s.Tokens, func(t trees.Token) bool { return strings.EqualFold(t.Word, text) }); position >= 0 {
		return position, nil
	}
	return 0, fmt.Errorf("%.40q is not a word of this sentence, nor a position from 0 to %d", text, len(s.Tokens)-1)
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
	const largest = 1e6
	name, rest := args.first()
	e.Name = name
	if e.Value, err = strconv.ParseFloat(rest.text, 64); err != nil || !(math.Abs(e.Value) <= largest) {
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

// whyNotLegal says which rule bars an action at the cursor.
func (s *Session) whyNotLegal(_ context.Context, args arguments) (result, error) {
	action := s.knownAction(args.text)
	if !slices.Contains(s.Profile.Actions, action) {
		return result{}, fmt.Errorf("give an action, such as %s", s.Winner.Actions[1])
	}
	if rule := s.cursor.path.Barred(s.cursor.step, action); rule != "" {
		return said("%s is not legal here: %s.", action, rule), nil
	}
	s.cursor.Action, s.layout.Focus = action, pane.ActionsPane
	return said("%s is legal here.", action), nil
}

package branch

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
)

// Read reads the arguments of a what-if command that is given at a cursor.
func Read(kind string, args arguments.Text, at *cursor.Cursor) (Edit, error) {
	e := Edit{Kind: kind, Parser: at.Decoding().Parser.Options().Parser}
	err := readers[kind](&e, args, at)
	return e, err
}

var readers = map[string]func(e *Edit, args arguments.Text, at *cursor.Cursor) error{
	"force":   readAction,
	"ban":     readAction,
	"require": readBracket,
	"forbid":  readBracket,
	"retag":   readTag,
	"replace": readReplacement,
	"beam":    readBeam,
	"lambda":  readLambda,
	"mute":    readMute,
}

// readAction reads a legal action at the cursor, or takes the selected one.
func readAction(e *Edit, args arguments.Text, at *cursor.Cursor) error {
	if at.State().Finished {
		return errors.New("this derivation has finished; step back to choose another action")
	}
	action := args.Action(at.Decoding())
	if action == "" {
		if moves, selected := at.Candidates(); selected >= 0 {
			action = moves[selected].Action
		}
	}
	e.Actions = at.ActionsThen(action)
	return at.CheckLegal(action)
}

func readBracket(e *Edit, args arguments.Text, at *cursor.Cursor) error {
	bracket, err := args.Bracket(at.Decoding())
	e.Bracket = &bracket
	return err
}

// readWord reads a word, by its position or its spelling, and then what to put there.
func readWord(e *Edit, args arguments.Text, at *cursor.Cursor, what string) (err error) {
	which, rest := args.First()
	if len(rest.Words()) != 1 {
		return fmt.Errorf("give a word, or its position from 0, and then one %s", what)
	}
	e.Name = string(rest)
	e.Word, err = arguments.Text(which).Position(at.Decoding().Tokens)
	return err
}

func readReplacement(e *Edit, args arguments.Text, at *cursor.Cursor) error {
	return readWord(e, args, at, "word")
}

func readTag(e *Edit, args arguments.Text, at *cursor.Cursor) error {
	d := at.Decoding()
	if !d.Parser.Traits().ReadsTags {
		return errors.New("this parser ignores tags, so another would change nothing; `replace` changes a word")
	}
	if err := readWord(e, args, at, "tag"); err != nil {
		return err
	}
	tags := d.Model.TagSet()
	for _, spelling := range []string{e.Name, strings.ToUpper(e.Name)} {
		if slices.Contains(tags, spelling) {
			e.Name = spelling
			return nil
		}
	}
	if d.Model.KnowsTag(e.Name) { // a program may take any
		return nil
	}
	known := strings.Join(slices.Sorted(slices.Values(tags)), " ")
	return fmt.Errorf("the model has no tag %.40q; it has %s", e.Name, known)
}

func readBeam(e *Edit, args arguments.Text, _ *cursor.Cursor) error {
	width, err := args.Number("a beam width")
	if err == nil && width < 1 {
		err = errors.New("a beam holds at least 1")
	}
	e.Value = float64(width)
	return err
}

func readLambda(e *Edit, args arguments.Text, _ *cursor.Cursor) error {
	name, rest := args.First()
	value, err := strconv.ParseFloat(string(rest), 64)
	if err != nil || math.IsNaN(value) || math.Abs(value) > largestLambda {
		return errors.New("give a scorer and a number, as in `lambda bo1 2.5`")
	}
	e.Name, e.Value = name, value
	return nil
}

// readMute reads a template, or a scorer, which is muted by a λ of 0.
func readMute(e *Edit, args arguments.Text, at *cursor.Cursor) error {
	scorers := at.Decoding().Parser.Options().Scorers
	if args == "" {
		return fmt.Errorf("give a template, or a scorer: %s", prose.List(scorers))
	}
	e.Name = string(args)
	if slices.Contains(scorers, e.Name) {
		e.Kind = "lambda"
	}
	return nil
}

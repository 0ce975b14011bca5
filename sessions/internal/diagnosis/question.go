package diagnosis

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
)

var errNothingWrong = errors.New("no bracket is known to be wrong here; select words with s, or ask `why LABEL START END`")

// ReadQuestion reads a bracket, after "not" to ask for its absence, or picks one of the errors by its
// distance from the selected one. It returns the index of the error that is then selected.
func ReadQuestion(d *decoding.Decoding, args arguments.Text, selected int) (pane.Error, int, error) {
	words, wrong := args.Words(), d.Scored.Errors
	switch {
	case len(words) > 1:
		question, err := readBracket(d, args)
		return question, selected, err
	case len(words) == 1 && !args.IsRelative():
		return pane.Error{}, selected, errors.New("ask `why LABEL START END`, such as `why NP 2 7`, " +
			"or `why` alone for the selected error")
	case len(wrong) == 0:
		return pane.Error{}, selected, errNothingWrong
	}
	index, err := cmp.Or(args, "+0").Relative(selected, "+1 or -1")
	index = arguments.Wrap(index, len(wrong))
	return wrong[index].Error, index, err
}

func readBracket(d *decoding.Decoding, args arguments.Text) (pane.Error, error) {
	first, rest := args.First()
	absent := first == "not"
	if absent {
		args = rest
	}
	bracket, err := args.Bracket(d)
	if err != nil {
		return pane.Error{}, err
	}
	return d.Question(bracket, absent)
}

// ReadMistake reads a mistake's number, or its distance from that of the selected error.
// It returns the index of that mistake's first error.
func ReadMistake(d *decoding.Decoding, args arguments.Text, selected int) (int, error) {
	wrong := d.Scored.Errors
	if len(wrong) == 0 {
		return selected, errNothingWrong
	}
	count := len(scored.Mistakes(d.Scored))
	args = cmp.Or(args, "+0")
	number, err := args.Relative(wrong[selected].CauseID+1, "a mistake's number, +1 or -1")
	if err != nil {
		return selected, err
	}
	if !args.IsRelative() && (number < 1 || number > count) {
		return selected, fmt.Errorf("this sentence has %s", prose.Count(count, "mistake"))
	}
	return slices.IndexFunc(wrong, func(e scored.Error) bool { return e.CauseID == arguments.Wrap(number-1, count) }), nil
}

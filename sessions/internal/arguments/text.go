// Package arguments reads what follows a command's name: numbers, choices and
// files, and the brackets, words, actions and features of a sentence.
package arguments

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Text is what follows a command's name, with no space around it.
type Text string

// Words cuts the text at its spaces.
func (t Text) Words() []string { return strings.Fields(string(t)) }

// First returns the first word, and the rest of the text as it was typed.
func (t Text) First() (string, Text) {
	words := t.Words()
	if len(words) == 0 {
		return "", t
	}
	rest := strings.TrimPrefix(string(t), words[0])
	return words[0], Text(strings.TrimSpace(rest))
}

// Number reads the whole text as an integer. Wanted says what should have been there.
func (t Text) Number(wanted string) (int, error) {
	n, err := strconv.ParseInt(string(t), 10, 32)
	switch {
	case t == "":
		return 0, fmt.Errorf("give %s", wanted)
	case err != nil:
		return 0, fmt.Errorf("%.40q is not %s", t, wanted)
	}
	return int(n), nil
}

// Steps reads how many steps to take: one, unless the text says otherwise.
func (t Text) Steps() (int, error) {
	n, err := cmp.Or(t, "1").Number("a number of steps")
	if n < 0 {
		return 0, errors.New("give a number of steps from 0 up: `step` goes forward, and `back` goes back")
	}
	return n, err
}

// IsRelative reports whether the text starts with a sign.
func (t Text) IsRelative() bool { return strings.IndexAny(string(t), "+-") == 0 }

// Relative reads a number, or with a sign a distance from the current one.
func (t Text) Relative(current int, wanted string) (int, error) {
	n, err := t.Number(wanted)
	if t.IsRelative() {
		n += current
	}
	return n, err
}

// Among reads one of the choices, or with a sign a distance from the current one, going round.
// No text means the next choice.
func (t Text) Among(choices []string, current string) (string, error) {
	t = cmp.Or(t, "+1")
	if at, err := t.Relative(slices.Index(choices, current), ""); err == nil && t.IsRelative() {
		return choices[Wrap(at, len(choices))], nil
	}
	if !slices.Contains(choices, string(t)) {
		return "", fmt.Errorf("choose from %s", strings.Join(choices, ", "))
	}
	return string(t), nil
}

// Wrap brings an index that has run off either end of a list back into it.
func Wrap(index, length int) int { return (index%length + length) % length }

// File reads the text as a file's name. No shell has seen it, so ~ is expanded
// here, and the quotes that Windows copies with a path are dropped.
func (t Text) File() string {
	name := string(t)
	if last := len(name) - 1; last > 1 && name[0] == name[last] && strings.ContainsAny(name[:1], `"'`) {
		name = name[1:last]
	}
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return name
}

// Feature reads TEMPLATE or TEMPLATE=VALUE, in which + or a space can stand for each ·.
func (t Text) Feature() (template, value string, hasValue bool) {
	template, value, hasValue = strings.Cut(string(t), "=")
	template, value = Dotted(template), strings.TrimSpace(value)
	if strings.Contains(template, "·") && !strings.Contains(value, "·") {
		value = Dotted(value)
	}
	return template, value, hasValue
}

// Dotted puts a · in place of each + or space.
func Dotted(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "+", " ")), "·")
}

package sessions

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// arguments are what follows a command's name.
type arguments struct{ text string }

func (a arguments) words() []string { return strings.Fields(a.text) }

// first returns the first word, and the rest of the text as it was typed.
func (a arguments) first() (string, arguments) {
	words := a.words()
	if len(words) == 0 {
		return "", a
	}
	return words[0], arguments{strings.TrimSpace(strings.TrimPrefix(a.text, words[0]))}
}

// number reads the whole text as an integer. Wanted says what should have been there.
func (a arguments) number(wanted string) (int, error) {
	n, err := strconv.ParseInt(a.text, 10, 32)
	switch {
	case a.text == "":
		return 0, fmt.Errorf("give %s", wanted)
	case err != nil:
		return 0, fmt.Errorf("%.40q is not %s", a.text, wanted)
	}
	return int(n), nil
}

// count reads how many times to do something: once, unless the text says otherwise.
func (a arguments) count() (int, error) {
	return arguments{cmp.Or(a.text, "1")}.number("a number of steps")
}

func (a arguments) isRelative() bool { return strings.IndexAny(a.text, "+-") == 0 }

// relative reads a number, or with a sign a distance from the current one.
func (a arguments) relative(current int, wanted string) (int, error) {
	n, err := a.number(wanted)
	if a.isRelative() {
		n += current
	}
	return n, err
}

// among reads one of the choices, or with a sign a distance from the current one, going round.
func (a arguments) among(choices []string, current string) (string, error) {
	if a.text == "" {
		a.text = "+1"
	}
	if at, err := a.relative(slices.Index(choices, current), ""); err == nil && a.isRelative() {
		return choices[wrap(at, len(choices))], nil
	}
	if !slices.Contains(choices, a.text) {
		return "", fmt.Errorf("choose from %s", strings.Join(choices, ", "))
	}
	return a.text, nil
}

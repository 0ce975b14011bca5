package sessions

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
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
	n, err := arguments{cmp.Or(a.text, "1")}.number("a number of steps")
	if n < 0 {
		return 0, errors.New("give a number of steps from 0 up: `step` goes forward, and `back` goes back")
	}
	return n, err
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

// bracket reads LABEL START END. With no label, it takes that of the parse or of gold over the span.
func (s *Session) bracket(words []string) (parseval.Bracket, error) {
	var b parseval.Bracket
	if len(words) == 3 {
		b.Label, words = words[0], words[1:]
	}
	if _, err := fmt.Sscanf(strings.Join(words, " ")+"\n", "%d %d\n", &b.Start, &b.End); err != nil {
		return b, errors.New("give a bracket as LABEL START END, such as NP 2 7; words count from 0, and the end is left out")
	}
	if upper := strings.ToUpper(b.Label); slices.Contains(s.config.Model.Info().Labels, upper) && !slices.Contains(s.config.Model.Info().Labels, b.Label) {
		b.Label = upper
	}
	if b.Label == "" {
		b.Label = cmp.Or(decoding.LabelOver(s.Scored.Tree, b.Span), decoding.LabelOver(s.Gold, b.Span))
	}
	if _, err := s.Target(b); err != nil {
		return b, err
	}
	if b.Label == "" {
		return b, fmt.Errorf("no phrase covers just %s; name a label, as in NP %d %d", prose.Quote(s.Tokens, b.Span, 5), b.Start, b.End)
	}
	return b, nil
}

// knownAction returns the action that text names in any case, or else text.
func (s *Session) knownAction(text string) string {
	at := slices.IndexFunc(s.Profile.Actions, func(name string) bool { return strings.EqualFold(name, text) })
	if at < 0 || slices.Contains(s.Profile.Actions, text) {
		return text
	}
	return s.Profile.Actions[at]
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

// file reads the text as a file's name. No shell has seen it, so ~ is expanded
// here, and the quotes that Windows copies with a path are dropped.
func (a arguments) file() string {
	if last := len(a.text) - 1; last > 1 && a.text[0] == a.text[last] && strings.ContainsAny(a.text[:1], `"'`) {
		a.text = a.text[1:last]
	}
	if rest, ok := strings.CutPrefix(a.text, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return a.text
}

// splitFeature reads TEMPLATE or TEMPLATE=VALUE, in which + or a space can stand for each ·.
func splitFeature(text string) (template, value string, valued bool) {
	template, value, valued = strings.Cut(text, "=")
	template, value = dotted(template), strings.TrimSpace(value)
	if strings.Contains(template, "·") && !strings.Contains(value, "·") {
		value = dotted(value)
	}
	return template, value, valued
}

func dotted(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "+", " ")), "·")
}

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

	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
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

// Bracket reads LABEL START END. With no label, it takes that of the parse or of gold over the span.
func (t Text) Bracket(d *decoding.Decoding) (parseval.Bracket, error) {
	if d.Model.BuildsArcs() {
		return t.arc(d)
	}
	b, err := t.AnyBracket(d)
	if err != nil {
		return b, err
	}
	if _, err := d.Target(b); err != nil {
		return b, err
	}
	if b.Label == "" {
		quoted := trees.Quote(d.Tokens, b.Span, 5)
		return b, fmt.Errorf("no phrase covers just %s; name a label, as in NP %d %d", quoted, b.Start, b.End)
	}
	return b, nil
}

// AnyBracket is Bracket for one that scoring may ignore.
func (t Text) AnyBracket(d *decoding.Decoding) (parseval.Bracket, error) {
	b, ok := t.bracket(d)
	if !ok {
		return b, errors.New("give a bracket as LABEL START END, such as NP 2 7; words count from 0, and the end is left out")
	}
	return b, nil
}

func (t Text) bracket(d *decoding.Decoding) (b parseval.Bracket, ok bool) {
	words := t.Words()
	if len(words) == 3 {
		b.Label, words = words[0], words[1:]
	}
	if _, err := fmt.Sscanf(strings.Join(words, " ")+"\n", "%d %d\n", &b.Start, &b.End); err != nil {
		return b, false
	}
	if upper := strings.ToUpper(b.Label); slices.Contains(d.Labels(), upper) && !slices.Contains(d.Labels(), b.Label) {
		b.Label = upper
	}
	b.Label = cmp.Or(b.Label, d.LabelOver(b.Span))
	return b, true
}

// Question reads a bracket, or some of the sentence's words, after "not" to ask for its absence.
// It has no label if none is given and no tree has a phrase there.
func (t Text) Question(d *decoding.Decoding) (b parseval.Bracket, absent bool, err error) {
	if first, rest := t.First(); d.Model.BuildsArcs() {
		if absent = first == "not" && rest != ""; absent {
			t = rest
		}
		b, err = t.arc(d)
		return b, absent, err
	}
	if first, rest := t.First(); first == "not" && rest != "" {
		if _, ok := rest.bracket(d); ok || strings.IndexAny(string(rest), quotes) == 0 {
			b, _, err = rest.Question(d)
			return b, true, err
		}
	}
	if b, ok := t.bracket(d); ok {
		return b, false, nil
	}
	// People type "dog's" and "Smith," as one word, so spaces do not count.
	squeeze := func(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }
	wanted := squeeze(strings.Trim(string(t), quotes))
	var found []trees.Span
	for start := range d.Tokens {
		rest, end := wanted, start
		for ok := true; ok && rest != "" && end < len(d.Tokens); end++ {
			if rest, ok = strings.CutPrefix(rest, squeeze(d.Tokens[end].Word)); ok && rest == "" {
				found = append(found, trees.Span{Start: start, End: end + 1})
			}
		}
	}
	switch {
	case len(found) == 0:
		return b, false, fmt.Errorf("the sentence does not have the words %.60s; ask by its words, or as in `why NP 2 7`", t)
	case len(found) > 1:
		return b, false, fmt.Errorf("the sentence has those words %d times; ask by position, as in `why %d %d`", len(found), found[0].Start, found[0].End)
	}
	return parseval.Bracket{Label: d.LabelOver(found[0]), Span: found[0]}, false, nil
}

const quotes = `"'“”‘’`

// arc reads RELATION HEAD DEPENDENT, in which a word is its spelling or its position. With no relation it
// is an arc with any, and one word alone is the arc that the parse gives it.
func (t Text) arc(d *decoding.Decoding) (b parseval.Bracket, err error) {
	words := slices.DeleteFunc(t.Words(), func(word string) bool { return word == "->" || word == "→" })
	var arc trees.Arc
	if len(words) == 3 {
		arc.Label, words = words[0], words[1:]
		known := func(label string) bool { return trees.Universal(label) == trees.Universal(arc.Label) }
		if !slices.ContainsFunc(d.Labels(), known) && d.Stepper != nil && !slices.ContainsFunc(d.Gold.Arcs(), func(a trees.Arc) bool { return known(a.Label) }) {
			return b, fmt.Errorf("the model has no relation %.40q; %s", arc.Label, arcUsage)
		}
	}
	if len(words) == 0 || len(words) > 2 {
		return b, errors.New(arcUsage)
	}
	numbers := make([]int, len(words))
	for i, word := range words {
		if numbers[i], err = Text(word).number(d.Tokens); err != nil {
			return b, fmt.Errorf("%w; %s", err, arcUsage)
		}
	}
	if arc.Head, arc.Dependent = numbers[0], numbers[len(words)-1]; len(words) == 1 && arc.Dependent != trees.Root {
		arc = d.Scored.Tree.Arcs()[arc.Dependent-1]
	}
	b.Label, b.Span = arc.Bracket()
	_, err = d.Target(b)
	return b, err
}

const arcUsage = "give an arc as RELATION HEAD DEPENDENT, such as obj saw man, or nmod 3 6 with words counted from 0"

// number reads ROOT or a word of an arc, which must be beyond doubt.
func (t Text) number(tokens []trees.Token) (int, error) {
	if len(t) > 2 {
		t = Text(strings.Trim(string(t), quotes))
	}
	position, err := t.Position(tokens)
	same := func(token trees.Token) bool { return strings.EqualFold(token.Word, string(t)) }
	switch {
	case t == "ROOT" || err != nil && t == "root":
		return trees.Root, nil
	case err == nil && string(t) != strconv.Itoa(position) && slices.ContainsFunc(tokens[position+1:], same):
		return 0, fmt.Errorf("the sentence has “%s” more than once, first at %d", t, position)
	}
	return position + 1, err
}

// Action returns the action that the text names in any case, or else the text.
func (t Text) Action(d *decoding.Decoding) string {
	text, actions := string(t), d.Profile.Actions
	at := slices.IndexFunc(actions, func(name string) bool { return strings.EqualFold(name, text) })
	if at < 0 || slices.Contains(actions, text) {
		return text
	}
	return actions[at]
}

// ExampleAction returns one of the parser's actions, for a message that shows how they are spelled.
// The winner's second is more likely than its first to have a label.
func ExampleAction(d *decoding.Decoding) string { return d.Winner.Actions[min(1, d.Winner.Len()-1)] }

// Position finds a word by its position, or else by its spelling.
func (t Text) Position(tokens []trees.Token) (int, error) {
	if position, err := strconv.Atoi(string(t)); err == nil && position >= 0 && position < len(tokens) {
		return position, nil
	}
	spelled := func(token trees.Token) bool { return strings.EqualFold(token.Word, string(t)) }
	if position := slices.IndexFunc(tokens, spelled); position >= 0 {
		return position, nil
	}
	return 0, fmt.Errorf("%.40q is not a word of this sentence, nor a position from 0 to %d", t, len(tokens)-1)
}

package arguments

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// Bracket reads LABEL START END. With no label, it takes that of the parse or of gold over the span.
func (t Text) Bracket(d *decoding.Decoding) (parseval.Bracket, error) {
	b, isBracket := t.bracket(d)
	if !isBracket {
		return b, errors.New("give a bracket as LABEL START END, such as NP 2 7; " +
			"words count from 0, and the end is left out")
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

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
	var b parseval.Bracket
	words := t.Words()
	if len(words) == 3 {
		b.Label, words = words[0], words[1:]
	}
	if _, err := fmt.Sscanf(strings.Join(words, " ")+"\n", "%d %d\n", &b.Start, &b.End); err != nil {
		return b, errors.New("give a bracket as LABEL START END, such as NP 2 7; " +
			"words count from 0, and the end is left out")
	}
	labels := d.Labels()
	if upper := strings.ToUpper(b.Label); slices.Contains(labels, upper) && !slices.Contains(labels, b.Label) {
		b.Label = upper
	}
	if b.Label == "" {
		b.Label = cmp.Or(decoding.LabelOver(d.Scored.Tree, b.Span), decoding.LabelOver(d.Gold, b.Span))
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

package practice

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

// A textbook system builds a phrase of any size in one action, with no heads:
//
//	shift, reduce NP 1, shift, shift, shift, reduce NP 2, reduce VP 2, shift, reduce S 3
//
// builds "John has a dog .". A derivation ends by itself at the gold tree, and
// finish ends it at any other.
type textbook struct {
	parser *parsing.Parser
	labels []string
	tree   *trees.Tree
	oracle []string
}

func newTextbook(parser *parsing.Parser, labels []string, tree *trees.Tree) *textbook {
	return &textbook{parser, labels, tree, appendTextbook(nil, belowTop(tree))}
}

// appendTextbook appends a tree's one derivation: its nodes, children first.
func appendTextbook(actions []string, node *trees.Tree) []string {
	if node.IsLeaf() {
		return append(actions, shift)
	}
	for _, child := range node.Children {
		actions = appendTextbook(actions, child)
	}
	return append(actions, reduction{node.Label, len(node.Children)}.String())
}

type reduction struct {
	label string
	items int
}

func (r reduction) String() string { return fmt.Sprintf("reduce %s %d", r.label, r.items) }

func reductionOf(text string) (reduction, bool) {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' })
	if len(words) != 3 || len(beginning([]string{"reduce"}, words[0])) == 0 {
		return reduction{}, false
	}
	items, err := strconv.Atoi(words[2])
	return reduction{words[1], items}, err == nil && items > 0
}

func (t *textbook) has(action string) bool {
	r, ok := reductionOf(action)
	return action == shift || action == finish || ok && r.String() == action
}

func (t *textbook) read(typed string) (string, error) {
	if action, ok := among([]string{shift, finish}, typed); ok {
		return action, nil
	}
	r, ok := reductionOf(typed)
	switch {
	case !ok && len(beginning([]string{typed}, "reduce-"))+len(beginning([]string{typed}, "unary-")) > 0:
		return "", errors.New("that is one of the parser's own actions. Type headed to practise those, or write reduce LABEL N")
	case !ok:
		return "", errors.New("the actions are shift and reduce LABEL N: reduce NP 2 makes an NP of the top two items")
	}
	label, ok := among(t.labels, r.label)
	if !ok {
		return "", fmt.Errorf("no phrase is labelled %s. Tab lists the labels", r.label)
	}
	return reduction{label, r.items}.String(), nil
}

func (t *textbook) offers(typed string, stackDepth int) []string {
	words := strings.Split(typed, " ")
	var names []string
	switch reducing := words[0] != "" && len(beginning([]string{"reduce"}, words[0])) > 0; {
	case len(words) == 1:
		names = []string{shift, "reduce"}
	case reducing && len(words) == 2:
		names = t.ownLabelsFirst()
	case reducing && len(words) == 3:
		for items := range stackDepth {
			names = append(names, strconv.Itoa(items+1))
		}
	}
	return beginning(names, words[len(words)-1])
}

func (t *textbook) ownLabelsFirst() []string {
	var own, others []string
	brackets := bracketsOf(t.tree)
	for _, label := range t.labels {
		if slices.ContainsFunc(brackets, func(b bracket) bool { return b.label == label }) {
			own = append(own, label)
		} else {
			others = append(others, label)
		}
	}
	return append(own, others...)
}

func (t *textbook) gold() []string { return t.oracle }

func (t *textbook) rights(taken []string) []string { return following(t.oracle, taken) }

func (t *textbook) replay(taken []string) (derivation, error) { return t.play(taken) }

func (t *textbook) play(taken []string) (*textbookDerivation, error) {
	d := &textbookDerivation{tokens: t.tree.Tokens(), stacks: [][]*trees.Tree{nil}}
	for step, action := range taken {
		if rule := d.Barred(step, action); rule != "" {
			return nil, fmt.Errorf("%s is not legal at step %d: %s", action, step, rule)
		}
		d.apply(action)
	}
	d.finished = slices.Equal(taken, t.oracle) || slices.Contains(taken, finish)
	return d, nil
}

func (t *textbook) choice(ctx context.Context, taken []string) (string, error) {
	forced, err := t.headed(taken)
	if err != nil {
		return "", err
	}
	best, err := bestParse(ctx, t.parser, t.tree, forced)
	if err != nil {
		return "", err
	}
	return nextOf(append(appendTextbook(nil, belowTop(best.Tree)), finish), taken)
}

// headed returns the parser's own actions for those taken. On the way to the
// gold tree they include its temporary nodes, as the model would expect.
func (t *textbook) headed(taken []string) ([]string, error) {
	decoder, err := t.parser.Decoder(t.tree.Tokens(), trace.Settings{})
	if err != nil {
		return nil, err
	}
	if oracle, err := decoder.Oracle(t.tree); err == nil && startsWith(t.oracle, taken) {
		end := 0
		for whole := 0; whole < len(taken); end++ {
			if !strings.HasSuffix(oracle[end], "*") || strings.HasSuffix(oracle[end], `\*`) {
				whole++
			}
		}
		return oracle[:end], nil
	}
	d, err := t.play(taken)
	if err != nil {
		return nil, err
	}
	var actions []string
	for _, item := range d.stacks[len(taken)] {
		oracle, err := decoder.Oracle(trees.Phrase(trees.Top, item))
		if err != nil {
			return nil, err
		}
		actions = append(actions, oracle[:len(oracle)-1]...) // all but finish
	}
	return actions, nil
}

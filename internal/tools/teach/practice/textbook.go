package practice

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/teaching"
	"github.com/beamscope/beamscope/trees"
)

// A textbook exercise has the actions shift and reduce LABEL N. Its derivation
// ends by itself at the gold tree, and finish ends it at any other.
type textbook struct {
	phrases
	parser *parsing.Parser
	labels []string
	oracle []string
}

func newTextbook(gold phrases, parser *parsing.Parser, labels []string) *textbook {
	return &textbook{gold, parser, labels, appendTextbook(nil, belowTop(gold.tree))}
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

func (t *textbook) replay(taken []string) (path, error) {
	if slices.Equal(taken, t.oracle) {
		taken = append(slices.Clone(taken), finish)
	}
	outline, err := t.outline(taken)
	return phrasePath{textbookPath{outline, t, taken}, t.phrases}, err
}

// outline follows actions in a system that has them, gold's, and some others.
// A student may type any label and any number, so no one system would do for all.
func (t *textbook) outline(taken []string, others ...string) (contract.Outline, error) {
	labels, sizes := []string{}, []int{2} // a system needs some size, which a bare word lacks
	for _, action := range slices.Concat(t.oracle, taken, others) {
		if r, ok := reductionOf(action); ok {
			labels, sizes = append(labels, r.label), append(sizes, r.items)
		}
	}
	slices.Sort(labels)
	slices.Sort(sizes)
	rules, err := teaching.Textbook(t.tree.Tokens(), slices.Compact(labels), slices.Compact(sizes))
	if err != nil {
		return nil, err
	}
	return rules.Outline(taken)
}

// A textbookPath is an outline that takes the gold tree's finish as read.
type textbookPath struct {
	contract.Outline
	exercise *textbook
	actions  []string
}

// ended reports whether a step is the one that completes the gold tree.
func (p textbookPath) ended(step int) bool { return slices.Equal(p.actions[:step], p.exercise.oracle) }

func (p textbookPath) State(step int) contract.State {
	state := p.Outline.State(step)
	state.Finished = state.Finished || p.ended(step)
	return state
}

func (p textbookPath) Barred(step int, action string) string {
	outline, err := p.exercise.outline(p.actions, action)
	if err != nil {
		return err.Error()
	}
	if p.ended(step) {
		step++
	}
	return outline.Barred(step, action)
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
	decoder, err := t.parser.Stepper(t.tree.Tokens(), contract.Settings{})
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
	path, err := t.outline(taken)
	if err != nil {
		return nil, err
	}
	var actions []string
	for _, item := range path.State(len(taken)).Stack {
		oracle, err := decoder.Oracle(trees.Phrase(trees.Top, treeOf(item)))
		if err != nil {
			return nil, err
		}
		actions = append(actions, oracle[:len(oracle)-1]...) // all but finish
	}
	return actions, nil
}

func treeOf(node *contract.Node) *trees.Tree {
	tree := &trees.Tree{Label: node.Label, Word: node.Word, Span: node.Span}
	for _, child := range node.Children {
		tree.Children = append(tree.Children, treeOf(child))
	}
	return tree
}

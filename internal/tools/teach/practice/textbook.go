package practice

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A textbook exercise is shift-reduce parsing as courses first teach it: reduce LABEL N builds a phrase
// of any size, and there are no heads. No model scores it, so its rules are here.
// Its derivation ends by itself at a gold tree that is shown, and finish ends any other.
type textbook struct {
	phrases
	parser *parsing.Parser
	labels []string
	oracle []string
}

func newTextbook(gold phrases, parser *parsing.Parser, labels []string) *textbook {
	oracle := appendTextbook(nil, belowTop(gold.tree))
	if gold.hidden {
		oracle = append(oracle, finish)
	}
	return &textbook{gold, parser, labels, oracle}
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

// reductionOf is the inverse of String.
func reductionOf(action string) (r reduction, ok bool) {
	if words := strings.Split(action, " "); len(words) == 3 {
		r.label = words[1]
		r.items, _ = strconv.Atoi(words[2])
	}
	return r, r.items > 0 && r.String() == action
}

func (t *textbook) has(action string) bool {
	_, reduces := reductionOf(action)
	return reduces || action == shift || action == finish
}

var headedAction = regexp.MustCompile(`(?i)^(unary|reduce-[LR])-`)

func (t *textbook) read(typed string, stack []*contract.Node) (string, error) {
	switch {
	case verbOf(typed) == finish:
		return finish, nil
	case headedAction.MatchString(typed):
		return "", errors.New("that is one of the parser's own actions. Type headed to practise those, or write reduce LABEL N")
	}
	r, err := reductionReader{t.labels, stack, t.tokens()}.read(typed)
	return r.String(), err
}

func (t *textbook) offers(typed string, stackDepth int) []string {
	words := strings.Split(typed, " ")
	var names []string
	switch reducing := words[0] != "" && len(beginning([]string{"reduce"}, words[0])) > 0; {
	case len(words) == 1:
		if names = []string{shift, "reduce"}; t.hidden {
			names = append(names, finish)
		}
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
		if !t.hidden && slices.ContainsFunc(brackets, func(b bracket) bool { return b.label == label }) {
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
	p := &textbookPath{tokens: t.tokens(), actions: taken, stacks: []stack{{}}, built: map[bracket][]int{}}
	for step, action := range taken {
		if rule := p.Barred(step, action); rule != "" {
			return nil, fmt.Errorf("%s is not legal at step %d: %s", action, step, rule)
		}
		p.take(action)
	}
	if slices.Equal(taken, t.oracle) {
		p.stacks[len(taken)].finished = true
	}
	return phrasePath{p, t.phrases}, nil
}

// A textbookPath is a run of legal textbook actions. It implements contract.Outline.
type textbookPath struct {
	tokens  []trees.Token
	actions []string
	stacks  []stack           // by step
	built   map[bracket][]int // the step at which each copy was
}

// A stack shares all but its top with earlier ones.
type stack struct {
	top         *contract.Node
	below       *stack
	depth, next int
	finished    bool
}

func (p *textbookPath) take(action string) {
	s := p.stacks[len(p.stacks)-1]
	below, node := &s, &contract.Node{}
	switch r, reduces := reductionOf(action); {
	case reduces:
		node.Label, node.Children = r.label, make([]*contract.Node, r.items)
		for i := r.items - 1; i >= 0; i-- {
			node.Children[i], below = below.top, below.below
		}
		node.Span = trees.Span{Start: below.next, End: s.next}
		p.built[bracket{r.label, node.Span}] = append(p.built[bracket{r.label, node.Span}], len(p.stacks))
	case action == shift:
		node.Label, node.Word, node.Span = p.tokens[s.next].Tag, p.tokens[s.next].Word, trees.Span{Start: s.next, End: s.next + 1}
	default:
		s.finished = true
		p.stacks = append(p.stacks, s)
		return
	}
	p.stacks = append(p.stacks, stack{top: node, below: below, depth: below.depth + 1, next: node.End})
}

func (p *textbookPath) Barred(step int, action string) string {
	s := p.stacks[step]
	r, reduces := reductionOf(action)
	queueEmpty := s.next == len(p.tokens)
	switch {
	case s.finished:
		return "the derivation is finished"
	case action == shift && queueEmpty:
		return "the queue is empty"
	case action == finish && (!queueEmpty || s.depth > 1):
		return "finish needs an empty queue and one item on the stack"
	case !reduces:
	case s.depth == 0:
		return "the stack is empty"
	case r.items > s.depth:
		return "the stack holds only " + prose.Count(s.depth, "item")
	case s.isTop(), r.label == trees.Top && (!queueEmpty || r.items < max(s.depth, 2)):
		return "TOP only joins several roots at the end, and nothing goes over it"
	}
	return ""
}

func (s stack) isTop() bool { return s.depth > 0 && s.top.Label == trees.Top && s.top.Word == "" }

func (p *textbookPath) State(step int) contract.State {
	s := &p.stacks[step]
	state := contract.State{Stack: make([]*contract.Node, s.depth), Next: s.next, Finished: s.finished}
	for item := s; item.depth > 0; item = item.below {
		state.Stack[item.depth-1] = item.top
	}
	if step > 0 && p.actions[step-1] != finish {
		fresh := *s.top
		fresh.Fresh, state.Stack[s.depth-1] = true, &fresh
	}
	return state
}

func (p *textbookPath) Describe(step int) string {
	if step == 0 {
		return "is the start: the stack is empty, and every word waits in the queue."
	}
	top := p.stacks[step].top
	words := trees.Quote(p.tokens, top.Span, quoted)
	switch p.actions[step-1] {
	case shift:
		return "shifted " + words + " from the queue onto the stack."
	case finish:
		return "finished: one tree covers every word."
	}
	return "made " + words + " " + prose.Article(top.Label) + "."
}

// Reach forces no copy of a bracket. Any number can be built while it starts at an item
// or in the queue, and ends no sooner than the stack.
func (p *textbookPath) Reach(step int, target contract.Target) contract.Reach {
	s, b := &p.stacks[step], bracket{target.Labels[0], target.Core}
	built := sort.SearchInts(p.built[b], step+1)
	reach, under := contract.Reach{Built: built, Least: built, Most: built}, s
	for under.next > b.Start {
		under = under.below
	}
	if !s.finished && !s.isTop() && s.next <= b.End && (under == s || under.next == b.Start) {
		reach.Most = math.MaxInt
	}
	return reach
}

func (p *textbookPath) Tree() *trees.Tree {
	switch s := p.stacks[len(p.actions)]; {
	case !s.finished:
		return nil
	case s.isTop():
		return treeOf(s.top)
	default:
		return trees.Phrase(trees.Top, treeOf(s.top))
	}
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
	path, err := t.replay(taken)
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

package shiftreduce

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

func (d *decoder) Outline(names []string) (trace.Outline, error) {
	actions, err := d.actions(names)
	if err != nil {
		return nil, err
	}
	path := []*transition.State{transition.Start(len(d.tokens))}
	for step, action := range actions {
		if rule := d.System.Barred(path[step], action); rule != transition.Legal {
			return nil, fmt.Errorf("%s is not legal at step %d: %s", names[step], step, rule)
		}
		path = append(path, path[step].Apply(action))
	}
	return &derivation{decoder: d, path: path}, nil
}

func (d *derivation) State(step int) trace.State {
	state := d.path[step]
	shown := trace.State{Next: int(state.Next()), Finished: state.Finished}
	for item := state.S0; item != nil; item = item.Below {
		shown.Stack = append(shown.Stack, d.node(item))
	}
	if state.Built() != nil {
		shown.Stack[0].Fresh = true
	}
	slices.Reverse(shown.Stack)
	return shown
}

func (d *derivation) node(node *transition.Node) *trace.Node {
	if node.Label == transition.Leaf {
		token := d.tokens[node.Start]
		return &trace.Node{Label: token.Tag, Word: token.Word, Span: node.Span()}
	}
	shown := &trace.Node{Label: d.System.LabelName(node.Label, node.Temporary), Span: node.Span(), Partial: node.Temporary}
	shown.Children = []*trace.Node{d.node(node.Left)}
	if node.Right != nil {
		shown.Children = append(shown.Children, d.node(node.Right))
		shown.Children[0].Head, shown.Children[1].Head = node.HeadLeft, !node.HeadLeft
	}
	return shown
}

func (d *derivation) Describe(step int) string {
	if step == 0 {
		return "is the start: the stack is empty, and every word waits in the queue."
	}
	state := d.path[step]
	node := state.S0
	words := func(n *transition.Node) string { return prose.Quote(d.tokens, n.Span(), 3) }
	switch state.Action.Kind() {
	case transition.KindShift:
		return fmt.Sprintf("shifted %s from the queue onto the stack.", words(node))
	case transition.KindFinish:
		return "finished: one tree covers every word."
	case transition.KindIdle:
		return "idled: this tree is done, and waits for longer derivations."
	case transition.KindUnary:
		return fmt.Sprintf("made %s %s on its own.", words(node), prose.Article(d.System.Labels()[node.Label]))
	}
	phrase := prose.Article(d.System.Labels()[node.Label])
	if node.Temporary {
		phrase = "part of " + phrase
	}
	return fmt.Sprintf("joined %s and %s into %s, headed by “%s”.", words(node.Left), words(node.Right), phrase, d.tokens[node.Head].Word)
}

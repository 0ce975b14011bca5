package shiftreduce

import (
	"strings"

	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A Kind is an action without its label.
type Kind uint8

// The first three kinds are whole actions. Every label has each of the rest.
const (
	KindShift Kind = iota
	KindFinish
	KindIdle
	KindUnary
	KindLeft
	KindRight
	KindLeftTemporary
	KindRightTemporary
)

// Finish ends a derivation.
const Finish = transition.Action(KindFinish)

const (
	firstLabelled = transition.Action(KindUnary)
	kindsPerLabel = 5
)

// Labelled returns the action of a kind that builds a node with the label.
func Labelled(kind Kind, label transition.Label) transition.Action {
	return transition.Action(kind) + transition.Action(label)*kindsPerLabel
}

// KindOf returns what an action does.
func KindOf(action transition.Action) Kind {
	if action < firstLabelled {
		return Kind(action)
	}
	return KindUnary + Kind((action-firstLabelled)%kindsPerLabel)
}

// LabelOf returns the label of the node that a unary or a reduce builds.
func LabelOf(action transition.Action) transition.Label {
	return transition.Label((action - firstLabelled) / kindsPerLabel)
}

// Reduces reports whether k joins two items.
func (k Kind) Reduces() bool { return k >= KindLeft }

// Temporary reports whether k builds a temporary node.
func (k Kind) Temporary() bool { return k >= KindLeftTemporary }

// HeadLeft reports whether k takes its head from its left child.
func (k Kind) HeadLeft() bool { return k == KindLeft || k == KindLeftTemporary }

func notation(labels []string) transition.Notation {
	names := []string{"shift", "finish", "idle"}
	for _, label := range labels {
		whole, temporary := labelName(label, false), labelName(label, true)
		names = append(names, "unary-"+whole, "reduce-L-"+whole, "reduce-R-"+whole)
		names = append(names, "reduce-L-"+temporary, "reduce-R-"+temporary)
	}
	return transition.Notation{
		Names:    names,
		Examples: "shift, unary-NP, reduce-L-VP and reduce-R-S*",
		Legend:   "° head  * partial",
	}
}

// LabelName returns a label as it is shown: NP, or NP* if temporary.
func (s *System) LabelName(label transition.Label, temporary bool) string {
	return labelName(s.Labels[label], temporary)
}

// labelName writes a treebank's own final * as \*, so that it never looks temporary.
func labelName(name string, temporary bool) string {
	if stem, starred := strings.CutSuffix(name, "*"); starred {
		name = stem + `\*`
	}
	if temporary {
		name += "*"
	}
	return name
}

package gloss

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// A Scene names what an action would work on, such as “the man”. What it leaves empty is named by its place.
type Scene struct {
	Top, Under string // the top two items of the stack
	Next       string // the front of the queue
	Open       string // the label of the innermost open phrase
}

// Action says what an action would do, as an order: "move “saw” onto the stack".
func Action(action string, scene Scene) string {
	top, both := cmp.Or(scene.Top, "the top item"), "the top two items"
	if scene.Top != "" && scene.Under != "" {
		both = scene.Under + " and " + scene.Top
	}
	verb, label, _ := strings.Cut(action, "-")
	side, joined, _ := strings.Cut(label, "-")
	switch {
	case action == "shift":
		return "move " + cmp.Or(scene.Next, "the next word") + " onto the stack"
	case action == "finish":
		return "declare the tree complete"
	case action == "idle":
		return "wait, with the tree complete, for longer derivations"
	case action == "attach":
		return "make " + top + " a child of the phrase beneath it"
	case action == "modify":
		return "make " + top + " a modifier of the phrase beneath it"
	case action == "reduce" && scene.Open != "":
		return "close the open " + Bare(Label(scene.Open))
	case action == "reduce":
		return "close the innermost open phrase"
	case verb == "reduce" && side == "L":
		return fmt.Sprintf("join %s into %s, headed by the left one", both, Label(joined))
	case verb == "reduce" && side == "R":
		return fmt.Sprintf("join %s into %s, headed by the right one", both, Label(joined))
	case verb == "unary":
		return fmt.Sprintf("make %s %s on its own", top, Label(label))
	case verb == "project":
		return fmt.Sprintf("open %s that starts with %s", Label(label), top)
	case verb == "open":
		return fmt.Sprintf("open %s, to start with %s", Label(label), cmp.Or(scene.Next, "the next word"))
	}
	return "take the action " + action
}

// These tokens say more than their actions do.
var (
	withChildren = regexp.MustCompile(`^REDUCE-([LR])-(.+)-\((.+),(.+)\)$`)
	withCount    = regexp.MustCompile(`^REDUCE-(.+)-(\d+)$`)
	intoPhrase   = regexp.MustCompile(`^(?:SHIFT|REDUCE-(.+))-INTO-(.+)$`)
	withChild    = regexp.MustCompile(`^UNARY-([^-]+)-(.+)$`)
)

// Token says what one of a network's tokens stands for, as an order. Most are actions, in capitals.
func Token(token string) string {
	if m := intoPhrase.FindStringSubmatch(token); m != nil && m[1] == "" {
		return "move the next word into the open " + Bare(Label(m[2]))
	} else if m != nil {
		return fmt.Sprintf("close the open %s, and go on with the %s round it", Bare(Label(m[1])), Bare(Label(m[2])))
	}
	if m := withChildren.FindStringSubmatch(token); m != nil {
		return Action("reduce-"+m[1]+"-"+m[2], Scene{Under: Label(m[3]), Top: Label(m[4])})
	}
	if m := withCount.FindStringSubmatch(token); m != nil {
		return fmt.Sprintf("join the top %s items into %s", m[2], Label(m[1]))
	}
	if m := withChild.FindStringSubmatch(token); m != nil {
		return fmt.Sprintf("put %s over %s", Label(m[1]), Label(m[2]))
	}
	if label, opens := strings.CutPrefix(token, "("); opens {
		return "open " + Label(label)
	}
	if label, closes := strings.CutPrefix(token, ")"); closes {
		return "close " + Label(label)
	}
	if name, isTag := tags[token]; isTag {
		return "read " + name
	}
	verb, _, _ := strings.Cut(token, "-")
	return Action(strings.ToLower(verb)+token[len(verb):], Scene{})
}

var parts = map[string]string{
	"perceptron": "the features' weights",
	"bo1":        "the network that reads the actions",
	"bo2":        "the network that reads the actions with their children",
	"nb":         "the network that reads whole phrases",
	"td":         "the network that reads the finished tree",
	"ssn":        "the network that predicts each decision and word",
	"type":       "the kinds of action",
	"label":      "the phrases' labels",
	"tag":        "the words' tags",
	"word":       "the words themselves",
}

// Part says where one part of a score comes from.
func Part(name string) string { return cmp.Or(parts[name], "the scorer "+name) }

package readings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/trees"
)

// In a dependency tree a node is a word, and its parent is its head. A mistake is a wrong arc, with those
// that it forces. Its readings are two labels or directions of one link, or two hosts for one word.

// An arcNode is what a node has besides, in a dependency tree.
type arcNode struct {
	role   *node      // its label is the word's universal relation
	words  []*node    // of the sentence, by number, with ROOT first
	extent trees.Span // of the word and all that hangs from it
}

// outlineArcs returns the node for ROOT. The tags are those of some tokens.
func outlineArcs(tree *trees.Tree, tokens []trees.Token) *node {
	words := make([]*node, len(tokens)+1)
	words[0] = &node{label: "ROOT", Span: trees.Span{Start: -1}, arc: &arcNode{words: words}}
	for i, token := range tokens {
		word := fold(token.Word)
		words[i+1] = &node{label: token.Tag, labelID: idOf(token.Tag), word: word, wordID: idOf(word), Span: tree.Children[i].Span, source: tree.Children[i]}
	}
	for _, arc := range tree.Arcs() {
		n, relation := words[arc.Dependent], trees.Universal(arc.Label)
		n.arc = &arcNode{&node{label: relation, labelID: idOf(relation)}, words, n.Span}
		n.parent, n.index = words[arc.Head], len(words[arc.Head].children)
		n.parent.children = append(n.parent.children, n)
	}
	for _, n := range words[1:] {
		for above := n.parent; above.parent != nil; above = above.parent {
			above.arc.extent = trees.Span{Start: min(above.arc.extent.Start, n.Start), End: max(above.arc.extent.End, n.End)}
		}
	}
	return words[0]
}

// marker returns the function word that introduces a word, as "with" does in "with a telescope", or nil.
func (n *node) marker() *node {
	for _, child := range n.children {
		if role := child.arc.role.label; role == "case" || role == "mark" || role == "cc" {
			return child
		}
	}
	return nil
}

func (n *node) sideOf(other *node) side {
	if other.Start < n.Start {
		return left
	}
	return right
}

// rivals returns the words that a word could hang on in place of its head: those beside its subtree, and their heads on that side.
func (n *node) rivals() (rivals []*node) {
	words, extent := n.arc.words, n.arc.extent
	for _, number := range []int{extent.Start, extent.End + 1} {
		if number == len(words) {
			continue
		}
		for rival := words[number]; rival.parent != nil && n.sideOf(rival) == n.sideOf(words[number]); rival = rival.parent {
			if rival != n.parent {
				rivals = append(rivals, rival)
			}
		}
	}
	return rivals
}

// An arcShape is a link or a hosting. Its anchor is the dependent, and its pattern only tells it from other shapes.
type arcShape interface {
	shape
	// question is Choice.Question, with the other way of the same choice as gold's.
	question(other shape, within context) Question
	name(other shape) string
}

// arcShapesAt passes on each shape that a word is a case of, once.
func arcShapesAt(n *node, found func(shape, context)) {
	if n.parent.parent == nil {
		return
	}
	found(linkAt(n))
	var seen []shape
	for _, rival := range n.rivals() {
		if h, c := hostingAt(n, n.parent, rival); !slices.Contains(seen, h) {
			seen = append(seen, h)
			found(h, c)
		}
	}
}

func arcContext(s shape, n *node) (within context, ok bool) {
	arcShapesAt(n, func(found shape, c context) {
		if found == s {
			within, ok = c, true
		}
	})
	return within, ok
}

// A link is an arc, by the tags of its earlier word and its later one.
type link struct {
	earlier, later, relation string
	head                     side
}

func linkAt(n *node) (shape, context) {
	earlier, later := n.parent, n
	if n.sideOf(n.parent) == right {
		earlier, later = n, n.parent
	}
	return link{earlier.label, later.label, n.arc.role.label, n.sideOf(n.parent)}, context{firstWord: later.marker(), lastWord: earlier, parentWord: later}
}

func (l link) anchor() anchor {
	return anchor{choose(l.head == left, l.earlier, l.later), choose(l.head == left, l.later, l.earlier)}
}

func (l link) key() hash {
	return startingWith(idOf(l.earlier)).with(idOf(l.later)).with(idOf(l.relation)).withIf(l.head == left, hostsLeft)
}

func (l link) at(n *node) (context, bool) { return arcContext(l, n) }
func (link) sieve() sieve                 { return sieve{} }
func (l link) pattern(context) string     { return fmt.Sprintf("%#v", l) }

func (l link) question(other shape, within context) Question {
	earlier, later := named(l.earlier, within[lastWord]), named(l.later, within[parentWord])+with(within[firstWord])
	switch theirs := other.(link); {
	case theirs.earlier != l.earlier || theirs.later != l.later:
		return Question{Subject: "training has", Parse: l.relation, Gold: theirs.relation}
	case theirs.head != l.head:
		role := func(l link) string {
			return fmt.Sprintf(choose(l.head == left, "the second on the first as %s", "the first on the second as %s"), l.relation)
		}
		return Question{"of " + earlier + " and then " + later, "training hangs", role(l), role(theirs)}
	case l.head == left:
		return Question{"after its head, " + earlier, later + " is", l.relation, theirs.relation}
	default:
		return Question{"before its head, " + later, earlier + " is", l.relation, theirs.relation}
	}
}

func (l link) name(other shape) string {
	theirs, arrows := other.(link), map[side]string{left: "→", right: "←"}
	if theirs.head != l.head {
		return fmt.Sprintf("%s %s %s as %s, or %s as %s", l.earlier, arrows[l.head], l.later, l.relation, arrows[theirs.head], theirs.relation)
	}
	return fmt.Sprintf("%s %s %s: %s or %s", l.earlier, arrows[l.head], l.later, l.relation, theirs.relation)
}

// A hosting is a word that has two heads to choose from. If they are on its two sides, the near one is that on the left.
type hosting struct {
	tag       string
	near, far host
	takesFar  bool
}

type host struct {
	tag string
	side
}

func hostingAt(n, head, rival *node) (shape, context) {
	near, far := head, rival
	if n.sideOf(near) == n.sideOf(far) && near.sideOf(far) != n.sideOf(far) || n.sideOf(near) > n.sideOf(far) {
		near, far = far, near
	}
	h := hosting{n.label, host{near.label, n.sideOf(near)}, host{far.label, n.sideOf(far)}, head == far}
	return h, context{firstWord: n.marker(), lastWord: far, parentWord: n, leftLabel: near.arc.role}
}

func (h hosting) anchor() anchor { return anchor{choose(h.takesFar, h.far.tag, h.near.tag), h.tag} }

func (h hosting) key() hash {
	key := startingWith(idOf(h.tag)).withIf(h.takesFar, isHigh)
	for _, host := range []host{h.near, h.far} {
		key = key.with(opens).with(idOf(host.tag)).withIf(host.side == left, hostsLeft)
	}
	return key
}

func (h hosting) at(n *node) (context, bool) { return arcContext(h, n) }
func (hosting) sieve() sieve                 { return sieve{} }
func (h hosting) pattern(context) string     { return fmt.Sprintf("%#v", h) }

func (h hosting) question(_ shape, within context) Question {
	near, far := article(h.near.tag), named(h.far.tag, within[lastWord])
	if role := within[leftLabel]; role != nil {
		near += " as " + role.label
	}
	q, first, second := Question{Subject: named(h.tag, within[parentWord]) + with(within[firstWord]) + " hangs"}, "the first", "the second"
	switch {
	case h.far.side == left:
		q.Setting, first, second = "after "+far+" and then "+near, second, first
	case h.near.side == right:
		q.Setting = "before " + near + " and then " + far
	default:
		q.Setting = "between " + near + " and " + far
	}
	if h.near.tag != h.far.tag {
		first, second = "the "+h.near.tag, "the "+h.far.tag
	}
	q.Parse, q.Gold = "on "+choose(h.takesFar, second, first), "on "+choose(h.takesFar, first, second)
	return q
}

func (h hosting) name(shape) string {
	q := h.question(nil, context{})
	brief := strings.NewReplacer(" then an ", " ", " then a ", " ", " an ", " ", " a ", " ", "on the ", "")
	return brief.Replace(fmt.Sprintf("%s %s: on %s or %s", h.tag, q.Setting, q.Parse, q.Gold))
}

// named names a word by its tag, and spells it if it counts.
func named(tag string, word *node) string {
	if word == nil {
		return article(tag)
	}
	return "the " + tag + " “" + word.word + "”"
}

// article is for a universal tag, which is read as a word and not by its letters.
func article(tag string) string {
	return choose(strings.IndexAny(tag, "AEIOX") == 0, "an ", "a ") + tag
}

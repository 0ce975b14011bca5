package errorclass

import (
	"slices"
	"strconv"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// searchEffort bounds the nodes looked at in choosing one sentence's edits.
// Beyond it, each bracket that is still wrong is explained by itself.
// Only a huge sentence that is wrong throughout gets there.
const searchEffort = 5_000_000

// A repair is a parse on its way to the gold tree. No edit alters a bracket
// that is right, so each wrong one is mended once, by one edit.
type repair struct {
	sentence
	root    *node
	extra   []*node                // of the parse, still wrong
	missing []*node                // of the gold tree, still absent
	wanted  map[trees.Span][]*node // missing, by span
	effort  int                    // that is left
}

func newRepair(gold, test *trees.Tree, c parseval.Comparison, params parseval.Params) *repair {
	r := &repair{sentence: newSentence(gold, params), wanted: map[trees.Span][]*node{}, effort: searchEffort}
	r.root, r.extra = r.convert(test, c.Extra)
	goldRoot, missing := r.convert(gold, c.Missing)
	r.missing, r.goldParents, r.parsedParents = missing, parentsUnder(goldRoot), parentsUnder(r.root)
	for _, gold := range r.missing {
		r.wanted[gold.Span] = append(r.wanted[gold.Span], gold)
	}
	return r
}

// editOnce makes the edit that mends most brackets. Relabelling mends two, and
// adding or removing one; a move must do better than they can.
func (r *repair) editOnce() Cause {
	r.effort -= len(r.extra) + len(r.missing) + len(r.scored) // an edit may pass over each
	mislabelled := slices.IndexFunc(r.extra, func(n *node) bool { return len(r.wanted[n.Span]) > 0 })
	best := r.bestMove()
	switch {
	case best.gain() > 2 || best.gain() == 2 && mislabelled < 0:
		return r.move(best)
	case mislabelled >= 0:
		return r.relabel(r.extra[mislabelled])
	}
	// Once nothing is extra, nothing stands in a missing bracket's way.
	for _, gold := range r.missing {
		if parent := r.placeFor(gold); parent.hasGap(gold.Start) && parent.hasGap(gold.End) {
			return r.add(gold, parent)
		} else if r.effort <= 0 {
			break
		}
	}
	return r.remove(r.extra[0])
}

// explainRest gives a cause to each bracket that is still wrong. It edits
// nothing, so its time grows only with the size of the trees.
func (r *repair) explainRest() []Cause {
	var causes []Cause
	for _, n := range r.extra {
		cause := r.explainBracket(n, false)
		if wanted := r.wanted[n.Span]; len(wanted) > 0 {
			cause = r.explainRelabelling(n, wanted[0])
			cause.Missing = []parseval.Bracket{wanted[0].original}
			wanted[0].wrong, r.wanted[n.Span] = false, wanted[1:]
		}
		cause.Extra = []parseval.Bracket{n.original}
		causes = append(causes, cause)
	}
	for _, gold := range r.missing {
		if gold.wrong {
			cause := r.explainBracket(gold, true)
			cause.Missing = []parseval.Bracket{gold.original}
			causes = append(causes, cause)
		}
	}
	return causes
}

func (r *repair) relabel(n *node) Cause {
	gold := r.wanted[n.Span][0]
	cause := r.explainRelabelling(n, gold)
	r.mend(&cause, mending{n, gold})
	return cause
}

func (r *repair) remove(n *node) Cause {
	cause := r.explainBracket(n, false)
	r.mend(&cause, mending{extra: n})
	return cause
}

func (r *repair) add(gold, parent *node) Cause {
	cause := r.explainBracket(insert(gold, parent), true)
	r.mend(&cause, mending{gold: gold})
	return cause
}

// placeFor returns the node that would be the parent of a missing bracket.
// Among phrases with its own span, it goes on top if it is unary in gold.
func (r *repair) placeFor(gold *node) *node {
	for parent := r.root; ; r.effort-- {
		child := parent.children[parent.childAt(gold.Start)]
		onTop := child.Span == gold.Span && len(gold.children) == 1 && !gold.children[0].isWord()
		if child.isWord() || !child.Contains(gold.Span) || onTop {
			return parent
		}
		parent = child
	}
}

// insert puts a copy of gold over those of parent's children that it spans.
func insert(gold, parent *node) *node {
	start, end := parent.childAt(gold.Start), parent.childAt(gold.End-1)+1
	n := &node{label: gold.label, canonical: gold.canonical, Span: gold.Span}
	n.replace(0, 0, parent.children[start:end]...)
	parent.replace(start, end, n)
	return n
}

// A mending is an extra bracket that turns into a missing one. With no gold
// the extra one is removed, and with no extra the missing one was added.
type mending struct{ extra, gold *node }

// mend carries m out, and credits cause with its brackets.
func (r *repair) mend(cause *Cause, m mending) {
	if m.gold != nil {
		cause.Missing = append(cause.Missing, m.gold.original)
		r.missing = without(r.missing, m.gold)
		r.wanted[m.gold.Span] = without(r.wanted[m.gold.Span], m.gold)
	}
	if m.extra == nil {
		return
	}
	cause.Extra = append(cause.Extra, m.extra.original)
	r.extra = without(r.extra, m.extra)
	m.extra.wrong = false
	if m.gold != nil {
		m.extra.label, m.extra.canonical = m.gold.label, m.gold.canonical
	} else {
		m.extra.spliceOut()
	}
}

func without(nodes []*node, n *node) []*node {
	at := slices.Index(nodes, n)
	return slices.Delete(nodes, at, at+1)
}

// A node is a phrase or a word of a tree as scoring sees it: without its
// punctuation, and without the brackets that do not count.
type node struct {
	label      string // a phrase's label, or a word's gold tag
	canonical  string // the label as scoring compares it
	trees.Span        // in scored words
	parent     *node
	children   []*node

	wrong    bool             // in the parse, extra; in the gold tree, missing
	original parseval.Bracket // before any edit
}

func (n *node) isWord() bool { return len(n.children) == 0 }

func (n *node) index() int { return n.parent.childAt(n.Start) }

// replace puts nodes in place of n's children from start up to end.
func (n *node) replace(start, end int, nodes ...*node) {
	n.children = slices.Concat(n.children[:start], nodes, n.children[end:])
	for _, child := range nodes {
		child.parent = n
	}
}

// spliceOut puts n's children in its place.
func (n *node) spliceOut() {
	at := n.index()
	n.parent.replace(at, at+1, n.children...)
}

// childAt returns the index of the child that holds a word of n.
func (n *node) childAt(word int) int {
	index, _ := slices.BinarySearchFunc(n.children, word, func(child *node, word int) int { return child.End - 1 - word })
	return index
}

// hasGap reports whether one of n's children starts or ends at gap.
func (n *node) hasGap(gap int) bool {
	return gap == n.End || n.Start <= gap && gap < n.End && n.children[n.childAt(gap)].Start == gap
}

func spanOf(siblings []*node) trees.Span {
	return trees.Span{Start: siblings[0].Start, End: siblings[len(siblings)-1].End}
}

// A sentence holds the words of both trees.
type sentence struct {
	tokens []trees.Token
	scored []int // the position in tokens of each scored word
	params parseval.Params
	// These have, for each node's span, the lowest larger phrase round it, before any edit.
	goldParents, parsedParents map[trees.Span]parseval.Bracket
}

func newSentence(gold *trees.Tree, params parseval.Params) sentence {
	s := sentence{tokens: gold.Tokens(), params: params}
	for i, token := range s.tokens {
		if !params.Deletes(token.Tag) {
			s.scored = append(s.scored, i)
		}
	}
	return s
}

// convert returns tree as nodes, and the nodes of the wrong brackets, which
// must be listed in tree order.
func (s sentence) convert(tree *trees.Tree, wrong []parseval.Bracket) (root *node, marked []*node) {
	var visit func(t *trees.Tree, parent *node)
	visit = func(t *trees.Tree, parent *node) {
		n := &node{label: t.Label, parent: parent, original: parseval.Bracket{Label: t.Label, Span: t.Span}}
		n.Start, _ = slices.BinarySearch(s.scored, t.Start)
		n.End, _ = slices.BinarySearch(s.scored, t.End)
		switch {
		case n.Len() == 0:
			return
		case t.IsLeaf():
			n.label = s.tokens[t.Start].Tag
			parent.children = append(parent.children, n)
		case s.params.Counts(t.Label):
			n.canonical = s.params.Canonical(t.Label)
			if len(marked) < len(wrong) && wrong[len(marked)] == n.original {
				n.wrong, marked = true, append(marked, n)
			}
			parent.children = append(parent.children, n)
			parent = n
		}
		for _, child := range t.Children {
			visit(child, parent)
		}
	}
	root = &node{label: trees.Top, Span: trees.Span{End: len(s.scored)}}
	visit(tree, root)
	return root, marked
}

func parentsUnder(root *node) map[trees.Span]parseval.Bracket {
	parents := map[trees.Span]parseval.Bracket{}
	var visit func(n *node)
	visit = func(n *node) {
		for _, child := range n.children {
			if child.Span != n.Span {
				parents[child.Span] = parseval.Bracket{Label: n.label, Span: n.Span}
			}
			visit(child)
		}
	}
	visit(root)
	return parents
}

// quote returns the words of a span in quotes, less the middle of a long one.
func (s sentence) quote(span trees.Span) string {
	words := trees.Span{Start: s.scored[span.Start], End: s.scored[span.End-1] + 1}
	return strconv.QuoteToGraphic(trees.Excerpt(s.tokens, words, 6))
}

// name returns a run of siblings as a reader would know it: PP "in May".
func (s sentence) name(siblings ...*node) string {
	if len(siblings) == 1 && !siblings[0].isWord() {
		return siblings[0].label + " " + s.quote(siblings[0].Span)
	}
	return s.quote(spanOf(siblings))
}

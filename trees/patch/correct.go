package patch

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/trees"
)

// An edge is the opening or the closing of a node's bracket.
type edge struct {
	node   *trees.Tree
	closes bool
}

// gap returns how many words come before e.
func (e edge) gap() int {
	if e.closes {
		return e.node.End
	}
	return e.node.Start
}

// edgesUnder returns the edges of the nodes under a root, in the order in which they are written.
func edgesUnder(edges []edge, parent *trees.Tree) []edge {
	for _, node := range parent.Children {
		edges = append(edgesUnder(append(edges, edge{node, false}), node), edge{node, true})
	}
	return edges
}

// likenesses say, from the closest, when a node of the corrected tree is one of the old tree. So a bracket
// that gets another label, or grows or shrinks at one end, keeps its function tags and its index.
var likenesses = []func(a, b *trees.Tree) bool{
	func(a, b *trees.Tree) bool { return a.Span == b.Span && a.Label == b.Label },
	func(a, b *trees.Tree) bool { return a.Span == b.Span },
	func(a, b *trees.Tree) bool { return a.Label == b.Label && (a.Start == b.Start || a.End == b.End) },
}

// origins returns the old node, if any, that each corrected node is.
func origins(old, corrected []edge) map[*trees.Tree]*trees.Tree {
	origin, free := map[*trees.Tree]*trees.Tree{}, slices.DeleteFunc(slices.Clone(old), func(e edge) bool { return e.closes })
	for _, alike := range likenesses {
		for _, e := range corrected {
			if origin[e.node] != nil {
				continue
			}
			if at := slices.IndexFunc(free, func(o edge) bool { return o.node.IsLeaf() == e.node.IsLeaf() && alike(o.node, e.node) }); at >= 0 {
				origin[e.node] = free[at].node
				free = slices.Delete(free, at, at+1)
			}
		}
	}
	return origin
}

// A corrector turns one tree's text into another's. It leaves each edge that can stay, and deletes the others.
// A new opening goes just before the next edge that stays, and a new closing just after the last.
type corrector struct {
	*file
	origin map[*trees.Tree]*trees.Tree
	failed bool // an edge that was needed is not in the text
}

func (f *file) correct(old, corrected *trees.Tree) error {
	if !slices.Equal(trees.Words(old.Tokens()), trees.Words(corrected.Tokens())) {
		return errors.New("a correction must have the same words as the tree in the file")
	} else if old.String() == corrected.String() {
		return nil
	}
	before, after := edgesUnder(nil, old), edgesUnder(nil, corrected)
	c := corrector{file: f, origin: origins(before, after)}
	order, stays := map[edge]int{}, map[edge]bool{}
	for i, e := range before {
		order[e] = i + 1
	}
	last := 0 // in order, of the edges that stay
	for _, e := range after {
		if was := (edge{c.origin[e.node], e.closes}); order[was] > last && was.gap() == e.gap() {
			stays[was], last = true, order[was]
		}
	}
	// A file with no wrappers needs one to hold a tree together, once its outermost bracket no longer does.
	first, end := before[0], before[len(before)-1]
	wraps := !f.brackets[first.node].inner && (!stays[first] || !stays[end] || len(corrected.Children) > 1)
	if wraps {
		c.insert(c.at(first), "(ROOT ")
	}
	c.rewrite(after, stays)
	for _, e := range before {
		if !stays[e] {
			c.delete(e)
		}
	}
	if wraps {
		c.insert(c.at(end)+1, ")")
	}
	if c.failed {
		return ErrFormat
	}
	return nil
}

// rewrite inserts the new edges, and changes the labels of those that stay.
func (c *corrector) rewrite(edges []edge, stays map[edge]bool) {
	var previous edge
	openings := ""
	for _, e := range edges {
		was := edge{c.origin[e.node], e.closes}
		switch {
		case stays[was]:
			if previous = was; openings != "" {
				c.insert(c.at(was), openings)
			}
			if openings = ""; !e.closes && was.node.Label != e.node.Label {
				start, size, _ := c.label(was.node)
				c.splices = append(c.splices, splice{start, start + size, trees.Escape(e.node.Label)})
			}
		case e.closes:
			c.insert(c.at(previous)+1, ")")
		case was.node == nil:
			openings += "(" + trees.Escape(e.node.Label) + " "
		default:
			_, _, suffix := c.label(was.node)
			openings += "(" + trees.Escape(e.node.Label) + suffix + " "
		}
	}
}

func (c *corrector) insert(at int, text string) { c.splices = append(c.splices, splice{at, at, text}) }

// delete takes the spaces after a label with it, but no line end.
func (c *corrector) delete(e edge) {
	start := c.at(e)
	end := start + 1
	if !e.closes {
		label, size, suffix := c.label(e.node)
		if rest := c.text[label+size+len(suffix):]; !strings.ContainsAny(c.text[start:label], "\r\n") {
			end = len(c.text) - len(strings.TrimLeft(rest, " \t"))
		}
	}
	c.splices = append(c.splices, splice{start, end, ""})
}

// at returns the offset of an old edge.
func (c *corrector) at(e edge) int {
	b := c.brackets[e.node]
	at := c.offset(b.Line, b.Column, '(')
	if e.closes {
		at = c.offset(b.EndLine, b.EndColumn, ')')
	}
	c.failed = c.failed || at < 0
	return max(at, 0)
}

var labelSuffix = regexp.MustCompile(`^[^\s()]*`)

// label returns where an old node's bare label is in the text, and the function tags and indices that follow it.
func (c *corrector) label(node *trees.Tree) (start, size int, suffix string) {
	rest := strings.TrimLeft(c.text[c.at(edge{node, false})+1:], " \t\r\n")
	for _, spelling := range []string{trees.Escape(node.Label), node.Label, "CODE"} { // cleaning retags (CODE -LRB-)
		if after, ok := strings.CutPrefix(rest, spelling); ok {
			return len(c.text) - len(rest), len(spelling), labelSuffix.FindString(after)
		}
	}
	c.failed = true
	return len(c.text) - len(rest), 0, ""
}

package readings

import (
	"cmp"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/trees"
)

// An Index has a treebank's trees, and so gives exact counts, and the cases themselves. It is safe for many goroutines.
type Index struct {
	anchors map[anchor][]located
	counted sync.Map // the values of all the cases of a shape, by its pattern
}

type located struct {
	*node
	tree  int
	sieve sieve
}

// A Case is one place where a treebank has a shape.
type Case struct {
	Tree int // an index into the treebank
	trees.Span
	// Alike says how much the place is like the one that was asked about. It counts words before labels.
	Alike int
}

// Index reads a treebank. Some of its trees may be nil.
func (s Style) Index(bank []*trees.Tree) *Index {
	index := &Index{anchors: map[anchor][]located{}}
	for i, tree := range bank {
		if tree == nil {
			continue
		}
		if root := s.outline(tree, tree.Tokens()); root != nil {
			root.walk(func(n *node) {
				if n != root {
					index.anchors[anchorOf(n)] = append(index.anchors[anchorOf(n)], located{n, i, sieveOf(n)})
				}
			})
		}
	}
	return index
}

// each passes on every case of a shape.
func (x *Index) each(s shape, found func(located, context)) {
	lists, wanted := [][]located{x.anchors[s.anchor()]}, s.sieve()
	if g, ok := s.(grouping); ok && g.parts[0].word != "" { // the anchor may have any tag
		lists = nil
		for a, nodes := range x.anchors {
			if a.parent == g.parent {
				lists = append(lists, nodes)
			}
		}
	}
	for _, candidates := range lists {
		for _, at := range candidates {
			if !wanted.passes(at.sieve) {
				continue
			}
			if c, ok := s.at(at.node); ok {
				found(at, c)
			}
		}
	}
}

func (x *Index) count(s shape, within values) Count {
	name := s.pattern(context{}) // a hash could stand for another shape too
	cases, known := x.counted.Load(name)
	if !known {
		var all []values
		x.each(s, func(_ located, c context) { all = append(all, c.values()) })
		cases, _ = x.counted.LoadOrStore(name, all)
	}
	if within == (values{}) {
		return Count{len(cases.([]values)), len(cases.([]values))}
	}
	count := 0
	for _, v := range cases.([]values) {
		if v.has(within) {
			count++
		}
	}
	return Count{count, count}
}

// Without returns the counts that are left without those of some of its trees.
func (x *Index) Without(some *Index) Counts { return difference{x, some} }

type difference struct{ all, some *Index }

func (d difference) count(s shape, within values) Count {
	left := d.all.count(s, within).Least - d.some.count(s, within).Least
	return Count{left, left}
}

// Cases returns the places that have the parse's shape, and those that have gold's, the most alike and shortest first.
func (x *Index) Cases(c Choice) (parse, gold []Case) { return x.cases(c.parse), x.cases(c.gold) }

func (x *Index) cases(w way) (cases []Case) {
	if w.node == nil {
		return nil
	}
	whole, _ := w.at(w.node) // of an arc's rival that is out of the way, there is none
	own, wanted := whole.values(), w.context.values()
	x.each(w.shape, func(at located, c context) {
		v := c.values()
		if !v.has(wanted) {
			return
		}
		found := Case{Tree: at.tree, Span: at.Span}
		if g, ok := w.shape.(grouping); ok {
			found.End = at.parent.children[at.index+len(g.parts)-1].End
		}
		for fact, value := range own {
			if value != 0 && v[fact] == value {
				if found.Alike++; fact < leftLabel {
					found.Alike += facts - leftLabel
				}
			}
		}
		cases = append(cases, found)
	})
	slices.SortFunc(cases, func(a, b Case) int { return cmp.Or(b.Alike-a.Alike, a.Len()-b.Len(), a.Tree-b.Tree, a.Start-b.Start) })
	return cases
}

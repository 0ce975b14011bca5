package trees

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
)

// A graph is a sentence as a list of nodes and edges, whose branches may cross.
// Its XML form is the <s> element of TIGER-XML, without secondary edges.
type graph struct {
	Words   []graphWord   `xml:"graph>terminals>t"`
	Phrases []graphPhrase `xml:"graph>nonterminals>nt"`
}

type graphWord struct {
	ID   string `xml:"id,attr"`
	Word string `xml:"word,attr"`
	Tag  string `xml:"pos,attr"`
}

type graphPhrase struct {
	ID    string      `xml:"id,attr"`
	Label string      `xml:"cat,attr"`
	Edges []graphEdge `xml:"edge"`
}

type graphEdge struct {
	Function string `xml:"label,attr"`
	Child    string `xml:"idref,attr"`
}

// entry returns the sentence as a continuous tree. It begins at the given place in its file.
func (s graph) entry(at position, counts *tally) entry {
	if cause := s.pastLimit(); cause != "" {
		return entry{problem: &fault{at, cause, s.leaves()}}
	}
	tops, err := s.link()
	if err != nil {
		return entry{problem: at.faultf("%v", err)}
	}
	return entry{tree: makeContinuous(tops, counts), line: at.line, edges: true}
}

// pastLimit says which limit the sentence is past, if any.
func (s graph) pastLimit() string {
	switch {
	case len(s.Phrases) > limit.Nesting:
		return "this sentence has more phrases than the limit of 20,000"
	case len(s.Words) > limit.Words:
		return limit.TooMany
	case slices.ContainsFunc(s.Words, func(t graphWord) bool { return len(t.Word) > limit.TokenSize }):
		return limit.TooLong
	}
	return ""
}

func (s graph) leaves() []*Tree {
	leaves := make([]*Tree, min(len(s.Words), limit.Words))
	for i, t := range s.Words[:len(leaves)] {
		leaves[i] = shortLeaf(t.Tag, t.Word)
	}
	return leaves
}

// link joins the sentence's nodes, and returns those that have no parent, or
// only a virtual root.
func (s graph) link() ([]*graphNode, error) {
	var nodes []*graphNode
	byID := map[string]*graphNode{}
	declare := func(id string, tree *Tree) {
		byID[id] = &graphNode{Tree: tree}
		nodes = append(nodes, byID[id])
	}
	for i, t := range s.Words {
		// Character references escape the normalization of the file's text.
		word := Unescape(norm.NFC.String(strings.TrimSpace(t.Word)))
		if word == "" || t.Tag == "" {
			return nil, fmt.Errorf("the terminal %.40q needs a pos and a word", t.ID)
		}
		declare(t.ID, Leaf(Token{word, t.Tag}, i))
	}
	for _, nt := range s.Phrases {
		declare(nt.ID, &Tree{Label: nt.Label})
	}
	if len(byID) < len(nodes) {
		return nil, errors.New("two nodes of this sentence have the same id")
	}
	for _, nt := range s.Phrases {
		for _, edge := range nt.Edges {
			child := byID[edge.Child]
			if child == nil {
				return nil, fmt.Errorf("an edge points to %.40q, which is not in this sentence", edge.Child)
			} else if child.parent != nil {
				return nil, fmt.Errorf("the node %.40q has two parents; make one edge a <secedge>", edge.Child)
			}
			child.parent, child.function, child.MarkedHead = byID[nt.ID], edge.Function, edge.Function == "HD"
			child.parent.children = append(child.parent.children, child)
		}
	}
	var tops []*graphNode
	reached := 0
	for _, node := range nodes {
		if node.parent != nil {
			continue
		}
		reached += node.size()
		if !node.IsLeaf() && isWrapper(node.Label) {
			tops = append(tops, node.children...)
		} else {
			tops = append(tops, node)
		}
	}
	if reached < len(nodes) {
		return nil, errors.New("the edges of this sentence form a cycle")
	}
	return tops, nil
}

// A graphNode is a word, or a phrase whose words need not be adjacent.
type graphNode struct {
	*Tree           // a phrase has no Children or Span until it is made continuous
	function string // the label of the edge from its parent
	parent   *graphNode
	children []*graphNode
}

func (n *graphNode) size() int {
	size := 1
	for _, child := range n.children {
		size += child.size()
	}
	return size
}

// anchor returns the child that stays when n is split: its head (HD), or else
// its last noun kernel (NK), or else nil.
func (n *graphNode) anchor() *Tree {
	var kernel *Tree
	for _, child := range n.children {
		switch child.function {
		case "HD":
			return child.Tree
		case "NK":
			kernel = child.Tree
		}
	}
	return kernel
}

// makeContinuous returns a tree with no crossing branches over a sentence's
// top nodes. Loose words are set aside at first, so that they split no phrase.
func makeContinuous(tops []*graphNode, counts *tally) *Tree {
	r := raiser{raised: map[*Tree]bool{}}
	for _, top := range tops {
		if top.IsLeaf() {
			r.loose = append(r.loose, top.Tree)
		}
	}
	slices.SortFunc(r.loose, byStart)
	root := &Tree{Label: Top}
	for _, top := range tops {
		if !top.IsLeaf() {
			root.Children = append(root.Children, r.pieces(top)...)
		}
	}
	slices.SortFunc(root.Children, byStart)
	for _, word := range r.loose {
		attach(root, word)
	}
	counts.add(raisedNodes, len(r.raised))
	counts.add(looseWords, len(r.loose))
	return root
}

func byStart(a, b *Tree) int { return a.Start - b.Start }

type raiser struct {
	loose  []*Tree // in order
	raised map[*Tree]bool
}

// pieces returns n cut down to the unbroken run of children around its anchor,
// and the children outside that run, which rise to become its siblings.
func (r *raiser) pieces(n *graphNode) []*Tree {
	if n.IsLeaf() {
		return []*Tree{n.Tree}
	}
	var parts []*Tree
	for _, child := range n.children {
		parts = append(parts, r.pieces(child)...)
	}
	if len(parts) == 0 {
		return nil
	}
	slices.SortFunc(parts, byStart)
	start := max(slices.Index(parts, n.anchor()), 0)
	end := start + 1
	for start > 0 && r.adjacent(parts[start-1], parts[start]) {
		start--
	}
	for end < len(parts) && r.adjacent(parts[end-1], parts[end]) {
		end++
	}
	n.Children, n.Span = slices.Clone(parts[start:end]), Span{parts[start].Start, parts[end-1].End}
	risen := slices.Delete(parts, start, end)
	for _, part := range risen {
		r.raised[part], part.MarkedHead = true, false
	}
	return append(risen, n.Tree)
}

// adjacent reports whether only loose words come between left and right.
func (r *raiser) adjacent(left, right *Tree) bool {
	return countBefore(r.loose, right.Start)-countBefore(r.loose, left.End) == right.Start-left.End
}

// countBefore returns how many of some ordered nodes start before a word.
func countBefore(nodes []*Tree, word int) int {
	count, _ := slices.BinarySearchFunc(nodes, word, func(node *Tree, word int) int { return node.Start - word })
	return count
}

// attach puts a loose word under the lowest node that has words on both sides.
func attach(parent, word *Tree) {
	at := countBefore(parent.Children, word.Start)
	if at > 0 && parent.Children[at-1].End > word.Start {
		attach(parent.Children[at-1], word)
		return
	}
	word.MarkedHead = false
	parent.Children = slices.Insert(parent.Children, at, word)
}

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

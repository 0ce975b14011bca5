package trees

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/beamscope/beamscope/internal/limit"
	"github.com/beamscope/beamscope/internal/textfile"
)

// A tigerReader reads cleaned trees from TIGER-XML, one at a time.
type tigerReader struct {
	decoder *xml.Decoder
	name    string
	options ReadOptions
	counts  *tally
	started bool // a sentence has been found
}

// A tigerSentence is an <s> element, without its secondary edges.
type tigerSentence struct {
	Words   []tigerWord   `xml:"graph>terminals>t"`
	Phrases []tigerPhrase `xml:"graph>nonterminals>nt"`
}

type tigerWord struct {
	ID   string `xml:"id,attr"`
	Word string `xml:"word,attr"`
	Tag  string `xml:"pos,attr"`
}

type tigerPhrase struct {
	ID    string `xml:"id,attr"`
	Label string `xml:"cat,attr"`
	Edges []struct {
		Function string `xml:"label,attr"`
		Child    string `xml:"idref,attr"`
	} `xml:"edge"`
}

// Next returns the next tree, or io.EOF after the last.
func (r *tigerReader) Next() (*Tree, error) {
	for {
		line, column := r.decoder.InputPos()
		token, err := r.decoder.Token()
		if errors.Is(err, io.EOF) {
			if !r.started {
				r.counts.add(otherFiles, 1)
			}
			return nil, io.EOF
		} else if err != nil {
			return nil, r.explain(err)
		}
		start, ok := token.(xml.StartElement)
		if !ok || start.Name.Local != "s" {
			continue
		}
		r.started = true
		var sentence tigerSentence
		if err := r.decoder.DecodeElement(&sentence, &start); err != nil {
			return nil, r.explain(err)
		}
		var raw *Tree
		var problem *fault
		if cause := sentence.pastLimit(); cause != "" {
			problem = &fault{position{line, column}, cause, sentence.leaves()}
		} else if tops, err := sentence.graph(); err != nil {
			problem = &fault{position: position{line, column}, cause: err.Error()}
		} else {
			raw = makeContinuous(tops, r.counts)
		}
		if tree, err := r.options.admit(raw, problem, r.name, r.counts); tree != nil || err != nil {
			return tree, err
		}
	}
}

// explain gives an error of the XML itself its place in the file.
func (r *tigerReader) explain(err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = fmt.Errorf("the XML is malformed: %s", syntax.Msg)
		if syntax.Msg == "invalid UTF-8" {
			err = textfile.ErrNotUTF8
		}
	}
	line, column := r.decoder.InputPos()
	return fmt.Errorf("%s:%d:%d: %w", r.name, line, column, err)
}

// pastLimit says which limit the sentence is past, if any.
func (s tigerSentence) pastLimit() string {
	switch {
	case len(s.Phrases) > limit.Nesting:
		return "this sentence has more phrases than the limit of 20,000"
	case slices.ContainsFunc(s.Words, func(t tigerWord) bool { return len(t.Word) > limit.TokenSize }):
		return limit.TooLong
	}
	return ""
}

func (s tigerSentence) leaves() []*Tree {
	leaves := make([]*Tree, len(s.Words))
	for i, t := range s.Words {
		leaves[i] = shortLeaf(t.Tag, t.Word)
	}
	return leaves
}

// graph links the sentence's nodes, and returns those that have no parent, or
// only a virtual root.
func (s tigerSentence) graph() ([]*graphNode, error) {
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

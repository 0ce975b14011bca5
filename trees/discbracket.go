package trees

import (
	"slices"
	"strconv"
	"strings"
)

// discUnescaper undoes disco-dop's own spelling of round brackets.
var discUnescaper = strings.NewReplacer("#LRB#", "(", "#RRB#", ")")

// readDiscbracket reads a tree in disco-dop's format, and reports whether it is
// in that format. Each leaf gives its place in the sentence, so branches may
// cross. Another form has its words after a tab.
//
//	(S (VP (VB 0=Pick) (RP 2=up)) (NP (PRP 1=it)))
//	(S (VP (VB 0) (RP 2)) (NP (PRP 1)))	Pick it up
func readDiscbracket(tree *Tree, remark line, at position, counts *tally) (entry, bool) {
	index, _, inline := strings.Cut(tree.firstLeaf().Word, "=")
	if !isNumber(index) || !inline && (len(remark) == 0 || !remark[0].afterTab) {
		return entry{}, false
	}
	leaves := tree.leaves()
	places, words := make([]int, len(leaves)), make([]string, len(leaves))
	for i, leaf := range leaves {
		index, word, cut := strings.Cut(leaf.Word, "=")
		place, err := strconv.Atoi(index)
		if err != nil || cut != inline {
			return entry{}, false
		}
		places[i], words[i] = place, word
	}
	if len(leaves) == 1 && places[0] != 0 {
		return entry{}, false // a number, or a word such as 1=2
	}
	if !numberFromZero(places) {
		problem := at.faultf("the leaves of this discbracket tree must have each index from 0 to %d once", len(leaves)-1)
		return entry{problem: problem}, true
	}
	if !inline {
		sentence := remark.firstColumn()
		if len(sentence) != len(leaves) {
			problem := remark[0].faultf("this discbracket tree has %d leaves, but %d words follow it", len(leaves), len(sentence))
			return entry{problem: problem}, true
		}
		for i, place := range places {
			words[i] = Unescape(sentence[place].text)
		}
		remark = remark[len(sentence):]
	}
	if slices.Contains(words, "") {
		return entry{problem: at.faultf("a leaf of this discbracket tree has no word; it is a fragment")}, true
	}
	if len(remark) > 0 {
		counts.add(remarks, 1)
	}
	for i, leaf := range leaves {
		leaf.Word, leaf.Span = discUnescaper.Replace(words[i]), Span{places[i], places[i] + 1}
	}
	return entry{tree: makeContinuous(topNodes(tree), counts)}, true
}

// numberFromZero reports whether places has each number of a run from 0 or 1 once. It makes the run start at 0.
func numberFromZero(places []int) bool {
	base, taken := slices.Min(places), make([]bool, len(places))
	for i := range places {
		places[i] -= base
		if base < 0 || base > 1 || places[i] >= len(places) || taken[places[i]] {
			return false
		}
		taken[places[i]] = true
	}
	return true
}

func (l line) firstColumn() line {
	if end := slices.IndexFunc(l[1:], func(s symbol) bool { return s.afterTab }); end >= 0 {
		return l[:end+1]
	}
	return l
}

// topNodes returns the nodes under a tree's wrappers.
func topNodes(tree *Tree) []*graphNode {
	if tree.IsLeaf() || !isWrapper(tree.Label) {
		return []*graphNode{nodeOf(tree)}
	}
	var tops []*graphNode
	for _, child := range tree.Children {
		tops = append(tops, topNodes(child)...)
	}
	return tops
}

func nodeOf(tree *Tree) *graphNode {
	node := &graphNode{Tree: tree}
	kernel := strings.HasSuffix(tree.Label, "-NK")
	if tree.Label, tree.MarkedHead = bareLabel(tree.Label); tree.MarkedHead {
		node.function = "HD"
	} else if kernel {
		node.function = "NK"
	}
	for _, child := range tree.Children {
		node.children = append(node.children, nodeOf(child))
	}
	return node
}

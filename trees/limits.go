package trees

import "github.com/beamscope/beamscope/internal/plumbing/limit"

// checkLimits returns the fault of a tree that is past a limit, or else nil.
func checkLimits(tree []symbol) *fault {
	depth := 0
	for _, s := range tree {
		switch depth += s.nesting(); {
		case depth > limit.Nesting:
			return &fault{tree[0].position, limit.TooDeep, leavesOf(tree)}
		case len(s.text) > limit.TokenSize:
			return &fault{s.position, limit.TooLong, leavesOf(tree)}
		}
	}
	return nil
}

// leavesOf finds the tagged words in symbols, with no recursion.
func leavesOf(symbols []symbol) []*Tree {
	var leaves []*Tree
	first := 0 // after the last bracket
	for i, s := range symbols {
		if s.nesting() == 0 {
			continue
		}
		if s.text == ")" && i-first >= 2 {
			leaves = append(leaves, shortLeaf(symbols[first].text, joinWords(symbols[first+1:i])))
		}
		first = i + 1
	}
	return leaves
}

func shortLeaf(tag, word string) *Tree {
	return &Tree{Label: limit.Shorten(tag), Word: limit.Shorten(word)}
}

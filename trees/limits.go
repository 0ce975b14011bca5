package trees

import "github.com/beamscope/beamscope/internal/plumbing/limit"

// checkLimits returns the fault of a tree that is past a limit, or else nil.
func checkLimits(tree []symbol) *fault {
	depth, words := 0, 0
	for i, s := range tree {
		if i > 0 && !s.isBracket() && tree[i-1].text != "(" {
			words++
		}
		switch depth += s.nesting(); {
		case depth > limit.Nesting:
			return &fault{tree[0].position, limit.TooDeep, leavesOf(tree)}
		case words > limit.Words || i >= limit.Symbols:
			return &fault{tree[0].position, limit.TooMany, leavesOf(tree)}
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
		if s.text == ")" && i-first >= 2 && len(leaves) < limit.Words {
			leaves = append(leaves, shortLeaf(symbols[first].text, joinWords(symbols[first+1:i])))
		}
		first = i + 1
	}
	return leaves
}

func shortLeaf(tag, word string) *Tree {
	return &Tree{Label: limit.Shorten(tag), Word: limit.Shorten(word)}
}

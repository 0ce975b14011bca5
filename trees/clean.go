package trees

import (
	"slices"
	"strings"
)

// emptyTag marks traces and other elements that are not pronounced.
const emptyTag = "-NONE-"

// isWrapper reports whether an outermost bracket with this label only wraps
// the sentence.
func isWrapper(label string) bool {
	switch label {
	case "", Top, "ROOT", "VROOT", "S1":
		return true
	}
	return false
}

// clean turns a tree as its file has it into the tree that is trained on and
// scored: TOP at the root, spoken words only, bare labels, and spans set.
func clean(raw *Tree, counts *tally) *Tree {
	c := cleaner{counts: counts}
	children := c.appendClean(nil, raw, true)
	return &Tree{Label: Top, Children: children, Span: Span{0, c.words}}
}

type cleaner struct {
	words  int // kept so far
	counts *tally
}

// appendClean appends what is left of node: itself, nothing, or its children.
// A node is outermost if only wrappers are above it.
func (c *cleaner) appendClean(siblings []*Tree, node *Tree, outermost bool) []*Tree {
	node.Label, node.MarkedHead = bareLabel(node.Label, node.MarkedHead)
	node.Start = c.words
	if node.IsLeaf() {
		if !c.cleanLeaf(node) {
			return siblings
		}
		c.words++
		node.End = c.words
		return append(siblings, node)
	}
	wrapper := outermost && isWrapper(node.Label)
	if wrapper || node.Label == "" || node.Label == Top {
		if !wrapper {
			c.counts.add(splicedBrackets, 1)
		}
		for _, child := range node.Children {
			siblings = c.appendClean(siblings, child, wrapper)
		}
		return siblings
	}
	kept := make([]*Tree, 0, len(node.Children))
	for _, child := range node.Children {
		kept = c.appendClean(kept, child, false)
	}
	if len(kept) == 0 {
		return siblings
	}
	node.Children, node.End = kept, c.words
	return append(siblings, node)
}

// cleanLeaf mends a leaf, and reports whether it is a word of the sentence.
func (c *cleaner) cleanLeaf(leaf *Tree) bool {
	switch {
	case leaf.Label == emptyTag || strings.HasPrefix(leaf.Word, emptyTag+" "): // the slip (NP -NONE- *)
		c.counts.add(emptyElements, 1)
		return false
	case leaf.Label == "CODE" && (leaf.Word == "(" || leaf.Word == ")"):
		c.counts.add(codeBrackets, 1)
		leaf.Label = Escape(leaf.Word)
	case leaf.Label == "CODE" || leaf.Label == "ID":
		c.counts.add(markupLeaves, 1)
		return false
	case strings.Contains(leaf.Word, " "):
		c.counts.add(joinedWords, 1)
		leaf.Word = strings.ReplaceAll(leaf.Word, " ", noBreakSpace)
	}
	return true
}

// bareLabel cuts function tags, indices and SPMRL's ##features## from a label,
// and reports whether the node is a head: already marked, or with the tag HD.
func bareLabel(label string, marked bool) (string, bool) {
	if label == "" {
		return label, marked
	}
	// Searches begin at the second byte, since "#" is itself a tag.
	if open := strings.Index(label[1:], "##") + 1; open > 0 {
		_, after, _ := strings.Cut(label[open+2:], "##")
		label = label[:open] + after
	}
	if label[0] == '-' {
		return label, marked
	}
	label = label[:1] + Unescape(label[1:])
	cut := strings.IndexAny(label[1:], "-=") + 1
	if cut == 0 || isBinarized(label) {
		return label, marked
	}
	functions := strings.FieldsFunc(label[cut:], func(r rune) bool { return r == '-' || r == '=' })
	return label[:cut], marked || slices.Contains(functions, "HD")
}

// isBinarized reports whether a label lists others, as NLTK's NP|<JJ-NN> and NP^<S-TOP> do.
func isBinarized(label string) bool {
	return strings.Contains(label, "|<") || strings.Contains(label, "^<")
}

// prune removes the nodes under t that drop accepts, and returns how many they were.
func prune(t *Tree, drop func(parent, node *Tree) bool) int {
	var dropped map[*Tree]bool
	count := 0
	for _, child := range t.Children {
		if !drop(t, child) {
			count += prune(child, drop)
			continue
		}
		if dropped == nil {
			dropped = map[*Tree]bool{}
		}
		dropped[child] = true
	}
	if dropped != nil {
		t.Children = slices.DeleteFunc(t.Children, func(child *Tree) bool { return dropped[child] })
	}
	return count + len(dropped)
}

// leaves returns the leaves under t, in order.
func (t *Tree) leaves() []*Tree {
	var leaves []*Tree
	t.Walk(func(node *Tree) {
		if node.IsLeaf() {
			leaves = append(leaves, node)
		}
	})
	return leaves
}

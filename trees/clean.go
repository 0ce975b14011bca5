package trees

import (
	"regexp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/trees/treeformat"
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
func clean(raw entry, counts *tally) *Tree {
	if raw.tree.HasArcs() && raw.tree.Len() > 0 { // CoNLL-U has nothing to clean
		return raw.tree
	}
	c := cleaner{edges: raw.edges, counts: counts}
	children := c.appendClean(nil, raw.tree, true)
	return &Tree{Label: Top, Children: children, Span: Span{0, c.words}}
}

type cleaner struct {
	words  int  // kept so far
	edges  bool // as in an entry
	counts *tally
}

// appendClean appends what is left of node: itself, nothing, or its children.
// A node is outermost if only wrappers are above it.
func (c *cleaner) appendClean(siblings []*Tree, node *Tree, outermost bool) []*Tree {
	c.cleanLabel(node)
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
		before := len(kept)
		kept = c.appendClean(kept, child, false)
		node.LostChild = node.LostChild || len(kept) == before
	}
	if len(kept) == 0 {
		return siblings
	}
	node.Children, node.End = kept, c.words
	return append(siblings, node)
}

func (c *cleaner) cleanLabel(node *Tree) {
	label, head := bareLabel(node.Label)
	suffix := node.Label[min(len(label), len(node.Label)):]
	if suffix != "" && !familiar(label) && unfamiliarSuffix.MatchString(suffix) {
		if c.edges {
			return
		} else if !node.IsLeaf() {
			c.counts.addNamed(cutLabels, node.Label)
		}
	}
	node.Label, node.MarkedHead = label, node.MarkedHead || head
}

var (
	unfamiliarSuffix = regexp.MustCompile(`^-\pL{3}`)
	rarePhrase       = regexp.MustCompile(`^(?:INTJ|NAC|NX|RRC|X+|LST|META|EDITED|TITLE|HEADING|CAPTION|CIT|W[A-Z]+P|VB.?)$`)
)

func familiar(label string) bool {
	return treeformat.IsPhraseLabel(strings.ToUpper(label)) || rarePhrase.MatchString(label)
}

// isEmptyElement accepts the Penn Treebank's (-NONE- *), its slip (NP -NONE- *), and CHILDES's (-NONE-A-PASS- *) and (COMP *NULL*).
func isEmptyElement(leaf *Tree) bool {
	return strings.HasPrefix(leaf.Label, emptyTag) || strings.HasPrefix(leaf.Word, emptyTag) && strings.Contains(leaf.Word, " ") ||
		strings.HasPrefix(leaf.Word, "*NULL*")
}

// cleanLeaf mends a leaf, and reports whether it is a word of the sentence.
func (c *cleaner) cleanLeaf(leaf *Tree) bool {
	switch {
	case isEmptyElement(leaf):
		c.counts.add(emptyElements, 1)
		return false
	case leaf.Label == "CODE" && (leaf.Word == "(" || leaf.Word == ")"):
		c.counts.add(codeBrackets, 1)
		leaf.Label = Escape(leaf.Word)
	case leaf.Label == "CODE" || leaf.Label == "ID":
		c.counts.add(markupLeaves, 1)
		return false
	case holdsSpace(leaf):
		c.counts.add(joinedWords, 1)
		leaf.Word = strings.ReplaceAll(leaf.Word, " ", noBreakSpace)
	}
	return true
}

var (
	// compound matches the labels whose hyphen is their own.
	compound = regexp.MustCompile(`^(?:[RP]-SIMPX|EN-ADD|\pL+-(?i:bar)|(?i:grupo?|wh)-\pL+)\b`)
	// Two words in lower case are one label too, as in v-fin, unless the second is a function.
	twoWords = regexp.MustCompile(`^(\p{Ll}+)-(\p{Ll}+)`)
	function = regexp.MustCompile(`^(?:hd|su|s[bu]j|subj|d?obj|i?obj|mod|det|body|cnj|crd|cmp|predc?|app|vc|pc|ld|dp|mwp|svp|rhd|whd|nucl|sat|tmp|loc)$`)
)

// bareLabel cuts function tags, indices and SPMRL's ##features## from a label, and reports whether it had the tag HD.
func bareLabel(label string) (bare string, head bool) {
	// Searches begin at the second byte, since "#" is itself a tag.
	if _, isArc := ArcOf(label, Span{}); isArc || label == "" || !strings.ContainsAny(label[1:], "-=#") {
		return label, false
	}
	if open := strings.Index(label[1:], "##") + 1; open > 0 {
		_, after, _ := strings.Cut(label[open+2:], "##")
		label = label[:open] + after
	}
	if label[0] == '-' {
		return label, false
	}
	label = label[:1] + Unescape(label[1:])
	stem := 1
	if first, _, _ := strings.Cut(label, "-"); first == "S" || !familiar(first) {
		stem = max(len(compound.FindString(label)), 1)
		if words := twoWords.FindStringSubmatch(label); words != nil && !function.MatchString(words[2]) {
			stem = len(words[0])
		}
	}
	cut := strings.IndexAny(label[stem:], "-=")
	if cut < 0 || isBinarized(label) {
		return label, false
	}
	functions := strings.FieldsFunc(label[stem+cut:], func(r rune) bool { return r == '-' || r == '=' })
	return label[:stem+cut], slices.Contains(functions, "HD")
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

func (t *Tree) firstLeaf() *Tree {
	for len(t.Children) > 0 {
		t = t.Children[0]
	}
	return t
}

package trees

import (
	"regexp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/trees/treeformat"
)

// This file reads trees whose words stand straight under phrases, and not each under its tag.

// noTag stands in for the tag of a word that has none.
const noTag = "XX"

var (
	// neverATag and argument match the phrase labels that no tag set uses, and those that some do.
	neverATag = regexp.MustCompile(`^(?:VP|AD[JV]P|SBAR|WH[A-Z]*P|\pL*\p{Ll}P|\pL+['’′])(?:$|[-=])`)
	argument  = regexp.MustCompile(`^[ND]P(?:$|[-=])`)
	governor  = regexp.MustCompile(`^(?:[VP]P|[VPTI]['’′])(?:$|[-=])`)
	strayTag  = regexp.MustCompile(`^[A-Z]{2,4}\$? \S`)
)

// A textbookTree is the evidence of whether a tree puts phrase labels straight over words, as in
// (S (NP the owl) (VP hoots)). One such word proves little, since NP and PP are tags in some treebanks.
type textbookTree struct {
	lowerCase bool // as its root is
	lead      int  // of untagged words over tagged ones
	several   bool // words are under one label, or beside a bracket
	single    bool // a word is under a label that is no tag where it stands
	unlikeTag bool // a word is under a phrase label, and not as in (NP (NP Jo) (NP Lee))
}

func (t *textbookTree) isPhrase(label string) bool {
	if t.lowerCase {
		label = strings.ToUpper(label)
	}
	return treeformat.IsPhraseLabel(label) && !strings.Contains(label, "##")
}

func (t *textbookTree) weigh(parent *Tree) {
	allSingle := !slices.ContainsFunc(parent.Children, func(child *Tree) bool { return !child.IsLeaf() })
	for _, node := range parent.Children {
		words := 1 + strings.Count(node.Word, " ")
		switch {
		case !node.IsLeaf():
			t.weigh(node)
		case isEmptyElement(node) || isEmptyCategory(node):
		case node.Label == "" || t.isPhrase(node.Label):
			t.lead += words
			t.several = t.several || node.Label == "" || words > 1
			t.unlikeTag = t.unlikeTag || !allSingle || node.Label != parent.Label
			t.single = t.single || neverATag.MatchString(node.Label) ||
				argument.MatchString(node.Label) && (governor.MatchString(parent.Label) || treeformat.IsClauseLabel(parent.Label))
		case words == 1:
			t.lead--
		}
	}
}

// tagBareWords gives each word that stands straight under a phrase a leaf of its own.
// A wary reading takes a single word as tagged, unless most of the tree's words are not.
func tagBareWords(tree *Tree, wary bool, counts *tally) {
	top := tree
	for isWrapper(top.Label) && len(top.Children) > 0 {
		top = top.Children[0]
	}
	t := textbookTree{lowerCase: !hasUpperCase(top.Label)}
	t.weigh(tree)
	mostly := t.lead > 0 && (t.several || t.unlikeTag)
	if !mostly && (t.lowerCase || !t.several && (wary || !t.single)) || useSlashTags(tree, counts) {
		return
	}
	t.tag(tree, mostly, mostly || !wary, counts)
}

// tag retags the words under phrase labels: several under one, and with singles those that are alone too.
func (t *textbookTree) tag(parent *Tree, mostly, singles bool, counts *tally) {
	var children []*Tree
	for _, node := range parent.Children {
		several := holdsSpace(node)
		switch {
		case !node.IsLeaf():
			t.tag(node, mostly, singles, counts)
		case isEmptyElement(node) || node.Word == "0" && strings.HasPrefix(node.Label, "W"):
		case node.Label == "" && (mostly || t.isPhrase(parent.Label) && !strayTag.MatchString(node.Word)):
			children = append(children, leavesFor(node.Word, counts)...)
			continue
		case t.isPhrase(node.Label) && (several || singles) || several && mostly && !properName.MatchString(node.Label):
			if node.Word, node.Children = "", leavesFor(node.Word, counts); node.Children == nil {
				continue
			}
		}
		children = append(children, node)
	}
	parent.Children = children
}

func holdsSpace(leaf *Tree) bool { return strings.Contains(leaf.Word, " ") }

// properName matches the tags of names, whose parts make one word.
var properName = regexp.MustCompile(`^(?:NNPS?|NE|Np|PROPN)$`)

// leavesFor tags words, and drops the traces among them.
func leavesFor(words string, counts *tally) []*Tree {
	var leaves []*Tree
	for word := range strings.SplitSeq(words, " ") {
		if isTrace(word) && (word != "*" || word == words) {
			counts.add(emptyCategories, 1)
		} else {
			leaves = append(leaves, &Tree{Label: noTag, Word: word})
		}
	}
	counts.add(untaggedWords, len(leaves))
	return leaves
}

var (
	slashTagged = regexp.MustCompile(`^(.+)/([^\p{Ll}\d/]+)$`)
	// morphemeJoint matches the end of a tag and the plus after it.
	morphemeJoint = regexp.MustCompile(`(/[A-Z]+) ?\+ ?([^/])`)
	sejongLabel   = regexp.MustCompile(`^([A-Z]+)_(?:SBJ|OBJ|CMP|MOD|AJT|CNJ|INT|PRN)$`)
	sejongWord    = regexp.MustCompile(`\p{Hangul}/[A-Z]`)
)

func isSejong(tree *Tree) bool {
	return strings.Contains(tree.firstLeaf().Word, "/") &&
		slices.ContainsFunc(tree.leaves(), func(leaf *Tree) bool { return sejongWord.MatchString(leaf.Word) })
}

// useSlashTags tags the words of a tree such as NLTK's (S (NP the/DT owl/NN) hoots/VBZ), and the morphemes
// of Sejong's (NP_SBJ 새/NNG + 가/JKS). It reports whether the tree is one of those, and changes no other.
func useSlashTags(tree *Tree, counts *tally) bool {
	tagged := map[*Tree][]*Tree{}
	for _, leaf := range tree.leaves() {
		for pair := range strings.SplitSeq(morphemeJoint.ReplaceAllString(leaf.Word, "$1 $2"), " ") {
			parts := slashTagged.FindStringSubmatch(pair)
			if parts == nil {
				return false
			}
			tagged[leaf] = append(tagged[leaf], &Tree{Label: parts[2], Word: parts[1]})
		}
	}
	tree.Walk(func(node *Tree) {
		var children []*Tree
		for _, child := range node.Children {
			child.Label = sejongLabel.ReplaceAllString(child.Label, "$1")
			if words := tagged[child]; words == nil {
				children = append(children, child)
			} else if child.Label == "" {
				children = append(children, words...)
			} else {
				children = append(children, &Tree{Label: child.Label, Children: words})
			}
		}
		node.Children = children
	})
	counts.add(slashTags, 1)
	return true
}

// layer matches a word in one of the languages of Starlang's trees, which write {turkish=kedi}{english=cat}.
var layer = regexp.MustCompile(`\{(turkish|persian|english)=([^{}]*)\}`)

// useLayers gives each leaf of a Starlang tree its own language's word. The English is only its source.
func useLayers(tree *Tree, counts *tally) {
	if !strings.HasPrefix(tree.firstLeaf().Word, "{") {
		return
	}
	for _, leaf := range tree.leaves() {
		layers := layer.FindAllStringSubmatch(leaf.Word, -1)
		if layers == nil || leaf.Word[0] != '{' {
			continue
		}
		own := max(slices.IndexFunc(layers, func(layer []string) bool { return layer[1] != "english" }), 0)
		if leaf.Word = layers[own][2]; leaf.Word == "" || isTrace(leaf.Word) {
			leaf.Label, leaf.Word = emptyTag, "*"
		}
		counts.add(layeredWords, 1)
	}
}

package trees

import (
	"cmp"
	"fmt"
)

// A change is a kind of thing that reading skips or alters. It is an index into wordings.
type change int

// wordings has each change's note for one thing and for many.
var wordings []wording

type wording struct{ one, many string }

func newChange(one, many string) change {
	wordings = append(wordings, wording{one, many})
	return change(len(wordings) - 1)
}

// The changes, in the order of their notes.
var (
	badTrees          = newChange("skipped 1 malformed tree", "skipped %d malformed trees")
	wordlessTrees     = newChange("skipped 1 tree with no words", "skipped %d trees with no words")
	unparsedSentences = newChange("found 1 sentence with no parse", "found %d sentences with no parse")
	otherFiles        = newChange("skipped 1 file that is not a treebank", "skipped %d files that are not treebanks")
	keptFiles         = newChange("skipped 1 older copy with .kept- in its name", "skipped %d older copies with .kept- in their names")
	treelessFiles     = newChange("skipped 1 file that holds no trees", "skipped %d files that hold no trees")
	commentLines      = newChange("skipped 1 line of comment or other text", "skipped %d lines of comment or other text")
	commentedTrees    = newChange("skipped 1 tree on a line that begins like a comment", "skipped %d trees on lines that begin like comments")
	remarks           = newChange("dropped 1 ID, score or comment beside a tree", "dropped %d IDs, scores or comments beside trees")
	quotations        = newChange("skipped 1 part of a tree that a remark quotes", "skipped %d parts of trees that remarks quote")
	drawingMarks      = newChange("dropped the markup of 1 label or word", "dropped the markup of %d labels or words")
	layeredWords      = newChange("took 1 word from its {language=word} layers", "took %d words from their {language=word} layers")
	cutLabels         = newChange("cut what follows the hyphen from 1 unfamiliar label", "cut what follows the hyphen from %d unfamiliar labels")
	alternatives      = newChange("skipped 1 further parse of a sentence", "skipped %d further parses of sentences")
	emptyElements     = newChange("dropped 1 empty element (-NONE-)", "dropped %d empty elements (-NONE-)")
	emptyCategories   = newChange("dropped 1 empty category (*T*, 0)", "dropped %d empty categories (*T*, 0)")
	annotations       = newChange("dropped 1 annotation (META, lemma)", "dropped %d annotations (META, lemma)")
	lemmas            = newChange("cut the lemma from 1 word", "cut the lemmas from %d words")
	nodeNumbers       = newChange("dropped the node numbers of 1 tree", "dropped the node numbers of %d trees")
	nodeScores        = newChange("dropped the score after each label of 1 tree", "dropped the score after each label of %d trees")
	untaggedWords     = newChange("gave the tag XX to 1 word that had none", "gave the tag XX to %d words that had none")
	slashTags         = newChange("took the tags of 1 tree from its word/TAG pairs", "took the tags of %d trees from their word/TAG pairs")
	bareBrackets      = newChange("read 1 unescaped bracket as a word, or as part of one", "read %d unescaped brackets as words, or as parts of them")
	markupLeaves      = newChange("dropped 1 markup leaf (CODE, ID)", "dropped %d markup leaves (CODE, ID)")
	codeBrackets      = newChange("retagged 1 CODE bracket as -LRB- or -RRB-", "retagged %d CODE brackets as -LRB- or -RRB-")
	splicedBrackets   = newChange("spliced out 1 inner bracket with no label", "spliced out %d inner brackets with no label")
	joinedWords       = newChange("kept 1 leaf that holds a space as one word", "kept %d leaves that hold spaces as one word each")
	raisedNodes       = newChange("raised 1 node to undo crossing branches", "raised %d nodes to undo crossing branches")
	looseWords        = newChange("attached 1 loose word", "attached %d loose words")
)

// A tally counts the changes made in reading a treebank.
type tally struct {
	counts []int
	first  []string // an example, of some kinds
}

func newTally() *tally { return &tally{make([]int, len(wordings)), make([]string, len(wordings))} }

func (t *tally) add(kind change, count int) { t.counts[kind] += count }

// addNamed counts one change, which the note describes if it is the first of its kind.
func (t *tally) addNamed(kind change, description string) {
	t.add(kind, 1)
	t.first[kind] = cmp.Or(t.first[kind], description)
}

func (t *tally) notes() []string {
	var notes []string
	for kind, count := range t.counts {
		if count == 0 {
			continue
		}
		note := wordings[kind].one
		if count > 1 {
			note = fmt.Sprintf(wordings[kind].many, count)
		}
		if t.first[kind] != "" {
			note += fmt.Sprintf(" (first: %s)", t.first[kind])
		}
		notes = append(notes, note)
	}
	return notes
}

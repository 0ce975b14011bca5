package trees

import (
	"cmp"
	"fmt"
)

// A change is a kind of thing that reading skips or alters.
type change int

const (
	badTrees change = iota
	wordlessTrees
	unparsedSentences
	otherFiles
	keptFiles
	treelessFiles
	commentLines
	commentedTrees
	remarks
	quotations
	drawingMarks
	layeredWords
	cutLabels
	alternatives
	emptyElements
	emptyCategories
	annotations
	lemmas
	nodeNumbers
	nodeScores
	untaggedWords
	slashTags
	bareBrackets
	markupLeaves
	codeBrackets
	splicedBrackets
	joinedWords
	raisedNodes
	looseWords
	kindsOfChange
)

// wordings has each change's note for one thing and for many.
var wordings = [kindsOfChange]struct{ one, many string }{
	badTrees:          {"skipped 1 malformed tree", "skipped %d malformed trees"},
	wordlessTrees:     {"skipped 1 tree with no words", "skipped %d trees with no words"},
	unparsedSentences: {"found 1 sentence with no parse", "found %d sentences with no parse"},
	quotations:        {"skipped 1 part of a tree that a remark quotes", "skipped %d parts of trees that remarks quote"},
	drawingMarks:      {"dropped the markup of 1 label or word", "dropped the markup of %d labels or words"},
	layeredWords:      {"took 1 word from its {language=word} layers", "took %d words from their {language=word} layers"},
	cutLabels:         {"cut what follows the hyphen from 1 unfamiliar label", "cut what follows the hyphen from %d unfamiliar labels"},
	otherFiles:        {"skipped 1 file that is not a treebank", "skipped %d files that are not treebanks"},
	treelessFiles:     {"skipped 1 file that holds no trees", "skipped %d files that hold no trees"},
	commentLines:      {"skipped 1 line of comment or other text", "skipped %d lines of comment or other text"},
	commentedTrees:    {"skipped 1 tree on a line that begins like a comment", "skipped %d trees on lines that begin like comments"},
	remarks:           {"dropped 1 ID, score or comment beside a tree", "dropped %d IDs, scores or comments beside trees"},
	alternatives:      {"skipped 1 further parse of a sentence", "skipped %d further parses of sentences"},
	emptyCategories:   {"dropped 1 empty category (*T*, 0)", "dropped %d empty categories (*T*, 0)"},
	annotations:       {"dropped 1 annotation (META, lemma)", "dropped %d annotations (META, lemma)"},
	lemmas:            {"cut the lemma from 1 word", "cut the lemmas from %d words"},
	nodeNumbers:       {"dropped the node numbers of 1 tree", "dropped the node numbers of %d trees"},
	untaggedWords:     {"gave the tag XX to 1 word that had none", "gave the tag XX to %d words that had none"},
	nodeScores:        {"dropped the score after each label of 1 tree", "dropped the score after each label of %d trees"},
	slashTags:         {"took the tags of 1 tree from its word/TAG pairs", "took the tags of %d trees from their word/TAG pairs"},
	bareBrackets:      {"read 1 unescaped bracket as a word, or as part of one", "read %d unescaped brackets as words, or as parts of them"},
	emptyElements:     {"dropped 1 empty element (-NONE-)", "dropped %d empty elements (-NONE-)"},
	markupLeaves:      {"dropped 1 markup leaf (CODE, ID)", "dropped %d markup leaves (CODE, ID)"},
	codeBrackets:      {"retagged 1 CODE bracket as -LRB- or -RRB-", "retagged %d CODE brackets as -LRB- or -RRB-"},
	splicedBrackets:   {"spliced out 1 inner bracket with no label", "spliced out %d inner brackets with no label"},
	joinedWords:       {"kept 1 leaf that holds a space as one word", "kept %d leaves that hold spaces as one word each"},
	raisedNodes:       {"raised 1 node to undo crossing branches", "raised %d nodes to undo crossing branches"},
	looseWords:        {"attached 1 loose word", "attached %d loose words"},
	keptFiles:         {"skipped 1 older copy with .kept- in its name", "skipped %d older copies with .kept- in their names"},
}

// A tally counts the changes made in reading a treebank.
type tally struct {
	counts [kindsOfChange]int
	first  [kindsOfChange]string // an example, of some kinds
}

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

package trees

import "fmt"

// A change is a kind of thing that reading skips or alters.
type change int

const (
	badTrees change = iota
	wordlessTrees
	otherFiles
	commentLines
	emptyElements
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
	badTrees:        {"skipped 1 malformed tree", "skipped %d malformed trees"},
	wordlessTrees:   {"skipped 1 tree with no words", "skipped %d trees with no words"},
	otherFiles:      {"skipped 1 file that is not a treebank", "skipped %d files that are not treebanks"},
	commentLines:    {"skipped 1 title or comment line", "skipped %d title or comment lines"},
	emptyElements:   {"dropped 1 empty element (-NONE-)", "dropped %d empty elements (-NONE-)"},
	markupLeaves:    {"dropped 1 markup leaf (CODE, ID)", "dropped %d markup leaves (CODE, ID)"},
	codeBrackets:    {"retagged 1 CODE bracket as -LRB- or -RRB-", "retagged %d CODE brackets as -LRB- or -RRB-"},
	splicedBrackets: {"spliced out 1 inner bracket with no label", "spliced out %d inner brackets with no label"},
	joinedWords:     {"kept 1 leaf that holds a space as one word", "kept %d leaves that hold spaces as one word each"},
	raisedNodes:     {"raised 1 node to undo crossing branches", "raised %d nodes to undo crossing branches"},
	looseWords:      {"attached 1 loose word", "attached %d loose words"},
}

// A tally counts the changes made in reading a treebank.
type tally struct {
	counts   [kindsOfChange]int
	firstBad error
}

func (t *tally) add(kind change, count int) { t.counts[kind] += count }

func (t *tally) addBad(cause error) {
	t.add(badTrees, 1)
	if t.firstBad == nil {
		t.firstBad = cause
	}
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
		if change(kind) == badTrees {
			note += fmt.Sprintf(" (first: %v)", t.firstBad)
		}
		notes = append(notes, note)
	}
	return notes
}

// Package examples holds the English sentences that the debugger opens with.
// Their trees are model-labelled, in the conventions of the MASC treebank.
package examples

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/trees"
)

//go:embed examples.txt
var source string

// Showcase is the number, from 1, of the example in which the bundled model's mistake is easiest to see.
const Showcase = 10

// An Example is a sentence that shows one thing about parsing.
type Example struct {
	Title string
	Note  string      // one line on what it shows
	Text  string      // the sentence, before it is tokenized
	Tree  *trees.Tree // the right tree
}

// All returns a new copy of the examples, from easy to hard.
func All() []Example {
	var all []Example
	for entry := range strings.SplitSeq(strings.ReplaceAll(source, "\r\n", "\n"), "\n\n") {
		if strings.HasPrefix(entry, "#") {
			continue
		}
		lines := strings.SplitN(entry, "\n", 4)
		tree, err := trees.Parse(lines[3])
		if err != nil { // the file is compiled in, so this is a bug and not bad input
			panic(fmt.Sprintf("example %q: %v", lines[0], err))
		}
		all = append(all, Example{Title: lines[0], Note: lines[1], Text: lines[2], Tree: tree})
	}
	return all
}

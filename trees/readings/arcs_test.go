package readings_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
)

// arcTree takes word/TAG/head:relation for each word.
func arcTree(text string) *trees.Tree {
	var tokens []trees.Token
	var arcs []trees.Arc
	for i, word := range strings.Fields(text) {
		parts := strings.Split(word, "/")
		arc, _ := trees.ArcOf(parts[2], trees.Span{Start: i, End: i + 1})
		tokens, arcs = append(tokens, trees.Token{Word: parts[0], Tag: parts[1]}), append(arcs, arc)
	}
	return trees.FromArcs(tokens, arcs)
}

var arcStyle = readings.Style{Params: parseval.Dependencies()}

func arcMistakes(parse, gold *trees.Tree) []readings.Mistake {
	compared, _ := arcStyle.Params.Compare(gold, parse)
	return arcStyle.Mistakes(parse, gold, compared)
}

func TestTheReadingsOfAnArcAreCounted(t *testing.T) {
	const start = "ate/VERB/0:root soup/NOUN/1:obj with/ADP/4:case "
	onVerb, onNoun, asObject := arcTree(start+"spoons/NOUN/1:obl"), arcTree(start+"spoons/NOUN/2:nmod"), arcTree(start+"spoons/NOUN/1:obj")
	swapped := arcTree("ate/VERB/2:amod soup/NOUN/0:root with/ADP/4:case spoons/NOUN/2:nmod")
	index := arcStyle.Index(slices.Concat(slices.Repeat([]*trees.Tree{onVerb}, 7), slices.Repeat([]*trees.Tree{onNoun, asObject, swapped}, 3)))
	for parse, want := range map[*trees.Tree]string{
		onNoun:   "{after the VERB “ate” and then a NOUN as obj the NOUN “spoons” with “with” hangs on the NOUN on the VERB} 3 10",
		asObject: "{after its head, the VERB “ate” the NOUN “spoons” with “with” is obj obl} 3 7",
		swapped:  "{of the VERB “ate” and then the NOUN “soup” training hangs the first on the second as amod the second on the first as obj} 3 13",
	} {
		choice := arcMistakes(parse, onVerb)[0].Choices()[0]
		for _, counts := range []readings.Counts{index, index.Table()} {
			tally, _ := choice.Count(counts, func(t readings.Tally) bool { return t.Cases() >= 10 })
			if got := fmt.Sprint(tally.Question(), tally.Parse.Least, tally.Gold.Least); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		}
	}
}

func TestTwoWordsThatAreSpeltAlikeAreToldApart(t *testing.T) {
	const start = "go/VERB/0:root home/ADV/1:advmod "
	parse, gold, _ := arcMistakes(arcTree(start+"go/VERB/1:conj"), arcTree(start+"go/VERB/2:conj"))[0].Choices()[0].Readings()
	if parse != "hangs “go” (word 2) on “go” (word 0) as conj" || gold != "hangs “go” (word 2) on “home” as conj" {
		t.Errorf("got %q and %q", parse, gold)
	}
}

func TestToMendOneMistakeOfArcsLeavesATreeAndTheOthers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func() *trees.Tree {
			order, words := rapid.Permutation([]int{1, 2, 3, 4, 5, 6, 7}).Draw(t, "order"), make([]string, 7)
			for i, word := range order {
				if words[word-1] = "w/X/0:root"; i > 0 {
					words[word-1] = fmt.Sprintf("w/X/%d:r%d", rapid.SampledFrom(order[:i]).Draw(t, "head"), rapid.IntRange(0, 1).Draw(t, "label"))
				}
			}
			return arcTree(strings.Join(words, " "))
		}
		parse, gold := draw(), draw()
		wrong := func(tree *trees.Tree) int {
			compared, _ := arcStyle.Params.Compare(gold, tree)
			return len(compared.Missing)
		}
		left := wrong(parse)
		for _, m := range arcMistakes(parse, gold) {
			repair := m.Repair()
			_, err := trees.CheckArcs(repair.Arcs(), strconv.Itoa)
			if err != nil || len(trees.Dependents(repair.Arcs())[trees.Root]) != 1 || !m.MendedIn(repair) || m.MendedIn(parse) ||
				wrong(repair) != wrong(parse)-len(m.Missing) {
				t.Fatalf("%s\nagainst %s\nwas mended as %s", parse, gold, repair)
			}
			if words, _, _ := m.Whole().Readings(); words == "" || m.Whole().Question().Parse == "" {
				t.Fatal("a mistake has no words")
			}
			left -= len(m.Missing)
		}
		if left != 0 {
			t.Fatalf("%d wrong arcs are in no mistake", left)
		}
	})
}

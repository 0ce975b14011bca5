package content

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
)

// Other is what --against has for a sentence: nothing, one parse, or an n-best list.
type Other struct {
	Name   string
	Parses []*scored.Sentence
	Scores []*float64 // by parse; nil unless it is a list
}

func (o Other) isList() bool { return o.Scores != nil }

// Against returns the other parser's list, and where in it each mistake of its first parse is mended.
func (t *Trees) Against() pane.Content {
	if !t.other.isList() {
		return pane.Text{Text: "There is no other parser's list for this sentence. " +
			"`beamscope debug GOLD --against FILE` reads a file of n-best lists."}
	}
	list := pane.Against{
		Cursor: pane.At(t.otherRow()), Name: t.other.Name, Mistakes: mendings(t.other.Parses[0], t.other.Parses),
	}
	for i, parse := range t.other.Parses {
		row := pane.AgainstParse{Rank: i + 1, Score: t.other.Scores[i], F1: parse.F1()}
		if parse.Tree.Len() > 0 {
			row.Tree = parse.Tree.String()
		}
		list.Parses = append(list.Parses, row)
	}
	return list
}

// OtherParse returns the other parser's selected parse, or nil.
func (t *Trees) OtherParse() *scored.Sentence {
	if len(t.other.Parses) == 0 {
		return nil
	}
	return t.other.Parses[t.otherRow()]
}

func (t *Trees) otherRow() int { return min(max(t.Selected.Other, 0), len(t.other.Parses)-1) }

// mendedByOther returns, for each of the winner's wrong brackets, the rank of the first parse of the
// other parser's list that mends its whole mistake. It is nil unless the list is for the winner's words.
func (t *Trees) mendedByOther() (ranks []int) {
	own := t.decoding.Scored
	if !t.other.isList() || t.other.Parses[0].Gold != own.Gold {
		return nil
	}
	for _, mistake := range mendings(own, t.other.Parses) {
		ranks = append(ranks, slices.Repeat([]int{mistake.MendedAt}, len(mistake.Brackets))...)
	}
	return ranks
}

// mendings returns the mistakes of a parse, each with the first parse of a list that mends it.
func mendings(parse *scored.Sentence, list []*scored.Sentence) []pane.Mending {
	mistakes := []pane.Mending{}
	for i, mistake := range parse.Compared.Mistakes {
		brackets := parse.Compared.BracketsOf(i + 1)
		mistakes = append(mistakes, pane.Mending{
			Class: string(brackets[0].Class), Cause: brackets[0].Cause, Brackets: brackets,
			MendedAt: 1 + slices.IndexFunc(list, func(other *scored.Sentence) bool { return mistake.MendedIn(other.Tree) }),
		})
	}
	return mistakes
}

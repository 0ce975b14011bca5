package content

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// NBest returns the distinct trees of the final beam.
func (t *Trees) NBest() pane.NBest {
	d := t.decoding
	list := pane.NBest{Cursor: pane.At(t.Selected.Parse), Parts: d.Profile.Parts}
	for i, parse := range t.nbest {
		row := pane.NBestParse{Tree: parse.Tree.String(), Score: parse.Score, Parts: parse.Parts, Reranked: t.reranked(i)}
		if d.Gold != nil {
			if c, err := d.Model.Params().Compare(d.Gold, parse.Tree); err == nil {
				row.F1 = new(c.F1())
			}
		}
		list.Parses = append(list.Parses, row)
	}
	return list
}

// reranked returns what each reranker makes of one parse of the n-best list.
// Equal totals keep the list's order, as they do in parse --rerank.
func (t *Trees) reranked(row int) []pane.Reranked {
	var all []pane.Reranked
	for _, r := range t.rerankings {
		total := func(i int) float64 { return t.nbest[i].Score + r.Lambda*r.LogProbs[i] }
		rank := 1
		for i := range t.nbest {
			if total(i) > total(row) || total(i) == total(row) && i < row {
				rank++
			}
		}
		all = append(all, pane.Reranked{Name: r.Name, Adds: r.Lambda * r.LogProbs[row], Rank: rank})
	}
	return all
}

// Reranker shows how each reranker read the parse that the n-best list has selected.
func (t *Trees) Reranker() pane.Content {
	if len(t.rerankings) == 0 {
		return pane.Text{Text: "Nothing reranks this list. That takes a network for this parser that can rerank: " +
			"td, or a bo1 that --scorers leaves out of the search."}
	}
	var readings []contract.Linearization
	for _, r := range t.rerankings {
		readings = append(readings, contract.Linearization{Name: r.Name, Lambda: r.Lambda, Tokens: r.Read(t.Selected.Parse)})
	}
	heading := fmt.Sprintf("What the reranker read: parse %d of %d", t.Selected.Parse+1, len(t.nbest))
	return pane.Linearizations{Heading: heading, Words: t.decoding.Tokens, Whole: true, Linearizations: shownLinearizations(readings)}
}

// Readings says in words how each of the n best parses differs from the winner.
func (t *Trees) Readings() pane.Readings {
	readings := t.readings
	readings.Cursor = pane.At(t.Selected.Parse)
	return readings
}

// describeParses gives each parse a difference that no better one has been given, so that the rows can be told apart.
func (t *Trees) describeParses(rules *heads.Rules) (all pane.Readings) {
	const likely = 4 // parses, beyond which few users look
	winner := t.nbest[0]
	said := map[string]bool{}
	for i, parse := range t.nbest {
		text := "the parser's choice"
		if differences := gloss.Differences(rules, winner.Tree, parse.Tree); len(differences) > 0 {
			fresh := slices.IndexFunc(differences, func(d string) bool { return !said[d] })
			text = differences[max(fresh, 0)]
			said[text] = true
			if fresh != 0 {
				text += ", among other changes"
			}
		} else if i > 0 {
			text = "the same phrases, nested in another order"
		}
		all.Readings = append(all.Readings, pane.Reading{Text: text, Behind: winner.Score - parse.Score})
		if i < likely {
			all.Depth = max(all.Depth, depth(parse.Tree))
		}
	}
	if gold := t.decoding.Gold; gold != nil {
		all.Depth = max(all.Depth, depth(gold))
	}
	return all
}

// depth counts the labels on the longest way down to a word.
func depth(tree *trees.Tree) (levels int) {
	for _, child := range tree.Children {
		levels = max(levels, depth(child))
	}
	return levels + 1
}

// Other is what --against has for a sentence: nothing, one parse, or an n-best list.
type Other struct {
	Name   string
	Parses []*scored.Parse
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
func (t *Trees) OtherParse() *scored.Parse {
	if len(t.other.Parses) == 0 || len(t.other.Parses[0].Tokens) != len(t.decoding.Tokens) {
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
func mendings(parse *scored.Parse, list []*scored.Parse) []pane.Mending {
	mistakes := []pane.Mending{}
	for i, mistake := range parse.Compared.Mistakes {
		brackets := parse.Compared.BracketsOf(i + 1)
		mistakes = append(mistakes, pane.Mending{
			Class: string(brackets[0].Class), Cause: brackets[0].Cause, Brackets: brackets,
			MendedAt: 1 + slices.IndexFunc(list, func(other *scored.Parse) bool { return mistake.MendedIn(other.Tree) }),
		})
	}
	return mistakes
}

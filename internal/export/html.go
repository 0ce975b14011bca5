package export

import (
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/trees"
)

// A page is what templates/search.html shows. Its script gets the Search as JSON.
type page struct {
	Tokens  []trees.Token
	Search  pane.WholeSearch
	Legend  []string
	HasGold bool
	Trees   picture
}

func newPage(sheet pane.Sheet) page {
	p := page{Tokens: sheet.Tokens, Search: sheet.Search, Legend: strings.Split(sheet.Search.Legend, "  "), Trees: newPicture([]pane.Sheet{sheet})}
	p.Search.States, p.Search.Subtrees = slices.Clone(p.Search.States), slices.Clone(p.Search.Subtrees)
	for i := range p.Search.States {
		state := &p.Search.States[i]
		state.Action, state.Description = prose.Visible(state.Action), prose.Visible(state.Description)
		state.Score, state.Parts, p.HasGold = hundredths(state.Score), slices.Clone(state.Parts), p.HasGold || state.Gold
		for j, part := range state.Parts {
			state.Parts[j] = hundredths(part)
		}
	}
	for i := range p.Search.Subtrees {
		subtree := &p.Search.Subtrees[i]
		subtree.Label, subtree.Word = prose.Visible(subtree.Label), prose.Visible(subtree.Word)
	}
	return p
}

// hundredths keeps what the page shows of a score, and so keeps the page small.
func hundredths(score float64) float64 { return math.Round(score*100) / 100 }

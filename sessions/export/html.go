package export

import (
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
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
		state.Details = shownDetails(state.Details)
	}
	p.Search.Features = slices.Clone(p.Search.Features)
	for i, f := range p.Search.Features {
		p.Search.Features[i] = pane.Fact{
			Template: prose.Visible(f.Template), Value: prose.Visible(f.Value), Meaning: prose.Visible(f.Meaning),
		}
	}
	for i := range p.Search.Subtrees {
		subtree := &p.Search.Subtrees[i]
		subtree.Label, subtree.Word = prose.Visible(subtree.Label), prose.Visible(subtree.Word)
	}
	return p
}

func shownDetails(details *pane.StateDetails) *pane.StateDetails {
	if details == nil {
		return nil
	}
	emission := func(e pane.Emission) pane.Emission {
		return pane.Emission{Token: prose.Visible(e.Token), LogProb: math.Round(e.LogProb*1000) / 1000}
	}
	shown := pane.StateDetails{Versus: prose.Visible(details.Versus), Count: details.Count}
	if details.Sum != nil {
		shown.Sum = new(hundredths(*details.Sum))
	}
	for _, w := range details.Weights {
		shown.Weights = append(shown.Weights, pane.Weight{Fact: w.Fact, Delta: hundredths(w.Delta)})
	}
	for _, r := range details.Readings {
		brief := pane.BriefReading{
			Name: prose.Visible(r.Name), Lambda: r.Lambda, Sum: hundredths(r.Sum), Last: emission(r.Last),
		}
		for _, next := range r.Next {
			brief.Next = append(brief.Next, emission(next))
		}
		shown.Readings = append(shown.Readings, brief)
	}
	return &shown
}

// hundredths keeps what the page shows of a score, and so keeps the page small.
func hundredths(score float64) float64 { return math.Round(score*100) / 100 }

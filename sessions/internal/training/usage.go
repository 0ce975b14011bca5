package training

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Pattern is some words, and the spans among them whose bracketing is in question.
type Pattern struct {
	params parseval.Params
	tokens []trees.Token // of the whole sentence
	region trees.Span
	spans  []trees.Span // outermost first
	// withParent says that the phrase round the words is part of how they are bracketed.
	withParent bool
}

// NewPattern returns the pattern of some brackets, about which parse may be wrong.
func NewPattern(brackets []pane.Error, parse *trees.Tree, tokens []trees.Token, params parseval.Params) Pattern {
	p := Pattern{params: params, tokens: tokens, region: scored.Core(brackets[0].Span, tokens, params)}
	for _, b := range brackets {
		core := scored.Core(b.Span, tokens, params)
		p.region = trees.Span{Start: min(p.region.Start, core.Start), End: max(p.region.End, core.End)}
		p.spans = append(p.spans, core)
	}
	slices.SortFunc(p.spans, func(a, b trees.Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	p.spans = slices.Compact(p.spans)
	// That words are seldom a phrase, or that "the dog" is mostly an NP, says nothing of
	// the place where they stand here. The same holds for any phrase within one of its own kind.
	chains, parent := p.read(parse, tokens, 0)
	p.withParent = len(p.spans) == 1 && (len(chains[0]) == 0 || len(brackets) == 1 && chains[0][0] == parent)
	return p
}

// read returns the labels over each of the pattern's spans in a tree whose words stand
// offset further on, and the label of the smallest phrase that holds more than the region.
func (p Pattern) read(tree *trees.Tree, tokens []trees.Token, offset int) (chains [][]string, parent string) {
	chains = make([][]string, len(p.spans))
	tree.Walk(func(node *trees.Tree) {
		if node.IsLeaf() || node.End <= p.region.Start+offset || node.Start >= p.region.End+offset {
			return
		}
		core := scored.Core(node.Span, tokens, p.params)
		core.Start, core.End = core.Start-offset, core.End-offset
		if at := slices.Index(p.spans, core); at >= 0 && node != tree {
			chains[at] = append(chains[at], node.Label)
		} else if core.Contains(p.region) {
			parent = node.Label
		}
	})
	return chains, parent
}

// bracketing writes how a tree brackets the pattern, as in "[NML New York] City".
func (p Pattern) bracketing(tree *trees.Tree, tokens []trees.Token, offset int, spell func(trees.Token) string) string {
	chains, parent := p.read(tree, tokens, offset)
	var words []string
	for i := p.region.Start; i < p.region.End; i++ {
		opens, closes, atEdge := "", "", false
		for at, span := range p.spans {
			atEdge = atEdge || i == span.Start || i == span.End-1
			for _, label := range chains[at] {
				if i == span.Start {
					opens += "[" + label + " "
				}
				if i == span.End-1 {
					closes += "]"
				}
			}
		}
		const speltInFull = 6
		if atEdge || p.region.Len() <= speltInFull {
			words = append(words, opens+spell(p.tokens[i])+closes)
		} else if words[len(words)-1] != "…" {
			words = append(words, "…")
		}
	}
	text := "“" + strings.Join(words, " ") + "”"
	if len(slices.Concat(chains...)) == 0 {
		text += " with no phrase of its own"
	}
	switch {
	case !p.withParent:
		return text
	case parent == trees.Top:
		return text + ", alone"
	}
	return text + ", in " + prose.Article(parent)
}

// Usage counts the ways in which the treebank brackets a pattern's words or, if it lacks those, their tags.
func (t *Data) Usage(ctx context.Context, p Pattern, parse, repair *trees.Tree) (pane.Usage, error) {
	if err := t.Read(ctx); err != nil {
		return pane.Usage{}, err
	}
	word, tag := func(t trees.Token) string { return t.Word }, func(t trees.Token) string { return t.Tag }
	usage := t.countWays(p, word, parse, repair)
	if usage.Total == 0 {
		usage = t.countWays(p, tag, parse, repair)
		usage.ByTags = true
	}
	usage.Cursor, usage.Reading = pane.At(min(0, len(usage.Ways)-1)), summarize(p, usage)
	return usage, nil
}

func (t *Data) countWays(p Pattern, spell func(trees.Token) string, parse, repair *trees.Tree) pane.Usage {
	usage := pane.Usage{Ways: []pane.Bracketing{}}
	wanted := p.tokens[p.region.Start:p.region.End]
	alike := func(a, b trees.Token) bool { return strings.EqualFold(spell(a), spell(b)) }
	files, first := map[string]map[string]int{}, map[string]int{}
	for number, s := range t.sentences {
		for start := 0; start+len(wanted) <= len(s.Tokens); start++ {
			if !slices.EqualFunc(s.Tokens[start:start+len(wanted)], wanted, alike) {
				continue
			}
			text := p.bracketing(s.Gold, s.Tokens, start-p.region.Start, spell)
			if files[text] == nil {
				files[text], first[text] = map[string]int{}, number+1
			}
			files[text][s.File]++
		}
	}
	for _, text := range slices.Sorted(maps.Keys(files)) {
		way := pane.Bracketing{
			Text: text, Sentence: first[text],
			Parsers: text == p.bracketing(parse, p.tokens, 0, spell),
			Repairs: repair != nil && text == p.bracketing(repair, p.tokens, 0, spell),
		}
		for _, file := range slices.Sorted(maps.Keys(files[text])) {
			way.Files = append(way.Files, pane.FileCount{File: file, Count: files[text][file]})
			way.Count += files[text][file]
		}
		slices.SortStableFunc(way.Files, func(a, b pane.FileCount) int { return b.Count - a.Count })
		usage.Ways, usage.Total = append(usage.Ways, way), usage.Total+way.Count
	}
	slices.SortStableFunc(usage.Ways, func(a, b pane.Bracketing) int { return b.Count - a.Count })
	return usage
}

func summarize(p Pattern, usage pane.Usage) string {
	words, times := trees.Quote(p.tokens, p.region, 6), prose.Count(usage.Total, "time")
	switch {
	case usage.Total == 0:
		return fmt.Sprintf("The training data has neither %s nor any words with the same tags.", words)
	case usage.ByTags:
		return fmt.Sprintf("The training data never has %s. It has words with the same tags %s.", words, times)
	}
	return fmt.Sprintf("The training data has %s %s.", words, times)
}

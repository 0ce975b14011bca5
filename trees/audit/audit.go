// Package audit finds the places where a treebank is most likely wrong. A tree is never evidence for itself.
//
// It learns a small grammar from the trees (grammar.go), and looks for small edits that make a tree far likelier
// (slips.go). It also finds the same words bracketed in two ways (variation.go), and can ask a parser.
// Package readings then puts each edit into words, and counts the two readings.
package audit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
)

// A Kind says how a place was found.
type Kind string

// The kinds of place.
const (
	Unusual      Kind = "unusual"      // a small edit gives a far commoner reading
	Inconsistent Kind = "inconsistent" // other trees bracket the same words in another way
	Outvoted     Kind = "parser"       // a confident parser and the counts agree against gold
)

// A Place is some words of a tree that may be bracketed wrongly.
type Place struct {
	Sentence int `json:"sentence"` // from 1
	trees.Place
	trees.Span
	Kind Kind `json:"kind"`
	// Suspicion orders the places. It is on the scale of a log of odds, but is not calibrated.
	Suspicion float64  `json:"suspicion"`
	Gold      Reading  `json:"gold"`
	Suggested Reading  `json:"suggested"`
	Statement string   `json:"statement"`       // of the two readings
	Evidence  string   `json:"evidence"`        // the counts, in words
	Edits     []string `json:"edits,omitempty"` // the debugger's commands that give gold the suggested reading

	Tree *trees.Tree `json:"-"` // as it was audited
}

// A Reading is one way to bracket a place, and how often the other trees do the like.
type Reading struct {
	Text    string `json:"text"`
	Count   int    `json:"count"`
	Pattern string `json:"pattern"`
}

// An Audit is a treebank, and what there is to check it with.
type Audit struct {
	Treebank *trees.Treebank // with its Places; some trees may be nil
	Evidence *trees.Treebank // nil, or more trees to count in; one that is also in the Treebank is left out
	Style    readings.Style
	Parser   *Parser // may be nil
	Threads  int
	Progress func(done, total int) // may be nil
}

// A Parser gives a second opinion. Its functions must be safe for many goroutines.
type Parser struct {
	// Parse returns the tree of the sentence with an index, or nil.
	Parse func(ctx context.Context, index int) (*trees.Tree, error)
	// Confidence returns the chance that each bracket of such a tree is right.
	Confidence func(context.Context, *trees.Tree) (map[parseval.Bracket]float64, error)
}

// An auditor is an Audit that has counted its trees.
type auditor struct {
	Audit
	roots     []*node
	grammar   grammar
	labels    []id
	names     map[id]string
	index     *readings.Index
	variation variation
}

// Places returns the suspect places, the most suspect first.
func (a Audit) Places(ctx context.Context) ([]Place, error) {
	counted, err := a.count(ctx)
	if err != nil {
		return nil, err
	}
	indexes := make([]int, len(a.Treebank.Trees))
	for i := range indexes {
		indexes[i] = i
	}
	places, done := []Place{}, 0
	for found, err := range parallel.Map(ctx, parallel.Slice(indexes), a.Threads, counted.placesIn) {
		if err != nil {
			return nil, err
		}
		if places, done = append(places, found...), done+1; a.Progress != nil {
			a.Progress(done, len(indexes))
		}
	}
	slices.SortStableFunc(places, mostSuspect)
	return places, ctx.Err()
}

func mostSuspect(a, b Place) int { return cmp.Compare(b.Suspicion, a.Suspicion) }

// withEvidence returns the treebank, and then the evidence that it lacks.
func (a Audit) withEvidence() *trees.Treebank {
	if a.Evidence == nil || len(a.Evidence.Trees) == 0 {
		return a.Treebank
	}
	all, audited := &trees.Treebank{Trees: slices.Clone(a.Treebank.Trees), Places: slices.Clone(a.Treebank.Places)}, map[string]bool{}
	for _, tree := range all.Trees {
		if tree != nil {
			audited[tree.String()] = true
		}
	}
	for i, tree := range a.Evidence.Trees {
		if !audited[tree.String()] {
			all.Trees, all.Places = append(all.Trees, tree), append(all.Places, a.Evidence.Places[i])
		}
	}
	return all
}

func (a Audit) count(ctx context.Context) (*auditor, error) {
	all := a.withEvidence()
	c := &auditor{Audit: a, roots: make([]*node, len(all.Trees)), grammar: grammar{}, names: map[id]string{}}
	for i, tree := range all.Trees {
		if err := ctx.Err(); err != nil {
			return nil, err
		} else if tree == nil {
			continue
		}
		c.roots[i] = outline(tree, edge)
		c.grammar.learn(c.roots[i], edge)
		tree.Walk(func(t *trees.Tree) {
			if label := idOf(t.Label); !t.IsLeaf() && c.names[label] == "" {
				c.names[label], c.labels = t.Label, append(c.labels, label)
			}
		})
	}
	c.index, c.variation = a.Style.Index(all.Trees), findVariation(all)
	return c, nil
}

// placesIn returns the places in one tree. Of several suggestions for one place, it keeps the best.
func (a *auditor) placesIn(ctx context.Context, index int) (places []Place, err error) {
	tree := a.Treebank.Trees[index]
	if tree == nil {
		return nil, nil
	}
	taken := func(span trees.Span) int {
		return slices.IndexFunc(places, func(p Place) bool { return p.Start == span.Start || p.End == span.End || p.Crosses(span) })
	}
	e := &editor{judge: a.grammar.judgeOf(a.roots[index]), labels: a.labels, names: a.names}
	tree.Walk(func(*trees.Tree) { e.size++ })
	e.search(a.roots[index], edge)
	slices.SortStableFunc(e.found, func(a, b edit) int { return cmp.Compare(b.odds, a.odds) })
	for _, change := range e.found {
		if taken(change.Span) >= 0 {
			continue
		}
		for _, m := range a.differences(tree, e.apply(a.roots[index], change)) {
			if p, favoured := a.weigh(tree, m); favoured {
				p.Kind, p.Span, p.Suspicion, p.Edits = Unusual, change.Span, change.odds, change.commands
				places = append(places, p)
				break
			}
		}
	}
	outvoted, err := a.askParser(ctx, index)
	for _, p := range append(a.variation.placesIn(index), outvoted...) {
		at := slices.IndexFunc(places, func(other Place) bool { return other.Span == p.Span })
		if at < 0 {
			places = append(places, p)
			continue
		}
		// Two kinds of evidence are better than one, and the later kinds are the more telling.
		p.Suspicion = max(p.Suspicion, places[at].Suspicion) + 1
		places[at] = p
	}
	for i := range places {
		p := &places[i]
		p.Sentence, p.Place, p.Tree = index+1, a.Treebank.Places[index], tree
		p.Suspicion = math.Round(100*p.Suspicion) / 100
	}
	return places, err
}

// differences returns the choices between a tree, as the parse, and another over the same words, as gold.
func (a *auditor) differences(tree, other *trees.Tree) []readings.Mistake {
	compared, err := a.Style.Params.Compare(other, tree)
	if err != nil {
		return nil
	}
	return a.Style.Mistakes(tree, other, compared)
}

// The counts favour a suggestion if it has at least so many cases, and so many times as many as gold's reading.
const fewestCases, leastRatio = 5, 4

// weigh counts the two readings in the other trees, and reports whether that favours the suggestion.
func (a *auditor) weigh(tree *trees.Tree, m readings.Mistake) (_ Place, favoured bool) {
	counts := a.index.Without(a.Style.Index([]*trees.Tree{tree}))
	favours := func(t readings.Tally) bool { return t.Gold.Least >= max(fewestCases, leastRatio*t.Parse.Least) }
	for _, choice := range m.Choices() {
		if t, _ := choice.Count(counts, func(t readings.Tally) bool { return t.Cases() >= 4*fewestCases }); t.Whole() && favours(t) {
			return describe(t, t.Choice), true
		}
	}
	const longestRule = 3
	t, found := m.RarestRules(counts, longestRule)
	if !found || !favours(t) {
		return Place{}, false
	}
	return describe(t, m.Whole()), true
}

// describe puts a choice into words, with the tally that speaks for it.
func describe(t readings.Tally, choice readings.Choice) Place {
	gold, suggested, brief := choice.Readings()
	goldPattern, suggestedPattern := t.Patterns()
	q := t.Question()
	subject := strings.Replace(q.Subject, "training has", "there is", 1)
	if q.Setting != "" {
		subject = q.Setting + ", " + subject
	}
	return Place{
		Gold: Reading{gold, t.Parse.Least, goldPattern}, Suggested: Reading{suggested, t.Gold.Least, suggestedPattern},
		Statement: fmt.Sprintf("Gold %s. The suggestion %s.", gold, brief),
		Evidence: fmt.Sprintf("Elsewhere, %s %s %s, and %s %s.", subject,
			cmp.Or(q.Parse, "grouped as gold has it"), prose.Times(t.Parse.Least), cmp.Or(q.Gold, "grouped as suggested"), prose.Times(t.Gold.Least)),
	}
}

// askParser returns the places where the parser, sure of its brackets, has the reading that the counts favour.
func (a *auditor) askParser(ctx context.Context, index int) (places []Place, _ error) {
	const sure, weight = 0.9, 4
	if a.Parser == nil {
		return nil, nil
	}
	parse, err := a.Parser.Parse(ctx, index)
	if parse == nil || err != nil {
		return nil, err
	}
	gold := a.Treebank.Trees[index]
	var confidence map[parseval.Bracket]float64
	for _, m := range a.differences(gold, parse.WithTokens(gold.Tokens())) {
		p, favoured := a.weigh(gold, m)
		if !favoured {
			continue
		}
		if confidence == nil {
			if confidence, err = a.Parser.Confidence(ctx, parse); err != nil {
				return nil, err
			}
		}
		// A reading with no bracket of its own is as sure as the phrase round it.
		_, around := m.Pictures()
		parent, least := parseval.Bracket{Label: around.Label, Span: around.Span}, 1.0
		for _, b := range append(slices.Clone(m.Missing), parent) {
			if chance, scored := confidence[b]; scored {
				least = min(least, chance)
			}
		}
		if least < sure {
			continue
		}
		p.Kind, p.Span, p.Edits = Outvoted, m.Span, editsOf(m, parent)
		p.Suspicion = weight + math.Log(float64(p.Suggested.Count+1)/float64(p.Gold.Count+1))
		p.Evidence += fmt.Sprintf(" The parser has the suggested reading, and is %.0f%% sure.", math.Floor(100*least))
		places = append(places, p)
	}
	return places, nil
}

// editsOf returns the commands that put one reading in the place of the other, or nil
// if a new bracket must go under another over the same words, where `edit add` cannot put it.
func editsOf(m readings.Mistake, parent parseval.Bracket) (edits []string) {
	if len(m.Extra) == 1 && len(m.Missing) == 1 && m.Extra[0].Span == m.Missing[0].Span {
		return []string{command("label", m.Extra[0].Label, m.Extra[0].Span) + " " + m.Missing[0].Label}
	}
	for _, b := range m.Extra {
		edits = append(edits, command("remove", b.Label, b.Span))
	}
	for _, b := range slices.Backward(m.Missing) {
		if b.Span == parent.Span && parent.Label != trees.Top {
			return nil
		}
		edits = append(edits, command("add", b.Label, b.Span))
	}
	return edits
}

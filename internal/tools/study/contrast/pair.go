package contrast

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees/errorclass"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A pair is two parses of a sentence, and those of their brackets that are selected.
type pair struct {
	a, b           *scored.Parse
	inA, inB       parseval.Comparison
	mended, broken []scored.Error
}

func newPair(a, b *scored.Parse) pair {
	return pair{a: a, b: b, inA: a.Comparison, inB: b.Comparison, mended: a.Unshared(b), broken: b.Unshared(a)}
}

// where returns what passes a filter, and whether anything does. What passes in
// either parse is kept in both, so that a term such as f1<80 or class=PP favours neither.
func (p pair) where(filter scored.Filter) (pair, bool) {
	passing := slices.DeleteFunc([]*scored.Parse{p.a, p.b}, func(s *scored.Parse) bool { return !filter.Passes(scored.OfSentence, s, nil) })
	switch {
	case len(passing) == 0 || filter.Scope() == scored.OfSentence:
		return p, len(passing) > 0
	case filter.Scope() == scored.OfBracket:
		return p.narrow(func(b parseval.Bracket) bool {
			var asError scored.Error
			asError.Bracket = b
			return filter.PassesBracket(p.a, &asError)
		})
	}
	chosen := map[parseval.Bracket]bool{}
	for _, s := range passing {
		for _, e := range filter.Errors(s) {
			chosen[p.a.Key(e.Bracket)] = true
		}
	}
	return p.narrow(func(b parseval.Bracket) bool { return chosen[p.a.Key(b)] })
}

// narrow returns the brackets that keep accepts, and whether there are any.
func (p pair) narrow(keep func(parseval.Bracket) bool) (pair, bool) {
	drop := func(e scored.Error) bool { return !keep(e.Bracket) }
	p.inA, p.inB = p.inA.Select(keep), p.inB.Select(keep)
	p.mended, p.broken = slices.DeleteFunc(slices.Clone(p.mended), drop), slices.DeleteFunc(slices.Clone(p.broken), drop)
	return p, len(p.inA.Matched)+len(p.inA.Missing)+len(p.inA.Extra)+len(p.inB.Extra) > 0
}

type pairs []pair

// narrow leaves out the sentences with no bracket that keep accepts.
func (all pairs) narrow(keep func(pair, parseval.Bracket) bool) pairs {
	var kept pairs
	for _, p := range all {
		if narrowed, ok := p.narrow(func(b parseval.Bracket) bool { return keep(p, b) }); ok {
			kept = append(kept, narrowed)
		}
	}
	return kept
}

func (all pairs) comparisons() (a, b []parseval.Comparison) {
	for _, p := range all {
		a, b = append(a, p.inA), append(b, p.inB)
	}
	return a, b
}

// discordant counts the gold brackets that one output found and the other did not.
func (all pairs) discordant() (onlyA, onlyB int) {
	for _, p := range all {
		leads := map[parseval.Bracket]int{} // the copies that B found, less those that A did
		for _, b := range p.inA.Matched {
			leads[p.a.Key(b)]--
		}
		for _, b := range p.inB.Matched {
			leads[p.a.Key(b)]++
		}
		for _, lead := range leads {
			onlyA, onlyB = onlyA+max(0, -lead), onlyB+max(0, lead)
		}
	}
	return onlyA, onlyB
}

// changes returns the classes in which anything changed, B's greatest gain first.
func (all pairs) changes() []Change {
	mended, broken := map[errorclass.Class]int{}, map[errorclass.Class]int{}
	for _, p := range all {
		for _, e := range p.mended {
			mended[e.Class]++
		}
		for _, e := range p.broken {
			broken[e.Class]++
		}
	}
	changes := []Change{}
	for _, class := range errorclass.Classes() {
		if mended[class]+broken[class] > 0 {
			changes = append(changes, Change{class, mended[class], broken[class]})
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return (b.Mended - b.Broken) - (a.Mended - a.Broken) })
	return changes
}

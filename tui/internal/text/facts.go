package text

import (
	"slices"
)

// A Fact is part of a line that is left out, the highest Drop first, when room is short.
type Fact struct {
	Line Line
	Drop int
}

// Dropped returns l as a Fact. Of those that do not fit, the one with the highest order goes first.
func (l Line) Dropped(order int) Fact { return Fact{Line: l, Drop: order} }

// FitFacts joins as many facts as fit in a width.
func FitFacts(facts []Fact, separator Line, width int) Line {
	for {
		var parts []Line
		for _, f := range facts {
			parts = append(parts, f.Line)
		}
		line := Join(separator, parts...)
		if line.Width() <= width || len(facts) <= 1 {
			return line.Clip(width)
		}
		worst := 0
		for i, f := range facts {
			if f.Drop >= facts[worst].Drop {
				worst = i
			}
		}
		facts = slices.Delete(slices.Clone(facts), worst, worst+1)
	}
}

// Dotted is FitFacts with dots between the facts.
func Dotted(facts []Fact, width int) Line { return FitFacts(facts, Of(Dim, " · "), width) }

package readings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// arcMistakes is Mistakes for dependency trees. Each reading's nodes are the wrong words, the most telling first.
func (s Style) arcMistakes(parse, gold *trees.Tree) (mistakes []Mistake) {
	tokens := gold.Tokens()
	ours, theirs := outlineArcs(parse, tokens).arc.words, outlineArcs(gold, tokens).arc.words
	weight := func(word int) int { // a wrong head tells more than a wrong label, and punctuation least
		if theirs[word].arc.role.label == "punct" {
			return 0
		} else if ours[word].parent.Span == theirs[word].parent.Span {
			return 1
		}
		return 1 + theirs[word].arc.extent.Len()
	}
	for _, words := range tangles(parse.Arcs(), gold.Arcs()) {
		m := Mistake{Span: ours[words[0]].Span, style: s, parse: reading{tree: parse, tokens: parse.Tokens()}, gold: reading{tree: gold, tokens: tokens}}
		slices.SortFunc(words, func(a, b int) int { return cmp.Or(weight(b)-weight(a), a-b) })
		for _, word := range words {
			m.parse.nodes, m.gold.nodes = append(m.parse.nodes, ours[word]), append(m.gold.nodes, theirs[word])
			m.Extra = append(m.Extra, parseval.Bracket{Label: ours[word].source.Label, Span: ours[word].Span})
			m.Missing = append(m.Missing, parseval.Bracket{Label: theirs[word].source.Label, Span: theirs[word].Span})
		}
		positions := m.arcWords()
		m.Span = trees.Span{Start: slices.Min(positions), End: slices.Max(positions) + 1}
		mistakes = append(mistakes, m)
	}
	slices.SortStableFunc(mistakes, func(a, b Mistake) int { return cmp.Or(b.Cost()-a.Cost(), a.Start-b.Start) })
	return mistakes
}

// tangles groups the words that have wrong arcs, so that to mend any one group leaves a tree, with no new crossing.
func tangles(parse, gold []trees.Arc) (groups [][]int) {
	var wrong []int
	for i, arc := range gold {
		if !arc.Accepts(parse[i]) {
			wrong = append(wrong, arc.Dependent)
		}
	}
	for len(wrong) > 0 {
		group, mended := []int{wrong[0]}, slices.Clone(parse)
		for i := 0; i < len(group); i++ {
			arc := gold[group[i]-1]
			mended[arc.Dependent-1] = arc
			for _, word := range forcedBy(arc, mended, gold) {
				if at := slices.IndexFunc(groups, func(earlier []int) bool { return slices.Contains(earlier, word) }); at >= 0 {
					group, groups = append(group, groups[at]...), slices.Delete(groups, at, at+1)
				} else if !slices.Contains(group, word) {
					group = append(group, word)
				}
			}
		}
		groups, wrong = append(groups, group), slices.DeleteFunc(wrong, func(word int) bool { return slices.Contains(group, word) })
	}
	return groups
}

// forcedBy returns the words whose wrong heads cannot stay beside a gold arc: they cross it, are a second root, or close a circle with it.
func forcedBy(arc trees.Arc, arcs, gold []trees.Arc) (words []int) {
	isWrong := func(word int) bool { return arcs[word-1].Head != gold[word-1].Head }
	for _, other := range arcs {
		crosses := trees.Span{Start: arc.Left(), End: arc.Right()}.Crosses(trees.Span{Start: other.Left(), End: other.Right()})
		if isWrong(other.Dependent) && (crosses || arc.Head == trees.Root && other.Head == trees.Root) {
			words = append(words, other.Dependent)
		}
	}
	var above []int
	for word := arc.Head; word != trees.Root && len(above) <= len(arcs); word = arcs[word-1].Head {
		if word == arc.Dependent {
			return append(words, slices.DeleteFunc(above, func(word int) bool { return !isWrong(word) })...)
		}
		above = append(above, word)
	}
	return words
}

func (m Mistake) hasArcs() bool { return len(m.gold.nodes) > 0 && m.gold.nodes[0].arc != nil }

// arcWords returns the positions of the wrong words and of their heads.
func (m Mistake) arcWords() (positions []int) {
	for _, n := range slices.Concat(m.parse.nodes, m.gold.nodes) {
		if positions = append(positions, n.Start); n.parent.parent != nil {
			positions = append(positions, n.parent.Start)
		}
	}
	return positions
}

// arcChoices returns a choice for each wrong word that has one. The other arcs follow from it, so each is of the whole mistake.
func (m Mistake) arcChoices() (choices []Choice) {
	for i, ours := range m.parse.nodes {
		theirs := m.gold.nodes[i]
		parse, gold := way{node: ours}, way{node: theirs}
		switch back := ours.arc.words[theirs.parent.End]; { // gold's head, in the parse
		case theirs.parent.parent == nil:
			continue
		case back == ours.parent:
			parse.shape, parse.context = linkAt(ours)
			gold.shape, gold.context = linkAt(theirs)
		case back.parent == ours:
			parse.node = back
			parse.shape, parse.context = linkAt(back)
			gold.shape, gold.context = linkAt(theirs)
		case ours.parent.parent == nil:
			continue
		default:
			parse.shape, parse.context = hostingAt(ours, ours.parent, back)
			gold.shape, gold.context = hostingAt(theirs, theirs.parent, theirs.arc.words[ours.parent.End])
		}
		choices = append(choices, m.choice(parse, gold, m.Cost()))
	}
	// Where two words have changed places, their other arcs only follow.
	swapped := func(c Choice) string { return choose(c.parse.node.Span != c.gold.node.Span, "first", "later") }
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(swapped(a), swapped(b)) })
	return choices
}

// bareArcs returns the choice between the first wrong word's two arcs, which have too little in common to count.
func (m Mistake) bareArcs() Choice {
	parse, _ := linkAt(m.parse.nodes[0])
	gold, _ := linkAt(m.gold.nodes[0])
	return m.choice(way{shape: parse, node: m.parse.nodes[0]}, way{shape: gold, node: m.gold.nodes[0]}, m.Cost())
}

// sameArcWords is SameWords for two labels or directions of a link.
func (m Mistake) sameArcWords(index *Index) Tally {
	c := m.Whole()
	if _, isLink := c.parse.shape.(link); !isLink || c.gold.context[lastWord] == nil {
		return Tally{}
	}
	return c.within(context{lastWord: c.gold.context[lastWord], parentWord: c.gold.context[parentWord]}, index)
}

func (m Mistake) repairArcs() *trees.Tree {
	arcs := m.parse.tree.Arcs()
	for _, b := range m.Missing {
		arcs[b.Start], _ = b.Arc()
	}
	return trees.FromArcs(m.parse.tokens, arcs)
}

func (m Mistake) arcsMendedIn(parse *trees.Tree) bool {
	arcs := parse.Arcs()
	return arcs != nil && !slices.ContainsFunc(m.Missing, func(b parseval.Bracket) bool {
		arc, _ := b.Arc()
		return !arc.Accepts(arcs[b.Start])
	})
}

// arcPicture returns a reading's sentence, with only the arcs among the words that are at stake.
func (m Mistake) arcPicture(r reading) *trees.Tree {
	shown := m.arcWords()
	for _, n := range m.gold.nodes {
		if marker := n.marker(); marker != nil {
			shown = append(shown, marker.Start)
		}
	}
	return trees.FromArcs(r.tokens, slices.DeleteFunc(r.tree.Arcs(), func(arc trees.Arc) bool {
		isWrong := slices.ContainsFunc(r.nodes, func(n *node) bool { return n.End == arc.Dependent })
		return !isWrong && (!slices.Contains(shown, arc.Head-1) || !slices.Contains(shown, arc.Dependent-1))
	}))
}

// arcReadings is Readings for a dependency tree.
func (c Choice) arcReadings() (parse, gold, briefGold string) {
	m, ours, theirs := c.mistake, c.parse.node, c.gold.node
	quote := func(n *node) string {
		isTwin := func(other *node) bool { return other.word == n.word && other.Span != n.Span }
		if slices.ContainsFunc([]*node{ours, ours.parent, theirs, theirs.parent}, isTwin) {
			return fmt.Sprintf("%s (word %d)", trees.QuoteWord(m.gold.tokens, n.End), n.Start)
		}
		return trees.QuoteWord(m.gold.tokens, n.End)
	}
	describe := func(n *node, word string) string {
		if n.parent.parent == nil {
			return "makes " + word + " the root"
		}
		return fmt.Sprintf("hangs %s on %s as %s", word, quote(n.parent), n.arc.role.label)
	}
	parse, gold = describe(ours, quote(ours)), describe(theirs, quote(theirs))
	if briefGold = gold; ours.Span == theirs.Span && ours.parent.Span == theirs.parent.Span {
		briefGold = "makes it " + theirs.arc.role.label
	} else if ours.Span == theirs.Span {
		briefGold = describe(theirs, "it")
	}
	if others := len(m.Missing) - 1; others > 0 {
		briefGold += ", which changes " + prose.Count(others, "more arc")
	}
	return parse, gold, briefGold
}

package readings

import (
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/pattern"
)

// A Choice is two shapes that the same words can have: the parse's, and gold's.
type Choice struct {
	// Brackets is how many of its mistake's wrong brackets it accounts for.
	Brackets int

	ofOneWord   bool
	sameWords   bool
	mistake     Mistake
	parse, gold way
}

// A way is a shape, the node at which one tree has it, and the context that counts.
type way struct {
	shape
	node    *node
	context context
}

func wayOf(nodes []*node, open func(*node) bool) way {
	g := group(nodes, open)
	c, _ := g.at(nodes[0])
	return way{g, nodes[0], c}
}

// pattern is empty for arcs, which package pattern does not read.
func (w way) pattern() string {
	if _, isArc := w.shape.(arcShape); isArc {
		return ""
	}
	return pattern.NoPunctuation + " " + w.shape.pattern(w.context)
}

func (m Mistake) choice(parse, gold way, brackets int) Choice {
	return Choice{Brackets: min(brackets, m.Cost()), mistake: m, parse: parse, gold: gold}
}

// groupings returns the choice between the two readings, with those nodes opened that open accepts.
func (m Mistake) groupings(open func(*node) bool, brackets int) Choice {
	return m.choice(wayOf(m.parse.nodes, open), wayOf(m.gold.nodes, open), brackets)
}

func (c Choice) fitsTable() bool {
	ours, isGrouping := c.parse.shape.(grouping)
	return c.parse.key() != c.gold.key() && (!isGrouping || ours.fitsTable() && c.gold.shape.(grouping).fitsTable())
}

// A choice must account for one in so many of its mistake's brackets.
const leastShare = 4

// Choices returns the ways to put a mistake as a choice that can be counted, those that account for most of it
// first. A tangle of many pieces has only choices that account for a part of it, or none.
func (m Mistake) Choices() []Choice {
	if m.hasArcs() {
		return m.arcChoices()
	}
	choices := slices.Concat(m.attachments(), []Choice{m.groupings(isWrong, m.Cost())}, m.labels(), m.roles())
	slices.SortStableFunc(choices, func(a, b Choice) int { return b.Brackets - a.Brackets })
	return slices.DeleteFunc(choices, func(c Choice) bool { return !c.fitsTable() || leastShare*c.Brackets < m.Cost() })
}

// Whole returns a choice that accounts for all of a mistake, however few cases it may have.
func (m Mistake) Whole() Choice {
	if choices := m.Choices(); len(choices) > 0 && choices[0].Whole() {
		return choices[0]
	} else if m.hasArcs() {
		return m.bareArcs()
	}
	return m.groupings(isWrong, m.Cost())
}

// Recurring returns the choice that a mistake is an instance of, with no context, unless it is a tangle.
// Its two ways are in the order of its Name, whichever of them the parse took.
func (m Mistake) Recurring() (Choice, bool) {
	choices := m.Choices()
	if len(choices) == 0 || !choices[0].Whole() && !choices[0].IsAttachment() {
		return Choice{}, false
	}
	c := choices[0].bare()
	rank := func(w way) string {
		if a, is := w.shape.(attachment); is {
			return choose(a.high, "high", "low")
		}
		g, is := w.shape.(grouping)
		if !is {
			return fmt.Sprint(w.shape)
		}
		_, phrases := size(g.parts)
		return fmt.Sprint(mostPhrases-phrases, g.notation(context{}))
	}
	if rank(c.parse) > rank(c.gold) {
		c.parse, c.gold = c.gold, c.parse
	}
	return c, true
}

// labels returns the choice of a label for all of a mistake's words, if both readings give them one.
func (m Mistake) labels() []Choice {
	if len(m.parse.nodes) > 1 || len(m.gold.nodes) > 1 || !m.parse.nodes[0].wrong || !m.gold.nodes[0].wrong {
		return nil
	}
	return []Choice{m.groupings(noNode, 2)}
}

// roles returns, for each word that opens or heads some wrong phrases, the choice of the phrase that it stands in.
func (m Mistake) roles() (choices []Choice) {
	inGold := m.gold.pieces()
	for i, ours := range m.parse.pieces() {
		led := 0
		for _, piece := range []*node{ours, inGold[i]} {
			for n := piece.parent; n.wrong && (n.head == piece.head || n.Start == piece.Start); n = n.parent {
				led++
			}
		}
		if ours.height <= 1 && ours.Len() == 1 && ours.parent.label != inGold[i].parent.label {
			c := m.choice(wayOf([]*node{ours}, noNode), wayOf(inGold[i:i+1], noNode), min(led, max(1, m.Cost()-1)))
			c.ofOneWord = true
			choices = append(choices, c)
		}
	}
	return choices
}

// Roles returns a choice for each word that the readings put in different phrases, with just that word for its context.
func (m Mistake) Roles() []Choice {
	if m.hasArcs() {
		return nil
	}
	roles := m.roles()
	for i, c := range roles {
		roles[i] = c.within(context{firstWord: c.gold.node}, nil).Choice
	}
	return roles
}

// IsAttachment reports whether the choice is of the phrase that something joins.
func (c Choice) IsAttachment() bool {
	_, is := c.parse.shape.(attachment)
	return is
}

// Hosts names what an attachment is of, and the parse's host and gold's, whatever lies between those. It is "" for a grouping.
func (c Choice) Hosts() string {
	if !c.IsAttachment() {
		return ""
	}
	return fmt.Sprintln(c.gold.node.word, c.parse.node.parent.word, c.gold.node.parent.word, c.parse.shape.(attachment).high)
}

// At returns the words at which the choice is made: what is attached, or the first part of a grouping.
func (c Choice) At() trees.Span { return c.gold.node.Span }

// Whole reports whether a choice has all of its mistake in it.
func (c Choice) Whole() bool { return c.Brackets == c.mistake.Cost() && !c.ofOneWord }

// TagsDiffer reports whether the two shapes have other tags over the same word.
func (c Choice) TagsDiffer() bool {
	ours, isGrouping := c.parse.shape.(grouping)
	if !isGrouping || c.sameWords {
		return false
	}
	first, last := c.gold.node, c.gold.node.parent.children[c.gold.node.index+len(c.gold.shape.(grouping).parts)-1]
	inGold := c.mistake.gold.pieces()
	for i, piece := range c.mistake.parse.pieces() {
		counted := first.Start <= piece.Start && piece.End <= last.End && (len(piecesOf(ours.parts)) > 1 || piece.Span == first.Span)
		if counted && piece.isWord() && piece.label != inGold[i].label {
			return true
		}
	}
	return false
}

// Patterns returns what finds the cases of the parse's shape and of gold's, for package pattern.
func (c Choice) Patterns() (parse, gold string) { return c.parse.pattern(), c.gold.pattern() }

// bare returns the choice with no context.
func (c Choice) bare() Choice {
	c.parse.context, c.gold.context = context{}, context{}
	return c
}

// Counts says how often a treebank has each shape. It is a *Table or an *Index.
type Counts interface {
	count(s shape, within values) Count
}

// A Count is a number of cases. One that was pruned is known only to be under some number.
type Count struct{ Least, Most int }

// Unknown is the count where there are no counts, or where a Table has none for so large a shape.
var Unknown = Count{0, math.MaxInt32 / 100}

func count(counts Counts, s shape, within values) Count {
	if counts == nil {
		return Unknown
	}
	return counts.count(s, within)
}

// Pruned reports whether the exact number is not known.
func (c Count) Pruned() bool { return c.Least != c.Most }

// A Tally is a choice, and how often a treebank takes each way.
type Tally struct {
	Choice
	Parse, Gold Count
}

// Cases returns the least that the two counts come to.
func (t Tally) Cases() int { return t.Parse.Least + t.Gold.Least }

// Count counts the two shapes, and reports whether that tells enough. It takes in each fact of their context
// in turn, if the counts then still do. The order is fixed, so that no fact is picked for its result.
func (c Choice) Count(counts Counts, enough func(Tally) bool) (Tally, bool) {
	tally, ours, theirs := c.within(context{}, counts), c.parse.context.values(), c.gold.context.values()
	for fact := range facts {
		if ours[fact] == 0 || ours[fact] != theirs[fact] {
			continue
		}
		narrower := tally.gold.context
		narrower[fact] = c.gold.context[fact]
		if narrowed := c.within(narrower, counts); enough(narrowed) {
			tally = narrowed
		}
	}
	// A label alone says nothing of a tangle: most sentences are an S, whatever their words.
	within := tally.gold.context
	hasWord := within[firstWord] != nil || within[lastWord] != nil || within[parentWord] != nil && c.gold.node.wrong
	return tally, enough(tally) && (c.Whole() || c.IsAttachment() || hasWord)
}

func (c Choice) within(narrowed context, counts Counts) Tally {
	c.parse.context, c.gold.context = narrowed, narrowed
	return Tally{c, count(counts, c.parse.shape, narrowed.values()), count(counts, c.gold.shape, narrowed.values())}
}

// SameWords counts how a treebank brackets the very words of a mistake, under the same parent.
// It counts nothing for a mistake of more words than are likely to come twice.
func (m Mistake) SameWords(index *Index) Tally {
	if m.hasArcs() {
		return m.sameArcWords(index)
	}
	const mostWords = 12
	if m.Len() > mostWords {
		return Tally{}
	}
	c := m.groupings(anyNode, m.Cost())
	c.sameWords = true
	return c.within(context{}, index)
}

// RarestRules returns the rarest of the rules that each reading needs, unless that is the same one. A rule is a
// phrase and its children or, if it has more than the longest, fewer adjacent ones than that, and at least one.
// A rule that is commoner with the parse's tags is left out, since then only a tag is rare.
func (m Mistake) RarestRules(counts Counts, longest int) (Tally, bool) {
	if m.hasArcs() {
		return Tally{}, false
	}
	parse, parseCount := m.parse.rarestRule(counts, longest, m.parse.tokens)
	gold, goldCount := m.gold.rarestRule(counts, longest, m.parse.tokens)
	return Tally{m.choice(parse, gold, m.Cost()), parseCount, goldCount}, parse.node != nil && gold.node != nil && parse.key() != gold.key()
}

func (r reading) rarestRule(counts Counts, longest int, otherTags []trees.Token) (rarest way, least Count) {
	for _, phrase := range append(r.phrases(), r.parent()) {
		length := len(phrase.children)
		if length > longest {
			length = max(longest-1, 1)
		}
		for start := 0; start+length <= len(phrase.children); start++ {
			children := phrase.children[start : start+length]
			if children[0].Start >= r.span().End || children[length-1].End <= r.span().Start {
				continue
			}
			rule, retagged := group(children, noNode), group(children, noNode)
			for i, child := range children {
				if child.isWord() {
					retagged.parts[i].label = otherTags[child.Start].Tag
				}
			}
			uses := count(counts, rule, values{})
			if (rarest.node == nil || uses.Most < least.Most) && count(counts, retagged, values{}).Least <= uses.Most {
				rarest, least = way{shape: rule, node: children[0]}, uses
			}
		}
	}
	return rarest, least
}

package readings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
)

// This file puts readings and their counts into English.

// shownWords is the most words of a phrase that are spelt out.
const shownWords = 4

// Readings says what the parse and gold each do with a mistake's words, to follow "the parser".
// The second text refers back to the first if it is brief.
func (c Choice) Readings() (parse, gold, briefGold string) {
	if c.mistake.hasArcs() {
		return c.arcReadings()
	}
	m := c.mistake
	a, isAttachment := c.parse.shape.(attachment)
	if !isAttachment {
		words := m.parse.quote(m.Span)
		parse = m.parse.describe(words)
		return parse, m.gold.describe(words), m.gold.describe(choose(strings.Contains(parse, words), "it", words))
	}
	joins := func(r reading, w way) (dependent, host string) {
		return r.quote(w.node.Span), r.host(w.node, a.hosts)
	}
	dependent, host := joins(m.parse, c.parse)
	goldDependent, goldHost := joins(m.gold, c.gold)
	if host == goldHost {
		host, goldHost = host+" in "+prose.Article(c.parse.node.parent.label), goldHost+" in "+prose.Article(c.gold.node.parent.label)
	}
	parse, gold = fmt.Sprintf("joins %s to %s", dependent, host), fmt.Sprintf("joins %s to %s", goldDependent, goldHost)
	return parse, gold, choose(dependent == goldDependent, "joins it to "+goldHost, gold)
}

// host quotes what a node joins: the head of its parent if that opens the phrase or is still to come, as for a
// subject, and otherwise the words beside it.
func (r reading) host(dependent *node, hosts side) string {
	parent := dependent.parent
	switch {
	case parent.head == parent.edge(hosts), hosts == left && parent.head.Start >= dependent.End:
		return r.quote(parent.head.Span)
	case hosts == left:
		return r.quote(trees.Span{Start: parent.Start, End: dependent.sister(left).End})
	}
	return r.quote(trees.Span{Start: dependent.sister(right).Start, End: parent.End})
}

func (r reading) quote(span trees.Span) string { return trees.Quote(r.tokens, span, shownWords+1) }

func (r reading) describe(words string) string {
	g := group(r.nodes, isWrong)
	if len(r.nodes) == 1 && r.nodes[0].wrong && len(r.pieces()) == 1 && !r.pieces()[0].isWord() {
		return fmt.Sprintf("makes %s %s over %s", words, chainOf(g.parts), prose.Article(r.pieces()[0].label))
	}
	if chain := chainOf(g.parts); chain != "" {
		return fmt.Sprintf("makes %s %s", words, chain)
	}
	if len(r.nodes) == 1 && !r.nodes[0].isWord() && !r.nodes[0].wrong {
		return fmt.Sprintf("makes %s only %s", words, prose.Article(r.nodes[0].label))
	}
	if len(r.phrases()) == 0 {
		return fmt.Sprintf("leaves %s %s in the %s", words, choose(len(r.nodes) == 1, "bare", "flat"), strings.Replace(r.parent().label, trees.Top, "sentence", 1))
	}
	const longest = 60
	text := r.bracketed(r.nodes, 1)
	for depth := 2; depth <= r.parent().height && len([]rune(r.bracketed(r.nodes, depth))) <= longest; depth++ {
		text = r.bracketed(r.nodes, depth)
	}
	return "reads " + text
}

// bracketed writes some nodes with so many levels of their wrong brackets: [NP fresh eggs] and [NP newspapers].
func (r reading) bracketed(nodes []*node, depth int) string {
	var texts []string
	for len(nodes) > 0 {
		plain := slices.IndexFunc(nodes, isWrong)
		if plain < 0 || depth == 0 {
			plain = len(nodes)
		}
		if plain == 0 {
			texts, nodes = append(texts, "["+nodes[0].label+" "+r.bracketed(nodes[0].children, depth-1)+"]"), nodes[1:]
			continue
		}
		words := trees.Span{Start: nodes[0].Start, End: nodes[plain-1].End}
		texts, nodes = append(texts, trees.Excerpt(r.tokens, words, shownWords)), nodes[plain:]
	}
	return strings.Join(texts, " ")
}

// chainOf names the phrases of a grouping if each is over all of its pieces: "an S over a VP". Otherwise it returns "".
func chainOf(parts []part) string {
	var labels []string
	for len(parts) == 1 && parts[0].parts != nil {
		labels, parts = append(labels, prose.Article(parts[0].label)), parts[0].parts
	}
	if _, phrases := size(parts); phrases > 0 {
		return ""
	}
	return strings.Join(labels, " over ")
}

// A Question is a choice in general terms: Setting, and then Subject with one of two ways. A way that is
// too tangled to name is empty.
//
//	after an NP, | a PP with “in” | goes with the verb | with the noun
type Question struct{ Setting, Subject, Parse, Gold string }

// Question says what is counted.
func (c Choice) Question() Question {
	if s, is := c.parse.shape.(arcShape); is {
		return s.question(c.gold.shape, c.gold.context)
	}
	if a, isAttachment := c.parse.shape.(attachment); isAttachment {
		return a.question(c.gold.context)
	}
	ours, theirs := c.parse.shape.(grouping), c.gold.shape.(grouping)
	within := c.gold.context
	if m := c.mistake; c.sameWords {
		spelt := func(r reading) string { return group(r.nodes, isWrong).way() }
		return Question{theirs.setting(within), m.parse.quote(m.Span) + " is", spelt(m.parse), spelt(m.gold)}
	}
	q := Question{Setting: theirs.setting(within), Parse: ours.notation(within), Gold: theirs.notation(within)}
	if ours.parent != theirs.parent || ours.first != theirs.first || ours.last != theirs.last {
		if q.Setting, q.Subject = "", q.Parse+" stands"; q.Parse == q.Gold {
			q.Parse, q.Gold = ours.setting(within), theirs.setting(within)
		} else {
			q.Subject, q.Parse, q.Gold = "training has", q.Parse+" "+ours.setting(within), q.Gold+" "+theirs.setting(within)
		}
		return q
	}
	pieces := func(g grouping) string { return grouping{parts: piecesOf(g.parts)}.notation(within) }
	if q.Subject = pieces(ours); q.Subject != pieces(theirs) {
		q.Subject = "training has"
		return q
	}
	if piece := piecesOf(theirs.parts); len(piece) == 1 && c.mistake.gold.pieces()[0].height > 0 && c.Whole() {
		stands := func(g grouping) string { return choose(chainOf(g.parts) == "", "alone", "under "+chainOf(g.parts)) }
		q.Subject, q.Parse, q.Gold = prose.Article(piece[0].label)+with(within[firstWord])+" stands", stands(ours), stands(theirs)
		return q
	}
	q.Subject, q.Parse, q.Gold = q.Subject+" is", ours.way(), theirs.way()
	return q
}

// Name puts a choice from Recurring in a few words: PP after an NP: verb or noun.
func (c Choice) Name() string {
	if s, is := c.parse.shape.(arcShape); is {
		return s.name(c.gold.shape)
	}
	if a, is := c.parse.shape.(attachment); is {
		beside := choose(a.between == a.inner, "a longer "+a.inner, prose.Article(cmp.Or(a.between, a.inner)))
		hosts := choose(a.outer == a.inner, "outer or inner "+a.outer, hostName(a.outer)+" or "+hostName(a.inner))
		return fmt.Sprintf("%s %s %s: %s", a.label, choose(a.hosts == left, "after", "before"), beside, hosts)
	}
	first, second := c.parse.shape.(grouping), c.gold.shape.(grouping)
	place := map[[2]bool]string{{true, true}: "as all of ", {true, false}: "opening ", {false, true}: "ending ", {}: "inside "}
	setting := place[[2]bool{first.first, first.last}] + choose(first.parent == trees.Top, "a sentence", prose.Article(first.parent))
	q := c.Question()
	if cut := strings.LastIndex(q.Subject, " "); q.Subject != "training has" && q.Parse != "" && q.Gold != "" {
		subject := strings.TrimPrefix(strings.TrimPrefix(q.Subject[:cut], "a "), "an ")
		return fmt.Sprintf("%s %s: %s or %s", subject, setting, q.Parse, strings.TrimPrefix(q.Gold, "left "))
	}
	return fmt.Sprintf("%s or %s, %s", first.notation(context{}), second.notation(context{}), setting)
}

// GoldRule writes gold's shape alone. The choice must come from RarestRules.
func (c Choice) GoldRule() string {
	rule := c.gold.shape.(grouping)
	return rule.notation(context{}) + " " + rule.setting(context{})
}

func piecesOf(parts []part) (pieces []part) {
	for _, p := range parts {
		if p.parts == nil {
			pieces = append(pieces, p)
		}
		pieces = append(pieces, piecesOf(p.parts)...)
	}
	return pieces
}

// way names a grouping of some pieces, or returns "" if it is neither flat nor one phrase.
func (g grouping) way() string {
	if _, phrases := size(g.parts); phrases == 0 {
		return choose(len(g.parts) == 1, "left bare", "left flat")
	}
	return chainOf(g.parts)
}

// notation writes a grouping in square brackets, with the head words that count: [NP NP PP(in)].
func (g grouping) notation(within context) string {
	pieces, _ := size(g.parts)
	piece := 0
	var write func([]part) string
	write = func(parts []part) string {
		texts := make([]string, len(parts))
		for i, p := range parts {
			if p.parts != nil {
				texts[i] = "[" + p.label + " " + write(p.parts) + "]"
				continue
			}
			piece++
			switch texts[i] = p.label; {
			case p.word != "":
				texts[i] = p.word
			case piece == 1 && within[firstWord] != nil:
				texts[i] = headed(p.label, within[firstWord])
			case piece == pieces && pieces > 1 && within[lastWord] != nil:
				texts[i] = headed(p.label, within[lastWord])
			}
			if pieces == 1 && within[lastWord] != nil && (within[firstWord] == nil || within[firstWord].word != within[lastWord].word) {
				texts[i] += " that opens with “" + within[lastWord].word + "”"
			}
		}
		return strings.Join(texts, " ")
	}
	return write(g.parts)
}

func headed(label string, n *node) string {
	if n.isWord() && n.word == label {
		return "“" + label + "”"
	} else if n.isWord() {
		return n.word + "/" + label
	}
	return label + "(" + n.word + ")"
}

// setting says where a grouping stands: in an NP with “city”, between a DT and an NN.
func (g grouping) setting(within context) string {
	parent := prose.Article(g.parent) + with(within[parentWord])
	if g.parent == trees.Top {
		parent = "a sentence"
	}
	before, after := within[leftLabel], within[rightLabel]
	switch {
	case g.first && g.last:
		return "as the whole of " + parent
	case g.first:
		parent = "at the start of " + parent
	case g.last:
		parent = "at the end of " + parent
	default:
		parent = "inside " + parent
	}
	switch {
	case before != nil && after != nil:
		return fmt.Sprintf("%s, between %s and %s", parent, prose.Article(before.label), prose.Article(after.label))
	case before != nil:
		return parent + ", after " + prose.Article(before.label)
	case after != nil:
		return parent + ", before " + prose.Article(after.label)
	}
	return parent
}

func with(head *node) string {
	if head == nil {
		return ""
	}
	return " with “" + head.word + "”"
}

// hostNames has the plain names of the commonest hosts.
var hostNames = map[string]string{"VP": "verb", "NP": "noun", "ADJP": "adjective", "ADVP": "adverb", "S": "clause"}

func hostName(label string) string { return cmp.Or(hostNames[label], label) }

func (a attachment) question(within context) Question {
	outer, inner := "with the "+hostName(a.outer), "with the "+hostName(a.inner)
	if a.outer == a.inner {
		outer, inner = "with the outer "+a.outer, "with the inner "+a.inner
	}
	beside, edge := prose.Article(a.inner), choose(a.hosts == left, "ends", "starts")
	if word := within[lastWord]; word != nil {
		beside += fmt.Sprintf(" that %s with “%s”", edge, word.word)
	}
	if a.between != "" {
		beside += fmt.Sprintf(" at the %s of %s", strings.TrimSuffix(edge, "s"), prose.Article(a.between))
	}
	q := Question{
		Setting: fmt.Sprintf("in %s%s, %s %s", prose.Article(a.outer), with(within[parentWord]), choose(a.hosts == left, "after", "before"), beside),
		Subject: prose.Article(a.label) + with(within[firstWord]) + " goes", Parse: inner, Gold: outer,
	}
	if n := within[firstWord]; n != nil && n.isWord() {
		q.Subject = "“" + n.word + "” goes"
	}
	if a.high {
		q.Parse, q.Gold = outer, inner
	}
	return q
}

// Package errorclass groups a parse's wrong brackets by their cause, after
// Kummerfeld et al. (2012).
//
// One bad attachment can cost a dozen brackets. To find such causes, the parse
// is turned into the gold tree by edits, each time the one that mends most
// brackets: relabel a node, add one, remove one, or move adjacent siblings.
// Each edit is named, and credited with the brackets that it mended.
package errorclass

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Class is a kind of parsing error.
type Class string

// The classes of error.
const (
	PPAttachment       Class = "PP attachment"
	NPAttachment       Class = "NP attachment"
	VPAttachment       Class = "VP attachment"
	ClauseAttachment   Class = "clause attachment"
	ModifierAttachment Class = "modifier attachment"
	Coordination       Class = "coordination"
	NPInternal         Class = "NP-internal structure"
	SingleWordPhrase   Class = "single-word phrase"
	DifferentLabel     Class = "different label"
	Unary              Class = "unary"
	Other              Class = "other"
)

// Classes returns every class.
func Classes() []Class {
	return []Class{
		PPAttachment, NPAttachment, VPAttachment, ClauseAttachment, ModifierAttachment,
		Coordination, NPInternal, SingleWordPhrase, DifferentLabel, Unary, Other,
	}
}

// A Cause is one mistake, and the brackets that it cost.
type Cause struct {
	Class       Class              `json:"class"`
	Description string             `json:"description"` // such as: PP "with a telescope" belongs under the VP, not the NP
	Missing     []parseval.Bracket `json:"missing"`
	Extra       []parseval.Bracket `json:"extra"`
}

// Cost returns the number of brackets that c got wrong.
func (c Cause) Cost() int { return len(c.Missing) + len(c.Extra) }

// Classify returns the causes of the errors in the parse test, costliest
// first. Each bracket that params.Compare finds missing or extra is in exactly
// one of them.
func Classify(gold, test *trees.Tree, params parseval.Params) ([]Cause, error) {
	comparison, err := params.Compare(gold, test)
	switch {
	case err != nil || len(comparison.Missing)+len(comparison.Extra) == 0:
		return nil, err
	case comparison.Failed:
		return []Cause{{Class: Other, Description: "the sentence has no parse", Missing: comparison.Missing}}, nil
	case comparison.Arcs:
		return classifyArcs(gold.Tokens(), comparison), nil
	}
	r := newRepair(gold, test, comparison, params)
	var causes []Cause
	for len(r.missing)+len(r.extra) > 0 && r.effort > 0 {
		causes = append(causes, r.editOnce())
	}
	causes = append(causes, r.explainRest()...)
	slices.SortStableFunc(causes, func(a, b Cause) int { return b.Cost() - a.Cost() })
	return causes, nil
}

// relations has the class of a wrong head, by the word's relation in gold.
var relations = []attachment{
	{PPAttachment, family{"obl", "nmod", "case"}},
	{NPAttachment, family{"nsubj", "obj", "iobj", "appos"}},
	{ClauseAttachment, family{"root", "csubj", "ccomp", "xcomp", "advcl", "acl", "parataxis", "mark"}},
	{ModifierAttachment, family{"advmod", "amod"}},
	{Coordination, family{"conj", "cc"}},
	{NPInternal, family{"compound", "flat", "det", "nummod"}},
}

// classifyArcs gives each word with a wrong arc a cause of its own.
func classifyArcs(tokens []trees.Token, c parseval.Comparison) (causes []Cause) {
	for i, missing := range c.Missing {
		wanted, _ := missing.Arc()
		made, _ := c.Extra[i].Arc()
		cause, word := Cause{Class: Other, Missing: c.Missing[i : i+1], Extra: c.Extra[i : i+1]}, trees.QuoteWord(tokens, wanted.Dependent)
		cause.Description = fmt.Sprintf("%s belongs under %s, not %s", word, trees.QuoteWord(tokens, wanted.Head), trees.QuoteWord(tokens, made.Head))
		at := slices.IndexFunc(relations, func(a attachment) bool { return slices.Contains(a.family, trees.Universal(wanted.Label)) })
		if wanted.Head == made.Head {
			cause.Class, cause.Description = DifferentLabel, fmt.Sprintf("%s should be %s, not %s", word, wanted.Label, made.Label)
		} else if at >= 0 {
			cause.Class = relations[at].class
		}
		causes = append(causes, cause)
	}
	return causes
}

// A family is labels and tags that play one part, in Penn's names and TIGER's.
type family []string

var (
	conjunctions = family{"CC", "CONJP", "KON"}
	coordinated  = family{"UCP", "CO", "CNP", "CPP", "CVP", "CS", "CAP", "CAVP"}
	nominals     = family{"NP", "NML", "NX", "NAC", "QP", "WHNP", "PN", "MPN", "NM"}
	modifiers    = family{"ADVP", "ADJP", "RB", "AP", "AVP", "ADV"}
	clauses      = family{"S", "SBAR", "SINV", "SQ", "SBARQ", "CS"}
	prepositions = family{"PP", "WHPP", "CPP"}
)

func (f family) has(n *node) bool { return n != nil && slices.Contains(f, n.label) }

// An attachment names the error in which a member of a family is misplaced.
type attachment struct {
	class Class
	family
}

// attachments are in order of precedence, for when several things move at once.
var attachments = []attachment{
	{PPAttachment, prepositions},
	{NPAttachment, family{"NP", "CNP"}},
	{VPAttachment, family{"VP", "CVP", "VZ"}},
	{ClauseAttachment, clauses},
	{ModifierAttachment, modifiers},
}

// The surroundings of some siblings are their parent and their neighbours,
// which are nil at its edges.
type surroundings struct {
	parent     parseval.Bracket // in scored words
	nominal    bool             // the parent is
	prev, next *node
}

func surroundingsOf(siblings []*node) surroundings {
	parent, start := siblings[0].parent, siblings[0].index()
	s := surroundings{parent: parseval.Bracket{Label: parent.label, Span: parent.Span}, nominal: nominals.has(parent)}
	if start > 0 {
		s.prev = parent.children[start-1]
	}
	if end := start + len(siblings); end < len(parent.children) {
		s.next = parent.children[end]
	}
	return s
}

func (s surroundings) besideConjunction() bool {
	return conjunctions.has(s.prev) || conjunctions.has(s.next)
}

func (s sentence) explainMove(movers []*node, before, after surroundings) Cause {
	description := cmp.Or(s.belongs(movers, after.parent, before.parent), s.name(movers...)+" is attached in the wrong place")
	return Cause{Class: classOfMove(movers, before, after), Description: description}
}

func classOfMove(movers []*node, before, after surroundings) Class {
	if before.besideConjunction() || after.besideConjunction() || conjunctions.has(movers[0]) || conjunctions.has(movers[len(movers)-1]) {
		return Coordination
	}
	for _, kind := range attachments {
		if slices.ContainsFunc(movers, kind.has) {
			return kind.class
		}
	}
	if before.nominal && after.nominal {
		return NPInternal
	}
	return Other
}

// belongs says that an edit takes some siblings from under a wrong phrase to the right one. Earlier edits may have
// made the one, and later ones may undo the other. It then returns "", since the reader sees only the parse and gold.
func (s sentence) belongs(siblings []*node, to, from parseval.Bracket) string {
	what, right, wrong := s.name(siblings...), s.goldParents[siblings[0].Span], s.parsedParents[siblings[0].Span]
	switch {
	case right.Label != to.Label || wrong.Label != from.Label || right == wrong:
		return ""
	case right.Label == trees.Top:
		return fmt.Sprintf("%s belongs outside the %s", what, wrong.Label)
	case wrong.Label == trees.Top:
		return fmt.Sprintf("%s belongs under the %s", what, right.Label)
	case right.Label == wrong.Label:
		return fmt.Sprintf("%s belongs under the %s %s, not the %s %s", what, right.Label, s.quote(right.Span), wrong.Label, s.quote(wrong.Span))
	}
	return fmt.Sprintf("%s belongs under the %s, not the %s", what, right.Label, wrong.Label)
}

func (s sentence) explainRelabelling(n, gold *node) Cause {
	cause := Cause{Class: DifferentLabel, Description: fmt.Sprintf("%s should be labelled %s, not %s", s.quote(n.Span), gold.label, n.label)}
	if len(n.children) == 1 && n.children[0].isWord() {
		cause.Class = SingleWordPhrase
	}
	return cause
}

// explainBracket names the error of a bracket that was missing and has just
// been added, or is extra and about to be removed.
func (s sentence) explainBracket(n *node, missing bool) Cause {
	around := surroundingsOf([]*node{n})
	class, attached := classOfBracket(n, around)
	own := parseval.Bracket{Label: n.label, Span: n.Span}
	cause := Cause{Class: class}
	switch {
	case attached != nil && missing:
		cause.Description = s.belongs([]*node{attached}, own, around.parent)
	case attached != nil:
		cause.Description = s.belongs([]*node{attached}, around.parent, own)
	}
	state := " is extra"
	if missing {
		state = " is missing"
	}
	cause.Description = cmp.Or(cause.Description, s.name(n)+state+neighbourInChain(n))
	return cause
}

// neighbourInChain says where n stands among phrases over the same words.
func neighbourInChain(n *node) string {
	switch child := n.children[0]; {
	case child.Span == n.Span && !child.isWord():
		return " above the " + child.label
	case n.parent.Span == n.Span && n.parent.label != trees.Top:
		return " below the " + n.parent.label
	}
	return ""
}

// classOfBracket returns the class of a lone wrong bracket. Where all that the
// bracket does is attach a child to the ones before it, it returns that child.
func classOfBracket(n *node, around surroundings) (class Class, attached *node) {
	switch {
	case len(n.children) == 1 && n.children[0].isWord():
		return SingleWordPhrase, nil
	case len(n.children) == 1 || n.parent.Span == n.Span && n.parent.label != trees.Top:
		return Unary, nil
	case coordinated.has(n) || around.besideConjunction():
		return Coordination, nil
	}
	later := n.children[1:]
	for _, kind := range []attachment{{PPAttachment, prepositions}, {ClauseAttachment, clauses}} {
		if at := slices.IndexFunc(later, kind.has); at >= 0 {
			return kind.class, later[at]
		}
	}
	isPhrase := func(child *node) bool { return !child.isWord() && child.label != "NML" }
	switch {
	case around.nominal && !slices.ContainsFunc(n.children, isPhrase):
		return NPInternal, nil
	case modifiers.has(n) || slices.ContainsFunc(later, func(child *node) bool { return !child.isWord() && modifiers.has(child) }):
		return ModifierAttachment, nil
	case slices.ContainsFunc(later, conjunctions.has):
		return Coordination, nil
	case around.nominal && nominals.has(n):
		return NPInternal, nil
	}
	return Other, nil
}

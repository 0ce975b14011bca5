package readings

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var english = func() Style {
	rules, _ := heads.Named("english")
	return Style{Params: must(parseval.LoadParams("collins")), Heads: rules}
}()

func mistakesOf(parse, gold *trees.Tree) []Mistake {
	return english.Mistakes(parse, gold, must(english.Params.Compare(gold, parse)))
}

func tree(text string) *trees.Tree { return must(trees.Parse(text)) }

const (
	withVerb = "(S (NP (PRP We)) (VP (VBD ate) (NP (DT the) (NN soup)) (PP (IN with) (NP (NNS dumplings)))) (. .))"
	withNoun = "(S (NP (PRP We)) (VP (VBD ate) (NP (NP (DT the) (NN soup)) (PP (IN with) (NP (NNS dumplings))))) (. .))"
)

func TestAMistakeIsOneChoice(t *testing.T) {
	for name, c := range map[string]struct{ parse, gold, want string }{ // each mistake's span, cost and pieces
		"no mistake":    {withVerb, withVerb, ""},
		"an attachment": {withVerb, withNoun, "2-6 1 [NP PP];"},
		"a wrong tag": {
			"(NP (NP (NN Book)) (SBAR (IN that) (S (NP (NN flight)))))", "(S (VP (VB Book) (NP (DT that) (NN flight))))", "0-3 8 [VB DT NN];",
		},
		"two side by side, the costlier first": {
			"(S (NNS Owls) (VP (VBP hunt) (ADJP (NNS mice))))", "(S (NP (NNS Owls)) (VP (VBP hunt) (NP (NNS mice))))", "2-3 2 [NNS];0-1 1 [NNS];",
		},
		"one inside another's piece": {
			"(FRAG (NP (JJ old) (NN barn) (NNS owls)) (VBP hunt))", "(S (NP (NML (JJ old) (NN barn)) (NNS owls)) (VBP hunt))",
			"0-4 2 [NP VBP];0-2 1 [JJ NN];",
		},
		"a shared bracket below is a piece":   {"(S (VP (VB Go)))", "(S (VP (VP (VB Go))))", "0-1 1 [VP];"},
		"a shared bracket above is no piece":  {"(S (VB Go))", "(S (VP (VB Go)))", "0-1 1 [VB];"},
		"punctuation alone makes no mistake":  {"(S (NP (NN Rain) (, ,)) (VP (VBZ falls)))", "(S (NP (NN Rain)) (, ,) (VP (VBZ falls)))", ""},
		"nor do labels that score as one":     {"(VP (VB Get) (PRT (RP up)))", "(VP (VB Get) (ADVP (RP up)))", ""},
		"and punctuation is never a piece of": {"(NP (NN a) (, ,) (NN b) (NN c))", "(NP (NP (NN a) (, ,) (NN b)) (NN c))", "0-3 1 [NN NN];"},
	} {
		got := ""
		for _, m := range mistakesOf(tree(c.parse), tree(c.gold)) {
			var pieces []string
			for _, piece := range m.gold.pieces() {
				pieces = append(pieces, piece.label)
			}
			got += fmt.Sprintf("%d-%d %d %v;", m.Start, m.End, m.Cost(), pieces)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOnlyGoldsReadingMends(t *testing.T) {
	m := mistakesOf(tree(withVerb), tree(withNoun))[0]
	if got := m.Repair().String(); got != tree(withNoun).String() {
		t.Errorf("the repair is %s", got)
	}
	const soup, with = "(NP (DT the) (NN soup))", "(PP (IN with) (NP (NNS dumplings)))"
	for object, want := range map[string]bool{
		"(NP " + soup + with + ")":                                true,
		"(NP (NP (DT a) (NN pie)) (PP (IN of) (NP (NNS pears))))": true, // a what-if may replace words
		"(NP " + soup + "(PP (IN with) (ADJP (NNS dumplings))))":  true, // another mistake, inside a piece
		soup + with:                            false,
		"(S " + soup + with + ")":              false,
		"(NP (DT the) (NN soup) " + with + ")": false,
		"(NP " + soup + "(SBAR (IN with) (NP (NNS dumplings))))":              false,
		"(NP " + soup + "(PP (IN with) (NP (JJ more) (NNS words) (NN too))))": false,
	} {
		if got := m.MendedIn(tree("(S (NP (PRP We)) (VP (VBD ate) " + object + ") (. .))")); got != want {
			t.Errorf("%s mends it: %v", object, got)
		}
	}
}

// A grower makes random trees with few labels and words, so that shapes come again. Some words need quoting in a pattern.
type grower struct{ *rand.Rand }

func newGrower(seed uint64) grower { return grower{rand.New(rand.NewPCG(seed, 0))} }

var vocabulary = []trees.Token{
	{Word: "owl", Tag: "NN"}, {Word: "Owl", Tag: "NN"}, {Word: "NP", Tag: "NN"}, {Word: "a|b", Tag: "NN"},
	{Word: "hunt", Tag: "VB"}, {Word: "owl", Tag: "VB"}, {Word: "in", Tag: "IN"}, {Word: ",", Tag: ","},
}

func (g grower) tokens() []trees.Token {
	tokens := make([]trees.Token, 1+g.IntN(7))
	for i := range tokens {
		tokens[i] = vocabulary[g.IntN(len(vocabulary))]
	}
	tokens[g.IntN(len(tokens))] = vocabulary[0] // not all are punctuation
	return tokens
}

func (g grower) label() string { return []string{"NP", "NP", "VP", "PP"}[g.IntN(4)] }

func (g grower) phrases(tokens []trees.Token, start, end, depth int) (nodes []*trees.Tree) {
	for start < end {
		width := g.IntN(end - start + 1)
		if width == 0 || depth == 0 {
			nodes, start = append(nodes, trees.Leaf(tokens[start], start)), start+1
			continue
		}
		nodes, start = append(nodes, trees.Phrase(g.label(), g.phrases(tokens, start, start+width, depth-1)...)), start+width
	}
	return nodes
}

func (g grower) tree(tokens []trees.Token) *trees.Tree {
	return trees.Phrase(trees.Top, g.phrases(tokens, 0, len(tokens), 3)...)
}

// mutate drops, relabels and adds a few phrases.
func (g grower) mutate(t *trees.Tree) *trees.Tree {
	if t.IsLeaf() {
		return t
	}
	var children []*trees.Tree
	for _, child := range t.Children {
		switch child, dice := g.mutate(child), g.IntN(8); {
		case child.IsLeaf() || dice > 1:
			children = append(children, child)
		case dice == 0:
			children = append(children, child.Children...)
		default:
			children = append(children, trees.Phrase(g.label(), child.Children...))
		}
	}
	if start := g.IntN(len(children)); g.IntN(5) == 0 {
		end := start + 1 + g.IntN(len(children)-start)
		children = slices.Replace(children, start, end, trees.Phrase(g.label(), slices.Clone(children[start:end])...))
	}
	return trees.Phrase(t.Label, children...)
}

// raise takes the first or the last child out of some phrases, to stand beside them. One may rise several times.
func (g grower) raise(t *trees.Tree, on side) *trees.Tree {
	if t.IsLeaf() {
		return t
	}
	var children []*trees.Tree
	for _, child := range t.Children {
		child = g.raise(child, on)
		switch last := len(child.Children) - 1; {
		case last < 1 || g.IntN(2) == 0:
			children = append(children, child)
		case on == left:
			children = append(children, child.Children[0], trees.Phrase(child.Label, child.Children[1:]...))
		default:
			children = append(children, trees.Phrase(child.Label, child.Children[:last]...), child.Children[last])
		}
	}
	return trees.Phrase(t.Label, children...)
}

// parseOf returns a tree that is like gold, or now and then one that is not. One of its tags may be wrong.
func (g grower) parseOf(gold *trees.Tree) *trees.Tree {
	tokens := gold.Tokens()
	if at := g.IntN(3 * len(tokens)); at < len(tokens) && tokens[at].Tag != "," {
		tokens[at].Tag = "VB"
	}
	if g.IntN(4) == 0 {
		return g.tree(tokens)
	}
	return g.mutate(gold.WithTokens(tokens))
}

// tallyOf counts wrong brackets as scoring sees them, with no punctuation in their spans.
func tallyOf(tokens []trees.Token, extra, missing []parseval.Bracket) map[string]int {
	scoredBefore := func(gap int) int {
		return len(slices.DeleteFunc(slices.Clone(tokens[:gap]), func(t trees.Token) bool { return english.Params.Deletes(t.Tag) }))
	}
	counts := map[string]int{}
	for i, b := range slices.Concat(extra, missing) {
		counts[fmt.Sprint(i < len(extra), " ", b.Label, " ", scoredBefore(b.Start), scoredBefore(b.End))]++
	}
	return counts
}

func wrongIn(parse, gold *trees.Tree) map[string]int {
	compared := must(english.Params.Compare(gold, parse))
	return tallyOf(gold.Tokens(), compared.Extra, compared.Missing)
}

func bracketsIn(tokens []trees.Token, mistakes []Mistake) map[string]int {
	var extra, missing []parseval.Bracket
	for _, m := range mistakes {
		extra, missing = append(extra, m.Extra...), append(missing, m.Missing...)
	}
	return tallyOf(tokens, extra, missing)
}

func TestMistakesDivideTheWrongBracketsAndEachRepairMendsJustItsOwn(t *testing.T) {
	g, seen := newGrower(1), 0
	for range 1500 {
		gold := g.tree(g.tokens())
		parse, third := g.parseOf(gold), g.parseOf(gold)
		before, mistakes := parse.String(), mistakesOf(parse, gold)
		inGold := tallyOf(gold.Tokens(), nil, must(english.Params.Compare(gold, gold)).Matched)
		check := func(holds bool, format string, values ...any) {
			t.Helper()
			if !holds {
				t.Fatalf("%s\nparse %s\ngold  %s", fmt.Sprintf(format, values...), before, gold)
			}
		}
		check(maps.Equal(bracketsIn(gold.Tokens(), mistakes), wrongIn(parse, gold)), "the mistakes have other brackets than scoring finds")
		for i, m := range mistakes {
			seen++
			repair, others := m.Repair(), slices.Delete(slices.Clone(mistakes), i, i+1)
			check(slices.Equal(spans(repair), spans(tree(repair.String()))) && slices.Equal(repair.Tokens(), parse.Tokens()), "%s is ill formed", repair)
			check(maps.Equal(wrongIn(repair, gold), bracketsIn(gold.Tokens(), others)), "%s does not mend just %v", repair, m.Span)
			check(m.MendedIn(gold) && !m.MendedIn(parse), "%v is not mended by gold, or is by the parse", m.Span)
			if hasPartedCopies(gold) || hasPartedCopies(parse) {
				continue
			}
			check(m.MendedIn(repair), "%v is not mended by %s", m.Span, repair)
			for bracket := range tallyOf(gold.Tokens(), nil, m.Missing) {
				lacks := wrongIn(third, gold)[bracket] == inGold[bracket]
				check(!lacks || !m.MendedIn(third), "%s mends %v, but lacks %s", third, m.Span, bracket)
			}
		}
		check(parse.String() == before, "a repair has changed the parse")
	}
	if seen < 1000 {
		t.Errorf("there were only %d mistakes", seen)
	}
}

// hasPartedCopies reports whether a unary chain has a label twice with another between, as in VP over NP over VP.
// Scoring does not say which of the two another tree lacks.
func hasPartedCopies(t *trees.Tree) (has bool) {
	english.outline(t, t.Tokens()).walk(func(n *node) {
		for below := n; len(below.children) == 1; below = below.children[0] {
			has = has || below.label != n.label && below.children[0].label == n.label
		}
	})
	return has
}

func spans(t *trees.Tree) (all []trees.Span) {
	t.Walk(func(node *trees.Tree) { all = append(all, node.Span) })
	return all
}

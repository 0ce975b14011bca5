package pattern_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/internal/randomtree"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/pattern"
)

var (
	english, _    = heads.Named("english")
	isPunctuation = parseval.Collins().Deletes
)

func find(t rapid.TB, text string, tree *trees.Tree) []*trees.Tree {
	t.Helper()
	p, err := pattern.Compile(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p.Find(tree, english, isPunctuation)
}

func describe(nodes []*trees.Tree) string {
	var names []string
	for _, node := range nodes {
		name := node.Label
		if name == "" {
			name = node.Word
		}
		names = append(names, fmt.Sprintf("%s:%d-%d", name, node.Start, node.End))
	}
	return strings.Join(names, " ")
}

func TestExamples(t *testing.T) {
	tree, err := trees.Parse(`(S (NP (PRP$ Her) (NN owl)) (, ,) (VP (VBD ate) (NP (NNS mice)) (PRN (: --))
		(PP (IN In) (NP (-LRB- -LRB-) (CD 1990) (-RRB- -RRB-)))) (. .))`)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		`NP < NN|NNS`:                         "NP:0-2 NP:4-5",
		`NP < __`:                             "NP:0-2 NP:4-5 NP:7-10",
		`NP<NN|<CD`:                           "NP:0-2 NP:7-10",
		`NP < NN | < NNS & > PP`:              "NP:0-2",
		`NP [< NN | < NNS] > VP`:              "NP:4-5",
		`NP ![< NN | < NNS]`:                  "NP:7-10",
		`@NP > !S|VP ?< JJ`:                   "NP:7-10",
		`(NP < NN) | (PP < IN)`:               "NP:0-2 PP:6-10",
		`PRP$ < Her`:                          "PRP$:0-1",
		`NP < PRP$`:                           "NP:0-2",
		`NP$ VP`:                              "NP:0-2",
		`/(?i)^in$/`:                          "IN:6-7 In:6-7",
		`__ <<# ate`:                          "TOP:0-11 S:0-11 VP:3-10 VBD:3-4",
		`NP $+ ","`:                           "NP:0-2",
		`CD < 1990 , ("(" !< __)`:             "CD:8-9",
		`-LRB- < /\(/ < /LRB/`:                "-LRB-:7-8",
		`S <+(VP|PP) (NP < CD)`:               "S:0-11",
		`S <+(VP) (NP < CD)`:                  "",
		`VP < NP=a << (~a !== =a)`:            "VP:3-10",
		`S < NP=a < (VP $-- =a)`:              "S:0-11",
		`VP [< S=a | < PP=a] <- =a`:           "VP:3-10",
		`__ !< (__=a !> (__ <: =a)) <<< mice`: "TOP:0-11 NP:4-5 NNS:4-5",
		`NN : CD`:                             "NN:1-2",
		`NN : JJ`:                             "",
		`_ROOT_`:                              "TOP:0-11",
		`VP <... { VBD ; NP ; PP }`:           "",
		`nopunct: NP $+ VP|PP`:                "NP:0-2 NP:4-5",
		`nopunct:S <- VP`:                     "S:0-11",
		`nopunct: PRN|","`:                    "",
		`nopunct: VP <... { VBD ; NP <: NNS ; (PP <<# In) }`: "VP:3-10",
	} {
		if got := describe(find(t, text, tree)); got != want {
			t.Errorf("%s finds %q, want %q", text, got, want)
		}
	}
}

func TestFaultsHaveAPlace(t *testing.T) {
	for marked, want := range map[string]string{
		"^":                      "the pattern ends",
		"NP < ^":                 "the pattern ends",
		"NP ^VP":                 `a relation such as < or $+, but found "VP"`,
		"NP < (VP < VB^":         `a relation or ")"`,
		"NP < VP^)":              `found ")"`,
		"NP < ^,":                `in quotes`,
		"NP < ^/a":               "never closed",
		"NP < ^/a(/":             "missing closing )",
		"NP < DT ^| JJ":          "no spaces",
		"NP ^<0 DT":              "counted from 1",
		"NP <... ^DT":            "a list of children",
		"NP <... { DT ^NN }":     `";" or "}"`,
		"NP < =^a":               "no node is named a",
		"NP !< DT=a < =^a":       "no node is named a",
		"NP=a < NP=^a":           "is taken",
		"nopunct: NP < DT & ^NN": "a relation",
	} {
		_, err := pattern.Compile(strings.Replace(marked, "^", "", 1))
		fault, ok := errors.AsType[*pattern.Error](err)
		if !ok || fault.Offset != strings.Index(marked, "^") || !strings.Contains(fault.Problem, want) {
			t.Errorf("%s: got %v, want %q at the mark", marked, err, want)
		}
	}
}

func TestAnyTextCompilesOrIsRefused(t *testing.T) {
	pieces := rapid.SampledFrom(strings.Split(`NP __ < <<# >2 <+( $ .. ( ) [ ] { } ; <... ! ? & | : = =a ~a / " \ é`+"  ", " "))
	rapid.Check(t, func(t *rapid.T) {
		p, err := pattern.Compile("NP=a " + strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""))
		if err == nil {
			p.Find(randomtree.Over(t, randomtree.Tokens(t)), english, isPunctuation)
		} else if !strings.HasPrefix(err.Error(), "column ") {
			t.Fatalf("the error has no place: %v", err)
		}
	})
}

func TestQuoteMatchesJustItsText(t *testing.T) {
	awkward := rapid.SampledFrom([]string{"__", "_ROOT_", "PRP$", `"`, `\`, `\"`, "/", "a|b", "nopunct:", "-", "1", "(", "New York"})
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.OneOf(awkward, rapid.StringN(1, 4, -1)).Draw(t, "word")
		tree := trees.Phrase("PHRASE", trees.Leaf(trees.Token{Word: word, Tag: "FIRST"}, 0), trees.Leaf(trees.Token{Word: word + "x", Tag: "SECOND"}, 1))
		if got := describe(find(t, "__ < "+pattern.Quote(word), tree)); got != "FIRST:0-1" {
			t.Fatalf("%s finds %q", pattern.Quote(word), got)
		}
	})
}

// withoutPunctuation returns a copy of tree with no punctuation, and no phrase
// that held only punctuation, or nil if nothing is left. Its nodes keep their spans.
func withoutPunctuation(tree *trees.Tree) *trees.Tree {
	copied := *tree
	if tree.IsLeaf() {
		if isPunctuation(tree.Label) {
			return nil
		}
		return &copied
	}
	copied.Children = make([]*trees.Tree, 0, len(tree.Children))
	for _, child := range tree.Children {
		if kept := withoutPunctuation(child); kept != nil {
			copied.Children = append(copied.Children, kept)
		}
	}
	if len(copied.Children) == 0 {
		return nil
	}
	return &copied
}

func TestNoPunctuationMatchesTheStrippedTree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree, text := randomtree.Over(t, randomtree.Tokens(t)), drawQuery(t, 2).text
		var want []*trees.Tree
		if stripped := withoutPunctuation(tree); stripped != nil {
			want = find(t, text, stripped)
		}
		if got := find(t, pattern.NoPunctuation+text, tree); describe(got) != describe(want) {
			t.Fatalf("%s in %s\n got %s\nwant %s", text, tree, describe(got), describe(want))
		}
	})
}

// A plain node is one of a tree whose words are nodes too.
type plain struct {
	*trees.Tree
	label        string
	parent, head *plain
	children     []*plain
}

func flatten(tree *trees.Tree, parent *plain) []*plain {
	n := &plain{Tree: tree, label: tree.Label, parent: parent}
	nodes := []*plain{n}
	if tree.IsLeaf() {
		n.head = &plain{Tree: &trees.Tree{Word: tree.Word, Span: tree.Span}, label: tree.Word, parent: n}
		n.children = []*plain{n.head}
		return append(nodes, n.head)
	}
	for _, child := range tree.Children {
		below := flatten(child, n)
		n.children, nodes = append(n.children, below[0]), append(nodes, below...)
	}
	head, _ := english.Head(tree)
	n.head = n.children[head]
	return nodes
}

type definition func(a, b *plain) bool

// definitions says what each relation means, of two nodes at a time.
var definitions = func() map[string]definition {
	nth := func(a, b *plain, i int) bool { return i >= 0 && i < len(a.children) && a.children[i] == b }
	sisters := func(a, b *plain) bool { return a != b && a.parent == b.parent }
	d := map[string]definition{
		"<":   func(a, b *plain) bool { return b.parent == a },
		"<,":  func(a, b *plain) bool { return nth(a, b, 0) },
		"<-":  func(a, b *plain) bool { return nth(a, b, len(a.children)-1) },
		"<:":  func(a, b *plain) bool { return b.parent == a && len(a.children) == 1 },
		"<#":  func(a, b *plain) bool { return a.head == b },
		"<2":  func(a, b *plain) bool { return nth(a, b, 1) },
		"<-2": func(a, b *plain) bool { return nth(a, b, len(a.children)-2) },
		".":   func(a, b *plain) bool { return a.End == b.Start },
		"..":  func(a, b *plain) bool { return a.End <= b.Start },
		"$+":  func(a, b *plain) bool { return sisters(a, b) && a.End == b.Start },
		"$++": func(a, b *plain) bool { return sisters(a, b) && a.End <= b.Start },
		"$":   sisters,
	}
	for _, symbol := range []string{"<", "<,", "<-", "<:", "<#"} {
		d["<"+symbol] = func(a, b *plain) bool {
			for ; b.parent != nil && d[symbol](b.parent, b); b = b.parent {
				if b.parent == a {
					return true
				}
			}
			return false
		}
	}
	both, mirror := map[string]definition{}, strings.NewReplacer("<", ">", ".", ",", "+", "-")
	for symbol, holds := range d {
		both[symbol], both[mirror.Replace(symbol)] = holds, func(a, b *plain) bool { return holds(b, a) }
	}
	return both
}()

// A query is a pattern, with its meaning. The node that is being tried has the name "it".
type query struct {
	text  string
	holds func(nodes []*plain, it, n *plain) bool
}

func drawQuery(t *rapid.T, depth int) query {
	q := drawConditions(t, depth)
	q.text = "__=it " + q.text
	return q
}

func drawConditions(t *rapid.T, depth int) query {
	a, b := drawCondition(t, depth), drawCondition(t, depth-1)
	switch rapid.IntRange(0, 2).Draw(t, "joint") {
	case 0:
		return query{a.text + " " + b.text, func(all []*plain, it, n *plain) bool { return a.holds(all, it, n) && b.holds(all, it, n) }}
	case 1:
		return query{a.text + " | " + b.text, func(all []*plain, it, n *plain) bool { return a.holds(all, it, n) || b.holds(all, it, n) }}
	}
	return a
}

func drawCondition(t *rapid.T, depth int) query {
	var symbols []string
	for symbol := range definitions {
		symbols = append(symbols, symbol)
	}
	slices.Sort(symbols)
	symbol, negated := rapid.SampledFrom(symbols).Draw(t, "relation"), rapid.Bool().Draw(t, "negated")
	label := rapid.SampledFrom([]string{"__", "=it", "NP", "NN", "owl"}).Draw(t, "label")
	inner := query{"", func([]*plain, *plain, *plain) bool { return true }}
	if depth > 1 {
		inner = drawConditions(t, depth-1)
	}
	text := fmt.Sprintf("%s (%s %s)", symbol, label, inner.text)
	if negated {
		text = "!" + text
	}
	return query{text, func(all []*plain, it, a *plain) bool {
		return negated != slices.ContainsFunc(all, func(b *plain) bool {
			return (label == "__" || label == b.label || label == "=it" && b == it) && definitions[symbol](a, b) && inner.holds(all, it, b)
		})
	}}
}

func TestRelationsMeetTheirDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := randomtree.Over(t, randomtree.Tokens(t))
		nodes := flatten(tree, nil)
		for range 10 {
			q := drawQuery(t, rapid.IntRange(1, 3).Draw(t, "depth"))
			var want []*trees.Tree
			for _, n := range nodes {
				if q.holds(nodes, n, n) {
					want = append(want, n.Tree)
				}
			}
			if got := find(t, q.text, tree); describe(got) != describe(want) {
				t.Fatalf("%s in %s\n got %s\nwant %s", q.text, tree, describe(got), describe(want))
			}
		}
	})
}

// A search that tried every way to match would not end on these.
func TestDeepAndWideTrees(t *testing.T) {
	const size = 20_000
	leaves := make([]*trees.Tree, size)
	for i := range leaves {
		leaves[i] = trees.Leaf(trees.Token{Word: "owl", Tag: "NN"}, i)
	}
	deep := leaves[size-1]
	for _, leaf := range slices.Backward(leaves[:size-1]) {
		deep = trees.Phrase("NP", leaf, deep)
	}
	for _, tree := range []*trees.Tree{deep, trees.Phrase("NP", leaves...)} {
		for text, want := range map[string]int{
			"__ << (__ << (__ >> (__ << VP)))": 0,
			"__ .. (__ ,, (__ $ (__ . VP)))":   0,
			"__ >># (__ <<# (__ >>- VP))":      0,
			"NN .. (NN .. NN)":                 size - 2,
			"NN=a < (owl > =a)":                size,
		} {
			if got := len(find(t, text, tree)); got != want {
				t.Errorf("%s finds %d, want %d", text, got, want)
			}
		}
	}
}

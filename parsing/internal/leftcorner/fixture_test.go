package leftcorner

import (
	"context"
	"maps"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
)

// must is for calls that fail only if the fixtures are broken.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tagged reads "word/TAG word/TAG".
func tagged(text string) (tokens []trees.Token) {
	for _, field := range strings.Fields(text) {
		word, tag, _ := strings.Cut(field, "/")
		tokens = append(tokens, trees.Token{Word: word, Tag: tag})
	}
	return tokens
}

var telescope = tagged("John/NNP sees/VBZ a/DT dog/NN with/IN a/DT telescope/NN ./.")

// toyTreebank samples a small grammar that has modifiers, a unary chain, an
// ambiguous attachment and roots with two children.
func toyTreebank(size int, seed uint64) []*trees.Tree {
	rules := map[string][]string{
		"TOP": {"(S NP VP END)", "(S NP VP END)", "(S NP VP END)", "(S NP VP) END"},
		"NP":  {"(NP DT NN)", "(NP DT NN)", "(NP DT NN)", "(NP NNP)", "(NP NNP)", "(NP NP PP)"},
		"VP":  {"(VP VBZ NP)", "(VP VBZ NP)", "(VP VBZ NP PP)", "(VP (VBZ wants) (S (VP (TO to) (VP (VB see) NP))))"},
		"PP":  {"(PP (IN with) NP)", "(PP (IN near) NP)"},
		"DT":  {"(DT a)", "(DT the)"},
		"NN":  {"(NN dog)", "(NN dog)", "(NN dog)", "(NN telescope)", "(NN hill)"},
		"NNP": {"(NNP John)", "(NNP Mary)"},
		"VBZ": {"(VBZ has)", "(VBZ sees)"},
		"END": {"(. .)"},
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var expand func(symbol string) string
	expand = func(symbol string) string {
		fields := strings.Fields(rules[symbol][random.IntN(len(rules[symbol]))])
		for i, field := range fields {
			if child := strings.TrimRight(field, ")"); rules[child] != nil {
				fields[i] = expand(child) + field[len(child):]
			}
		}
		return strings.Join(fields, " ")
	}
	treebank := make([]*trees.Tree, size)
	for i := range treebank {
		treebank[i] = must(trees.Parse("(TOP " + expand("TOP") + ")"))
	}
	return treebank
}

func trainAll(t *Trainer) *Model {
	for t.Done() < t.Epochs() {
		must(t.Epoch(context.Background(), nil))
	}
	return t.Model()
}

var toyModel = sync.OnceValue(func() *Model {
	return trainAll(must(NewTrainer(toyTreebank(320, 1), nil, Options{Epochs: 5})))
})

func toyCounts(yield func(trees.Token, int) bool) {
	counts := map[trees.Token]int{{Word: "dog", Tag: "VBZ"}: 1, {Word: "sees", Tag: "NN"}: 30}
	for _, tree := range toyTreebank(320, 1) {
		for _, token := range tree.Tokens() {
			counts[token]++
		}
	}
	maps.All(counts)(yield)
}

// tinyGrammar is small enough to enumerate, and has every sort of label.
var tinyGrammar = newGrammar([][]string{{"S"}, {"VP"}, {"S", "VP"}, {"S", "S", "VP"}}, 2)

// enumerate visits every state that legal decisions reach from s, children first.
func enumerate(g *grammar, s *state, words int, visit func(s *state, choices int)) {
	choices := 0
	for _, d := range g.decisions() {
		if g.barred(s, d, words) == "" {
			choices++
			enumerate(g, s.after(d), words, visit)
		}
	}
	visit(s, choices)
}

// drawTree returns any tree over the labels, however unlike language.
func drawTree(t *rapid.T, labels ...string) *trees.Tree {
	words := 0
	var children func(depth int) []*trees.Tree
	children = func(depth int) []*trees.Tree {
		nodes := make([]*trees.Tree, rapid.IntRange(1, 3).Draw(t, "children"))
		for i := range nodes {
			if rapid.IntRange(0, 5).Draw(t, "phrase") > depth {
				nodes[i] = trees.Phrase(rapid.SampledFrom(labels).Draw(t, "label"), children(depth+1)...)
			} else {
				nodes[i] = trees.Leaf(rapid.SampledFrom(telescope).Draw(t, "word"), words)
				words++
			}
		}
		return nodes
	}
	return trees.Phrase(trees.Top, children(0)...)
}

func sharedTreebank(tb testing.TB, name string) []*trees.Tree {
	return must(trees.ReadTreebank(corpora.Path(tb, "treebanks/"+name), trees.ReadOptions{})).Trees
}

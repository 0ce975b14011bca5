// Package confidence works out the chance that each bracket of a parse is right.
//
// The evidence is agreement. Each of a model's parsers gives its Opinion of the
// sentence, as a bag of weighted trees, and a bracket is likely to be right if most
// of every bag has it. A logistic regression, fitted on dev, turns that into a chance.
package confidence

import (
	"math"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// An Opinion is what one parser makes of a sentence.
type Opinion struct {
	Trees  []*trees.Tree
	Shares []float64 // by tree; they sum to 1
}

// Evidence is what is known of one bracket.
type Evidence struct {
	parseval.Bracket
	features []float64 // in the order of featureNames
}

// Stored weights go by these names, so a feature whose meaning changes needs a new one.
const (
	biasName    = "bias"
	lengthName  = "log length"
	oddsSuffix  = " log odds"
	shareSuffix = " share"
)

func featureNames(opinions []string) []string {
	names := []string{biasName, lengthName}
	for _, opinion := range opinions {
		names = append(names, opinion+oddsSuffix, opinion+shareSuffix)
	}
	return names
}

// Gather returns the evidence on each phrase of a tree but TOP, parents first.
func Gather(tree *trees.Tree, opinions []Opinion, params parseval.Params) []Evidence {
	const smoothing = 0.01 // a bag is too small to show that a bracket is certain
	m := newMatcher(params, tree.Tokens())
	shares := make([]map[key]float64, len(opinions))
	for i, opinion := range opinions {
		shares[i] = map[key]float64{}
		for t, other := range opinion.Trees {
			m.eachBracket(other, func(_ parseval.Bracket, k key) { shares[i][k] += opinion.Shares[t] })
		}
	}
	var all []Evidence
	m.eachBracket(tree, func(b parseval.Bracket, k key) {
		e := Evidence{b, []float64{1, math.Log(float64(b.Len()))}}
		for i := range opinions {
			share := shares[i][k]
			e.features = append(e.features, math.Log((share+smoothing)/(1-share+smoothing)), share)
		}
		all = append(all, e)
	})
	return all
}

// A Case is the evidence on a bracket, and whether the gold tree has that bracket.
type Case struct {
	Evidence
	Right bool
}

// Judge returns a Case for each bracket that scoring counts, given Gather's evidence on a parse.
func Judge(evidence []Evidence, parse, gold *trees.Tree, params parseval.Params) []Case {
	m, inGold := newMatcher(params, gold.Tokens()), map[key]bool{}
	m.eachBracket(gold, func(_ parseval.Bracket, k key) { inGold[k] = true })
	var cases []Case
	m.eachBracket(parse, func(b parseval.Bracket, k key) {
		if params.Counts(b.Label) && !k.punctuation {
			cases = append(cases, Case{evidence[0], inGold[k]})
		}
		evidence = evidence[1:]
	})
	return cases
}

// A key is equal for brackets that scoring takes to be equal.
type key struct {
	label       string
	start, end  int  // counting only the words that are scored
	punctuation bool // it has no such words, so start and end count them all
	copy        int  // earlier brackets of its tree that it equals
}

type matcher struct {
	params parseval.Params
	before []int // the scored words before each gap
}

func newMatcher(params parseval.Params, tokens []trees.Token) matcher {
	before := make([]int, len(tokens)+1)
	for i, token := range tokens {
		if before[i+1] = before[i]; !params.Deletes(token.Tag) {
			before[i+1]++
		}
	}
	return matcher{params, before}
}

func (m matcher) eachBracket(tree *trees.Tree, visit func(parseval.Bracket, key)) {
	copies := map[key]int{}
	tree.Walk(func(node *trees.Tree) {
		if node.IsLeaf() || node.Label == trees.Top {
			return
		}
		k := key{label: m.params.Canonical(node.Label), start: m.before[node.Start], end: m.before[node.End]}
		if k.start == k.end {
			k.start, k.end, k.punctuation = node.Start, node.End, true
		}
		copies[k]++
		k.copy = copies[k] - 1
		visit(parseval.Bracket{Label: node.Label, Span: node.Span}, k)
	})
}

// Package confidence works out the chance that each bracket of a parse is right.
//
// The evidence is agreement. Each of a model's parsers gives its Opinion of the
// sentence, as a bag of weighted trees, and a bracket is likely to be right if most
// of every bag has it. A logistic regression, fitted on dev, turns that into a chance.
package confidence

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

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

// A Regression gives a bracket the chance σ(weights · features).
type Regression struct {
	names   []string
	weights []float64
}

// NewRegression returns the regression over some opinions that has the given weights, by name.
// If those are for other opinions, or are nil, it returns a rough guess and false.
func NewRegression(opinions []string, weights map[string]float64) (r Regression, known bool) {
	r.names = featureNames(opinions)
	for _, name := range r.names {
		weight, ok := weights[name]
		if !ok || len(weights) != len(r.names) {
			return guess(opinions), false
		}
		r.weights = append(r.weights, weight)
	}
	return r, true
}

// guess averages the opinions' log odds, and shrinks them, since parsers are too sure of themselves.
func guess(opinions []string) Regression {
	const shrink = 0.6
	r := Regression{names: featureNames(opinions)}
	r.weights = make([]float64, len(r.names))
	for i, name := range r.names {
		if strings.HasSuffix(name, oddsSuffix) {
			r.weights[i] = shrink / float64(len(opinions))
		}
	}
	return r
}

// Weights returns the weights by name, rounded for storing.
func (r Regression) Weights() map[string]float64 {
	weights := map[string]float64{}
	for i, name := range r.names {
		weights[name] = round(r.weights[i])
	}
	return weights
}

// Chance returns the chance that a bracket is right, to four places.
func (r Regression) Chance(e Evidence) float64 { return round(r.chance(e)) }

func (r Regression) chance(e Evidence) float64 {
	return 1 / (1 + math.Exp(-floats.Dot(r.weights, e.features)))
}

func round(x float64) float64 { return math.Round(x*1e4) / 1e4 }

// Fit returns the regression that makes some cases likeliest, by Newton's method.
// A weak pull towards the guess keeps the weights finite where nearly every bracket is right.
func Fit(opinions []string, cases []Case) (Regression, error) {
	const pull, mostSteps, longestStep, settled = 0.5, 100, 1.0, 1e-7
	r := guess(opinions)
	prior, n := slices.Clone(r.weights), len(r.weights)
	for range mostSteps {
		gradient, curvature := make([]float64, n), mat.NewSymDense(n, nil)
		for i := range n {
			gradient[i] = pull * (prior[i] - r.weights[i])
			curvature.SetSym(i, i, pull)
		}
		for _, c := range cases {
			p := r.chance(c.Evidence)
			floats.AddScaled(gradient, c.outcome()-p, c.features)
			curvature.SymRankOne(curvature, p*(1-p), mat.NewVecDense(n, c.features))
		}
		var step mat.VecDense
		if err := step.SolveVec(curvature, mat.NewVecDense(n, gradient)); err != nil {
			return r, fmt.Errorf("fitting the confidences: %w", err)
		}
		length := step.Norm(2)
		if length < settled {
			break
		}
		floats.AddScaled(r.weights, min(1, longestStep/length), step.RawVector().Data)
	}
	return r, nil
}

func (c Case) outcome() float64 {
	if c.Right {
		return 1
	}
	return 0
}

// AUROC returns how often a right bracket gets a higher chance than a wrong one. A tie counts half.
func (r Regression) AUROC(cases []Case) float64 {
	var right, wrong []float64
	for _, c := range cases {
		if c.Right {
			right = append(right, r.Chance(c.Evidence))
		} else {
			wrong = append(wrong, r.Chance(c.Evidence))
		}
	}
	if len(right) == 0 || len(wrong) == 0 {
		return 0.5
	}
	slices.Sort(wrong)
	wins := 0.0
	for _, chance := range right {
		below, _ := slices.BinarySearch(wrong, chance)
		notAbove, _ := slices.BinarySearch(wrong, math.Nextafter(chance, 2))
		wins += float64(below+notAbove) / 2
	}
	return round(wins / float64(len(right)) / float64(len(wrong)))
}

// CalibrationError sorts the cases into ten equal ranges of chance. It returns the gap between
// a range's mean chance and its share of right brackets, averaged over all the cases.
func (r Regression) CalibrationError(cases []Case) float64 {
	var gaps [10]float64
	for _, c := range cases {
		chance := r.Chance(c.Evidence)
		gaps[min(int(chance*10), 9)] += chance - c.outcome()
	}
	total := 0.0
	for _, gap := range gaps {
		total += math.Abs(gap)
	}
	return round(total / float64(len(cases)))
}

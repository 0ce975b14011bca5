package experiment

import (
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// A pattern counts the gold spans with a rare word, short or long, that only
// one of the baseline and the RNN alone got right. Ma et al.'s Table 3 shows two.
type pattern struct {
	Long       bool      `json:"long"`
	RNNRight   bool      `json:"rnn_right"` // or else the baseline
	Spans      int       `json:"spans"`
	JointRight int       `json:"joint_right"`
	Examples   []example `json:"examples"` // that the joint parser got right
}

// An example has each parser's top label over a span, which is empty if it has no bracket there.
type example struct {
	Sentence int `json:"sentence"`
	trees.Span
	Words    []string `json:"words"`
	Rare     []bool   `json:"rare"`
	Baseline string   `json:"baseline"`
	RNN      string   `json:"rnn"`
	Joint    string   `json:"joint"`
	Gold     string   `json:"gold"`
}

const (
	longestShort     = 3
	shortestLong     = 10
	examplesShown    = 2
	longestInExample = 20
)

func (e *Experiment) patterns(baseline, rnn, joint []*trees.Tree) []pattern {
	patterns := []pattern{{}, {RNNRight: true}, {Long: true}, {Long: true, RNNRight: true}}
	for i, gold := range e.Test.Trees {
		tokens := gold.Tokens()
		inGold, inBaseline, inRNN, inJoint := topLabels(gold), topLabels(baseline[i]), topLabels(rnn[i]), topLabels(joint[i])
		gold.Walk(func(node *trees.Tree) {
			span := node.Span
			if inGold[span] != node || longestShort < span.Len() && span.Len() < shortestLong {
				return
			}
			x := example{Sentence: i + 1, Span: span, Baseline: inBaseline.at(span), RNN: inRNN.at(span), Joint: inJoint.at(span), Gold: node.Label}
			for _, token := range tokens[span.Start:span.End] {
				x.Words, x.Rare = append(x.Words, token.Word), append(x.Rare, e.baseline.Rare(token.Word))
			}
			if slices.Contains(x.Rare, true) && (x.Baseline == x.Gold) != (x.RNN == x.Gold) {
				patterns[slices.IndexFunc(patterns, x.fits)].add(x)
			}
		})
	}
	return patterns
}

func (x example) fits(p pattern) bool {
	return p.Long == (x.Len() >= shortestLong) && p.RNNRight == (x.RNN == x.Gold)
}

// add shows, as the paper does, only examples in which the labels differ over one span.
func (p *pattern) add(x example) {
	p.Spans++
	if x.Joint != x.Gold {
		return
	}
	p.JointRight++
	if len(p.Examples) < examplesShown && x.Baseline != "" && x.RNN != "" && x.Len() <= longestInExample {
		p.Examples = append(p.Examples, x)
	}
}

// phrases holds the highest phrase over each span, the root aside.
type phrases map[trees.Span]*trees.Tree

func topLabels(tree *trees.Tree) phrases {
	top := phrases{}
	tree.Walk(func(node *trees.Tree) {
		if node != tree && !node.IsLeaf() && top[node.Span] == nil {
			top[node.Span] = node
		}
	})
	return top
}

func (p phrases) at(span trees.Span) string {
	if p[span] == nil {
		return ""
	}
	return p[span].Label
}

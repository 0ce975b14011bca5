package parsing

import (
	"fmt"

	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// A Linearization is a way of writing a parse as a sequence of tokens.
type Linearization string

// The linearizations of Ma et al.'s Table 1, each shown on the NP "a dog".
const (
	Actions Linearization = "actions" // shift shift reduce-R-NP
	BO1     Linearization = "bo1"     // SHIFT SHIFT REDUCE-R-NP
	BO2     Linearization = "bo2"     // SHIFT SHIFT REDUCE-R-NP-(LEAF,LEAF)
	NB      Linearization = "nb"      // SHIFT SHIFT REDUCE-NP-2, and ■ for a temporary node
	TD      Linearization = "td"      // (NP DT NN )NP
)

// A Linearizer writes parses and gold trees as tokens. It is safe for many goroutines.
type Linearizer struct {
	heads  *heads.Rules
	system *shiftreduce.System // that the results' actions belong to, if any
}

// NewLinearizer returns a Linearizer for a treebank, and a line on how well its
// head rules fit. They are named as in Training.Heads.
func NewLinearizer(headRules string, bank []*trees.Tree) (l Linearizer, note string, err error) {
	rules, name, err := heads.Load(headRules, bank)
	if err != nil {
		return Linearizer{}, "", err
	}
	return Linearizer{heads: rules}, describeHeads(rules, name, bank), nil
}

// Linearizer returns the Linearizer for the parser's own results.
func (p *Parser) Linearizer() Linearizer {
	l := Linearizer{heads: p.model.heads}
	if engine, ok := p.engine.(*beamparser.Parser); ok {
		l.system, _ = engine.System.(*shiftreduce.System)
	}
	return l
}

// Linearize returns a result's tokens. They follow its own actions where it has
// shift-reduce ones, and otherwise the oracle's for its tree. Only the Actions
// form shows idles, and another parser's actions.
func (l Linearizer) Linearize(form Linearization, result Result) ([]string, error) {
	if err := oneOf("linearization", form, Actions, BO1, BO2, NB, TD); err != nil {
		return nil, err
	}
	switch {
	case form == TD:
		return rnn.TopDown(result.Tree), nil
	case form == Actions && result.Actions != nil:
		return result.Actions, nil
	}
	system, actions, err := l.derive(result)
	if err != nil {
		return nil, err
	}
	if form == Actions {
		return system.Spell(actions), nil
	}
	linearization := scorerNamed(string(form)).trainer.(rnnScorer).linearization(system)
	return rnn.Tokens(linearization, transition.Path(system, result.Tree.Len(), actions)), nil
}

// derive returns a result's shift-reduce actions, up to its finish.
func (l Linearizer) derive(result Result) (*shiftreduce.System, []transition.Action, error) {
	if l.system == nil || result.Actions == nil {
		return l.oracle(result.Tree)
	}
	state := new(l.system.Start(result.Tree.Len()))
	for _, name := range result.Actions {
		action, err := l.system.Named(name)
		if err != nil || l.system.Barred(state, action) != transition.Legal {
			return nil, nil, fmt.Errorf("%s is not an action that this parser can take at step %d", name, state.Step)
		}
		if state = transition.After(l.system, state, action); state.Finished {
			break
		}
	}
	return l.system, state.Actions(), nil
}

// oracle derives a tree in a system made for it, so that any label will do.
func (l Linearizer) oracle(tree *trees.Tree) (*shiftreduce.System, []transition.Action, error) {
	// A system needs some phrase, which a tree of bare words lacks.
	phrase := trees.Phrase("X", trees.Leaf(trees.Token{Word: "x", Tag: "X"}, 0))
	system, err := shiftreduce.Learn([]*trees.Tree{tree, phrase}, l.heads)
	if err != nil {
		return nil, nil, err
	}
	actions, err := system.Oracle(tree)
	return system, actions, err
}

package parsing

import (
	"fmt"

	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/transition"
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
	system *transition.System // that the results' actions belong to, if any
}

// NewLinearizer returns a Linearizer for a treebank, and a line on how well its
// head rules fit. They are named as in Training.Heads.
func NewLinearizer(headRules string, bank []*trees.Tree) (l Linearizer, note string, err error) {
	rules, name, err := loadHeads(headRules, bank)
	if err != nil {
		return Linearizer{}, "", err
	}
	return Linearizer{heads: rules}, describeHeads(rules, name, bank), nil
}

// Linearizer returns the Linearizer for the parser's own results.
func (p *Parser) Linearizer() Linearizer {
	if p.options.Parser != ShiftReduce {
		return Linearizer{heads: p.model.heads}
	}
	return Linearizer{p.model.heads, p.model.system}
}

// Linearize returns a result's tokens. They follow its own actions where it has
// shift-reduce ones, and otherwise the oracle's for its tree. Only the Actions
// form shows idles, and the left-corner parser's decisions.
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
	if form != Actions {
		return rnn.Linearization(form).Tokens(system, transition.Path(result.Tree.Len(), actions)), nil
	}
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = system.Names()[action]
	}
	return names, nil
}

// derive returns a result's shift-reduce actions, up to its finish.
func (l Linearizer) derive(result Result) (*transition.System, []transition.Action, error) {
	if l.system == nil || result.Actions == nil {
		return oracle(l.heads.Binarize(result.Tree))
	}
	state := transition.Start(result.Tree.Len())
	for _, name := range result.Actions {
		action, ok := l.system.Named(name)
		if !ok || l.system.Barred(state, action) != transition.Legal {
			return nil, nil, fmt.Errorf("%s is not an action that this parser can take at step %d", name, state.Step)
		}
		if state = state.Apply(action); state.Finished {
			break
		}
	}
	return l.system, state.Actions(), nil
}

// oracle derives a tree in a system made for it, so that any label will do.
func oracle(tree *heads.Binary) (*transition.System, []transition.Action, error) {
	// A system needs some phrase, which a tree of bare words lacks.
	phrase := &heads.Binary{Label: "X", Left: &heads.Binary{}}
	system, err := transition.Learn([]*heads.Binary{tree, phrase})
	if err != nil {
		return nil, nil, err
	}
	actions, err := system.Oracle(tree)
	return system, actions, err
}

// Package linearize writes parses and gold trees as the sequences of tokens that the RNNs read.
package linearize

import (
	"fmt"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/internal/check"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/arcs"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// A Linearizer writes parses and gold trees as tokens. It is safe for many goroutines.
type Linearizer struct {
	heads  *heads.Rules
	system *shiftreduce.System // that the results' actions belong to, if any
}

// New returns a Linearizer for a treebank, and a line on how well its
// head rules fit. They are named as in Training.Heads.
func New(headRules string, bank []*trees.Tree) (l Linearizer, note string, err error) {
	rules, name, err := heads.Load(headRules, bank)
	if err != nil {
		return Linearizer{}, "", err
	}
	return Linearizer{heads: rules}, rules.Coverage(name, bank), nil
}

// For returns the Linearizer for the results of one of a model's parsers.
func For(model *parsing.Model, parser parsing.System) (l Linearizer, err error) {
	if l.heads, err = heads.Parse(model.HeadRules(), "the model's head rules"); err == nil && parser == parsing.ShiftReduce {
		l.system, err = shiftreduce.New(modelfile.Unlimited(model.Info().Labels), l.heads)
	}
	return l, err
}

// Linearize returns a result's tokens. They follow its own actions where it has
// shift-reduce ones, and otherwise the oracle's for its tree. Only the Actions
// form shows idles, and another parser's actions.
func (l Linearizer) Linearize(form parsing.Linearization, result parsing.Result) ([]string, error) {
	if err := check.OneOf("linearization", form, parsing.Actions, parsing.BO1, parsing.BO2, parsing.NB, parsing.TD); err != nil {
		return nil, err
	}
	switch {
	case form == parsing.Actions && result.Actions != nil:
		return result.Actions, nil
	case result.Tree.HasArcs():
		return arcActions(form, result.Tree)
	case form == parsing.TD:
		return rnn.TopDown(result.Tree), nil
	}
	system, actions, err := l.derive(result)
	if err != nil {
		return nil, err
	}
	if form == parsing.Actions {
		return system.Spell(actions), nil
	}
	linearization := modelfile.ScorerNamed(string(form)).RNN.Linearization(system)
	return rnn.Tokens(linearization, transition.Path(system, result.Tree.Len(), actions)), nil
}

// derive returns a result's shift-reduce actions, up to its finish.
func (l Linearizer) derive(result parsing.Result) (*shiftreduce.System, []transition.Action, error) {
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

// arcActions returns the arc-standard derivation of a dependency tree.
func arcActions(form parsing.Linearization, tree *trees.Tree) ([]string, error) {
	if form != parsing.Actions {
		return nil, fmt.Errorf("the form %s is for phrase trees", form)
	}
	system, err := arcs.Learn(arcs.Standard, []*trees.Tree{tree, tree}) // twice, so that every lifted arc keeps its mark
	if err != nil {
		return nil, err
	}
	actions, err := system.Oracle(tree)
	return system.Spell(actions), err
}

package contract

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// NewDecoder returns the Decoder of a parser. It stands in for each ability that the parser lacks.
func NewDecoder(core Core) Decoder { return decoder{core} }

type decoder struct{ Core }

func (d decoder) Replay(actions []string) (Derivation, error) {
	return d.ReplayContext(context.Background(), actions)
}

func (d decoder) ReplayContext(ctx context.Context, actions []string) (Derivation, error) {
	steps, err := d.Core.Replay(ctx, actions)
	if err != nil {
		return nil, err
	}
	return newDerivation(steps), nil
}

func newDerivation(steps Steps) Derivation {
	explainer, ok := steps.(Explainer)
	if !ok {
		explainer = plainExplainer{steps}
	}
	return derivation{steps, explainer}
}

func (d decoder) Outline(actions []string) (Outline, error) {
	if outliner, ok := d.Core.(Outliner); ok {
		return outliner.Outline(actions)
	}
	return d.Replay(actions)
}

func (d decoder) Pad(actions []string, length int) []string {
	if padder, ok := d.Core.(Padder); ok {
		return padder.Pad(actions, length)
	}
	return actions
}

func (d decoder) Parses(ctx context.Context, n int) ([]Parse, error) {
	if lister, ok := d.Core.(Lister); ok {
		return lister.Parses(ctx, n)
	}
	search, err := d.Search(ctx)
	if err != nil {
		return nil, err
	}
	var parses []Parse
	seen := map[string]bool{}
	for _, h := range search.Rounds[len(search.Rounds)-1].Kept {
		if !h.Finished || len(parses) == max(n, 1) {
			continue
		}
		steps, err := d.Core.Replay(ctx, h.Actions())
		if err != nil {
			return nil, err
		}
		if tree := steps.Tree(); !seen[tree.String()] {
			seen[tree.String()] = true
			parses = append(parses, Parse{Tree: tree, Actions: h.Actions(), Score: h.Score, Parts: h.Parts})
		}
	}
	return parses, nil
}

func (d decoder) Rival(ctx context.Context, limit Limit) ([]string, error) {
	rivals, err := Probe{d}.Rivals(ctx, []Limit{limit})
	if err != nil {
		return nil, err
	}
	return rivals[0].Actions, rivals[0].Err
}

type derivation struct {
	Steps
	Explainer
}

func (d derivation) Features(step int, action string) []Feature {
	if lister, ok := d.Steps.(FeatureLister); ok {
		return lister.Features(step, action)
	}
	return nil
}

func (d derivation) Readings(step int) []Reading {
	if reader, ok := d.Steps.(Reader); ok {
		return reader.Readings(step)
	}
	return nil
}

// A plainExplainer says only what the steps themselves show.
type plainExplainer struct{ steps Steps }

func (e plainExplainer) Barred(step int, action string) string {
	if slices.ContainsFunc(e.steps.Candidates(step), func(m Move) bool { return m.Action == action }) {
		return ""
	}
	return "the parser does not offer it here"
}

func (e plainExplainer) Describe(step int) string {
	if step == 0 {
		return "is the start."
	}
	return fmt.Sprintf("took the action %s.", e.steps.Moves()[step-1].Action)
}

func (e plainExplainer) Reach(step int, target Target) Reach {
	if !e.steps.State(step).Finished {
		return Reach{Most: math.MaxInt}
	}
	copies := target.Copies(e.steps.Tree())
	return Reach{Built: copies, Least: copies, Most: copies, Exact: true}
}

package shiftreduce

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// decoder implements trace.Decoder.
type decoder struct {
	*Parser
	tokens []trees.Token
	forced []transition.Action
	banned [][]transition.Action
	limits []trace.Limit
}

// Decoder returns the parser, changed by settings, at work on one sentence.
func (p *Parser) Decoder(tokens []trees.Token, settings trace.Settings) (trace.Decoder, error) {
	parser, err := p.with(settings)
	if err != nil {
		return nil, err
	}
	d := &decoder{Parser: parser, tokens: tokens, limits: settings.Limits}
	if d.forced, err = p.actions(settings.Forced); err != nil {
		return nil, err
	}
	for _, names := range settings.Banned {
		banned, err := p.actions(names)
		if err != nil {
			return nil, err
		}
		d.banned = append(d.banned, banned)
	}
	return d, nil
}

func (d *decoder) Profile() trace.Profile {
	profile := trace.Profile{
		Parts: d.Parts(), Round: "step", Features: "Features", Readings: "Linearizations",
		Legend: "° head  * partial", Actions: d.System.Names(), Constrained: true,
	}
	if d.Perceptron != nil {
		profile.Featured = Perceptron
	}
	return profile
}

func (d *decoder) Search(ctx context.Context) (*trace.Search, error) {
	search := d.borrow()
	defer d.searches.Put(search)
	recorder := newRecorder(search)
	search.Filter, search.Observer = d.filter(d.limits), recorder.observe
	if _, err := search.Run(ctx, d.tokens); err != nil {
		return nil, d.explain(err, d.limits)
	}
	return recorder.result(), nil
}

func (d *decoder) Rival(ctx context.Context, limit trace.Limit) ([]string, error) {
	limits := append(slices.Clone(d.limits), limit)
	parses, err := d.parse(ctx, d.tokens, 1, d.filter(limits))
	if err != nil {
		return nil, d.explain(err, limits)
	}
	return parses[0].Actions, nil
}

func (d *decoder) Parses(ctx context.Context, n int) ([]trace.Parse, error) {
	parses, err := d.parse(ctx, d.tokens, n, d.filter(d.limits))
	return parses, d.explain(err, d.limits)
}

func (d *decoder) Oracle(tree *trees.Tree) ([]string, error) {
	actions, err := d.System.Oracle(d.Heads.Binarize(tree))
	return d.names(actions), err
}

func (d *decoder) Pad(actions []string, length int) []string {
	idle := d.System.Names()[transition.Idle]
	for len(actions) > length && actions[len(actions)-1] == idle {
		actions = actions[:len(actions)-1]
	}
	return slices.Concat(actions, slices.Repeat([]string{idle}, max(0, length-len(actions))))
}

// filter returns what keeps a search to the decoder's forced and banned actions, and to limits.
func (d *decoder) filter(limits []trace.Limit) beam.Filter {
	if len(d.forced)+len(d.banned)+len(limits) == 0 {
		return nil
	}
	goals, built := make([]*transition.Goal, len(limits)), make([]int, len(limits))
	for i, limit := range limits {
		goals[i] = d.System.Goal(limit.Target)
	}
	var counted *beam.Item // the item that built is about
	var next transition.State
	return func(from *beam.Item, action transition.Action) bool {
		step := int(from.Step)
		if step < len(d.forced) && action != d.forced[step] {
			return false
		}
		for _, banned := range d.banned {
			if len(banned) == step+1 && banned[step] == action && slices.Equal(banned[:step], from.Actions()) {
				return false
			}
		}
		if from != counted {
			counted = from
			for i, goal := range goals {
				built[i] = goal.Built(&from.State)
			}
		}
		from.ApplyInto(&next, action)
		for i, goal := range goals {
			copies := built[i] + goal.JustBuilt(&next)
			if copies+goal.Most(&next) < limits[i].AtLeast || copies+goal.Least(&next) > limits[i].AtMost {
				return false
			}
		}
		return true
	}
}

// explain adds the cause to an error that says that no derivation was found.
func (d *decoder) explain(err error, limits []trace.Limit) error {
	if !errors.Is(err, trace.ErrNoDerivation) {
		return err
	}
	for _, limit := range limits {
		known := slices.ContainsFunc(limit.Labels, func(label string) bool { return slices.Contains(d.System.Labels(), label) })
		switch {
		case limit.AtLeast > 0 && !known:
			return fmt.Errorf("%w: the model has no label %s", err, limit.Labels[0])
		case d.System.Goal(limit.Target).Most(transition.Start(len(d.tokens))) < limit.AtLeast:
			return fmt.Errorf("%w: that needs more than %d unary actions in a row, the most in any training tree", err, d.System.MaxUnaries())
		}
	}
	return fmt.Errorf("%w: they rule each other out", err)
}

package lessons

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/beamscope/beamscope/internal/tools/teach/watch"
	"github.com/beamscope/beamscope/parsing/contract"
)

// This file lets a page show a fresh perceptron at work, in place of the session's panes.

// updatesName names the updates of that perceptron.
const updatesName = "updates"

func (r *reader) readUpdate(text string) error {
	number, err := strconv.Atoi(text)
	if err != nil || number < 0 {
		return errors.New("give an update's number, or 0 for the start")
	}
	r.page.layout, r.page.focus = Layout{Trains: true, Update: number}, ""
	return nil
}

// train returns the run that `learn --watch` shows.
func (p *Player) train(ctx context.Context) (run *watch.Run, err error) {
	if p.training == nil {
		p.training, err = watch.Train(ctx, watch.Examples(), watch.Options{})
	}
	return p.training, err
}

// showUpdate gives the page its run, if it has one.
func (p *Player) showUpdate(ctx context.Context) {
	if !p.page.Layout.Trains {
		return
	}
	run, err := p.train(ctx)
	if err == nil && p.page.Layout.Update > len(run.Updates) {
		run, err = nil, fmt.Errorf("there are only %d updates", len(run.Updates))
	}
	p.page.Training = run
	p.note(p.script.line, err)
}

// updates returns the run as records, which have the shape of a pane's JSON.
func (p *Player) updates(ctx context.Context) ([]map[string]any, error) {
	run, err := p.train(ctx)
	if err != nil {
		return nil, err
	}
	prefix := func(p contract.Prefix) map[string]any {
		return map[string]any{"actions": p.Actions, "before": p.Before, "after": p.After}
	}
	var records []map[string]any
	for i, u := range run.Updates {
		var changes []map[string]any
		for _, c := range u.Changes {
			changes = append(changes, map[string]any{"template": c.Template, "value": c.Value, "action": c.Action, "before": c.Before, "after": c.After})
		}
		records = append(records, map[string]any{
			"pass": u.Pass, "sentence": u.Sentence + 1, "step": u.Step(), "shared": u.Shared, "left": u.Left, "right": run.RightAfter(i + 1),
			"gold": prefix(u.Gold), "predicted": prefix(u.Predicted), "changes": changes,
		})
	}
	return records, nil
}

package lessons

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/teach/systems"
	"github.com/beamscope/beamscope/internal/tools/teach/watch"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees/heads"
)

// This file has what a page can show in place of panes: the sentence in other transition systems, or a perceptron at work.

// systemsName names the sentence's derivations in those systems.
const systemsName = "systems"

func (r *reader) readSystems(text string) error {
	var known []string
	for _, kind := range systems.Kinds {
		known = append(known, kind.Name)
	}
	names := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if text == "all" {
		names = known
	}
	if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(known, name) }) {
		return fmt.Errorf("give all, or some of %s", prose.List(known))
	}
	r.page.layout, r.page.focus = Layout{Systems: names}, ""
	return nil
}

func (r *reader) readAt(text string) (err error) {
	if r.page.layout.Systems == nil {
		return errors.New("@at needs a @systems above it")
	}
	if r.page.layout.At, err = strconv.Atoi(text); err != nil || r.page.layout.At < 0 {
		return errors.New("give a number of words, or for one system a number of steps")
	}
	return nil
}

// compare derives the open sentence's gold tree, or else its parse, in every system.
func (p *Player) compare() (*systems.Comparison, error) {
	rules, err := heads.Parse(p.session.Model().HeadRules(), "the model's head rules")
	if err != nil {
		return nil, err
	}
	parse, gold := p.session.Trees()
	return systems.OfPhrases(cmp.Or(gold, parse), rules)
}

// showSystems gives the page its comparison, if it has one.
func (p *Player) showSystems() {
	if p.page.Layout.Systems == nil {
		return
	}
	all, err := p.compare()
	if p.note(p.script.line, err); err == nil {
		p.page.Systems = all.Only(p.page.Layout.Systems)
	}
}

// derivations returns the comparison as records, which have the shape of a pane's JSON.
func (p *Player) derivations() (map[string]any, error) {
	all, err := p.compare()
	if err != nil {
		return nil, err
	}
	records := map[string]any{}
	for _, run := range all.Runs {
		var byWord [][]string
		var stacks []string
		for word := range len(all.Tokens) + 1 {
			byWord, stacks = append(byWord, run.AtWord(word)), append(stacks, run.Stack(run.Through(word)))
		}
		record := map[string]any{"actions": run.Actions, "by_word": byWord, "stacks": stacks}
		if run.Arcs != nil {
			record["heads"] = run.Arcs.Gold.Heads
		}
		records[run.Name] = record
	}
	return records, nil
}

// updatesName names the updates of the perceptron.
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

package lessons

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/teach/systems"
	"github.com/beamscope/beamscope/trees/heads"
)

// This file lets a page show the open sentence in other transition systems, in place of the session's panes.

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
